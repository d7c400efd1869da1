// The types that `instanceof`, assertions and `@var` give to variables.
import { words } from "../../../base/word-lists.ts";
import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rules, Walker } from "../../walk/walker.ts";
import { argumentsOf, concatenation } from "../common.ts";
import { addArguments } from "./doc-comments.ts";
import { className } from "./names.ts";

const EXITS = words("return_statement continue_statement break_statement exit_statement throw_expression");
/** Conditions that are longer than this are read only in part. */
const MAX_OPERANDS = 8;

/** By variable, the names of the classes of which it is one. */
type Known = [string, SyntaxNode[]][];

/** A value that is said to have a type. The binder goes back to the value for the members that the type lacks. */
export function narrowed(value: Expr, type: Expr | undefined, walk: Walker): Expr {
  if (type === undefined || addArguments(value, type, walk)) return value;
  if (walk.make.at(type).kind !== "instance")
    return value === UNKNOWN ? type : walk.make.either([value, type]);
  walk.written(value, type);
  return type;
}

function variableIn(node: SyntaxNode | undefined): string | undefined {
  const inner = node?.type === "parenthesized_expression" ? node.first : node;
  const target = inner?.type === "assignment_expression" ? inner.first : inner;
  return target?.type === "variable_name" ? target.text : undefined;
}

function instanceTest(subject: SyntaxNode | undefined, type: SyntaxNode | undefined): Known {
  const variable = variableIn(subject);
  return variable && type && /^(?:name|qualified_name|relative_scope)$/.test(type.type)
    ? [[variable, [type]]]
    : [];
}

const isNegation = (node: SyntaxNode | undefined) =>
  node?.type === "unary_op_expression" && node.startsWith("!");
const isAnd = (node: SyntaxNode) => node.has("&&") || node.has("and");
const isOr = (node: SyntaxNode) => node.has("||") || node.has("or");

function knownIf(condition: SyntaxNode | undefined, holds: boolean, depth = 0): Known {
  if (!condition || depth > MAX_OPERANDS) return [];
  const { first, last } = condition;
  if (condition.type === "parenthesized_expression") return knownIf(first, holds, depth + 1);
  if (isNegation(condition)) return knownIf(last, !holds, depth + 1);
  if (condition.has("instanceof")) return holds ? instanceTest(first, last) : [];
  if (!isAnd(condition) && !isOr(condition)) return [];
  const [left, right] = [knownIf(first, holds, depth + 1), knownIf(last, holds, depth + 1)];
  if (isAnd(condition) === holds) return [...left, ...right];
  return left.flatMap(([variable, types]): Known => {
    const other = right.find(([name]) => name === variable);
    return other ? [[variable, [...types, ...other[1]]]] : [];
  });
}

function assume(known: Known, walk: Walker): void {
  for (const [variable, classes] of known) {
    if (variable === "$this" || !walk.scopes.scopeOf(variable)) continue;
    const value = walk.mention(variable);
    const types = classes.map((name) => walk.make.instance(className(name, walk)));
    for (const type of types) walk.written(value, type);
    walk.scopes.retype(variable, walk.make.either(types));
  }
}

function visitIf(known: Known, nodes: readonly (SyntaxNode | undefined)[], walk: Walker): Expr {
  let value = UNKNOWN;
  walk.scopes.branch(() => {
    assume(known, walk);
    for (const node of nodes) value = walk.visit(node);
  });
  return value;
}

/** Takes what a call of PHP's `assert`, or of an assertion of PHPUnit or Webmozart, has checked. */
export function assumeAsserted(call: SyntaxNode, name: string, walk: Walker): void {
  if (!/^(?:\\?assert|assertTrue|assertInstanceOf|isInstanceOf)$/.test(name)) return;
  const [first, second] = argumentsOf(call).map(({ last }) => last);
  const [subject, type] = name === "assertInstanceOf" ? [second, first] : [first, second];
  if (!name.endsWith("InstanceOf")) assume(knownIf(first, true), walk);
  else if (type?.last?.text === "class") assume(instanceTest(subject, type.first), walk);
}

function exits(body: SyntaxNode | undefined): boolean {
  const last = body?.type === "compound_statement" ? body.last : body;
  return EXITS.has((last?.type === "expression_statement" ? last.first : last)?.type ?? "");
}

// A full stop is punctuation to the walk, so joining is the operation that has no operator.
const operation = concatenation(({ tokens }) => tokens.length === 0);

export const conditionRules: Rules = {
  if_statement(node, walk) {
    const [condition, body] = [node.field("condition"), node.field("body")];
    walk.visit(condition);
    visitIf(knownIf(condition, true), [body], walk);
    visitIf(knownIf(condition, false), node.fields("alternative"), walk);
    if (exits(body)) assume(knownIf(condition, false), walk);
  },
  ...each("else_if_clause while_statement", (node, walk) =>
    walk.scopes.branch(() => {
      walk.visit(node.first);
      visitIf(knownIf(node.first, true), node.children.slice(1), walk);
    }),
  ),
  conditional_expression(node, walk) {
    const [condition, then] = [node.first, node.field("body")];
    const tested = walk.visit(condition);
    const chosen = then ? visitIf(knownIf(condition, true), [then], walk) : tested;
    return walk.make.either([chosen, visitIf(knownIf(condition, false), [node.last], walk)]);
  },
  binary_expression(node, walk) {
    if (!isAnd(node) && !isOr(node)) return operation(node, walk);
    walk.visit(node.first);
    visitIf(knownIf(node.first, isAnd(node)), [node.last], walk);
    return UNKNOWN;
  },
  match_expression(node, walk) {
    const subject = node.field("condition");
    walk.visit(subject);
    const results = (node.field("body")?.children ?? []).map(({ children }) => {
      const tests = children.at(-2);
      walk.visit(tests);
      const isTest = subject?.first?.text === "true" && tests?.children.length === 1;
      return visitIf(isTest ? knownIf(tests.first, true) : [], children.slice(-1), walk);
    });
    return walk.make.either(results);
  },
};
