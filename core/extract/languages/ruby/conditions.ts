// The values of `if`, `case` and `begin`, and the types that their conditions give to variables.

import { words } from "../../../base/word-lists.ts";
import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";
import { variableName } from "./definitions.ts";
import { constantNamed } from "./symbols.ts";

const TYPE_TESTS = words("is_a? kind_of? instance_of?");
const EXIT = /^(?:return|next|break|raise|fail)\b/;
/** Conditions that are longer than this are read only in part. */
const MAX_OPERANDS = 8;

/** An instance of one of these classes, which were visited already. */
export function instanceOfAny(classes: readonly (SyntaxNode | undefined)[], walk: Walker): Expr {
  const names = classes.map((it) =>
    it?.type === "constant" || it?.type === "scope_resolution" ? it.text : "",
  );
  if (names.includes("")) return UNKNOWN;
  return walk.make.either(names.map((name) => walk.make.instance(constantNamed(name, walk))));
}

function narrow(subject: SyntaxNode | undefined, classes: readonly (SyntaxNode | undefined)[], walk: Walker) {
  const variable = variableName(subject?.type === "identifier" ? subject.text : "");
  const type = walk.scopes.scopeOf(variable) ? instanceOfAny(classes, walk) : UNKNOWN;
  // A test for a module or a base class rules out nothing that the value was known to have.
  if (type !== UNKNOWN) walk.scopes.retype(variable, walk.make.either([walk.mention(variable), type]));
}

function assume(condition: SyntaxNode | undefined, holds: boolean, walk: Walker, depth = 0): void {
  if (!condition || depth > MAX_OPERANDS) return;
  const { last } = condition;
  if (condition.type === "parenthesized_statements") assume(last, holds, walk, depth + 1);
  else if (condition.has("!") || condition.has("not")) assume(last, !holds, walk, depth + 1);
  else if (condition.has(holds ? "&&" : "||") || condition.has(holds ? "and" : "or"))
    for (const operand of condition.children) assume(operand, holds, walk, depth + 1);
  else if (holds && TYPE_TESTS.has(condition.field("method")?.text ?? ""))
    narrow(condition.field("receiver"), argumentsOf(condition), walk);
}

function inBranch(walk: Walker, visit: () => Expr): Expr {
  let value = UNKNOWN;
  walk.scopes.branch(() => {
    value = visit();
  });
  return value;
}

export function visitIf(
  test: SyntaxNode | undefined,
  holds: boolean,
  code: SyntaxNode | undefined,
  walk: Walker,
) {
  return inBranch(walk, () => {
    assume(test, holds, walk);
    return walk.visit(code);
  });
}

function choice(holds: boolean): Rule {
  return (node, walk) => {
    const [test, then] = [node.field("condition"), node.field("consequence") ?? node.field("body")];
    walk.visit(test);
    const values = [visitIf(test, holds, then, walk), visitIf(test, !holds, node.field("alternative"), walk)];
    const last = then?.type === "then" ? then.last : then;
    if (node.type !== "elsif" && EXIT.test(last?.text ?? "")) assume(test, !holds, walk);
    return walk.make.either(values);
  };
}

export const conditionRules: Rules = {
  ...each("if elsif if_modifier conditional", choice(true)),
  ...each("unless unless_modifier", choice(false)),
  case(node, walk) {
    const subject = node.field("value");
    walk.visit(subject);
    const arms = node.children.filter((arm) => arm !== subject);
    const valueOfArm = (arm: SyntaxNode) => {
      if (arm.type !== "when") return walk.visit(arm);
      const patterns = arm.fields("pattern");
      walk.visitAll(patterns);
      const classes = patterns.map(({ first }) => first);
      narrow(subject, classes, walk);
      return walk.visit(arm.field("body"));
    };
    return walk.make.either(arms.map((arm) => inBranch(walk, () => valueOfArm(arm))));
  },
  ...each("then else", (node, walk) => inBranch(walk, () => walk.visitAll(node.children).at(-1) ?? UNKNOWN)),
  ...each("body_statement begin", (node, walk) => {
    const values = walk.visitAll(node.children);
    return values[node.children.findLastIndex(({ type }) => type !== "rescue" && type !== "ensure")];
  }),
};
