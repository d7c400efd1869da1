import { type Definition, type Expr, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { typeOf } from "../common.ts";
import { attribute } from "./macros.ts";
import { inlineModules, settleModule, surveyItems } from "./paths.ts";
import { bind } from "./patterns.ts";
import { declaredType, keep } from "./values.ts";

type Inside = (node: SyntaxNode, walk: Walker, definition: Definition) => void;

/** Attributes are an item's earlier siblings. */
function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const siblings = node.parent?.children ?? [];
  let first = node.position;
  while (siblings[first - 1]?.type === "attribute_item") first--;
  return siblings.slice(first, node.position);
}

function isPublic(node: SyntaxNode): boolean {
  const holder = node.parent?.parent;
  const followsHolder =
    /^(?:trait_item|enum_item|enum_variant)$/.test(holder?.type ?? "") || holder?.field("trait");
  return Boolean(followsHolder || node.child("visibility_modifier"));
}

function item(kind: DeclarationKind, inside: Inside, binds?: boolean): Rule {
  return (node, walk) => {
    const name = node.field("name");
    if (!name) return;
    const attributes = attributesOf(node);
    const declared = { name, kind, node, body: node.field("body"), start: attributes[0]?.line };
    walk.declare({ ...declared, exported: isPublic(node), binds: binds ?? !walk.inType }, (definition) => {
      definition.decorators = attributes.map((item) => attribute(item, walk));
      inside(node, walk, definition);
    });
  };
}

function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  const predicates = node.child("where_clause")?.children ?? [];
  const names = new Set<string>();
  for (const parameter of node.field("type_parameters")?.childrenOf("type_parameter") ?? []) {
    const name = parameter.field("name")?.text ?? "";
    // A bound may mention the parameter itself.
    walk.typeParameter(name, UNKNOWN);
    const holders = [parameter, ...predicates.filter(({ first }) => first?.text === name)];
    const bounds = holders.flatMap((holder) => walk.visitAll(holder.field("bounds")?.children));
    walk.typeParameter(name, walk.make.either(bounds.filter((bound) => bound !== UNKNOWN)), definition);
    names.add(name);
  }
  walk.visitAll(predicates.filter(({ first }) => !names.has(first?.text ?? "")));
}

export function callable(node: SyntaxNode, walk: Walker): Expr {
  return walk.function(node, (callable) => {
    typeParameters(node, walk);
    callable.returns = declaredType(node.field("return_type"), walk);
    for (const parameter of node.field("parameters")?.children ?? []) {
      const pattern = parameter.type === "parameter" ? parameter.field("pattern") : parameter;
      if (pattern?.type === "self" || /^(?:self_parameter|attribute_item)$/.test(parameter.type)) continue;
      bind(
        pattern,
        walk.addParameter(pattern?.text.slice(0, 60) ?? "", walk.visit(parameter.field("type"))),
        walk,
      );
    }
    walk.returns(walk.visit(node.field("body")));
  });
}

const typeBody: Inside = (node, walk, definition) => {
  typeParameters(node, walk, definition);
  for (const bound of node.field("bounds")?.children ?? []) {
    if (bound.type !== "lifetime") definition.bases.push(walk.relate("extends", walk.visit(bound)));
  }
  const body = node.field("body");
  if (body?.type !== "ordered_field_declaration_list") return walk.members(body);
  for (const [position, type] of body.fields("type").entries())
    walk.assignMember(`${position}`, walk.visit(type));
};

const typed: Inside = (node, walk, definition) => {
  walk.scopes.within("block", () => {
    typeParameters(node, walk, definition);
    const [bound = UNKNOWN] = walk.visitAll(node.field("bounds")?.children);
    definition.value = node.field("type") ? declaredType(node.field("type"), walk) : bound;
    const value = walk.scopes.within("function", () => walk.visit(node.field("value")));
    keep(value, definition.value, walk);
  });
};

/** A variant with fields is a function that takes them and gives the enum. */
const variant: Inside = (node, walk, definition) => {
  const body = node.field("body");
  definition.value = walk.make.instance(walk.ownType);
  walk.visit(node.field("value"));
  if (!body) return;
  const value = definition.value;
  definition.value = walk.function(node, () => {
    for (const type of body.fields("type")) walk.addParameter("", walk.visit(type));
    for (const field of body.childrenOf("field_declaration"))
      walk.addParameter(field.field("name")?.text ?? "", walk.visit(field.field("type")));
    walk.returns(value);
  });
};

const inlineModule = item("module", (node, walk, definition) =>
  walk.scopes.within("module", () => {
    surveyItems(node.field("body"), walk, definition);
    walk.visitChildren(node.field("body"));
  }),
);

const fileModule: Rule = (node, walk) => {
  const name = node.field("name")?.text ?? "";
  const path = attributesOf(node)
    .find(({ first }) => first?.first?.text === "path")
    ?.first?.field("value");
  const inside = inlineModules(node).map((module) => module.field("name")?.text ?? "");
  const form = path ? `path=${path.text.slice(1, -1)}` : "mod";
  const module = walk.import([...inside, name].join("::"), node.line, { form });
  const declare = item(
    "module",
    (_node, _walk, definition) => {
      definition.value = module;
    },
    false,
  );
  declare(node, walk);
  walk.alias(name, module);
  if (inside.length === 0) settleModule(name, module, walk);
};

/** The bare name in `&path::Name<T>`. */
function typeName(type: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = type?.field("name") ?? type?.field("type") ?? type?.field("trait");
  return inner ? typeName(inner) : type;
}

const implementation: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    typeParameters(node, walk);
    const type = walk.visit(node.field("type"));
    const name = typeName(node.field("type"))?.text ?? "";
    const named = walk.make.at(typeOf(type, walk));
    // `impl Trait for Box<T>` says nothing of `T`.
    const extended = "name" in named && named.name === name ? typeOf(type, walk) : UNKNOWN;
    const written = walk.make.at(type);
    // In `impl Mock<Headers>`, the receiver has those arguments.
    const isSpecific =
      written.kind === "instance" && written.items.some((it) => walk.make.at(it).kind === "instance");
    if (isSpecific) walk.local("self", UNKNOWN, type);
    const parameter = walk.scopes.current.variables?.get(name)?.current;
    walk.extend(name, parameter ?? extended, ({ bases }) => {
      const trait = node.field("trait");
      if (trait && !node.has("!")) bases.push(walk.relate("implements", walk.visit(trait)));
      walk.visitChildren(node.field("body"));
    });
  });

export const itemRules: Rules = {
  ...each(
    "function_item function_signature_item",
    item("function", (node, walk, definition) => {
      definition.value = callable(node, walk);
    }),
  ),
  ...each("struct_item union_item", item("struct", typeBody)),
  enum_item: item("enum", typeBody),
  trait_item: item("trait", typeBody),
  ...each("type_item associated_type", item("type", typed)),
  const_item: item("constant", typed),
  static_item: item("variable", typed),
  field_declaration: item("field", typed),
  enum_variant: item("constant", variant),
  macro_definition: item("macro", () => {}),
  mod_item: (node, walk) => (node.field("body") ? inlineModule : fileModule)(node, walk),
  impl_item: implementation,
};
