// What passes between the boxes of a diagram.
import { CONNECTIONS, type DiagramArrow, type DiagramUse } from "../api/diagram.ts";
import { nameOf } from "../base/folders.ts";
import { addTo, groupBy, isFirst } from "../base/groups.ts";
import { openEdges } from "../graph/edges.ts";
import { importTableOf } from "../link/import-table.ts";
import { fileNode, nameOfNode, nodesIn } from "../nodes/nodes.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { requestUses } from "../wiki/components.ts";
import { channelUses, usedBy } from "../wiki/links.ts";
import type { Boxes } from "./boxes.ts";
import type { System } from "./system.ts";

const MOST_USES = 100;
/** An import's line is not in the index, so each that is cited means reading a file's facts. */
const MOST_IMPORTS = 10;
/** Calls are bound only among this few files, and no more source than this. */
const CALLS_AMONG = { files: 60, bytes: 1_000_000 };

type Ends = Pick<DiagramArrow, "from" | "to" | "through">;
type Traffic = Ends & { use: DiagramUse };

/** The arrows that have an end inside the folder, the most telling kind first. */
export async function arrowsOf(snapshot: Snapshot, system: System, boxes: Boxes): Promise<DiagramArrow[]> {
  const traffic = [
    ...namedTraffic(system, boxes),
    ...tableTraffic(system, boxes),
    ...dependencies(system, boxes),
    ...rendering(system, boxes),
    ...(await calls(snapshot, boxes)),
  ].filter((ends) => isShown(ends, boxes));
  const groups = groupBy(traffic, ({ from, to, through }) => [from, to, through].join("\0"));
  const arrows = Array.from(groups.values(), (alike) => {
    const [{ from, to, through }] = alike as [Traffic];
    const [lines, names] = [new Set<string>(), new Set<string>()];
    const all = alike.map(({ use }) => use).filter((it) => isFirst(lines, JSON.stringify(it)));
    // Each name is cited once before any is cited again.
    const byTurn = groupBy(all, ({ name, act }) => isFirst(names, `${act} ${name}`));
    const uses = [...(byTurn.get(true) ?? []), ...(byTurn.get(false) ?? [])].slice(0, MOST_USES);
    const count = new Set(all.map(({ name }) => name)).size;
    return { from, to, through, basis: basisOf(all), count, uses, omitted: all.length - uses.length };
  });
  const order = ({ through }: DiagramArrow) => CONNECTIONS.indexOf(through);
  return [...arrows, ...(await imports(snapshot, system, boxes))].sort(
    (a, b) => order(a) - order(b) || b.count - a.count,
  );
}

const isShown = ({ from, to }: Pick<Ends, "from" | "to">, boxes: Boxes) =>
  from !== to && (boxes.isInside(from) || boxes.isInside(to));

const basisOf = (uses: readonly DiagramUse[]): DiagramUse["basis"] =>
  uses.some(({ basis }) => basis === "proven") ? "proven" : "possible";

function namedTraffic({ routes, channels }: System, boxes: Boxes): Traffic[] {
  const holderOf = (path: string) => boxes.ofFile(path);
  return [...requestUses(routes, holderOf), ...channelUses(channels, holderOf)].flatMap((use) => {
    const { from, name, path, line } = use;
    const through = use.through as "endpoint" | "rpc" | "topic";
    const { targets, basis } = usedBy(use);
    return targets.map((to) => ({
      from,
      to,
      through,
      use: { name, key: `${through}:${name}`, path, line, basis },
    }));
  });
}

function tableTraffic({ tables }: System, boxes: Boxes): Traffic[] {
  return tables.flatMap((reference) => {
    const { act, kind, name, file, line } = reference;
    const from = boxes.ofFile(file.path);
    if ((act !== "reads" && act !== "writes") || !from || !boxes.isInside(from)) return [];
    const { id: to, isShared } = boxes.ofTable(reference);
    const basis = isShared ? "possible" : reference.basis;
    return {
      from,
      to,
      through: "table",
      use: { name, key: `${kind}:${name}`, act, path: file.path, line, basis },
    };
  });
}

function dependencies({ services }: System, boxes: Boxes): Traffic[] {
  const ids = new Map(services.map((it) => [`${it.repo}\0${it.name}`, boxes.ofService(it)]));
  return services.flatMap(({ repo, name: user, depends }) =>
    depends.flatMap(({ name, file: path, line }): Traffic[] => {
      const [from, to] = [ids.get(`${repo}\0${user}`), ids.get(`${repo}\0${name}`)];
      const use = { name, key: `service:${name}`, path, line, basis: "proven" } as const;
      return from && to ? [{ from, to, through: "dependency", use }] : [];
    }),
  );
}

function rendering({ renders }: System, boxes: Boxes): Traffic[] {
  return renders.flatMap(({ file: path, line, basis, to: { file: template } }) => {
    const [from, to] = [boxes.ofFile(path), boxes.ofFile(template)];
    return from && to ? { from, to, through: "template", use: { name: template, path, line, basis } } : [];
  });
}

/** The files of one package need no imports in Go, Java or C#, so only their calls show how they belong together. */
async function calls(snapshot: Snapshot, boxes: Boxes): Promise<Traffic[]> {
  const files = boxes.inside.parts.flatMap((part) => part.files);
  const bytes = files.reduce((sum, file) => sum + snapshot.contentOf(file).size, 0);
  if (files.length > CALLS_AMONG.files || bytes > CALLS_AMONG.bytes) return [];
  const linksAt = await openEdges(snapshot, "calls");
  const callers = files.flatMap((file) => [fileNode(file), ...nodesIn(snapshot, file).distinct]);
  return callers
    .flatMap((node) => linksAt(node, "out"))
    .flatMap(({ to: callee, path, line, basis }) => {
      const [from, to] = [path, callee.path ?? ""].map((it) => boxes.inside.holderOf(it)?.path);
      const use = { name: nameOfNode(callee), key: callee.key, path, line, basis };
      return from && to && basis === "proven" ? { from, to, through: "call", use } : [];
    });
}

async function imports(snapshot: Snapshot, { code }: System, boxes: Boxes): Promise<DiagramArrow[]> {
  const table = await importTableOf(snapshot);
  const holders = new Map(code.map(({ id, path }) => [id, boxes.ofFile(path)]));
  const importers = new Map<string, IndexedFile[]>();
  for (const file of code) {
    const from = holders.get(file.id);
    for (const to of new Set(Array.from(table.importsOf(file.id), (id) => holders.get(id))))
      if (from && to && isShown({ from, to }, boxes)) addTo(importers, `${from}\0${to}`, file);
  }
  const linksAt = await openEdges(snapshot, "imports");
  const reexportsAt = await openEdges(snapshot, "reexports");
  return [...importers].flatMap(([ends, files]) => {
    const [from = "", to = ""] = ends.split("\0");
    const uses: DiagramUse[] = [];
    let examined = 0;
    for (const file of files) {
      if (uses.length === MOST_IMPORTS) break;
      examined++;
      const links = [linksAt, reexportsAt].flatMap((at) => at(fileNode(file), "out"));
      const link = links.find(({ to: { path = "" } }) => holders.get(snapshot.fileAt(path)?.id ?? -1) === to);
      if (link)
        uses.push({ name: nameOf(link.to.path ?? ""), path: link.path, line: link.line, basis: link.basis });
    }
    const omitted = files.length - examined;
    const arrow = {
      from,
      to,
      through: "import",
      basis: basisOf(uses),
      count: uses.length + omitted,
    } as const;
    return uses.length > 0 ? { ...arrow, uses, omitted } : [];
  });
}
