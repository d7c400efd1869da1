// Which object literals have their functions declared as methods. Those of a mere argument belong to the code around.

import { cached } from "../../../base/remember.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { FUNCTION_VALUES } from "./functions.ts";

export const WRAPPERS = new Set([
  "parenthesized_expression",
  "as_expression",
  "satisfies_expression",
  "await_expression",
]);

const HOLDERS = new Set(["variable_declarator", "export_statement", "assignment_expression"]);
const DECLARED_FUNCTIONS = new Set(["function_declaration", "method_definition"]);

const returnedNames = new WeakMap<SyntaxNode, Set<string>>();

/** The nearest node around an expression that does more than wrap it or hold it in an object. */
function holderOf({ parent }: SyntaxNode): SyntaxNode | undefined {
  const isPassed =
    parent && (WRAPPERS.has(parent.type) || parent.type === "pair" || parent.type === "object");
  return isPassed ? holderOf(parent) : parent;
}

function functionAround({ parent }: SyntaxNode): SyntaxNode | undefined {
  if (!parent || FUNCTION_VALUES.has(parent.type) || DECLARED_FUNCTIONS.has(parent.type)) return parent;
  return functionAround(parent);
}

/** Whether a function has a name, is called at once or is given to calls that make a module's constant, as a store's is. */
function isFactory(node: SyntaxNode | undefined): boolean {
  if (!node || DECLARED_FUNCTIONS.has(node.type)) return node !== undefined;
  let holder = holderOf(node);
  if (holder?.type === "variable_declarator") return true;
  while (holder?.type === "arguments" || holder?.type === "call_expression") holder = holderOf(holder);
  return holder !== undefined && HOLDERS.has(holder.type) && !functionAround(holder);
}

/** Whether the factory around a node ends by returning the variable of this name. */
export function isReturnedVariable(node: SyntaxNode, name: string | undefined): boolean {
  const around = functionAround(node);
  if (!around || name === undefined || !isFactory(around)) return false;
  const returned = cached(returnedNames, around, () => {
    const values = around.field("body")?.childrenOf("return_statement") ?? [];
    return new Set(
      values.map(({ first }) => (WRAPPERS.has(first?.type ?? "") ? first?.first : first)?.text ?? ""),
    );
  });
  return returned.has(name);
}

/** Whether an object is a module's constant or export, or what a factory returns. */
export function isNamedObject(node: SyntaxNode, walk: Walker): boolean {
  const holder = holderOf(node);
  if (!holder) return false;
  if (walk.inFunction) {
    if (holder.type === "variable_declarator") return isReturnedVariable(node, holder.first?.text);
    const isReturned = holder.type === "return_statement" || holder.type === "arrow_function";
    return isReturned && isFactory(functionAround(node));
  }
  if (walk.inType) return false;
  if (holder.type !== "arguments") return HOLDERS.has(holder.type);
  return holder.parent?.parent?.type === "export_statement" || holder.parent?.first?.text === "defineStore";
}
