/** Notes which functions are stored in which fields, so that a call through a field can lead to them. */

import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { isLocal } from "../common.ts";

const WRAPPERS = /^(?:cast|pointer|parenthesized)_expression$/;

/** The name in `f`, `&f` or `(handler) f`, unless it is plainly no function's. */
function functionName(node: SyntaxNode | undefined, walk: Walker): string | undefined {
  if (node && WRAPPERS.test(node.type)) return functionName(node.last, walk);
  const name = node?.type === "identifier" ? node.text : "";
  return /[a-z]/.test(name) && !isLocal(name, walk) ? name : undefined;
}

/** `target` is made only if a function is found, since most initialisers hold none. */
export function noteStored(value: SyntaxNode | undefined, target: () => Expr, walk: Walker): void {
  const name = functionName(value, walk);
  if (name !== undefined) walk.written(walk.mention(name), target());
  if (value?.type !== "initializer_list") return;
  let made: Expr | undefined;
  const whole = () => (made ??= target());
  let isInOrder = true;
  for (const item of value.children) {
    const designators = item.fields("designator");
    const part = (of: Expr, { type, first, text }: SyntaxNode) =>
      type.startsWith("field_") ? walk.make.member(of, first?.text ?? text) : walk.make.part("element", of);
    isInOrder &&= designators.length === 0 && !item.type.startsWith("preproc");
    if (designators.length > 0) noteStored(item.last, () => designators.reduce(part, whole()), walk);
    else if (isInOrder) noteStored(item, () => walk.make.item(whole(), item.position), walk);
  }
}

export const assignment: Rule = (node, walk) => {
  const [target = UNKNOWN] = walk.visitAll(node.children);
  if (node.first?.type === "field_expression") noteStored(node.last, () => target, walk);
};
