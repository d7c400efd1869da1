// `graph --to`: the shortest ways from one node to another.

import { type Graph, type GraphNode, isSystemKind } from "../api/graph.ts";
import { RepociteError } from "../base/errors.ts";
import { groupBy } from "../base/groups.ts";
import { cached } from "../base/remember.ts";
import { nameOfNode } from "../nodes/nodes.ts";
import type { Link } from "../nodes/source.ts";
import { RELATION_TRAITS } from "../nodes/traits.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { byImportance, MAX_NAMESAKES, openEdges, Subgraph } from "./edges.ts";
import { mentionsOfNodes } from "./refs/unbound.ts";
import { noMatchWords, select } from "./select.ts";

const DEFAULT_PATHS = 3;
/** One search follows the edges of no more nodes than this. */
const MAX_VISITED = 6000;

type Follows = (link: Link) => boolean;

/** What runs, as against what is merely named or imported. */
const isAction: Follows = ({ relation, to }) =>
  relation === "references" ? to.kind !== "type" : !RELATION_TRAITS[relation].isStructural;

/** Each is tried until one finds a path, so that no guess or mere mention of a type cuts a real path short. */
const TIERS: Follows[] = [
  (link) => isAction(link) && link.reason !== "name-only",
  isAction,
  ({ relation }) => relation !== "defines",
];

export async function pathsBetween(
  snapshot: Snapshot,
  spellings: { key: readonly string[]; to: readonly string[] },
  { direction, relation, limit = DEFAULT_PATHS }: Graph["request"],
): Promise<Omit<Graph, "request">> {
  const [starts, ends] = [await endOf(snapshot, spellings.key), await endOf(snapshot, spellings.to)];
  const linksAt = await openEdges(snapshot, undefined, {
    guessLimit: { most: MAX_NAMESAKES, onOmitted() {} },
    subjects: [...starts, ...ends],
    direction: "in",
  });
  const known = new Map<string, Link[]>();
  const linksFrom = (node: GraphNode) =>
    cached(known, node.key, () => {
      const links = byImportance(linksAt(node, "out"));
      // `send_mail.delay()` names the task too, but the way there is through the queue.
      const sent = groupBy(
        links.filter((it) => it.relation === "publishes"),
        ({ line }) => line,
      );
      const isQueued = ({ line, to }: Link) =>
        sent.get(line)?.some((it) => linksAt(it.to, "out").some((handled) => holds(to, handled.to)));
      return links.filter((link) => relation || link.relation !== "references" || !isQueued(link));
    });
  const tiers = relation ? [(link: Link) => link.relation === relation] : TIERS;
  const ways = {
    out: [[starts, ends]],
    in: [[ends, starts]],
    both: [
      [starts, ends],
      [ends, starts],
    ],
  }[direction];

  let paths: Link[][] = [];
  let truncated = false;
  for (const follows of tiers) {
    for (const [from = [], to = []] of ways) {
      if (paths.length > 0) break;
      const search = shortest(from, to, linksFrom, follows);
      paths = firstPaths(search, limit + 1);
      truncated = paths.length > 0 ? paths.length > limit : truncated || search.isCut;
    }
  }

  const subgraph = new Subgraph(Number.POSITIVE_INFINITY);
  for (const node of [...starts, ...ends]) subgraph.addNode(node);
  paths = paths.slice(0, limit);
  for (const link of paths.flat()) subgraph.addOnce(link);
  const keys = starts.map(({ key }) => key);
  return {
    matches: keys,
    followed: keys,
    targets: ends.map(({ key }) => key),
    nodes: [...subgraph.nodes.values()],
    edges: subgraph.edges,
    paths: paths.map((path) => path.map((link) => ({ ...link, from: link.from.key, to: link.to.key }))),
    // Where no edge leads to it, these may.
    ...(paths.length === 0 && (await mentionsOfNodes(snapshot, direction === "in" ? starts : ends))),
    truncated,
  };
}

async function endOf(snapshot: Snapshot, spellings: readonly string[]): Promise<GraphNode[]> {
  const { matches, followed } = await select(snapshot, spellings);
  const typed = spellings.at(-1) ?? "";
  if (matches.length === 0) throw new RepociteError("usage", noMatchWords(snapshot, typed));
  if (followed.length > 0) return followed;
  const some = matches.slice(0, 3).map(({ key }) => key);
  throw new RepociteError(
    "usage",
    `${typed} has too many matches. Pass a whole key, such as ${some.join(" or ")}.`,
  );
}

interface Search {
  /** For each node that was reached, the edges that end its shortest paths. A start has none. */
  arrivals: Map<string, Link[]>;
  /** The last edges of the shortest paths to a goal. */
  endings: Link[];
  isCut: boolean;
}

function holds(holder: GraphNode, node: GraphNode): boolean {
  return (
    holder.key === node.key ||
    (node.declaredAs !== undefined &&
      holder.path === node.path &&
      (holder.kind === "file" || nameOfNode(node).startsWith(`${nameOfNode(holder)}.`)))
  );
}

/** A file, type or function stands for what it declares too, at either end. */
function shortest(
  starts: readonly GraphNode[],
  goals: readonly GraphNode[],
  linksFrom: (node: GraphNode) => Link[],
  follows: Follows,
): Search {
  const isGoal = (node: GraphNode) => goals.some((goal) => holds(goal, node));
  const arrivals = new Map<string, Link[]>(starts.map(({ key }) => [key, []]));
  let frontier = [...starts];
  let visited = 0;
  for (let step = 0; frontier.length > 0; step++) {
    const level = new Map<string, Link[]>();
    const endings: Link[] = [];
    for (const node of frontier) {
      if (++visited > MAX_VISITED) return { arrivals, endings, isCut: true };
      const isOwn = step === 0 && !isSystemKind(node.kind);
      const ways = new Set<string>();
      for (const link of linksFrom(node)) {
        const { to } = link;
        // What a start declares counts as a start too, so it joins the frontier that this loop is reading.
        if (isOwn && link.relation === "defines" && !arrivals.has(to.key) && !isGoal(to)) {
          arrivals.set(to.key, [link]);
          frontier.push(to);
        } else if (follows(link) && !arrivals.has(to.key)) {
          // Two calls of one function are one way, but reading a table and writing it are two.
          const way = to.declaredAs ? to.key : `${link.relation} ${to.key}`;
          if (!ways.has(way)) (isGoal(to) ? endings : cached(level, to.key, () => [])).push(link);
          ways.add(way);
        }
      }
    }
    if (endings.length > 0) return { arrivals, endings, isCut: false };
    const fresh = [...level].filter(([key]) => !arrivals.has(key));
    for (const [key, links] of fresh) arrivals.set(key, links);
    frontier = fresh.flatMap(([, [link]]) => link?.to ?? []);
  }
  return { arrivals, endings: [], isCut: false };
}

/** Up to `most` paths, those with the fewest unproven edges first. */
function firstPaths({ arrivals, endings }: Search, most: number): Link[][] {
  const unproven = (path: readonly Link[]) => path.filter(({ basis }) => basis !== "proven").length;
  const best = new Map<string, Link[][]>();
  const through = (links: readonly Link[]) =>
    links
      .flatMap((link) => (best.get(link.from.key) ?? []).map((path) => [...path, link]))
      .sort((a, b) => unproven(a) - unproven(b))
      .slice(0, most);
  // Only the nodes on the way to an ending matter, and each was reached after those before it.
  const needed = new Set(endings.map(({ from }) => from.key));
  for (const key of needed) for (const { from } of arrivals.get(key) ?? []) needed.add(from.key);
  for (const [key, links] of arrivals)
    if (needed.has(key)) best.set(key, links.length > 0 ? through(links) : [[]]);
  return through(endings);
}
