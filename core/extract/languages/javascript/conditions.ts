import { BUILTIN, type Expr, TOP_LEVEL } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { either } from "../../walk/rules.ts";
import type { Rules, Walker } from "../../walk/walker.ts";
import { readMethodCheck, readMethodSwitch } from "./method-checks.ts";
import { mayJoinUrl } from "./texts.ts";

const EXITS = new Set(["return_statement", "throw_statement", "continue_statement", "break_statement"]);
const PRIMITIVE = /^["'](string|number|boolean|bigint|symbol)["']$/;
/** Conditions that are longer than this are read only in part. */
const MAX_OPERANDS = 8;

const isPath = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === "identifier" || node?.type === "member_expression";

/** Gives variables the types that follow from a condition's being true, or false. */
function assume(condition: SyntaxNode | undefined, holds: boolean, walk: Walker, depth = 0): void {
  if (!condition || depth > MAX_OPERANDS) return;
  const { first, last } = condition;
  if (condition.type === "parenthesized_expression") assume(first, holds, walk, depth + 1);
  else if (condition.type === "unary_expression" && condition.has("!"))
    assume(first, !holds, walk, depth + 1);
  else if (condition.has(holds ? "&&" : "||")) {
    assume(first, holds, walk, depth + 1);
    assume(last, holds, walk, depth + 1);
  } else if (holds && condition.has("instanceof") && isPath(first) && last?.type === "identifier") {
    walk.scopes.narrow(first.text, walk.make.instance(walk.scopes.read(last.text, TOP_LEVEL)));
  } else if (condition.has(holds ? "===" : "!==") && first?.has("typeof") && isPath(first.first)) {
    if (PRIMITIVE.test(last?.text ?? "")) walk.scopes.narrow(first.first.text, BUILTIN);
  }
}

function visitIf(
  condition: SyntaxNode | undefined,
  holds: boolean,
  node: SyntaxNode | undefined,
  walk: Walker,
): Expr {
  return walk.scopes.within("block", () => {
    assume(condition, holds, walk);
    return walk.visit(node);
  });
}

export const conditionRules: Rules = {
  if_statement(node, walk) {
    const condition = node.field("condition");
    const consequence = node.field("consequence");
    readMethodCheck(node, walk);
    walk.visit(condition);
    walk.scopes.branch(() => visitIf(condition, true, consequence, walk));
    visitIf(condition, false, node.field("alternative"), walk);
    const ending = consequence?.type === "statement_block" ? consequence.last : consequence;
    if (EXITS.has(ending?.type ?? "")) assume(condition, false, walk);
  },
  switch_default(node, walk) {
    readMethodSwitch(node, walk);
    walk.visitChildren(node);
  },
  ternary_expression(node, walk) {
    const [condition, then, otherwise] = node.children;
    walk.visit(condition);
    return walk.make.either([
      visitIf(condition, true, then, walk),
      visitIf(condition, false, otherwise, walk),
    ]);
  },
  binary_expression(node, walk) {
    if (node.has("||") || node.has("??")) return either(node, walk);
    const left = walk.visit(node.first);
    if (node.has("&&")) return visitIf(node.first, true, node.last, walk);
    const operands = [left, walk.visit(node.last)];
    if (!node.has("+")) return BUILTIN;
    return walk.make.joined(operands) ?? (mayJoinUrl(node) ? walk.make.string("{}{}", operands) : BUILTIN);
  },
};
