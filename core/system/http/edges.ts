import type { GraphNode, Relation } from "../../api/graph.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { callerAt, nodesIn } from "../../nodes/nodes.ts";
import type { Link } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { endpointIndexOf } from "./endpoint-index.ts";
import { type Body, EndpointLinks, INLINE } from "./links.ts";
import { Prefilter } from "./prefilter.ts";

type LinksAt = (node: GraphNode, side: "in" | "out") => Link[];

/** What the code of a handler does, as against what its file or variable declares. */
const ACTIONS: ReadonlySet<Relation> = new Set(["calls", "references", "reads", "writes"]);
const OWN_RELATIONS: ReadonlySet<Relation> = new Set(["handles", "requests", "defines", "references"]);

export const endpointLinksOf = async (snapshot: Snapshot) => {
  const endpointIndex = await endpointIndexOf(snapshot);
  let links: EndpointLinks | undefined;
  return () => (links ??= new EndpointLinks(snapshot, endpointIndex.map));
};

const nearnessOf = async (snapshot: Snapshot) => new Prefilter(snapshot, await endpointIndexOf(snapshot));

/**
 * Adds the edges of endpoints to those of the other sources, and gives each inline handler the edges that start
 * in its lines. The map is consulted only for a node near a file that may hold a route or a request.
 */
export async function withEndpoints(
  snapshot: Snapshot,
  others: LinksAt,
  relation?: Relation,
): Promise<LinksAt> {
  if (relation && !ACTIONS.has(relation) && !OWN_RELATIONS.has(relation)) return others;
  const links = await snapshot.memo(endpointLinksOf);
  const near = await snapshot.memo(nearnessOf);

  const bodyOf = (link: Link): Body | undefined => {
    const body =
      ACTIONS.has(link.relation) && link.from.kind !== "endpoint" && links().bodyAt(link.path, link.line);
    // The first line is shared with the registration, which names the router and the middleware.
    if (body && link.relation === "references" && link.line === body.start) return undefined;
    // A function that is declared inside a handler keeps its own edges.
    return body && (link.from.kind !== "function" || (link.from.line ?? 0) <= body.start) ? body : undefined;
  };
  const linksByBody = new Map<string, Map<Body | undefined, Link[]>>();
  const fromBody = (body: Body): Link[] => {
    const file = snapshot.fileAt(body.file);
    if (!file) return [];
    const declarations = snapshot.declarations(file);
    const innermost = declarations.findLastIndex(({ start, end }) => start <= body.start && body.end <= end);
    const holder = callerAt(snapshot, { file, declaration: innermost });
    const holders = new Set([holder, nodesIn(snapshot, file).around(innermost)]);
    const inside = [...holders].flatMap(
      (it) => cached(linksByBody, it.key, () => groupBy(others(it, "out"), bodyOf)).get(body) ?? [],
    );
    return inside.flatMap((link) => (link.from.key === body.node.key ? [] : { ...link, from: body.node }));
  };

  return (node, side) => {
    const found = others(node, side);
    const isOwn = node.kind === "endpoint" || node.key.includes(INLINE);
    const isFiltered = relation !== undefined && side === "in";
    if (!isOwn && !isFiltered && !(side === "in" ? near.isUsed(node, found) : near.acts(node))) return found;
    if (!isOwn && isFiltered && relation === "calls" && !near.isUsed(node, found)) return found;

    const own = ((side === "in" ? links().to : links().from).get(node.key) ?? []).filter(
      (link) => !relation || link.relation === relation,
    );
    // What a handler does is not done by its file. A function around it still counts as a user.
    const kept = found.filter((link) => link.from.kind !== "file" || !bodyOf(link));
    if (side === "out") {
      const body = links().bodies.get(node.key);
      return [...kept, ...own, ...(body ? fromBody(body) : [])];
    }
    const moved = found.flatMap((link) => {
      const from = bodyOf(link)?.node;
      return from && from.key !== link.from.key ? { ...link, from } : [];
    });
    return [...kept, ...moved, ...own];
  };
}
