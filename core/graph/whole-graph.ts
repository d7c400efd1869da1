import type { Graph, GraphNode } from "../api/graph.ts";
import { isFirst } from "../base/groups.ts";
import { fileNode } from "../nodes/nodes.ts";
import type { EdgeOptions, GraphSource, LinksAt, NodeSource } from "../nodes/source.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { columns } from "../system/database/columns/index.ts";
import { databaseOf } from "../system/database/index.ts";
import { byImportance, MAX_NAMESAKES, openEdges, Subgraph } from "./edges.ts";
import { nodeSourcesOf } from "./select.ts";
import { SOURCES } from "./sources/index.ts";

/**
 * What the binder works out takes many times the room of the edges, so each batch of nodes has a snapshot of its own.
 * Every batch works out anew what many files share, so a larger workspace has larger batches rather than more.
 */
const MIN_BATCH = 8000;
/** A file's node has few edges, but they take all its facts, so it counts as this many nodes. */
const FILE_WEIGHT = 6;

/** With a relation, only the nodes that its edges touch. */
export async function wholeGraph(
  snapshot: Snapshot,
  { relation, limit }: Graph["request"],
): Promise<Omit<Graph, "request">> {
  const omittedByUse = new Map<string, number>();
  const options: EdgeOptions = {
    // Finding every column reads all the code, so it takes a relation to ask for them.
    subjects: relation ? "all" : [],
    guessLimit: {
      most: MAX_NAMESAKES,
      onOmitted(use, count) {
        if (relation && use.relation !== relation) return;
        omittedByUse.set(`${use.file.id} ${use.line} ${use.relation} ${use.name}`, count);
      },
    },
  };
  const subgraph = new Subgraph(limit ?? Infinity);
  const seen = new Set<string>();
  // A limit may spare listing most nodes, and every batch would have to find all columns again.
  const isOneBatch = limit !== undefined || (relation !== undefined && columns.relations.includes(relation));
  const batchSize = isOneBatch ? Infinity : Math.max(MIN_BATCH, snapshot.files.length);
  const listed = isOneBatch ? undefined : await listNodes(snapshot);

  const openBatch = async () => {
    if (!listed) return openEdges(snapshot, relation, options);
    const renewed = snapshot.renewed();
    if (!relation) (await databaseOf(renewed)).adopt(listed);
    return openEdges(renewed, relation, options);
  };
  let linksAt: LinksAt | undefined;
  let work = 0;
  const add = async (nodes: Iterable<GraphNode>, isListed: boolean) => {
    for (const node of nodes) {
      if (subgraph.truncated) break;
      if (!isFirst(seen, node.key)) continue;
      if (isListed) subgraph.addNode(node);
      linksAt ??= await openBatch();
      for (const link of byImportance(linksAt(node, "out"))) subgraph.add(link);
      work += node.kind === "file" ? FILE_WEIGHT : 1;
      if (work >= batchSize) [linksAt, work] = [undefined, 0];
    }
  };
  await add(listed ?? nodesOf(await nodeSourcesOf(snapshot)), !relation);
  // A file that is not code, such as a template or a Compose file, is a node only if it has an edge.
  await add(snapshot.files.map(fileNode), false);
  const { nodes, edges, truncated } = subgraph;
  const omittedGuesses = [...omittedByUse.values()].reduce((sum, count) => sum + count, 0);
  const omitted = omittedGuesses > 0 && { omittedGuesses };
  return { matches: [], followed: [], nodes: [...nodes.values()], edges, truncated, ...omitted };
}

/** A source may read most of the workspace to list its nodes, so each has a snapshot of its own. */
async function listNodes(snapshot: Snapshot): Promise<GraphNode[]> {
  const listOne = async (source: GraphSource) => [
    ...((await source.nodes?.(snapshot.renewed()))?.all() ?? []),
  ];
  const lists: GraphNode[][] = [];
  for (const source of SOURCES) lists.push(await listOne(source));
  return lists.flat();
}

function* nodesOf(sources: readonly NodeSource[]): Generator<GraphNode> {
  for (const source of sources) yield* source.all();
}
