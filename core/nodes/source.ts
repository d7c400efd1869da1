import type { GraphEdge, GraphNode, Relation } from "../api/graph.ts";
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

/** Edges of some relations, asked for by a node of any source. The two directions must agree. */
export interface EdgeSource {
  outgoing(node: GraphNode): Iterable<Link>;
  incoming(node: GraphNode): Iterable<Link>;
}

/** One entry of the registry in `sources/index.ts`. */
export interface GraphSource {
  nodes?(snapshot: Snapshot): NodeSource | Promise<NodeSource>;
  /** Opened only when one of `relations` is wanted. */
  edges?(snapshot: Snapshot, guessLimit?: GuessLimit): EdgeSource | Promise<EdgeSource>;
  relations: readonly Relation[];
}

/** What follows `kind:` in a key, if the key is of that kind. */
export function afterKind(kind: string, key: string): string | undefined {
  return key.startsWith(`${kind}:`) ? key.slice(kind.length + 1) : undefined;
}
