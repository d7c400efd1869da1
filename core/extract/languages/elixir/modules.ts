/** How Elixir code names a module, and what it takes from one. */

import { cached } from "../../../base/remember.ts";
import { type Definition, type Expr, SPREAD, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import { NAMED_IN_CODE } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import type { Walker } from "../../walk/walker.ts";
import { isCapitalised } from "../common.ts";
import { argumentsIn, atomOf, keyOf, optionOf, pairsOf } from "./syntax.ts";

/**
 * A file exports each of its modules under the full name, as an object of parts. One is the module itself, under its
 * last name. The others keep apart what may share a name.
 */
export const PARTS = { functions: "(functions)", types: "(types)", fields: "(fields)" };
/** The part that holds what the `quote` of a function puts into the module that uses it. */
export const quotedBy = (name: string) => `(quote ${name})`;

/** The module being declared. */
export interface OpenModule {
  name: string;
  definition: Definition;
  /** The entries of each part. */
  parts: Map<string, Expr[]>;
  /** Its functions as `name/arity`, and its types as `name/type`. */
  defines: Set<string>;
  /** Whether a function of this name implements a callback. */
  implements(name: string): boolean;
  hasImpls: boolean;
}

interface State {
  module?: OpenModule | undefined;
  /** The function being declared. */
  function?: string | undefined;
  isQuoted?: boolean;
  isType?: boolean;
}

const states = new WeakMap<Walker, State>();
const imports = new WeakMap<Walker, Map<string, Expr>>();

export const stateOf = (walk: Walker): State => states.get(walk) ?? {};

export function withState<T>(change: State, walk: Walker, visit: () => T): T {
  const outer = stateOf(walk);
  states.set(walk, { ...outer, ...change });
  const result = visit();
  states.set(walk, outer);
  return result;
}

/** Adds an entry to a part of the open module. */
export function offer(part: string, name: string, value: Expr, walk: Walker): void {
  const { module } = stateOf(walk);
  if (module) cached(module.parts, part, () => []).push(walk.make.entry(name, value));
}

/** Inside a `quote`, passes a name on to the modules that use this one. */
export function inject(name: string, value: Expr, walk: Walker): void {
  const state = stateOf(walk);
  if (state.isQuoted && state.function) offer(quotedBy(state.function), name, value, walk);
}

export const lastName = (module: string) => module.slice(module.lastIndexOf(".") + 1);
export const lastNameIn = (node: Name): Name => nameWithin(node, lastName(node.text));

// Aliases are lexical, so they lie in the walker's scopes, under keys that no code can spell.
const aliasKey = (name: string) => `alias.${name}`;
const OPENED = aliasKey("(opened)");
/** The binder keeps no more alternatives than this. */
const MAX_OPENED = 32;

const held = (key: string, walk: Walker) => walk.scopes.scopeOf(key)?.variables?.get(key)?.current ?? UNKNOWN;

/** What the `import` and `use` directives around the code give under a name. Undefined if there are none. */
export function opened(name: string, walk: Walker): Expr | undefined {
  const all = held(OPENED, walk);
  return all === UNKNOWN ? undefined : walk.make.member(all, name);
}

export const boundTo = (name: string, of: Expr, walk: Walker) =>
  walk.make.add({ kind: "bound", name, of, index: TOP_LEVEL });

export function defineAlias(name: string, module: string, walk: Walker): void {
  walk.scopes.define(aliasKey(name), walk.make.add({ kind: "string", name: module }));
}

function aliased(name: string, walk: Walker): string | undefined {
  const module = walk.make.at(held(aliasKey(name), walk));
  return module.kind === "string" ? module.name : undefined;
}

/** The full name of a module that is written as `A.B`. */
export function expanded(written: string, walk: Walker): string {
  const [first = "", ...rest] = written.split(".").map((part) => part.trim());
  return (first === "Elixir" && rest.length > 0 ? rest : [aliased(first, walk) ?? first, ...rest]).join(".");
}

/** The full name of the module that a node spells, if it spells one. */
export function moduleName(node: SyntaxNode | undefined, walk: Walker): string | undefined {
  if (node?.type === "alias") return expanded(node.text, walk);
  if (node?.type === "dot" && node.last?.type === "alias") {
    const outer = moduleName(node.first, walk);
    return outer && `${outer}.${node.last.text}`;
  }
  const { module, isQuoted } = stateOf(walk);
  if (node?.type === "identifier") return node.text === "__MODULE__" && !isQuoted ? module?.name : undefined;
  return node?.type === "call" && node.startsWith("unquote(__MODULE__)") && node.first?.type === "identifier"
    ? module?.name
    : undefined;
}

/** A part of a module. Any module may be named without a directive, so the first use of each counts as its import. */
export function partOf(module: string, part: string, line: number, walk: Walker, form = NAMED_IN_CODE): Expr {
  const known = cached(imports, walk, () => new Map<string, Expr>());
  const parts = cached(known, module, () => walk.make.member(walk.import(module, line, { form }), module));
  return walk.make.member(parts, part);
}

/** The module that a node spells. As a qualifier it makes no edge. */
export function moduleAt(node: Name, module: string, walk: Walker, role?: "read" | "import"): Expr {
  let value = partOf(module, lastName(module), node.line, walk, role === "import" ? "" : NAMED_IN_CODE);
  const name = lastNameIn(node);
  // `__MODULE__` does not spell it.
  if (!isCapitalised(name.text)) return value;
  // A bare name that is no alias here may be one that a `use` has put in.
  const injected = module === node.text && module === name.text && opened(module, walk);
  if (injected) value = walk.make.either([injected, value]);
  if (injected || name.text !== lastName(module)) value = boundTo(name.text, value, walk);
  return role ? walk.naming(role, name, value) : walk.refer(value, name);
}

/** The modules of `A.B` or `A.{B, C}`. */
function modulesIn(node: SyntaxNode | undefined, walk: Walker): [SyntaxNode, string][] {
  const items = node?.type === "dot" && node.last?.type === "tuple" ? node.last.children : undefined;
  const module = moduleName(items ? node?.first : node, walk);
  if (!node || !module) return [];
  return items ? items.map((item) => [item, `${module}.${item.text}`]) : [[node, module]];
}

function open(names: Expr, walk: Walker): void {
  const earlier = walk.make.at(held(OPENED, walk));
  const items = [names, ...(earlier.kind === "either" ? earlier.items : [])].slice(0, MAX_OPENED);
  walk.scopes.define(OPENED, walk.make.add({ kind: "either", items }));
  inject(SPREAD, names, walk);
}

function importFunctions(node: SyntaxNode, module: string, walk: Walker): void {
  const functions = partOf(module, PARTS.functions, node.line, walk);
  const only = optionOf(node, "only");
  if (only?.type !== "list") {
    open(functions, walk);
    return;
  }
  const entries = pairsOf(only)
    .map(keyOf)
    .map((name) =>
      walk.make.entry(name.text, walk.naming("import", name, walk.make.member(functions, name.text))),
    );
  open(walk.make.object(entries), walk);
}

/** `use Web, :controller` is taken to give what `Web.controller` quotes, as Phoenix has it. */
function use(node: SyntaxNode, target: SyntaxNode, module: string, walk: Walker): void {
  const { module: user, isQuoted } = stateOf(walk);
  const functions = partOf(module, PARTS.functions, node.line, walk, "");
  const used = moduleAt(target, module, walk);
  const options = argumentsIn(node).slice(1);
  const which = atomOf(options[0]);
  for (const name of [{ text: "__using__", line: node.line }, ...(which ? [which] : [])]) {
    walk.member(functions, name);
    const quoted = partOf(module, quotedBy(name.text), node.line, walk);
    open(quoted, walk);
    if (!isQuoted) user?.definition.bases.push(quoted);
  }
  if (user?.hasImpls && !isQuoted) user.definition.bases.push(walk.make.instance(used));
  walk.visitAll(options);
}

/** `alias`, `import`, `require` and `use`. */
export function directive(node: SyntaxNode, keyword: string, walk: Walker): void {
  const modules = modulesIn(argumentsIn(node)[0], walk);
  if (modules.length === 0) walk.visitAll(argumentsIn(node));
  for (const [target, module] of modules) {
    if (keyword === "use") {
      use(node, target, module, walk);
      continue;
    }
    const value = moduleAt(target, module, walk, "import");
    const alias = optionOf(node, "as")?.text ?? (keyword === "alias" ? lastName(module) : undefined);
    if (keyword === "import") importFunctions(node, module, walk);
    if (!alias) continue;
    defineAlias(alias, module, walk);
    inject(alias, value, walk);
  }
}
