/** After `a is T`, a variable or property has the type `T` wherever the test is known to hold. */

import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rules, Walker } from "../../walk/walker.ts";
import { isLocal } from "../common.ts";
import { setReceiver, typeIn } from "./declarations.ts";

/** How many operands of a condition are searched for tests. */
const MAX_DEPTH = 8;

const testedTypes = new WeakMap<SyntaxNode, Expr>();

function narrow(subject: SyntaxNode | undefined, test: SyntaxNode, walk: Walker): void {
  const type = testedTypes.get(test) ?? UNKNOWN;
  if (subject?.type !== "simple_identifier" || type === UNKNOWN) return;
  const { text } = subject;
  walk.local(isLocal(text, walk) ? text : castOf(text), UNKNOWN, type);
}

/** A property's narrower type is kept under a name of its own, so that reading the property is still a use of it. */
const castOf = (property: string) => `${property}.(cast)`;

/** The value of a name that has just been read. */
export function narrowed({ text, parent }: SyntaxNode, value: Expr, walk: Walker): Expr {
  const isCast =
    parent?.type === "navigation_expression" && isLocal(castOf(text), walk) && !isLocal(text, walk);
  return isCast ? walk.mention(castOf(text)) : value;
}

/** Narrows what a condition tests, given its outcome. The condition has been visited. */
function assume(condition: SyntaxNode | undefined, holds: boolean, walk: Walker, depth = 0): void {
  if (!condition || depth > MAX_DEPTH) return;
  const { type, children } = condition;
  if (type === "check_expression" && condition.has(holds ? "is" : "!is"))
    narrow(condition.first, condition, walk);
  if (
    type === "parenthesized_expression" ||
    type === (holds ? "conjunction_expression" : "disjunction_expression")
  )
    for (const part of children) assume(part, holds, walk, depth + 1);
}

const assuming = (
  condition: SyntaxNode | undefined,
  holds: boolean,
  code: SyntaxNode | undefined,
  walk: Walker,
) =>
  walk.scopes.within("block", () => {
    assume(condition, holds, walk);
    return walk.visit(code);
  });

/** After `when (this)`, a branch is like a lambda whose receiver has the tested type. */
function withReceiver(body: SyntaxNode | undefined, test: SyntaxNode, walk: Walker): Expr {
  let value = UNKNOWN;
  walk.function(body ?? test, (callable) => {
    setReceiver(callable, testedTypes.get(test) ?? UNKNOWN, walk);
    value = walk.visit(body);
  });
  return value;
}

function leaves(body: SyntaxNode | undefined): boolean {
  const last = body?.first?.type === "statements" ? body.first.last : body?.first;
  return last?.type === "jump_expression";
}

function typeTest(node: SyntaxNode, walk: Walker): void {
  testedTypes.set(
    node,
    walk.visitAll(node.children).at(typeIn(node)?.position ?? node.children.length) ?? UNKNOWN,
  );
}

export const smartCastRules: Rules = {
  check_expression: typeTest,
  type_test: typeTest,
  conjunction_expression(node, walk) {
    walk.visit(node.first);
    assuming(node.first, true, node.last, walk);
  },
  disjunction_expression(node, walk) {
    walk.visit(node.first);
    assuming(node.first, false, node.last, walk);
  },
  if_expression(node, walk) {
    const [condition, ...branches] = node.children;
    walk.visit(condition);
    const values = branches.map((branch, at) => assuming(condition, at === 0, branch, walk));
    if (node.parent?.type === "statements" && leaves(branches[0])) assume(condition, false, walk);
    return walk.make.either(values);
  },
  when_entry: (node, walk) =>
    walk.scopes.within("block", () => {
      const conditions = node.childrenOf("when_condition");
      walk.visitAll(conditions);
      const test = conditions.length === 1 ? conditions[0]?.first : undefined;
      const subject = node.parent?.first?.type === "when_subject" ? node.parent.first : undefined;
      const body = node.child("control_structure_body");
      if (subject?.first?.text === "this" && test?.has("is")) return withReceiver(body, test, walk);
      if (!subject) assume(test, true, walk);
      else if (test?.has("is"))
        narrow(subject.child("variable_declaration")?.first ?? subject.first, test, walk);
      return walk.visit(body);
    }),
  when_expression: (node, walk) =>
    walk.scopes.within("block", () => {
      const values = walk.visitAll(node.children);
      return walk.make.either(values.filter((_, at) => node.children[at]?.type === "when_entry"));
    }),
};
