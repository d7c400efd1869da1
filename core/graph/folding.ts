// A deep walk should show what runs, so the types and members along the way are folded into a count.
import type { GraphEdge, GraphNode } from "../api/graph.ts";
import { roleOf } from "../base/file-role.ts";
import type { Side } from "../nodes/source.ts";
import { KIND_TRAITS } from "../nodes/traits.ts";

/** What a folded row is counted as. */
export type Fold = "type" | "member" | "value" | "generated";

export interface Step extends Pick<GraphEdge, "relation"> {
  side: Side;
  /** Where the walk began, the node that this step leaves, and the one that it reaches. */
  root: GraphNode;
  near: GraphNode;
  far: GraphNode;
}

export function foldOf({ side, relation, root, near, far }: Step): Fold | undefined {
  const isFirst = near.key === root.key;
  // What uses the root, or what a file or type consists of, is the answer itself.
  if (isFirst && (side === "in" || !KIND_TRAITS[root.kind].runs)) return undefined;
  if (isGenerated(far) && !isGenerated(root)) return "generated";
  if (side === "in") return relation === "references" && near.kind === "type" ? "type" : undefined;
  if (relation === "defines")
    return near.kind === "type" && !holds(root, near) ? "member" : far.kind === "type" ? "type" : undefined;
  if (relation !== "references" || far.kind === "function" || root.kind === "type") return undefined;
  return far.kind === "type" ? "type" : "value";
}

/** A value or generated code may lead on to what runs, and is then shown after all. */
export function leadsOn(fold: Fold | undefined): boolean {
  return fold !== "type" && fold !== "member";
}

function isGenerated({ path, kind }: GraphNode): boolean {
  return KIND_TRAITS[kind].isCode === true && roleOf(path ?? "") === "vendored";
}

function holds(root: GraphNode, node: GraphNode): boolean {
  return root.kind === "repo" || (root.kind === "file" && root.path === node.path);
}
