import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { block, builtin, each, list, name, returns, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import {
  anonymousClass,
  assignment,
  concatenation,
  conditional,
  construct,
  isLocal,
  stringOf,
  subscript,
  typedLocal,
  typeLiteral,
  typeOf,
} from "../common.ts";
import { importPath } from "../jvm.ts";
import { declarationRules, parameters } from "./declarations.ts";

/** In `Outer.this` the keyword names an enclosing class's receiver. */
const fieldAccess: Rule = (node, walk) => {
  const object = walk.visit(node.field("object"));
  const field = node.field("field");
  return field?.type === "this" ? walk.make.add({ kind: "self", of: object }) : walk.member(object, field);
};

/** Methods and variables have separate names, so a variable hides no method. */
const invocation: Rule = (node, walk) => {
  const object = node.field("object");
  const method = node.field("name");
  if (!method) return;
  walk.visit(node.field("type_arguments"));
  let callee: Expr;
  if (object) callee = walk.member(walk.visit(object), method);
  else callee = isLocal(method.text, walk) ? walk.member(walk.self, method) : walk.name(method);
  return walk.call(callee, node.field("arguments")?.children);
};

const creation: Rule = (node, walk) => {
  if (node.first?.role === "") walk.visit(node.first);
  const body = node.child("class_body");
  const argumentNodes = node.field("arguments")?.children;
  if (!body) return construct(walk.visit(node.field("type")), argumentNodes, walk);
  const base = walk.relate("extends", walk.visit(node.field("type")));
  walk.visitAll(argumentNodes);
  return anonymousClass(node, walk, (definition) => {
    definition.bases.push(base);
    walk.members(body);
  });
};

/** `var` declares no type. */
function declaredType(node: SyntaxNode, walk: Walker): Expr {
  const type = node.field("type");
  return type?.text === "var" ? UNKNOWN : walk.visit(type);
}

function variable(node: SyntaxNode, type: Expr, walk: Walker): void {
  const value = walk.visit(node.field("value"));
  walk.expect(value, type);
  const isText = walk.make.at(value).kind === "string";
  typedLocal(node.field("name"), type === UNKNOWN || isText ? value : type, walk);
}

const forEach: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    const type = declaredType(node, walk);
    const item = walk.make.part("iteration", walk.visit(node.field("value")));
    typedLocal(node.field("name"), type === UNKNOWN ? item : type, walk);
    walk.visit(node.field("body"));
  });

export const java: GrammarRules = {
  grammar: "java",
  exports: "declarations",
  implicitSelf: true,
  rules: {
    ...declarationRules,
    package_declaration: (node, walk) => walk.namespace(node.last?.text ?? ""),
    import_declaration: (node, walk) => importPath(node.first, node.child("asterisk") && "*", walk),
    ...each("module_declaration break_statement continue_statement", skip),
    labeled_statement: (node, walk) => walk.visit(node.last),
    ...each("annotation marker_annotation", (node, walk) =>
      walk.call(walk.visit(node.field("name")), node.field("arguments")?.children),
    ),
    element_value_pair: (node, walk) => walk.make.entry(node.first?.text ?? "", walk.visit(node.last)),
    ...each("element_value_array_initializer array_initializer", list),

    ...each("block for_statement catch_clause try_with_resources_statement switch_rule", block),
    local_variable_declaration(node, walk) {
      const type = declaredType(node, walk);
      for (const declarator of node.fields("declarator")) variable(declarator, type, walk);
    },
    resource: (node, walk) => variable(node, declaredType(node, walk), walk),
    enhanced_for_statement: forEach,
    ...each("catch_formal_parameter type_pattern record_pattern_component", (node, walk) =>
      typedLocal(node.last, walk.visit(node.children.at(-2)), walk),
    ),
    catch_type: (node, walk) => walk.make.either(walk.visitAll(node.children)),
    instanceof_expression(node, walk) {
      walk.visit(node.field("left"));
      typedLocal(node.field("name"), walk.visit(node.field("right") ?? node.field("pattern")), walk);
    },
    // A bare label is a constant of whichever enum is switched on, not a name in scope.
    switch_label: (node, walk) =>
      void walk.visitAll(node.children.filter(({ type }) => type !== "identifier")),
    return_statement: returns,

    identifier: name,
    this: (_, walk) => walk.self,
    super: (_, walk) => walk.super,
    field_access: fieldAccess,
    scoped_identifier: (node, walk) => walk.member(walk.visit(node.first), node.last),
    method_invocation: invocation,
    method_reference(node, walk) {
      const owner = walk.visit(node.first);
      return node.has("new") ? owner : walk.member(owner, node.last);
    },
    explicit_constructor_invocation: (node, walk) => void walk.visit(node.field("arguments")),
    object_creation_expression: creation,
    lambda_expression: (node, walk) =>
      walk.function(node, () => {
        parameters(node.field("parameters"), walk);
        const body = node.field("body");
        if (body?.type === "block") walk.visitChildren(body);
        else walk.returns(walk.visit(body));
      }),
    cast_expression: (node, walk) => walk.visitAll(node.children)[0],
    class_literal: (node, walk) => typeLiteral(node, typeOf(walk.visit(node.first), walk)),
    array_access: subscript,
    assignment_expression: assignment,
    ternary_expression: conditional,
    binary_expression: concatenation(),
    string_literal: stringOf("string_fragment multiline_string_fragment escape_sequence"),
    ...each("parenthesized_expression wildcard annotated_type", transparent),
    ...each(
      "decimal_integer_literal true false integral_type boolean_type floating_point_type void_type",
      builtin,
    ),

    type_identifier: (node, walk) => walk.make.instance(walk.name(node)),
    scoped_type_identifier: (node, walk) =>
      walk.make.instance(walk.member(typeOf(walk.visit(node.first), walk), node.last)),
    generic_type(node, walk) {
      const typeArguments = walk.visitAll(node.child("type_arguments")?.children);
      return walk.make.instance(typeOf(walk.visit(node.first), walk), typeArguments);
    },
    ...each("array_type array_creation_expression", (node, walk) =>
      walk.make.collection(walk.visitAll(node.children)[0] ?? UNKNOWN),
    ),
  },
};
