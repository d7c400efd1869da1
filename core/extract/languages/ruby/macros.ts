// The calls in a class's body that give it methods.

import { camelize, singularize } from "inflection";
import { type Expr, MODIFIERS, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";
import { constantNamed, optionOf, symbolName } from "./symbols.ts";

/** Returns true if it has visited the whole call. */
type Macro = (call: SyntaxNode, walk: Walker) => boolean;

/** Declares a method that only passes the call on. */
export function forwarder(node: SyntaxNode, name: Name, callee: () => Expr, walk: Walker): void {
  walk.declare({ name, kind: "function", node }, (definition) => {
    definition.value = walk.function(node, () => walk.returns(walk.call(callee(), [])));
  });
}

const scope: Macro = (node, walk) => {
  const [symbol, ...body] = argumentsOf(node);
  const name = symbolName(symbol);
  if (!name || body.length === 0) return false;
  walk.declare({ name, kind: "function", node }, (definition) => {
    definition.modifiers = MODIFIERS.static;
    definition.value = walk.function(node, () => {
      walk.visitAll([...body, ...node.fields("block")]);
      // A relation answers to its model's class methods, so the model stands for it. A concern does not know its model.
      if (node.parent?.parent?.type === "class") walk.returns(walk.ownType);
    });
  });
  return true;
};

const defineMethod: Macro = (node, walk) => {
  const [name, block] = [symbolName(argumentsOf(node)[0]), node.field("block")];
  if (!name || !block) return false;
  walk.declare({ name, kind: "function", node }, (definition) => {
    definition.value = walk.visit(block);
  });
  return true;
};

const aliasMethod: Macro = (node, walk) => {
  const [name, original] = argumentsOf(node).map(symbolName);
  if (name && original) forwarder(node, name, () => walk.member(walk.self, original), walk);
  return !!(name && original);
};

const delegate: Macro = (node, walk) => {
  const [to, prefix] = [optionOf(node, "to"), optionOf(node, "prefix")];
  const given = argumentsOf(node).filter(({ type }) => type !== "pair");
  const names = given.flatMap((it) => symbolName(it) ?? []);
  if (!to || names.length < given.length) return false;
  const holder = symbolName(to);
  const target = (): Expr => {
    if (!holder) return to.type === "string" ? UNKNOWN : walk.visit(to);
    if (holder.text === "class") return walk.ownType;
    if (/^\p{Lu}/u.test(holder.text)) return walk.name(holder);
    if (holder.text.startsWith("@")) return walk.make.member(walk.self, holder.text);
    return walk.call(walk.member(walk.self, holder), []);
  };
  const start = prefix?.type === "true" ? holder?.text : symbolName(prefix)?.text;
  for (const name of names) {
    const declared = start ? { text: `${start}_${name.text}`, line: name.line } : name;
    forwarder(node, declared, () => walk.member(target(), name), walk);
  }
  return true;
};

/** An association is no declaration, but its type tells what is called on it. */
function association(isMany: boolean): Macro {
  return (node, walk) => {
    const name = symbolName(argumentsOf(node)[0])?.text;
    const written = optionOf(node, "class_name")?.text.replace(/^["':]|["']$/g, "");
    if (!name || (!written && (optionOf(node, "polymorphic") || optionOf(node, "through")))) return false;
    const path = written ?? camelize(isMany ? singularize(name) : name);
    if (!/^[\w:]+$/.test(path)) return false;
    const model = constantNamed(path, walk);
    const reader = walk.function(node, () => walk.returns(isMany ? model : walk.make.instance(model)));
    walk.assignMember(name, reader);
    return false;
  };
}

export const METHOD_MACROS: ReadonlyMap<string, Macro> = new Map(
  Object.entries({
    scope,
    delegate,
    define_method: defineMethod,
    alias_method: aliasMethod,
    belongs_to: association(false),
    has_one: association(false),
    has_many: association(true),
    has_and_belongs_to_many: association(true),
  }),
);
