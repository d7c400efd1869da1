import type { Graph, GraphNode } from "../../api/graph.ts";
import type { LinksAt } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { openEdges } from "../edges.ts";
import { likeliestFirst, unboundMentions } from "./mentions.ts";
import { spellingOf } from "./spelling.ts";

/**
 * The lines that spell the names of some nodes and have no edge to them: the uses that the edges may have missed.
 * `opened` must give the edges of every relation.
 */
export async function mentionsOfNodes(
  snapshot: Snapshot,
  nodes: readonly GraphNode[],
  opened?: LinksAt,
  limit?: number,
): Promise<Pick<Graph, "mentions" | "mentionCount" | "mentionsCapped">> {
  const named = nodes.flatMap((node) => {
    const name = spellingOf(snapshot, node);
    return name ? [name, ...(node.aliases ?? [])].map((it) => ({ node, name: it })) : [];
  });
  if (named.length === 0) return { mentions: [], mentionCount: 0 };
  const linksAt = opened ?? (await openEdges(snapshot, undefined, { subjects: nodes, direction: "in" }));
  const cited = new Set(
    named.flatMap(({ node, name }) =>
      [node, ...linksAt(node, "in")].map(({ path, line }) => `${name} ${line} ${path}`),
    ),
  );
  const isField = (sought: string) =>
    named.some(
      ({ node, name }) => name === sought && (node.declaredAs === "field" || node.kind === "column"),
    );
  let reads = 0;
  const found = await unboundMentions(
    snapshot,
    named.map(({ name }) => name),
    { isField, wanted: () => ++reads <= snapshot.readLimit },
  );
  const mentions = [...found].flatMap(([name, lines]) =>
    likeliestFirst(lines.filter(({ file, line }) => !cited.has(`${name} ${line} ${file.path}`))).map(
      (mention) => ({ ...mention, name }),
    ),
  );
  return {
    mentions: mentions.slice(0, limit),
    mentionCount: mentions.length,
    ...(reads > snapshot.readLimit && { mentionsCapped: true }),
  };
}
