import type { Hit } from "../api/ask.ts";
import { isSystemKind, SYSTEM_KINDS, type SystemKind } from "../api/graph.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { type SearchRequest, type SearchResult, search } from "./ask.ts";
import { listFiles } from "./file-list.ts";
import { clip } from "./hit.ts";
import type { Scope } from "./scope.ts";
import { FINDERS, type Finding } from "./system-finders.ts";
import { ASK_WEIGHTS } from "./weights.ts";

const EXACT_SCORE = ASK_WEIGHTS.definition + ASK_WEIGHTS.coverage + ASK_WEIGHTS.verbatim;
/** Without `--kind`, so few of each kind that they cannot crowd out the text's own hits. */
const MOST_UNASKED = 3;

/** Searches the text, and the names of the parts of the system. */
export async function searchAll(snapshot: Snapshot, request: SearchRequest): Promise<SearchResult> {
  if (isSystemKind(request.kind)) return searchSystem(snapshot, request, request.kind);
  if (request.kind === "file" && request.query.trim() === "*") return listFiles(snapshot, request);
  const found = await search(snapshot, request);
  return request.kind === undefined ? withSystemHits(snapshot, request, found) : found;
}

/** The nodes of one kind whose name holds every word of the query. */
async function searchSystem(
  snapshot: Snapshot,
  request: SearchRequest,
  kind: SystemKind,
): Promise<SearchResult> {
  const query = request.query.trim().replace(`${kind}:`, "");
  const terms = query === "*" ? [] : query.replaceAll('"', "").split(/\s+/);
  const holdsAll = ({ name, aliases = [] }: Finding) =>
    terms.every((term) => [name, ...aliases].join(" ").toLowerCase().includes(term.toLowerCase()));
  const exact = await FINDERS[kind].named(snapshot, query);
  const partial = (await FINDERS[kind].all(snapshot)).filter(holdsAll);
  const scored = [
    ...exact.map((finding) => ({ finding, score: EXACT_SCORE })),
    ...partial
      .sort((a, b) => a.name.length - b.name.length)
      .map((finding) => ({ finding, score: ASK_WEIGHTS.coverage })),
  ];
  const hits = await hitsOf(snapshot, request.scope, kind, scored, request.limit + 1);
  const inScope = scored.filter(({ finding }) => placeOf(snapshot, request.scope, finding));
  const names = new Set(
    inScope.map(({ finding: { name, places } }) => `${name} ${places[0]?.path} ${places[0]?.line}`),
  );
  return {
    match: "all",
    total: hits.length > request.limit ? Math.max(names.size, hits.length) : hits.length,
    hits: hits.slice(0, request.limit),
    terms,
    truncated: hits.length > request.limit,
    capped: false,
  };
}

/** Adds to the text's hits whatever the query is the whole name of. They follow only a declaration of that name. */
async function withSystemHits(
  snapshot: Snapshot,
  request: SearchRequest,
  found: SearchResult,
): Promise<SearchResult> {
  const named: Hit[] = [];
  for (const kind of SYSTEM_KINDS) {
    const findings = await FINDERS[kind].named(snapshot, request.query.trim().replace(`${kind}:`, ""));
    const scored = findings.map((finding) => ({ finding, score: EXACT_SCORE }));
    named.push(...(await hitsOf(snapshot, request.scope, kind, scored, MOST_UNASKED)));
  }
  if (named.length === 0) return found;
  const isAt = (a: Hit) => (b: Hit) => a.path === b.path && a.line === b.line;
  const rest = found.hits.filter((hit) => !named.some(isAt(hit)));
  const after = rest.findLastIndex((hit) => hit.symbol !== undefined && hit.score >= EXACT_SCORE) + 1;
  const score = Math.max(
    rest[after]?.score ?? 0,
    Math.min(EXACT_SCORE, rest[after - 1]?.score ?? EXACT_SCORE),
  );
  const hits = rest.toSpliced(after, 0, ...named.map((hit) => ({ ...hit, score })));
  return {
    ...found,
    match: "all",
    total: found.total + hits.length - found.hits.length,
    hits: hits.slice(0, request.limit),
    truncated: found.truncated || hits.length > request.limit,
  };
}

function placeOf(snapshot: Snapshot, scope: Scope, { places }: Finding) {
  return places.find(({ path = "" }) => {
    const file = snapshot.fileAt(path);
    return file && scope.has(file.id);
  });
}

async function hitsOf(
  snapshot: Snapshot,
  scope: Scope,
  kind: SystemKind,
  scored: readonly { finding: Finding; score: number }[],
  most: number,
): Promise<Hit[]> {
  const hits = new Map<string, Hit>();
  for (const { finding, score } of scored) {
    if (hits.size === most) break;
    const { name } = finding;
    const { path = "", line = 1 } = placeOf(snapshot, scope, finding) ?? {};
    const file = snapshot.fileAt(path);
    const identity = `${name} ${path} ${line}`;
    const text = file && !hits.has(identity) ? (await snapshot.lines(file))?.[line - 1] : undefined;
    if (!file || text === undefined) continue;
    hits.set(identity, {
      path,
      repo: file.repo,
      line,
      text: clip(text.trim(), [name]),
      symbol: name,
      kind,
      score,
    });
  }
  return [...hits.values()];
}
