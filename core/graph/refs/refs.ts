import type { GraphNode } from "../../api/graph.ts";
import type { RefSite, Refs, UnboundMention } from "../../api/refs.ts";
import { RepociteError } from "../../base/errors.ts";
import { groupBy, tally } from "../../base/groups.ts";
import { flowOf } from "../../link/flow/flow.ts";
import { nodeAt } from "../../nodes/nodes.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { openEdges } from "../edges.ts";
import { nearestName } from "../nearest-name.ts";
import { select } from "../select.ts";
import { withFileColumns } from "./columns.ts";
import { likeliestFirst, linesOf, type Mentioned } from "./mentions.ts";
import { FileOccurrences, type Occurrence } from "./occurrences.ts";
import { sitesMeant, spellingOf } from "./spelling.ts";
import { RefTarget, type Usage } from "./target.ts";
import { WiredUses } from "./wired.ts";
import { asWritten, filesBeyondTerms, searchesFor, type TextSearch } from "./words.ts";

const MAX_QUOTED = 24;
const QUOTED = { before: 24, after: 12 };

const ROLES_OF_EDGES: Record<string, RefSite["role"]> = {
  defines: "definition",
  reads: "read",
  writes: "write",
};

/** Every place that spells a name, found by text and then sorted by what binds it. */
export async function refsOf(
  snapshot: Snapshot,
  spellings: readonly string[],
  request: Refs["request"],
): Promise<Refs> {
  const { name, matches: selected } = await selectByName(snapshot, spellings);
  const [node] = selected;
  // A model's field is also bound by the edges to its column, and a column also goes by the names of its fields.
  const storedIn = selected.find(
    (it) => it.kind === "column" && it.path === node?.path && it.line === node?.line,
  );
  const matches = node?.declaredAs ? selected.filter(({ kind }) => kind !== "column") : selected;
  const spelt = [name, ...(node?.aliases ?? [])];
  const line = Number(/:(\d+)$/.exec(request.key)?.[1]);
  const flow = await flowOf(snapshot);
  const meant = node ? sitesMeant(flow, node, line) : [];
  const target = await RefTarget.of(flow, name, meant);
  const wired = await WiredUses.of(snapshot, name, meant);
  const edges = await usagesOfEdges(snapshot, storedIn ?? node);

  const searches: Map<IndexedFile, TextSearch[] | undefined> = searchesFor(snapshot, spelt);
  for (const file of [...target.files, ...wired.files]) if (!searches.has(file)) searches.set(file, []);
  for (const file of filesBeyondTerms(snapshot, name)) searches.set(file, undefined);

  const sites: RefSite[] = [];
  const mentions: Mentioned[] = [];
  const elsewhere: Refs["elsewhere"] = [];
  for (const [file, sought] of [...searches].slice(0, snapshot.readLimit).sort(([a], [b]) => a.id - b.id)) {
    const text = await snapshot.read(file);
    if (
      text === undefined ||
      (!sought && !spelt.some((it) => text.includes(it)) && !target.has(file) && !wired.has(file))
    )
      continue;
    const occurrences = new FileOccurrences(flow, file, text);
    const found = (sought ?? spelt.map((it) => ({ name: it }))).flatMap((search) =>
      occurrences
        .of(search, node?.declaredAs === "field" || node?.kind === "column")
        .map((occurrence) => ({ ...occurrence, length: asWritten(search.name).length })),
    );
    const own: RefSite[] = [];
    const others = found.filter((occurrence) => {
      const { line, column, length } = occurrence;
      const usage = target.usageAt(occurrence, occurrences) ?? edges(occurrence) ?? wired.usageAt(occurrence);
      if (usage) own.push({ path: file.path, line, column, length, ...usage });
      return !usage;
    });
    const aliases = target.aliasesIn(occurrences, new Set(found.flatMap(({ references }) => references)));
    const inFile = distinct([...own, ...aliases, ...wired.aliasesIn(occurrences)]);
    const unbound = linesOf(others);
    for (const site of await withFileColumns(snapshot, occurrences, inFile)) sites.push(site);
    for (const mention of unbound) mentions.push(mention);
    for (const place of namesakesAmong(snapshot, others, [...inFile, ...unbound])) elsewhere.push(place);
  }

  const unread = searches.size - snapshot.readLimit;
  const ordered = likeliestFirst(mentions);
  await quote(snapshot, name, [
    ...sites.filter(({ basis }) => basis === "possible"),
    ...ordered.filter((one) => !/^(?:comment|document)$/.test(one.in)),
  ]);
  const total = sites.length + mentions.length + elsewhere.length;
  let room = request.limit ?? total;
  const fitting = <T>(places: T[]) => {
    const kept = places.slice(0, room);
    room -= kept.length;
    return kept;
  };
  const omitted = Math.max(0, total - room);
  const nearest = total === 0 && nearestName(snapshot, name);
  return {
    key: node?.key ?? name,
    name,
    matches: matches.map(({ key }) => key),
    sites: fitting(omitted > 0 ? surestFirst(sites) : sites),
    mentions: fitting(ordered),
    elsewhere: fitting(elsewhere),
    truncated: omitted > 0 || unread > 0,
    omitted,
    unsearched: { ...unsearched(snapshot), ...(unread > 0 && { "read-limit": unread }) },
    ...(nearest && { nearest }),
    request,
  };
}

/** A reader must judge these places, and can do so without another call if they are few. */
async function quote(
  snapshot: Snapshot,
  name: string,
  places: readonly (RefSite | UnboundMention)[],
): Promise<void> {
  for (const [path, inFile] of groupBy(places.length > MAX_QUOTED ? [] : places, ({ path }) => path)) {
    const file = snapshot.fileAt(path);
    const lines = (file && (await snapshot.lines(file))) ?? [];
    for (const place of inFile) {
      const line = lines[place.line - 1] ?? "";
      const at = "column" in place ? place.column - 1 : Math.max(0, line.indexOf(name));
      const [from, to] = [Math.max(0, at - QUOTED.before), at + name.length + QUOTED.after];
      const before = line.slice(from, at).replace(from > 0 ? /^\w+/ : /^/, "");
      const rest = /^\w{0,20}/.exec(line.slice(to, to + 20))?.[0] ?? "";
      place.text = (before + line.slice(at, to) + rest).trim().toWellFormed();
    }
  }
}

/** A name selects only what has that very name. If nothing does, the text is searched for it all the same. */
async function selectByName(snapshot: Snapshot, spellings: readonly string[]) {
  const typed = spellings.at(-1) ?? "";
  const selected = (await select(snapshot, spellings)).matches;
  const isPlace = /^[a-z]{2,}:[^:]|.#.|:\d+$/.test(typed);
  const isNamed = (node: GraphNode) => {
    const spelling =
      node.declaredAs || /^(?:table|column|collection|env)$/.test(node.kind)
        ? spellingOf(snapshot, node)
        : "";
    const written = typed.replace(/\(\)$|(?<=\w)=$/, "");
    if (node.aliases?.some((it) => written.endsWith(it))) return true;
    if (!spelling || !written.endsWith(spelling)) return Boolean(spelling) && isPlace;
    return isPlace || !/[\p{L}\p{N}_]/u.test(written.at(-spelling.length - 1) ?? "");
  };
  const named = selected.filter(isNamed);
  // A message is bound to a method's implementation, so that comes before its declaration in a header.
  const isAnnounced = ({ key, path = "" }: GraphNode) =>
    path.endsWith(".h") && named.some((it) => it.key === key.replace(".h#", ".m#"));
  const matches = [
    ...named.filter((node) => node.declaredAs && !isAnnounced(node)),
    ...named.filter((node) => node.declaredAs && isAnnounced(node)),
    ...named.filter(({ declaredAs }) => !declaredAs),
  ];
  const name = matches[0] && spellingOf(snapshot, matches[0]);
  if (name) return { name, matches };
  if (!isPlace && !/\s/.test(typed)) return { name: typed, matches: [] };
  const advice = selected.length > 0 ? "Use `graph` for a file or an endpoint." : "Try its name alone.";
  throw new RepociteError("usage", `${typed} names no declaration. ${advice}`);
}

/** A table or an environment variable is bound by the edges to it, which cite lines. */
async function usagesOfEdges(snapshot: Snapshot, node: GraphNode | undefined) {
  const links =
    node && !node.declaredAs
      ? (await openEdges(snapshot, undefined, { subjects: [node], direction: "in" }))(node, "in")
      : [];
  const usages = new Map<string, Usage>();
  for (const { path, line, relation, basis } of links) {
    usages.set(`${line} ${path}`, { role: ROLES_OF_EDGES[relation] ?? "read", basis });
  }
  return ({ file, line }: Occurrence) => usages.get(`${line} ${file.path}`);
}

/** In source order, and one for each place: the first that was given. */
function distinct(sites: readonly RefSite[]): RefSite[] {
  const sorted = sites.toSorted((a, b) => a.line - b.line || a.column - b.column);
  return sorted.filter(
    ({ line, column }, at) => sorted[at - 1]?.line !== line || sorted[at - 1]?.column !== column,
  );
}

function surestFirst(sites: readonly RefSite[]): RefSite[] {
  const rank = ({ role, basis }: RefSite) => (basis === "possible" ? 2 : role === "definition" ? 0 : 1);
  return sites.toSorted((a, b) => rank(a) - rank(b));
}

/** One for each line and declaration. One with no declaration adds nothing to a line that is listed already. */
function namesakesAmong(
  snapshot: Snapshot,
  occurrences: readonly Occurrence[],
  listed: readonly { line: number }[],
) {
  const lines = new Set(listed.map(({ line }) => line));
  const places = new Map<string, Refs["elsewhere"][number]>();
  const keyless: Occurrence[] = [];
  for (const occurrence of occurrences.filter(({ unbound }) => !unbound)) {
    const { file, line, meanings } = occurrence;
    const meant = meanings.find(({ basis }) => basis === "proven");
    const key = meant && nodeAt(snapshot, meant.site).key;
    if (!key || key.startsWith("file:")) keyless.push(occurrence);
    else {
      places.set(`${line} ${key}`, { path: file.path, line, key });
      lines.add(line);
    }
  }
  for (const { file, line } of keyless)
    if (!lines.has(line)) places.set(`${line}`, { path: file.path, line });
  return [...places.values()].sort((a, b) => a.line - b.line);
}

export function unsearched({ catalog }: Snapshot): Refs["unsearched"] {
  const reasons = [
    ...catalog.skipped.map(({ reason }) => reason),
    ...catalog.files.flatMap(({ skip }) => skip ?? []),
  ];
  return tally(reasons.filter((reason) => reason !== "binary" && reason !== "symlink"));
}
