import type { GraphNode, NodeKind } from "../../api/graph.ts";
import { printableName } from "../../base/printable.ts";
import { nameOfNode } from "../../nodes/nodes.ts";

/** A row cites its file already, so a declaration needs only its name. A key says what kind of thing it is. */
const SHOWN_BY: Record<NodeKind, "name" | "key"> = {
  function: "name",
  type: "name",
  variable: "name",
  repo: "key",
  file: "key",
  module: "key",
  table: "key",
  column: "key",
  collection: "key",
  endpoint: "key",
  rpc: "key",
  topic: "key",
  package: "key",
  env: "key",
  service: "key",
};

/** An inline handler is a function that declares no name, so it is shown by its key. */
export function labelOf(node: GraphNode): string {
  const isNameless = node.kind === "function" && !node.declaredAs;
  return printableName(SHOWN_BY[node.kind] === "name" && !isNameless ? nameOfNode(node) : node.key);
}
