import { type Definition, type Expr, MODIFIERS, SPREAD, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { nameWithin } from "../../walk/recorder.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { words } from "../common.ts";
import { forwarder, METHOD_MACROS } from "./macros.ts";

const MIXINS = words("include extend prepend");
const ATTRIBUTE_MACROS = words("attr_reader attr_writer attr_accessor");
/** A concern's blocks, which run as the body of the class that includes it. */
const CONCERN_BLOCKS = words("included prepended class_methods");

/** The class being declared, whether `private` has been said in it, and whether its methods are the class's own. */
const openClasses = new WeakMap<
  Walker,
  { definition: Definition; isPrivate: boolean; isStatic?: boolean } | undefined
>();

function visitPart(body: SyntaxNode | undefined, isStatic: boolean, walk: Walker): void {
  const outer = openClasses.get(walk);
  openClasses.set(walk, outer && { ...outer, isPrivate: false, isStatic });
  walk.visit(body);
  openClasses.set(walk, outer);
}

/** Local variables get a mark, since a method of the same name is another thing. */
export const variableName = (text: string) => `%${text}`;

/** `A::B`, without recording a use of `A`, which any number of files may open. */
export function constantPath(node: SyntaxNode, walk: Walker): Expr {
  if (node.type === "constant") return walk.mention(node.text);
  if (node.type !== "scope_resolution") return walk.visit(node);
  const [scope, name = ""] = [node.field("scope"), node.field("name")?.text];
  return scope ? walk.make.member(qualifier(scope, walk), name) : walk.scopes.read(name, TOP_LEVEL);
}

function qualifier(scope: SyntaxNode, walk: Walker): Expr {
  const name = scope.type === "constant" ? scope : scope.type === "scope_resolution" ? scope.last : undefined;
  return walk.naming("read", name, constantPath(scope, walk));
}

function classOrModule(kind: DeclarationKind): Rule {
  return (node, walk) => {
    const path = node.field("name");
    const name = path?.field("name") ?? path;
    if (!name) return;
    const scope = path?.field("scope");
    const declare = () =>
      walk.declare({ name, kind, node, body: node.field("body") }, (definition) => {
        const superclass = node.field("superclass")?.first;
        if (superclass)
          definition.bases.push(walk.make.instance(walk.relate("extends", walk.visit(superclass))));
        const outer = openClasses.get(walk);
        openClasses.set(walk, { definition, isPrivate: false });
        walk.members(node.field("body"));
        openClasses.set(walk, outer);
      });
    if (scope) walk.extend((scope.field("name") ?? scope).text, qualifier(scope, walk), declare);
    else if (name.text !== "ClassMethods") declare();
    else {
      // By convention, what includes the module around it is extended with it.
      const methods = walk.make.instance(declare());
      openClasses.get(walk)?.definition.bases.push(methods);
    }
  };
}

export function parameters(list: SyntaxNode | undefined, walk: Walker): void {
  for (const parameter of list?.children ?? []) {
    if (parameter.type === "destructured_parameter") {
      parameters(parameter, walk);
      continue;
    }
    const { text } = parameter.field("name") ?? parameter;
    walk.visit(parameter.field("value"));
    walk.local(
      variableName(text),
      walk.addParameter(parameter.type.includes("splat") ? SPREAD : text, UNKNOWN),
    );
  }
}

const method: Rule = (node, walk) => {
  const name = node.field("name");
  if (!name) return;
  const body = node.field("body");
  const isPrivate = node.type === "method" && openClasses.get(walk)?.isPrivate;
  walk.declare({ name, kind: "function", node, body, exported: !isPrivate }, (definition) => {
    if (node.type !== "method" || openClasses.get(walk)?.isStatic) definition.modifiers = MODIFIERS.static;
    definition.value = walk.function(node, () => {
      parameters(node.field("parameters"), walk);
      walk.returns(walk.visit(body));
    });
  });
};

/** Handles the calls in a class's body that declare members or add bases. False if this is none of them. */
export function classMacro(node: SyntaxNode, name: string, walk: Walker): boolean {
  const open = openClasses.get(walk);
  if (!open || !walk.inType || node.field("receiver")) return false;
  const argumentNodes = node.field("arguments")?.children ?? [];
  if (MIXINS.has(name)) {
    const modules = argumentNodes
      .filter(({ type }) => type !== "self")
      .map((module) => walk.relate("extends", walk.visit(module)));
    open.definition.bases.unshift(...modules.map((module): Expr => walk.make.instance(module)));
  } else if (ATTRIBUTE_MACROS.has(name)) {
    for (const symbol of argumentNodes.filter(({ type }) => type === "simple_symbol")) {
      const field = nameWithin(symbol, symbol.text.slice(1));
      walk.declare({ name: field, kind: "field", node, exported: !open.isPrivate }, (definition) => {
        definition.value = walk.function(node, () =>
          walk.returns(walk.make.member(walk.self, `@${field.text}`)),
        );
      });
    }
  } else if (/^(?:private|public|protected)$/.test(name) && argumentNodes.length === 0) {
    open.isPrivate = name === "private";
  } else if (CONCERN_BLOCKS.has(name) && node.field("block")) {
    visitPart(node.field("block")?.field("body"), name === "class_methods", walk);
  } else return METHOD_MACROS.get(name)?.(node, walk) ?? false;
  return true;
}

export const definitionRules: Rules = {
  class: classOrModule("class"),
  module: classOrModule("module"),
  singleton_class: (node, walk) => visitPart(node.field("body"), true, walk),
  ...each("method singleton_method", method),
  alias(node, walk) {
    const [name, original] = node.children.map((child) => nameWithin(child, child.text.replace(/^:/, "")));
    if (name) forwarder(node, name, () => walk.member(walk.self, original), walk);
  },
};
