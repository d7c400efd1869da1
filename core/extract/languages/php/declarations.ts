import { type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { anonymousClass } from "../common.ts";
import { declaring } from "../declaring.ts";
import { mappingAnnotations } from "./annotations.ts";
import { documentClass, documentedTypes, refined, typeParameters } from "./doc-comments.ts";
import { narrowed } from "./narrowing.ts";

const declare = declaring({
  isPrivate: (node) => node.child("visibility_modifier")?.text === "private",
  decorators: (node, walk) => [
    ...mappingAnnotations(node, walk),
    ...(node.field("attributes")?.children ?? []).flatMap((group) => walk.visitAll(group.children)),
  ],
});

function classBody(node: SyntaxNode, walk: Walker, definition: Definition): void {
  const body = node.field("body");
  const inherit = (relation: "extends" | "implements", clause: SyntaxNode | undefined) => {
    for (const name of clause?.children.filter(({ type }) => type.endsWith("name")) ?? []) {
      definition.bases.push(walk.make.instance(walk.relate(relation, walk.visit(name))));
    }
  };
  // A trait's methods hide those of the parent class.
  for (const traits of body?.childrenOf("use_declaration") ?? []) inherit("extends", traits);
  inherit("extends", node.child("base_clause"));
  inherit("implements", node.child("class_interface_clause"));
  typeParameters(node, walk, definition);
  documentClass(node, definition, walk);
  walk.members(body);
}

function callable(node: SyntaxNode, walk: Walker): Expr {
  return walk.function(node, (callable) => {
    typeParameters(node, walk);
    const [result] = documentedTypes(node, "return", walk).values();
    const documented = documentedTypes(node, "param", walk);
    callable.returns = walk.visit(node.field("return_type"));
    for (const parameter of node.field("parameters")?.children ?? []) {
      const name = parameter.field("name")?.text.replace("&", "") ?? "";
      const type = walk.visit(parameter.field("type"));
      const fallback = walk.visit(parameter.field("default_value"));
      // A declared type is checked on entry only, so the variable may be given another value.
      if (parameter.has("...")) {
        const item = refined(type, documented.get(name), walk);
        walk.local(name, walk.addParameter(SPREAD, walk.make.collection(item)));
      } else {
        const given = narrowed(walk.addParameter(name.slice(1), type), documented.get(name), walk);
        walk.local(
          name,
          walk.make.at(fallback).kind === "string" ? walk.make.either([given, fallback]) : given,
        );
      }
    }
    const body = node.field("body");
    if (body?.type !== "compound_statement") walk.returns(walk.visit(body));
    else walk.visitChildren(body);
    if (callable.returns !== UNKNOWN) callable.returns = refined(callable.returns, result, walk);
    else if (result !== undefined) walk.returns(result);
  });
}

function property(
  node: SyntaxNode,
  element: SyntaxNode,
  kind: DeclarationKind,
  walk: Walker,
  passed?: Map<string, Expr>,
): void {
  const variable = element.field("name") ?? element.first;
  const name = variable?.text ?? "";
  const own = documentedTypes(node, "var", walk);
  const documented = own.get(name) ?? own.get("") ?? passed?.get(name);
  declare(node, variable?.child("name") ?? variable, kind, walk, (definition) => {
    const type = walk.visit(node.field("type"));
    const value = walk.visit(kind === "constant" ? element.children[1] : element.field("default_value"));
    definition.value = type === UNKNOWN ? value : refined(type, documented, walk);
    if (kind === "field" && type === UNKNOWN && documented !== undefined)
      walk.assignMember(name.slice(1), documented);
    for (const hook of node.child("property_hook_list")?.children ?? []) callable(hook, walk);
  });
}

const functionDefinition: Rule = (node, walk) => {
  declare(node, node.field("name"), "function", walk, (definition) => {
    definition.value = callable(node, walk);
  });
  const promoted = node.field("parameters")?.childrenOf("property_promotion_parameter") ?? [];
  const passed = promoted.length > 0 ? documentedTypes(node, "param", walk) : undefined;
  for (const parameter of promoted) property(parameter, parameter, "field", walk, passed);
};

function typeDeclaration(kind: DeclarationKind): Rule {
  return (node, walk) =>
    declare(node, node.field("name"), kind, walk, (definition) => classBody(node, walk, definition));
}

export const declarationRules: Rules = {
  ...each("function_definition method_declaration", functionDefinition),
  ...each("anonymous_function arrow_function", callable),
  class_declaration: typeDeclaration("class"),
  interface_declaration: typeDeclaration("interface"),
  trait_declaration: typeDeclaration("trait"),
  enum_declaration: typeDeclaration("enum"),
  anonymous_class(node, walk) {
    walk.visit(node.child("arguments"));
    return anonymousClass(node, walk, (definition) => classBody(node, walk, definition));
  },
  enum_case: (node, walk) =>
    declare(node, node.field("name"), "constant", walk, (definition) => {
      definition.value = walk.make.instance(walk.ownType);
    }),
  const_declaration(node, walk) {
    for (const element of node.childrenOf("const_element")) property(node, element, "constant", walk);
  },
  property_declaration(node, walk) {
    for (const element of node.childrenOf("property_element")) property(node, element, "field", walk);
  },
};
