import type { Graph, GraphNode } from "../api/graph.ts";
import { cached } from "../base/remember.ts";
import type { Link, LinksAt, Side } from "../nodes/source.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { byImportance, openEdges, Subgraph } from "./edges.ts";
import { foldOf, leadsOn, type Step } from "./folding.ts";
import { nearestName } from "./nearest-name.ts";
import { mentionsOfNodes } from "./refs/unbound.ts";
import { select } from "./select.ts";

const DEFAULT_LIMIT = 2000;

type Found = Omit<Graph, "request">;

/** What lies within `depth` edges of the nodes that a key selects. Each walk keeps to its own direction. */
export async function neighbourhood(
  snapshot: Snapshot,
  spellings: readonly string[],
  request: Graph["request"],
): Promise<Found> {
  const { direction, depth, relation, limit = DEFAULT_LIMIT } = request;
  const { matches, followed, truncated } = await select(snapshot, spellings);
  const subgraph = new Subgraph(limit);
  for (const node of matches) subgraph.addNode(node);

  const sides: Side[] = direction === "both" ? ["in", "out"] : [direction];
  const opened =
    followed.length > 0 ? await openEdges(snapshot, relation, { subjects: followed, direction }) : () => [];
  const known = new Map<string, Link[]>();
  const linksAt: LinksAt = (node, side) =>
    cached(known, `${side} ${node.key}`, () => byImportance(opened(node, side)));
  const walk = (goesOn: (step: Step) => boolean) => {
    const walks = sides.map((side) => ({
      side,
      frontier: followed.map((root) => ({ root, near: root })),
      seen: new Set(followed.map(keyOf)),
    }));
    for (let step = 0; step < depth && !subgraph.truncated; step++) {
      const level: Link[] = [];
      for (const { side, frontier, seen } of walks) {
        const before = level.length;
        for (const { root, near } of frontier.splice(0)) {
          // The first step takes every edge, so that a limit cuts the least important. Later ones stop at the limit.
          if (step > 0 && level.length - before > limit) break;
          for (const link of linksAt(near, side)) {
            level.push(link);
            const far = side === "in" ? link.from : link.to;
            // Whoever uses a function's file or class does not thereby use the function.
            const isHolder = side === "in" && link.relation === "defines" && relation !== "defines";
            if (isHolder || seen.has(far.key) || !goesOn({ side, relation: link.relation, root, near, far }))
              continue;
            seen.add(far.key);
            frontier.push({ root, near: far });
          }
        }
      }
      for (const link of byImportance(level)) subgraph.addOnce(link);
    }
  };
  // What runs is gathered first, so that the default limit is not spent on the members of a type on the way.
  if (depth > 1 && !relation && request.limit === undefined) walk((step) => leadsOn(foldOf(step)));
  walk(() => true);

  const asksUses = direction !== "out" && relation !== "defines";
  const mentions =
    asksUses && (await mentionsOfNodes(snapshot, followed, relation ? undefined : linksAt, limit));
  const nearest = matches.length === 0 && nearestName(snapshot, spellings.at(-1) ?? "");
  return {
    matches: matches.map(keyOf),
    followed: followed.map(keyOf),
    nodes: [...subgraph.nodes.values()],
    edges: subgraph.edges,
    ...mentions,
    truncated: truncated || subgraph.truncated,
    ...(nearest && { nearest }),
  };
}

function keyOf({ key }: GraphNode): string {
  return key;
}
