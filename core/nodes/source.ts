import type { Direction, GraphEdge, GraphNode, NodeKind, Relation } from "../api/graph.ts";
import type { GuessLimit } from "../link/bind/index.ts";
import type { Snapshot } from "../store/snapshot.ts";

/** An edge, with the nodes at its ends. */
export interface Link extends Omit<GraphEdge, "from" | "to"> {
  from: GraphNode;
  to: GraphNode;
}

/** The kinds of node that one source owns. Each lookup should read only what it must. */
export interface NodeSource {
  all(): Iterable<GraphNode>;
  withKey(key: string): GraphNode | undefined;
  /** The nodes that a user means by a whole name, such as `slugify` or `src/app.ts`. */
  named(name: string): Iterable<GraphNode>;
  /** At least the nodes whose key holds `text`, whatever its case. The caller drops the others. */
  containing(text: string): Iterable<GraphNode>;
}

export type Side = "in" | "out";

/** The edges that end at a node, or those that start at it. */
export type LinksAt = (node: GraphNode, side: Side) => Link[];

/** A handler that is no declared function, so the index gives its code to the file or function around it. */
export interface InlineHandler {
  node: GraphNode;
  file: string;
  start: number;
  end: number;
}

export interface InlineHandlers {
  withKey(key: string): InlineHandler | undefined;
  /** The innermost one that covers a line. */
  at(path: string, line: number): InlineHandler | undefined;
}

/** Edges of some relations, asked for by a node of any source. The two directions must agree. */
export interface EdgeSource {
  outgoing(node: GraphNode): Iterable<Link>;
  incoming(node: GraphNode): Iterable<Link>;
  /**
   * The prefilter of a source that is costly to build: when it is false, the source is not asked about the node.
   * `found` holds the edges from the sources that have no prefilter.
   */
  concerns?(node: GraphNode, side: Side, found: readonly Link[]): boolean;
  /** The graph gives each of these the edges that start in its lines, whichever source found them. */
  inlineHandlers?: InlineHandlers;
}

export interface EdgeOptions {
  /** The only relation that is wanted. */
  relation?: Relation;
  guessLimit?: GuessLimit;
  /** The nodes that the query is about, and which of their edges. A source that must read text does so for these. */
  subjects?: readonly GraphNode[] | "all";
  direction?: Direction;
}

/** One entry of the registry in `graph/sources/index.ts`. */
export interface GraphSource {
  nodes?(snapshot: Snapshot): NodeSource | Promise<NodeSource>;
  /** For nodes that only text can tell: those that a name means if nothing was `found`, or else that go with it. */
  select?(snapshot: Snapshot, typed: string, found: readonly GraphNode[]): Promise<GraphNode[]>;
  /** Opened only when one of `relations` is wanted. */
  edges?(snapshot: Snapshot, options: EdgeOptions): EdgeSource | Promise<EdgeSource>;
  relations: readonly Relation[];
}

/** What follows `kind:` in a key, if the key is of that kind. */
export function afterKind(kind: NodeKind, key: string): string | undefined {
  return key.startsWith(`${kind}:`) ? key.slice(kind.length + 1) : undefined;
}
