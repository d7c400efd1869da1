// A handler written inside its registration declares nothing, so the index gives its calls to the code around it.
import type { GraphNode } from "../api/graph.ts";
import { groupBy } from "../base/groups.ts";
import { cached } from "../base/remember.ts";
import { callerAt, nodesIn } from "../nodes/nodes.ts";
import type { InlineHandler, InlineHandlers, Link, Side } from "../nodes/source.ts";
import { KIND_TRAITS, RELATION_TRAITS } from "../nodes/traits.ts";
import type { Snapshot } from "../store/snapshot.ts";

export type Reassign = (node: GraphNode, side: Side, links: readonly Link[]) => Link[];

/** Rewrites a node's edges, so that each inline handler has those that start in its lines. */
export function reassignTo(
  snapshot: Snapshot,
  handlers: InlineHandlers,
  outgoing: (node: GraphNode) => Link[],
): Reassign {
  const handlerOf = ({ from, relation, path, line }: Link): InlineHandler | undefined => {
    const handler =
      RELATION_TRAITS[relation].followsLine && KIND_TRAITS[from.kind].isCode && handlers.at(path, line);
    // The first line is shared with the registration, which names the router and the middleware.
    if (!handler || (relation === "references" && line === handler.start)) return undefined;
    // A function that is declared inside a handler keeps its own edges.
    return from.kind !== "function" || (from.line ?? 0) <= handler.start ? handler : undefined;
  };
  const moved = (link: Link, from?: GraphNode) =>
    from && from.key !== link.from.key ? { ...link, from } : [];

  const byHolder = new Map<string, Map<InlineHandler | undefined, Link[]>>();
  const linksInside = (handler?: InlineHandler): Link[] => {
    const file = handler && snapshot.fileAt(handler.file);
    if (!file) return [];
    const innermost = snapshot
      .declarations(file)
      .findLastIndex(({ start, end }) => start <= handler.start && handler.end <= end);
    const caller = callerAt(snapshot, { file, declaration: innermost });
    return [...new Set([caller, nodesIn(snapshot, file).around(innermost)])]
      .flatMap((it) => cached(byHolder, it.key, () => groupBy(outgoing(it), handlerOf)).get(handler) ?? [])
      .flatMap((link) => moved(link, handler.node));
  };

  return (node, side, links) => [
    // What a handler does is not done by its file or its router. A function around it still counts as a user.
    ...links.filter(
      (link) => link.from.kind === "function" || (handlerOf(link)?.node ?? link.from).key === link.from.key,
    ),
    ...(side === "out"
      ? linksInside(handlers.withKey(node.key))
      : links.flatMap((link) => moved(link, handlerOf(link)?.node))),
  ];
}
