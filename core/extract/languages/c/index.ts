import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { block, builtin, each, list, name, returns, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { conditional, construct, firstOperand, stringOf, typedLocal, typeOf, words } from "../common.ts";
import { callable, declarationRules, parameters } from "./declarations.ts";
import { readDeclarator } from "./declarators.ts";
import { linkageRules } from "./linkage.ts";
import { repair } from "./repair.ts";

/** They give what they point to, or the type they are told. */
const POINTERS = words(
  "unique_ptr shared_ptr optional make_unique make_shared static_cast dynamic_cast reinterpret_cast const_cast",
);
const SEQUENCES = words("vector list deque set unordered_set array span");

/** A name in `a::b<T>::c<U>`, or any part of that. */
function qualified(node: SyntaxNode, walk: Walker): { named: Expr; last: SyntaxNode; typeArguments: Expr[] } {
  let named: Expr | undefined;
  let rest = node;
  for (; rest.type === "qualified_identifier" && rest.last; rest = rest.last) {
    const scope = rest.field("scope");
    walk.visit(scope?.field("arguments"));
    const part = scope?.field("name") ?? scope;
    if (part) named = named === undefined ? walk.name(part) : walk.member(named, part);
  }
  const typeArguments = walk.visitAll(rest.field("arguments")?.children);
  const last = rest.field("name") ?? rest;
  return { named: named === undefined ? walk.name(last) : walk.member(named, last), last, typeArguments };
}

const qualifiedName: Rule = (node, walk) => {
  const { named, last, typeArguments } = qualified(node, walk);
  if (last.type !== "type_identifier") return named;
  const [held] = typeArguments;
  if (held !== undefined && POINTERS.has(last.text)) return held;
  if (held !== undefined && node.startsWith("std::") && SEQUENCES.has(last.text)) {
    return walk.make.collection(held);
  }
  return walk.make.instance(named, typeArguments);
};

const call: Rule = (node, walk) => {
  const callee = node.field("function");
  const argumentNodes = node.field("arguments")?.children;
  if (callee?.type !== "qualified_identifier" && callee?.type !== "template_function") {
    return walk.call(walk.visit(callee), argumentNodes);
  }
  const { named, last, typeArguments } = qualified(callee, walk);
  const result = walk.call(named, argumentNodes);
  return POINTERS.has(last.text) ? typeArguments[0] : result;
};

const rangeLoop: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    const type = walk.visit(node.field("type"));
    const item = walk.make.part("element", walk.visit(node.field("right")));
    const declarator = node.field("declarator");
    typedLocal(declarator && readDeclarator(declarator).name, type === UNKNOWN ? item : type, walk);
    walk.visit(node.field("body"));
  });

const rules: Rules = {
  ...linkageRules,
  ...declarationRules,
  ...each(
    "preproc_if preproc_elif preproc_ifdef",
    (node, walk) => void walk.visitAll(node.children.slice(1)),
  ),
  ...each("attribute_specifier attribute_declaration preproc_call namespace_alias_definition", skip),
  using_declaration(node, walk) {
    if (node.has("namespace") || walk.inType || !node.first) return;
    const { named, last } = qualified(node.first, walk);
    if (node.first.startsWith("std::")) walk.alias(last.text, named);
  },

  ...each("compound_statement for_statement if_statement while_statement", block),
  for_range_loop: rangeLoop,
  catch_clause: (node, walk) =>
    void walk.function(node, () => {
      parameters(node.field("parameters"), walk);
      walk.visit(node.field("body"));
    }),
  return_statement: returns,

  identifier: name,
  this: (_, walk) => walk.self,
  ...each("qualified_identifier template_function template_type", qualifiedName),
  field_expression(node, walk) {
    const [of, field] = [walk.visit(node.first), node.field("field")];
    return walk.member(of, field?.field("name") ?? field);
  },
  call_expression: call,
  new_expression: (node, walk) =>
    construct(walk.visit(node.field("type")), node.field("arguments")?.children, walk),
  compound_literal_expression: (node, walk) => construct(walk.visit(node.first), node.last?.children, walk),
  lambda_expression: (node, walk) => callable(node, node.field("declarator"), walk),
  cast_expression: firstOperand,
  // Indexing a pointer gives what it points to, which is the pointer's own type here.
  subscript_expression(node, walk) {
    const [of = UNKNOWN] = walk.visitAll(node.children);
    const isPointer = walk.make.at(of).kind === "instance" && typeOf(of, walk) !== UNKNOWN && isC(node);
    return isPointer ? of : walk.make.part("element", of);
  },
  conditional_expression: conditional,
  ...each("parenthesized_expression pointer_expression", transparent),
  initializer_list: list,
  string_literal: stringOf("string_content escape_sequence"),
  ...each("number_literal char_literal true false primitive_type sized_type_specifier", builtin),

  type_identifier: (node, walk) => walk.make.instance(walk.name(node)),
  type_descriptor: (node, walk) => walk.visit(node.field("type")),
};

/** Only C++ can overload `[]`, and only its grammar puts the index in a list. */
const isC = (subscript: SyntaxNode) => subscript.last?.type !== "subscript_argument_list";

export const c: GrammarRules = { grammar: "c", exports: "explicit", rules, repair };
export const cpp: GrammarRules = { ...c, grammar: "cpp", implicitSelf: true };
