import { DECLARED_KINDS, type GraphNode } from "../api/graph.ts";
import { roleOf } from "../base/file-role.ts";
import { compareText } from "../base/paths.ts";
import { nameOfNode, nodesIn } from "../nodes/nodes.ts";
import type { NodeSource } from "../nodes/source.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { nearestName } from "./nearest-name.ts";
import { SOURCES } from "./sources/index.ts";

/** With more matches than this, their edges would bury the one that was meant. */
const MAX_FOLLOWED = 8;
const MAX_MATCHES = 200;
/** A search for a very common part stops here, before sorting. */
const MAX_CANDIDATES = 20_000;

export interface Selection {
  matches: GraphNode[];
  followed: GraphNode[];
  truncated: boolean;
}

export function nodeSourcesOf(snapshot: Snapshot): Promise<NodeSource[]> {
  return Promise.all(SOURCES.flatMap((source) => source.nodes?.(snapshot) ?? []));
}

/** `spellings` are what the user typed and, before it, the same read as a path from where they stand. */
export async function select(snapshot: Snapshot, spellings: readonly string[]): Promise<Selection> {
  const sources = await nodeSourcesOf(snapshot);
  const typed = spellings.at(-1) ?? "";
  const matches = ordered(await find(snapshot, sources, spellings), typed);
  const whole = matches.filter((node) => node.key.endsWith(typed));
  const inSource = whole.filter(isInSource);
  const followed = [matches, whole, inSource].find(({ length }) => length <= MAX_FOLLOWED) ?? [];
  // A model's field brings its column.
  const more = followed.length > 0 ? await selectInText(snapshot, typed, followed) : [];
  return {
    matches: [...matches.slice(0, MAX_MATCHES), ...more],
    followed: [...followed, ...more],
    truncated: matches.length > MAX_MATCHES,
  };
}

async function selectInText(snapshot: Snapshot, typed: string, found: readonly GraphNode[]) {
  return (await Promise.all(SOURCES.map((source) => source.select?.(snapshot, typed, found) ?? []))).flat();
}

export function noMatchWords(snapshot: Snapshot, typed: string): string {
  const nearest = nearestName(snapshot, typed);
  return `No name, path or key holds ${typed}.${nearest === undefined ? "" : ` Did you mean ${nearest}?`}`;
}

/** Each way to read the key, until one finds something. */
async function find(
  snapshot: Snapshot,
  sources: NodeSource[],
  spellings: readonly string[],
): Promise<GraphNode[]> {
  const typed = spellings.at(-1) ?? "";
  const withKey = (key: string) => sources.flatMap((source) => source.withKey(key) ?? []);
  const inFile = (path: string) => DECLARED_KINDS.flatMap((kind) => withKey(`${kind}:${path}`));
  const readings = [
    () => withKey(typed),
    ...spellings.map((path) => () => (/[./]/.test(path) ? withKey(`file:${path}`) : [])),
    ...spellings.map((path) => () => [...inFile(path), ...atLine(snapshot, path)]),
    ...spellings.map((path) => () => membersNamed(snapshot, path)),
    () => (typed.startsWith("#") ? [] : sources.flatMap((source) => [...source.named(typed)])),
    () => selectInText(snapshot, typed, []),
    ...spellings.map((text) => () => containing(sources, text)),
  ];
  for (const reading of readings) {
    const found = await reading();
    if (found.length > 0) return found;
  }
  return [];
}

/** `PATH#name` for a member, without its type. */
function membersNamed(snapshot: Snapshot, place: string): GraphNode[] {
  const hash = place.indexOf("#");
  const file = hash > 0 ? snapshot.fileAt(place.slice(0, hash)) : undefined;
  const ending = `.${place.slice(hash + 1)}`;
  return file ? nodesIn(snapshot, file).distinct.filter((node) => nameOfNode(node).endsWith(ending)) : [];
}

function atLine(snapshot: Snapshot, place: string): GraphNode[] {
  const colon = place.lastIndexOf(":");
  const line = place.slice(colon + 1);
  const file = /^\d+$/.test(line) ? snapshot.fileAt(place.slice(0, colon)) : undefined;
  return file ? [nodesIn(snapshot, file).atLine(Number(line))] : [];
}

/** Case is ignored only if nothing matches as it was typed. */
function containing(sources: NodeSource[], text: string): GraphNode[] {
  const lowered = text.toLowerCase();
  const isKeyLike = /[:#]/.test(text);
  const shown = (node: GraphNode) => (isKeyLike ? node.key : nameOfNode(node));
  const found: GraphNode[] = [];
  for (const source of sources) {
    for (const node of source.containing(text)) {
      if (found.length === MAX_CANDIDATES) break;
      if (shown(node).toLowerCase().includes(lowered)) found.push(node);
    }
  }
  const asTyped = found.filter((node) => shown(node).includes(text));
  return asTyped.length > 0 ? asTyped : found;
}

/** Whole names before parts of names, and the product before its tests and examples. */
function ordered(nodes: GraphNode[], typed: string): GraphNode[] {
  const ranked = Array.from(new Map(nodes.map((node) => [node.key, node])).values(), (node) => {
    return { node, rank: (node.key.endsWith(typed) ? 0 : 2) + (isInSource(node) ? 0 : 1) };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank || compareText(a.node.key, b.node.key))
    .map(({ node }) => node);
}

function isInSource({ path }: GraphNode): boolean {
  return path === undefined || roleOf(path) === "source";
}
