import { type Expr, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rules, Walker } from "../../walk/walker.ts";
import { lastName } from "./annotations.ts";

const EXITS = new Set(["return_statement", "raise_statement", "continue_statement", "break_statement"]);
/** Conditions that are longer than this are read only in part. */
const MAX_OPERANDS = 8;

/** A value of the class, or of one of the classes, that `isinstance` names. The names were visited already. */
function instanceOf(node: SyntaxNode | undefined, walk: Walker): Expr {
  if (node?.type === "tuple") return walk.make.either(node.children.map((type) => instanceOf(type, walk)));
  if (lastName(node) === "") return UNKNOWN;
  const [first = "", ...rest] = node?.text.split(".") ?? [];
  return walk.make.instance(
    rest.reduce((of, name) => walk.make.member(of, name), walk.scopes.read(first, TOP_LEVEL)),
  );
}

/** Gives variables the types that follow from a condition's being true, or false. */
export function assume(condition: SyntaxNode | undefined, holds: boolean, walk: Walker, depth = 0): void {
  if (!condition || depth > MAX_OPERANDS || !walk.inFunction) return;
  const { first, last } = condition;
  if (condition.type === "parenthesized_expression") assume(first, holds, walk, depth + 1);
  else if (condition.type === "not_operator") assume(first, !holds, walk, depth + 1);
  else if (condition.has(holds ? "and" : "or")) {
    assume(first, holds, walk, depth + 1);
    assume(last, holds, walk, depth + 1);
  } else if (holds && condition.type === "call" && lastName(first) === "isinstance") {
    const [subject, classes] = last?.children ?? [];
    const type = instanceOf(classes, walk);
    if (type === UNKNOWN) return;
    if (subject?.type === "attribute") walk.scopes.narrow(subject.text, UNKNOWN);
    if (subject) walk.scopes.retype(subject.text, type);
  }
}

/** Visits an operand that is worked out only if a condition holds, or fails. */
function visitIf(
  condition: SyntaxNode | undefined,
  holds: boolean,
  node: SyntaxNode | undefined,
  walk: Walker,
): Expr {
  let value = UNKNOWN;
  walk.scopes.branch(() => {
    assume(condition, holds, walk);
    value = walk.visit(node);
  });
  return value;
}

export const conditionRules: Rules = {
  boolean_operator: (node, walk) =>
    walk.make.either([walk.visit(node.first), visitIf(node.first, node.has("and"), node.last, walk)]),
  conditional_expression({ children: [then, condition, otherwise] }, walk) {
    const value = visitIf(condition, true, then, walk);
    walk.visit(condition);
    return walk.make.either([value, visitIf(condition, false, otherwise, walk)]);
  },
  ...each("if_statement elif_clause", (node, walk) => {
    const condition = node.field("condition");
    const consequence = node.field("consequence");
    walk.visit(condition);
    walk.scopes.branch(() => {
      assume(condition, true, walk);
      walk.visit(consequence);
    });
    walk.visitAll(node.fields("alternative"));
    if (node.type === "if_statement" && EXITS.has(consequence?.last?.type ?? ""))
      assume(condition, false, walk);
  }),
  assert_statement(node, walk) {
    walk.visitChildren(node);
    assume(node.first, true, walk);
  },
};
