import { cached } from "../../../base/remember.ts";
import { type Definition, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { declaring } from "../declaring.ts";
import { type Field, generatedMembers } from "./lombok.ts";

const fieldsByType = new WeakMap<SyntaxNode, Field[]>();

const hasModifier = (node: SyntaxNode, modifier: string) => node.child("modifiers")?.has(modifier) ?? false;

const annotations = (node: SyntaxNode, walk: Walker) => walk.visitAll(node.child("modifiers")?.children);

const declare = declaring({
  isPrivate: (node) => hasModifier(node, "private"),
  modifiers: (node) => node.child("modifiers")?.tokens ?? [],
  decorators: annotations,
});

function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const [bound = UNKNOWN] = walk.visitAll(parameter.child("type_bound")?.children);
    walk.typeParameter(parameter.child("type_identifier")?.text ?? "", bound, definition);
  }
}

export function parameters(list: SyntaxNode | undefined, walk: Walker): void {
  for (const node of list?.type === "identifier" ? [list] : (list?.children ?? [])) {
    annotations(node, walk);
    if (node.type === "spread_parameter") {
      const type = walk.make.collection(walk.visit(node.children.at(-2)));
      walk.local(node.last?.text ?? "", UNKNOWN, walk.addParameter(SPREAD, type));
    } else {
      walk.parameter((node.field("name") ?? node).text, walk.visit(node.field("type")));
    }
  }
}

function bases(node: SyntaxNode, walk: Walker): Expr[] {
  const extended = node.child("superclass") ?? node.child("extends_interfaces")?.first;
  const implemented = node.child("super_interfaces")?.first;
  return [
    ...(extended?.children ?? []).map((type) => walk.relate("extends", walk.visit(type))),
    ...(implemented?.children ?? []).map((type) => walk.relate("implements", walk.visit(type))),
  ];
}

function typeDeclaration(kind: DeclarationKind): Rule {
  return (node, walk) =>
    declare(node, node.field("name"), kind, walk, (definition) => {
      typeParameters(node, walk, definition);
      definition.bases = bases(node, walk);
      walk.visit(node.field("permits"));
      walk.scopes.within("type", () => {
        for (const component of node.field("parameters")?.children ?? []) recordComponent(component, walk);
        walk.visitChildren(node.field("body"));
      });
      definition.assigned = generatedMembers(node, fieldsByType.get(node) ?? [], walk);
    });
}

/** It is read both as `amount` and as `amount()`. */
function recordComponent(node: SyntaxNode, walk: Walker): void {
  declare(node, node.field("name"), "field", walk, (definition) => {
    const type = walk.visit(node.field("type"));
    const accessor = walk.function(node, () => walk.returns(type));
    definition.value = walk.make.either([type, accessor]);
  });
}

const method: Rule = (node, walk) =>
  declare(node, node.field("name"), "method", walk, (definition) => {
    definition.value = walk.function(node, (callable) => {
      typeParameters(node, walk);
      callable.returns = walk.visit(node.field("type"));
      parameters(node.field("parameters"), walk);
      walk.visit(node.child("throws"));
      walk.visitChildren(node.field("body"));
    });
  });

const fields: Rule = (node, walk) => {
  const isConstant =
    node.type === "constant_declaration" || (hasModifier(node, "static") && hasModifier(node, "final"));
  for (const declarator of node.fields("declarator")) {
    let type = UNKNOWN;
    const name = declarator.field("name");
    const field = declare(node, name, isConstant ? "constant" : "field", walk, (definition) => {
      type = walk.visit(node.field("type"));
      const value = walk.visit(declarator.field("value"));
      walk.expect(value, type);
      definition.value = isConstant && walk.make.at(value).kind === "string" ? value : type;
    });
    const body = node.parent?.type === "enum_body_declarations" ? node.parent.parent : node.parent;
    if (name && body?.parent)
      cached(fieldsByType, body.parent, () => []).push({ node, name: name.text, field, type });
  }
};

export const declarationRules: Rules = {
  ...each("class_declaration record_declaration", typeDeclaration("class")),
  ...each("interface_declaration annotation_type_declaration", typeDeclaration("interface")),
  enum_declaration: typeDeclaration("enum"),
  enum_constant: (node, walk) =>
    declare(node, node.field("name"), "constant", walk, (definition) => {
      definition.value = walk.make.instance(walk.ownType);
      walk.visit(node.field("arguments"));
      walk.members(node.field("body"));
    }),
  ...each(
    "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration",
    method,
  ),
  ...each("field_declaration constant_declaration", fields),
};
