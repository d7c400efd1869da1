import type { GraphEdge, GraphNode, Relation } from "../api/graph.ts";
import { roleOf } from "../base/file-role.ts";
import { isFirst } from "../base/groups.ts";
import { compareText } from "../base/paths.ts";
import { cached } from "../base/remember.ts";
import { nodeAt, nodesIn, overloadAt } from "../nodes/nodes.ts";
import type { EdgeOptions, EdgeSource, InlineHandlers, Link, LinksAt, Side } from "../nodes/source.ts";
import { RELATION_TRAITS } from "../nodes/traits.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { type Reassign, reassignTo } from "./inline-handlers.ts";
import { SOURCES } from "./sources/index.ts";

/** A name that fits more methods than this says nothing, and its edges would grow with the square of the workspace. */
export const MAX_NAMESAKES = 10;

const ORDER = Object.keys(RELATION_TRAITS);

/** The edges of every source at a node, each once. */
export async function openEdges(
  snapshot: Snapshot,
  relation?: Relation,
  options: Omit<EdgeOptions, "relation"> = {},
): Promise<LinksAt> {
  const wanted = SOURCES.filter(({ relations }) => !relation || relations.includes(relation));
  const sources = await Promise.all(
    wanted.flatMap((source) => source.edges?.(snapshot, { relation, ...options }) ?? []),
  );
  const unfiltered = sources.filter((source) => !source.concerns);
  const ask = (asked: readonly EdgeSource[], node: GraphNode, side: Side): Link[] => {
    const distinct = new Map<string, Link>();
    for (const source of asked) {
      for (const link of side === "in" ? source.incoming(node) : source.outgoing(node)) {
        if (relation && link.relation !== relation) continue;
        const identity = identityOf(link);
        const other = distinct.get(identity);
        if (!other || compareCertainty(link, other) < 0) distinct.set(identity, atOverload(snapshot, link));
      }
    }
    return [...distinct.values()];
  };
  const gather = (node: GraphNode, side: Side) => {
    const found = ask(unfiltered, node, side);
    const concerned = sources.filter((source) => source.concerns?.(node, side, found));
    return { links: [...found, ...ask(concerned, node, side)], asked: [...unfiltered, ...concerned] };
  };

  const reassigners = new Map<InlineHandlers, Reassign>();
  const outgoing = (node: GraphNode) => gather(node, "out").links;
  return (node, side) => {
    let { links, asked } = gather(node, side);
    for (const { inlineHandlers: handlers } of asked) {
      if (!handlers) continue;
      links = cached(reassigners, handlers, () => reassignTo(snapshot, handlers, outgoing))(
        node,
        side,
        links,
      );
    }
    return links;
  };
}

/** The annotation that makes a function a handler stands on one of its overloads. */
function atOverload(snapshot: Snapshot, link: Link): Link {
  const { relation, to, path, line } = link;
  const file = relation === "handles" && to.path === path && snapshot.fileAt(path);
  if (!file) return link;
  const site = { file, declaration: nodesIn(snapshot, file).declarationAt(line) };
  return nodeAt(snapshot, site).key === to.key ? { ...link, ...overloadAt(snapshot, site) } : link;
}

function identityOf({ from, to, relation, path, line }: Link): string {
  return `${from.key}\0${to.key}\0${relation}\0${path}\0${line}`;
}

/** Proven comes first. The rest only makes the choice among equals the same from both ends. */
function compareCertainty(a: Link, b: Link): number {
  return (
    compareText(b.basis, a.basis) ||
    compareText(a.reason ?? "", b.reason ?? "") ||
    (a.toLine ?? 0) - (b.toLine ?? 0)
  );
}

/** The order in which edges are shown, and so which are lost to a limit: proven first, tests last. */
export function byImportance(links: readonly Link[]): Link[] {
  const isOutsideSource = new Map<string, number>();
  for (const { path } of links)
    if (!isOutsideSource.has(path)) isOutsideSource.set(path, Number(roleOf(path) !== "source"));
  return links.toSorted(
    (a, b) =>
      compareText(b.basis, a.basis) ||
      ORDER.indexOf(a.relation) - ORDER.indexOf(b.relation) ||
      (isOutsideSource.get(a.path) ?? 0) - (isOutsideSource.get(b.path) ?? 0) ||
      compareText(a.path, b.path) ||
      a.line - b.line ||
      compareText(a.from.key, b.from.key) ||
      compareText(a.to.key, b.to.key),
  );
}

/** The edges of an answer, up to a limit, and their nodes. */
export class Subgraph {
  readonly nodes = new Map<string, GraphNode>();
  readonly edges: GraphEdge[] = [];
  truncated = false;
  readonly #seen = new Set<string>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Gives the key as the node has it, so that its edges share one string. */
  addNode(node: GraphNode): string {
    return cached(this.nodes, node.key, () => ({ ...node })).key;
  }

  /** For an edge that may have been met from its other end. */
  addOnce(link: Link): void {
    if (isFirst(this.#seen, identityOf(link))) this.add(link);
  }

  add(link: Link): void {
    if (this.edges.length === this.#limit) {
      this.truncated = true;
      return;
    }
    this.edges.push({ ...link, from: this.addNode(link.from), to: this.addNode(link.to) });
  }
}
