import { words } from "../../../base/word-lists.ts";
import { type Definition, type Expr, MODIFIERS, SPREAD, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import { type DeclarationKind, type Facts, qualifiedName } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { nameWithin } from "../../walk/recorder.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";
import { forwarder, METHOD_MACROS } from "./macros.ts";

const MIXINS = words("include extend prepend");
const ATTRIBUTE_MACROS = words("attr_reader attr_writer attr_accessor");
/** A concern's blocks, which run as the body of the class that includes it. */
const CONCERN_BLOCKS = words("included prepended class_methods");

const CLASS_MAKER = /^(?:::)?(?:(?:Struct|Class|Module)\.new|Data\.define)\b/;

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

/** `self` where it is the class, which is told from an instance by being the `self` of one. */
export function classSide(kind: "self" | "super", walk: Walker): Expr {
  return walk.self === UNKNOWN ? UNKNOWN : walk.make.add({ kind, of: walk.self });
}

export const inClassMethod = (walk: Walker) => !!openClasses.get(walk)?.isStatic && walk.ownType !== UNKNOWN;

function declareReaders(node: SyntaxNode, walk: Walker): void {
  const open = openClasses.get(walk);
  for (const symbol of argumentsOf(node).filter(({ type }) => type === "simple_symbol")) {
    const field = nameWithin(symbol, symbol.text.slice(1));
    const declared = { name: field, node: node.field("block") ? symbol : node, exported: !open?.isPrivate };
    walk.declare({ ...declared, kind: "field" }, (definition) => {
      if (open?.isStatic) definition.modifiers = MODIFIERS.static;
      definition.value = walk.function(declared.node, () =>
        walk.returns(walk.make.member(walk.self, `@${field.text}`)),
      );
    });
  }
}

const makesClass = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === "call" && node.field("receiver")?.type !== "call" && CLASS_MAKER.test(node.text);

/** `parent` is a superclass, or a call such as `Struct.new(:a)`. */
function classBody(
  definition: Definition,
  parent: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  walk: Walker,
): void {
  const maker = makesClass(parent) ? parent : undefined;
  const hasFields = /Struct|Data/.test(maker?.first?.text ?? "");
  const superclass = maker ? (hasFields ? maker.first : argumentsOf(maker)[0]) : parent;
  if (superclass) definition.bases.push(walk.make.instance(walk.relate("extends", walk.visit(superclass))));
  const outer = openClasses.get(walk);
  openClasses.set(walk, { definition, isPrivate: false });
  walk.scopes.within("type", () => {
    if (maker && hasFields) {
      walk.visitAll(argumentsOf(maker));
      declareReaders(maker, walk);
    }
    walk.visitChildren(maker?.field("block")?.field("body"));
    walk.visitChildren(body);
  });
  openClasses.set(walk, outer);
}

/** `Name = value`, which declares a class if the value is made by `Struct.new` or the like. */
export function declareConstant(node: SyntaxNode, name: SyntaxNode, walk: Walker): Expr {
  const value = node.field("right");
  if (!makesClass(value)) {
    return walk.declare({ name, kind: "constant", node }, (definition) => {
      definition.value = walk.visit(value);
    });
  }
  const kind = value.first?.text.endsWith("Module") ? "module" : "class";
  return walk.declare({ name, kind, node }, (definition) => classBody(definition, value, undefined, walk));
}

/** A class method is `Type.self.name` where an instance method has its name, so that each has a key of its own. */
export function separateClassMethods({ declarations, code }: Facts): void {
  const isStatic = (index: number) => (code.definitions[index]?.modifiers ?? 0) & MODIFIERS.static;
  const taken = new Set(
    declarations.filter(({ kind }, at) => kind === "method" && !isStatic(at)).map(qualifiedName),
  );
  for (const [index, declaration] of declarations.entries()) {
    if (declaration.kind === "method" && isStatic(index) && taken.has(qualifiedName(declaration)))
      declaration.container += ".self";
  }
}

function classOrModule(kind: DeclarationKind): Rule {
  return (node, walk) => {
    const path = node.field("name");
    const name = path?.field("name") ?? path;
    if (!name) return;
    const scope = path?.field("scope");
    const declare = () =>
      walk.declare({ name, kind, node, body: node.field("body") }, (definition) =>
        classBody(definition, node.field("superclass")?.first, node.field("body"), walk),
      );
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
    const fallback = walk.visit(parameter.field("value"));
    const given = walk.addParameter(parameter.type.includes("splat") ? SPREAD : text, UNKNOWN);
    walk.local(
      variableName(text),
      walk.make.at(fallback).kind === "new" ? walk.make.either([given, fallback]) : given,
    );
  }
}

const method: Rule = (node, walk) => {
  const name = node.field("name");
  if (!name) return;
  const body = node.field("body");
  const isPrivate = node.type === "method" && openClasses.get(walk)?.isPrivate;
  walk.declare({ name, kind: "function", node, body, exported: !isPrivate }, (definition) => {
    const open = openClasses.get(walk);
    const isStatic = node.type !== "method" || !!open?.isStatic;
    if (isStatic) definition.modifiers = MODIFIERS.static;
    openClasses.set(walk, open && { ...open, isStatic });
    definition.value = walk.function(node, () => {
      parameters(node.field("parameters"), walk);
      walk.returns(walk.visit(body));
    });
    openClasses.set(walk, open);
  });
};

/** Handles `Type.include(Module)`, which gives a type a base from outside its body. False if this is no such call. */
export function mixInto(node: SyntaxNode, name: string, walk: Walker): boolean {
  const type = node.field("receiver");
  if (
    !MIXINS.has(name) ||
    walk.inFunction ||
    (type?.type !== "constant" && type?.type !== "scope_resolution")
  )
    return false;
  const extended = walk.visit(type);
  const modules = walk.visitAll(argumentsOf(node)).map((module) => walk.make.instance(module));
  walk.extend((type.field("name") ?? type).text, extended, (extension) => {
    extension.bases = modules;
  });
  return true;
}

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
    declareReaders(node, walk);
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
