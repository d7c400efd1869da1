import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { nameWithin } from "../../walk/recorder.ts";
import { block, builtin, each, list, name, returns, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import {
  assignment,
  concatenation,
  conditional,
  construct,
  firstOperand,
  keepAssigned,
  stringOf,
  subscript,
  typedLocal,
  typeLiteral,
  typeOf,
} from "../common.ts";

import { declarationRules, initialValue, type } from "./declarations.ts";
import { repair } from "./repair.ts";

function namespaceAround(node: SyntaxNode | undefined): string[] {
  if (!node) return [];
  const own = node.type.endsWith("namespace_declaration") ? [node.field("name")?.text ?? ""] : [];
  return [...namespaceAround(node.parent), ...own];
}

const using: Rule = (node, walk) => {
  const alias = node.field("name");
  const path = (node.last?.text ?? "").replace(/^global::|<.*/gs, "");
  const form = node.has("global") ? "global" : "";
  if (!alias && !node.has("static")) return walk.open(walk.import(path, node.line, { form }));
  const dot = path.lastIndexOf(".");
  const value = walk.take(walk.import(path.slice(0, Math.max(0, dot)), node.line), path.slice(dot + 1));
  walk.naming("import", nameWithin(node.last ?? node, path.slice(dot + 1)), value);
  if (alias) walk.alias(alias.text, walk.naming("import", alias, value));
  else walk.open(value);
};

function typeArguments(name: SyntaxNode | undefined, walk: Walker): Expr[] {
  return (name?.child("type_argument_list")?.children ?? []).map((item) => type(item, walk));
}

function member(of: Expr, name: SyntaxNode | undefined, walk: Walker): Expr {
  const given = typeArguments(name, walk);
  return walk.withParts(walk.member(of, name?.type === "generic_name" ? name.first : name), given);
}

/** `this` and `base` are keywords to the grammar, not nodes. */
function operand(node: SyntaxNode, role: string, walk: Walker): Expr {
  if (node.has("this")) return walk.self;
  return node.has("base") ? walk.super : walk.visit(node.field(role));
}

/** In `new T { Name = value }` the name is a member of `T`. */
const creation: Rule = (node, walk) => {
  const given = node.child("argument_list")?.children;
  // A bare `new(...)` names no type, so it is recorded without a reference.
  const created = node.field("type")
    ? construct(type(node.field("type"), walk), given, walk)
    : walk.make.add({ kind: "new", of: UNKNOWN, items: walk.visitAll(given) });
  for (const item of node.child("initializer_expression")?.children ?? []) {
    const key = item.type === "assignment_expression" ? item.first : undefined;
    if (key?.type === "identifier") keepAssigned(walk.member(created, key), walk.visit(item.last), walk);
    else walk.visit(item);
  }
  return created;
};

const argument: Rule = (node, walk) => {
  if (node.has("this")) return walk.self;
  const assigned = node.type === "attribute_argument" ? node.child("assignment_expression") : undefined;
  const label = assigned?.first ?? node.field("name");
  const value = walk.visit((assigned ?? node).last);
  return label ? walk.make.entry(label.text, value) : value;
};

/** A number that is given to an attribute keeps its digits, which may be the version in a route. */
const number: Rule = ({ parent, text }, walk) =>
  parent?.type === "attribute_argument" || parent?.parent?.parent?.type === "constructor_initializer"
    ? walk.make.string(text)
    : BUILTIN;

function bind(target: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  if (target?.type !== "tuple_pattern") typedLocal(target, value, walk);
  else for (const part of target.children) bind(part, walk.make.item(value, part.position), walk);
}

const variables: Rule = (node, walk) => {
  const declared = type(node.field("type"), walk);
  for (const { children, tokens } of node.childrenOf("variable_declarator")) {
    bind(children[0], tokens.includes("this") ? walk.self : initialValue(children[1], declared, walk), walk);
  }
};

const forEach: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    const declared = type(node.field("type"), walk);
    const item = walk.make.part("iteration", operand(node, "right", walk));
    bind(node.field("left"), declared === UNKNOWN ? item : declared, walk);
    walk.visit(node.field("body"));
  });

export const csharp: GrammarRules = {
  grammar: "csharp",
  exports: "declarations",
  implicitSelf: true,
  repair,
  rules: {
    ...declarationRules,
    ...each("namespace_declaration file_scoped_namespace_declaration", (node, walk) => {
      walk.namespace(namespaceAround(node).join("."));
      walk.visitChildren(node.field("body"));
    }),
    compilation_unit(node, walk) {
      // A type that stands beside a namespace's block is global.
      const isGlobal = ({ type }: SyntaxNode) => type.endsWith("_declaration") && !type.includes("namespace");
      if (node.child("namespace_declaration") && node.children.some(isGlobal)) walk.namespace("");
      walk.visitChildren(node);
    },
    using_directive: using,
    attribute: (node, walk) =>
      walk.call(walk.visit(node.field("name")), node.child("attribute_argument_list")?.children),
    ...each("preproc_if preproc_elif", (node, walk) => void walk.visitAll(node.children.slice(1))),
    ...each("goto_statement explicit_interface_specifier", skip),
    ...each("labeled_statement subpattern", (node, walk) => walk.visit(node.last)),

    ...each("block for_statement using_statement catch_clause switch_section switch_expression_arm", block),
    variable_declaration: variables,
    foreach_statement: forEach,
    ...each("declaration_expression declaration_pattern catch_declaration", (node, walk) =>
      typedLocal(node.field("name"), type(node.field("type"), walk), walk),
    ),
    recursive_pattern(node, walk) {
      walk.visitAll(node.children.filter(({ role }) => role === ""));
      typedLocal(node.field("name"), type(node.field("type"), walk), walk);
    },
    from_clause: (node, walk) =>
      typedLocal(node.field("name"), walk.make.part("iteration", walk.visit(node.last)), walk),
    return_statement: returns,

    identifier: name,
    generic_name(node, walk) {
      const given = typeArguments(node, walk);
      return node.first && walk.withParts(walk.name(node.first), given);
    },
    qualified_name: (node, walk) => member(walk.visit(node.field("qualifier")), node.field("name"), walk),
    alias_qualified_name: (node, walk) => walk.visit(node.field("name")),
    member_access_expression: (node, walk) =>
      member(operand(node, "expression", walk), node.field("name"), walk),
    conditional_access_expression(node, walk) {
      const of = operand(node, "condition", walk);
      if (node.last?.type === "member_binding_expression") return member(of, node.last.field("name"), walk);
      walk.visit(node.last);
      return walk.make.part("element", of);
    },
    invocation_expression(node, walk) {
      const call = walk.call(walk.visit(node.field("function")), node.field("arguments")?.children);
      if (!node.startsWith("nameof(") || node.field("function")?.type !== "identifier") return call;
      return walk.make.string(node.field("arguments")?.first?.text.split(".").at(-1) ?? "");
    },
    ...each("argument attribute_argument", argument),
    ...each("object_creation_expression implicit_object_creation_expression", creation),
    anonymous_object_creation_expression(node, walk) {
      const isLabel = ({ to, type }: SyntaxNode) =>
        type === "identifier" && /^\s*=(?!=)/.test(node.text.slice(to - node.from, to - node.from + 20));
      const entries = node.children.flatMap((child) => {
        if (isLabel(child)) return [];
        const before = node.children[child.position - 1];
        return [walk.make.entry(before && isLabel(before) ? before.text : "", walk.visit(child))];
      });
      return walk.make.object(entries);
    },
    with_initializer: (node, walk) => walk.visit(node.last),
    ...each("cast_expression as_expression", (node, walk) => {
      const value = walk.visit(node.field("value") ?? node.field("left"));
      const cast = type(node.field("type") ?? node.field("right"), walk);
      if (walk.make.at(value).kind === "new") walk.written(value, cast);
      return cast;
    }),
    typeof_expression: (node, walk) => typeLiteral(node, typeOf(type(node.field("type"), walk), walk)),
    element_access_expression: subscript,
    assignment_expression: assignment,
    conditional_expression: conditional,
    binary_expression: concatenation(),
    ...each("postfix_unary_expression with_expression", firstOperand),
    ...each("parenthesized_expression await_expression ref_expression arrow_expression_clause", transparent),
    ...each("initializer_expression tuple_expression tuple_type", list),
    ...each(
      "string_literal raw_string_literal interpolated_string_expression",
      stringOf(
        "string_literal_content string_content raw_string_content escape_sequence",
        "raw_string_start raw_string_end interpolation_start interpolation_quote string_literal_encoding",
      ),
    ),
    verbatim_string_literal: (node, walk) => walk.make.string(node.text.slice(2, -1)),
    ...each("integer_literal real_literal", number),
    ...each("boolean_literal character_literal predefined_type", builtin),

    ...each("nullable_type ref_type tuple_element", (node, walk) => type(node.field("type"), walk)),
    array_type(node, walk) {
      walk.visit(node.field("rank"));
      return walk.make.collection(type(node.field("type"), walk));
    },
    array_creation_expression(node, walk) {
      const [type = UNKNOWN, items = UNKNOWN] = walk.visitAll(node.children);
      walk.written(items, type);
      return type;
    },
    implicit_array_creation_expression: transparent,
    collection_expression: list,
    ...each("collection_element expression_element", transparent),
  },
};
