import { words } from "../../../base/word-lists.ts";
import { type Expr, TEST_CASE, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { builtin, each, list, returns, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { conditional, holeValue, isLocal, keepAssigned, valueBlock } from "../common.ts";
import { declarationRules, nameOf } from "./declarations.ts";
import { importDeclaration, inPackage } from "./packages.ts";
import { repair } from "./repair.ts";
import { pattern, typeRules } from "./types.ts";

/** Methods of the standard collections that are called without brackets, and those that give an option of an item. */
const WITHOUT_BRACKETS = words("head last get values keys toList toSeq toSet toVector reverse");
const GIVES_OPTION = words("find headOption lastOption");
/** What MUnit, ScalaTest, specs2 and ZIO write before a case's block, as a call or as an operator. */
const CASE_CALLS = words("test it they property scenario Scenario");
const CASE_OPERATORS = words("in >>");

/** The blocks that are the bodies of test cases. */
const caseBodies = new WeakSet<SyntaxNode>();
/** The parameter that a placeholder such as the `_` of `_.name` stands for. */
const placeholders = new WeakMap<SyntaxNode, Expr>();

/** Outside a function, a block is read as one that runs at once, so that what it defines is local. */
const block: Rule = (node, walk) => {
  const run = () => walk.function(node, () => walk.returns(valueBlock(node, walk) ?? UNKNOWN));
  if (caseBodies.has(node)) return run();
  if (walk.inFunction || node.first?.type === "lambda_expression") return valueBlock(node, walk);
  return walk.make.call(run());
};

function testCase(title: SyntaxNode, body: SyntaxNode, walk: Walker): void {
  caseBodies.add(body);
  walk.call(walk.name({ text: TEST_CASE, line: title.line }), [title, body]);
}

const isBlock = ({ type }: SyntaxNode) => /^(?:block|indented_block|colon_argument)$/.test(type);

const call: Rule = (node, walk) => {
  const given: SyntaxNode[] = [];
  let callee: SyntaxNode | undefined = node;
  for (; callee?.type === "call_expression"; callee = callee.first) {
    const written = callee.field("arguments");
    if (written) given.unshift(...(written.type === "arguments" ? written.children : [written]));
  }
  const [title, body] = given;
  const called = walk.visit(callee?.type === "generic_function" ? callee.first : callee);
  if (title && body && isBlock(body) && CASE_CALLS.has(callee?.text ?? "") && given.length === 2) {
    walk.call(called, []);
    return testCase(title, body, walk);
  }
  const result = walk.call(called, given);
  if (callee?.type === "generic_function") walk.visit(callee.last);
  return orOption(called, result, walk);
};

function orOption(called: Expr, result: Expr, walk: Walker): Expr {
  const member = walk.make.at(called);
  if (member.kind !== "member" || !GIVES_OPTION.has(member.name)) return result;
  return walk.make.either([result, walk.make.collection(walk.make.part("element", member.of))]);
}

/** Makes a function of an argument that starts with a placeholder. */
const withPlaceholder =
  (rule: Rule): Rule =>
  (node, walk) => {
    let first = node.parent?.type === "arguments" || node.parent?.type === "block" ? node.first : undefined;
    while (first && /^(?:field|call|infix)_expression$/.test(first.type)) first = first.first;
    const placeholder = first;
    if (placeholder?.type !== "wildcard") return rule(node, walk);
    return walk.function(node, () => {
      placeholders.set(placeholder, walk.addParameter("_", UNKNOWN));
      walk.returns(rule(node, walk) ?? UNKNOWN);
    });
  };

const field: Rule = (node, walk) => {
  const name = node.field("field");
  const member = walk.member(walk.visit(node.first), name && nameOf(name));
  if (node.role === "function") return member;
  const isCalled = WITHOUT_BRACKETS.has(name?.text ?? "");
  return isCalled ? walk.make.either([member, walk.make.call(member)]) : orOption(member, member, walk);
};

const infix: Rule = (node, walk) => {
  const [left, operator, right] = node.children;
  if (!left || !operator || !right) return walk.visitChildren(node);
  const title = left.type === "infix_expression" ? left.last : left;
  // The body may be a call, as in `"pays" in withShop { ... }`.
  const hasBody = isBlock(right) || right.type === "call_expression";
  if (hasBody && title?.type.includes("string") && CASE_OPERATORS.has(operator.text)) {
    if (title !== left) walk.visit(left.first);
    return testCase(title, right, walk);
  }
  // The grammar reads the second type of `new A with B` as an operand.
  if (operator.text === "with") return walk.visitAll([left, right])[0];
  if (operator.type === "identifier")
    return walk.call(walk.member(walk.visit(left), nameOf(operator)), [right]);
  const [first = UNKNOWN, second = UNKNOWN] = walk.visitAll([left, right]);
  const text = operator.text === "+" ? walk.make.joined([first, second]) : undefined;
  // An operator that ends in a colon belongs to its right operand.
  const [receiver, argument] = operator.text.endsWith(":") ? [second, first] : [first, second];
  return text ?? walk.make.call(walk.make.member(receiver, operator.text), [argument]);
};

const lambda: Rule = (node, walk) => {
  const written = node.field("parameters") ?? node.field("lambda_start");
  if (!written && node.type === "colon_argument" && !caseBodies.has(node)) return walk.visit(node.first);
  return walk.function(node, () => {
    for (const it of written?.type === "bindings" ? written.children : written ? [written] : [])
      walk.parameter((it.field("name") ?? it).text, walk.visit(it.field("type")));
    const body = node.children.filter((it) => it !== written && it.type !== "type_parameters");
    walk.returns(walk.visitAll(body).at(-1) ?? UNKNOWN);
  });
};

function cases(node: SyntaxNode | undefined, subject: Expr, walk: Walker): Expr {
  const results = node?.children.map((clause) =>
    walk.scopes.within("block", () => {
      pattern(clause.field("pattern"), subject, walk);
      return walk.visitAll(clause.children.filter(({ role }) => role !== "pattern")).at(-1) ?? UNKNOWN;
    }),
  );
  return walk.make.either(results ?? []);
}

const string: Rule = (node, walk) => {
  const written = node.child("interpolated_string") ?? node;
  const holes = written.childrenOf("interpolation");
  const { text, from } = written;
  const pieces = [...holes, undefined].map((hole, at) =>
    text.slice((holes[at - 1]?.to ?? from) - from, hole && hole.from - from),
  );
  return walk.make.string(
    pieces.join("{}").replace(/^"(?:"")?|(?:"")?"$/g, ""),
    holes.map((it) => holeValue(it, walk)),
  );
};

export const scala: GrammarRules = {
  grammar: "scala",
  // What is private at the top level is shared with its package.
  exports: "declarations",
  implicitSelf: true,
  repair,
  rules: {
    ...typeRules,
    ...declarationRules,
    compilation_unit: (node, walk) => inPackage(node.children, "", walk),
    ...each("import_declaration export_declaration", importDeclaration),
    modifiers: () => {},

    ...each("block indented_block", block),
    ...each("lambda_expression colon_argument", lambda),
    ...each("case_block indented_cases", (node, walk) =>
      walk.function(node, () => walk.returns(cases(node, walk.addParameter("", UNKNOWN), walk))),
    ),
    match_expression: (node, walk) => cases(node.field("body"), walk.visit(node.field("value")), walk),
    catch_clause(node, walk) {
      if (node.field("pattern")) pattern(node.field("pattern"), UNKNOWN, walk);
      walk.visitAll(node.children.filter(({ role }) => role !== "pattern"));
    },
    if_expression: conditional,
    try_expression: (node, walk) => walk.visitAll(node.children)[0],
    for_expression: (node, walk) => walk.scopes.within("block", () => walk.visitChildren(node)),
    enumerator(node, walk) {
      const [target, source, ...guards] = node.children;
      const value = walk.visit(source ?? target);
      if (source) pattern(target, node.has("<-") ? walk.make.part("iteration", value) : value, walk);
      walk.visitAll(guards);
    },
    return_expression: returns,

    identifier(node, walk) {
      if (node.text === "this") return walk.self;
      return node.text === "super" ? walk.super : walk.name(nameOf(node));
    },
    wildcard: (node) => placeholders.get(node),
    field_expression: withPlaceholder(field),
    infix_expression: withPlaceholder(infix),
    call_expression: withPlaceholder((node, walk) =>
      caseBodies.has(node) ? walk.function(node, () => void call(node, walk)) : call(node, walk),
    ),
    generic_function(node, walk) {
      const value = walk.visit(node.first);
      const [type] = walk.visitAll(node.last?.children);
      const name = (node.first?.field("field") ?? node.first)?.text ?? "";
      return /^(?:asInstanceOf|implicitly|summon)$/.test(name) ? type : value;
    },
    postfix_expression(node, walk) {
      const value = walk.visit(node.first);
      return node.last?.type === "identifier" && node.last.text !== "_"
        ? walk.member(value, node.last)
        : value;
    },
    assignment_expression(node, walk) {
      const [left, right] = node.children;
      const name = left?.type === "identifier" ? left.text : "";
      if (name && node.parent?.type === "arguments") return walk.make.entry(name, walk.visit(right));
      const [target = UNKNOWN, value = UNKNOWN] = walk.visitAll(node.children);
      if (isLocal(name, walk)) walk.scopes.assign(name, value);
      else keepAssigned(target, value, walk);
      return UNKNOWN;
    },
    ...each("parenthesized_expression ascription_expression", transparent),
    tuple_expression: list,
    ...each("string interpolated_string_expression", string),
    ...each("integer_literal floating_point_literal boolean_literal", builtin),
  },
};
