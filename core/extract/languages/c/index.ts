import { words } from "../../../base/word-lists.ts";
import { ARROW, type Expr, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { block, builtin, each, list, name, returns, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { conditional, construct, firstOperand, stringOf, subscript, typedLocal } from "../common.ts";
import { callable, declarationRules, parameters } from "./declarations.ts";
import { readDeclarator, unpacks } from "./declarators.ts";
import { isNamespace, linkageRules, useNamespace } from "./linkage.ts";
import { eraseClassMacros } from "./macros.ts";
import { assignment, noteStored } from "./pointers.ts";
import { repair } from "./repair.ts";

/** They give the type that they are told. */
const CASTS = words(
  "static_cast dynamic_cast reinterpret_cast const_cast static_pointer_cast dynamic_pointer_cast",
);
const MAKES_POINTER = words("make_unique make_shared");
const SEQUENCES = words(
  "vector list forward_list deque set multiset unordered_set array span stack queue priority_queue initializer_list",
);
const MAPS = words("map multimap unordered_map");
/** After `->` these are members of the object, and after `.` of a smart pointer to it. */
const POINTER_METHODS = words(
  "get release value value_or data reset swap has_value use_count expired emplace lock",
);

/** A name in `a::b<T>::c<U>`, or any part of that. */
function qualified(node: SyntaxNode, walk: Walker): { named: Expr; last: SyntaxNode; typeArguments: Expr[] } {
  let named: Expr | undefined;
  let rest = node;
  for (; rest.type === "qualified_identifier" && rest.last; rest = rest.last) {
    const scope = rest.field("scope");
    walk.visit(scope?.field("arguments"));
    const part = scope?.field("name") ?? scope;
    if (part) named = named === undefined ? walk.name(part) : walk.member(named, part);
    // Only a type or a namespace can stand here, so a method of that name hides neither.
    if (named !== undefined && rest === node) walk.make.instance(named);
  }
  const typeArguments = walk.visitAll(rest.field("arguments")?.children);
  const last = rest.field("name") ?? rest;
  if (named !== undefined) return { named: walk.member(named, last), last, typeArguments };
  // No member of the class hides `::name`.
  const global = node.startsWith("::") && walk.refer(walk.scopes.read(last.text, TOP_LEVEL), last);
  return { named: global || walk.name(last), last, typeArguments };
}

const qualifiedName: Rule = (node, walk) => {
  const { named, last, typeArguments } = qualified(node, walk);
  if (last.type !== "type_identifier") return named;
  const [first, second] = typeArguments;
  if (
    first !== undefined &&
    (node.startsWith("std::") || (node.type === "template_type" && isNamespace("std", walk)))
  ) {
    if (SEQUENCES.has(last.text)) return walk.make.collection(first);
    if (MAPS.has(last.text)) return walk.make.collection(second ?? UNKNOWN, first);
    if (last.text === "pair") return walk.make.list(typeArguments);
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
  if (MAKES_POINTER.has(last.text)) return walk.make.instance(walk.mention("unique_ptr"), typeArguments);
  return CASTS.has(last.text) ? typeArguments[0] : result;
};

const rangeLoop: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    const type = walk.visit(node.field("type"));
    const item = walk.make.part("iteration", walk.visit(node.field("right")));
    const declarator = node.field("declarator");
    if (declarator && !unpacks(declarator, item, walk))
      typedLocal(readDeclarator(declarator).name, type === UNKNOWN ? item : type, walk);
    walk.visit(node.field("body"));
  });

const rules: Rules = {
  ...linkageRules,
  ...declarationRules,
  ...each(
    "preproc_if preproc_elif preproc_ifdef",
    (node, walk) => void walk.visitAll(node.children.slice(1)),
  ),
  ...each("attribute_specifier attribute_declaration preproc_call", skip),
  namespace_alias_definition(node, walk) {
    const [first = "", ...rest] = node.last?.text.split("::").filter(Boolean) ?? [];
    const meant = rest.reduce((of, name) => walk.make.member(of, name), walk.mention(first));
    walk.alias(node.first?.text ?? "", meant);
  },
  using_declaration(node, walk) {
    if (node.has("namespace")) return useNamespace(node.first?.text ?? "", walk);
    if (walk.inType || !node.first) return;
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
    const isThroughPointer =
      POINTER_METHODS.has(field?.text ?? "") && node.has("->") && node.first?.type !== "this";
    return walk.member(isThroughPointer ? walk.make.member(of, ARROW) : of, field?.field("name") ?? field);
  },
  call_expression: call,
  new_expression: (node, walk) =>
    construct(walk.visit(node.field("type")), node.field("arguments")?.children, walk),
  compound_literal_expression(node, walk) {
    const value = construct(walk.visit(node.first), node.last?.children, walk);
    noteStored(node.last, () => value, walk);
    return value;
  },
  lambda_expression: (node, walk) => callable(node, node.field("declarator"), walk),
  cast_expression: firstOperand,
  subscript_expression: subscript,
  assignment_expression: assignment,
  conditional_expression: conditional,
  parenthesized_expression: transparent,
  pointer_expression(node, walk) {
    const value = walk.visit(node.last);
    // Only where it matters, since `*handler` must stay the name that is called.
    const isKept = /^(?:init_declarator|for_range_loop)$/.test(node.parent?.type ?? "");
    return isKept && node.has("*") && value !== UNKNOWN ? walk.make.member(value, ARROW) : value;
  },
  initializer_list: list,
  string_literal: stringOf("string_content escape_sequence"),
  ...each("number_literal char_literal true false primitive_type sized_type_specifier", builtin),

  type_identifier: (node, walk) => walk.make.instance(walk.name(node)),
  type_descriptor: (node, walk) => walk.visit(node.field("type")),
};

export const c: GrammarRules = { grammar: "c", exports: "explicit", rules, repair };
export const cpp: GrammarRules = { ...c, grammar: "cpp", implicitSelf: true, prepare: eraseClassMacros };
