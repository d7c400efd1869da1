import { cached } from "../../../base/remember.ts";
import { words } from "../../../base/word-lists.ts";
import { type Definition, type Expr, MODIFIERS, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Walker } from "../../walk/walker.ts";
import {
  defineAlias,
  inject,
  lastName,
  lastNameIn,
  moduleAt,
  moduleName,
  type OpenModule,
  offer,
  PARTS,
  stateOf,
  withState,
} from "./modules.ts";
import {
  argumentsIn,
  atomOf,
  attributeOf,
  hasDefault,
  headOf,
  keyOf,
  keywordOf,
  optionOf,
  pairsOf,
} from "./syntax.ts";

export const MODULES = words("defmodule defprotocol defimpl");
export const FUNCTIONS = words("def defp defmacro defmacrop defguard defguardp defdelegate defn defnp");
const TYPES = words("type typep opaque");
const CALLBACKS = words("callback macrocallback");
const DOCUMENTATION = words("doc moduledoc typedoc shortdoc");
/** The attributes that belong to the function after them. */
const MODIFYING = words("spec impl");
const MAX_DEFAULTS = 16;

const attributeName = (node: SyntaxNode | undefined) => keywordOf(attributeOf(node));

/** What a module defines, which its code may use further up. Definitions may lie under an `if` or a `describe`. */
function survey(body: SyntaxNode | undefined, isImplementation: boolean) {
  const defines = new Set<string>();
  const marked = new Set<string>();
  let [isMarked, hasBehaviour] = [false, isImplementation];
  const visit = (node: SyntaxNode): void => {
    const [keyword, attribute] = [keywordOf(node), attributeName(node)];
    isMarked ||= attribute === "impl";
    hasBehaviour ||= attribute === "behaviour";
    if (TYPES.has(attribute)) defines.add(`${headOf(node.first ?? node).name?.text}/type`);
    else if (FUNCTIONS.has(keyword)) {
      const { name, parameters } = headOf(node);
      const defaults = Math.min(MAX_DEFAULTS, parameters.filter(hasDefault).length);
      for (let left = 0; left <= defaults; left++) defines.add(`${name?.text}/${parameters.length - left}`);
      if (isMarked && name) marked.add(name.text);
      isMarked = false;
    } else if (!MODULES.has(keyword) && keyword !== "quote") node.children.forEach(visit);
  };
  body?.children.forEach(visit);
  const hasImpls = marked.size > 0;
  // Without any `@impl`, nothing tells which functions of a module are the callbacks of its behaviour.
  return { defines, hasImpls, implements: (name: string) => (hasImpls ? marked.has(name) : hasBehaviour) };
}

/** The full name that a `defmodule`, `defprotocol` or `defimpl` gives, and the node that spells its end. */
function nameGiven(node: SyntaxNode, keyword: string, walk: Walker): [string, Name] | undefined {
  const [written] = argumentsIn(node);
  const outer = stateOf(walk).module?.name;
  const spelt = moduleName(written, walk);
  if (!written || !spelt) return undefined;
  if (keyword === "defimpl") {
    const option = optionOf(node, "for");
    const target = option?.type === "list" ? option.first : option;
    const type = moduleName(target, walk) ?? outer ?? "Any";
    return [`${spelt}.${type}`, { text: lastName(type), line: node.line }];
  }
  if (!outer || written.type !== "alias" || written.startsWith("Elixir."))
    return [spelt, lastNameIn(written)];
  const [first = ""] = written.text.split(".", 1);
  defineAlias(first, `${outer}.${first}`, walk);
  return [`${outer}.${written.text}`, lastNameIn(written)];
}

export function defineModule(node: SyntaxNode, keyword: string, walk: Walker): void {
  const body = node.child("do_block") ?? node.child("arguments")?.child("keywords");
  const [full, name] = nameGiven(node, keyword, walk) ?? [];
  const parts = new Map<string, Expr[]>();
  const inside = (definition: Definition) => {
    const [protocol] = keyword === "defimpl" ? argumentsIn(node) : [];
    if (protocol) addBehaviour(protocol, definition, walk);
    if (protocol && node.child("do_block")) walk.visit(optionOf(node, "for"));
    const surveyed = survey(body, keyword !== "defmodule");
    const module: OpenModule = { name: full ?? "", definition, parts, ...surveyed };
    withState({ module, function: undefined, isQuoted: false }, walk, () =>
      walk.scopes.within("module", () => statements(body, walk)),
    );
  };
  const kind = keyword === "defprotocol" ? "interface" : "module";
  const container = full?.includes(".") ? { container: full.slice(0, full.lastIndexOf(".")) } : {};
  const shown = name ?? { text: "(anonymous)", line: node.line };
  const declared = walk.declare({ name: shown, kind, node, binds: false, ...container }, inside);
  if (!full) return;
  const entries = [...parts].map(([part, items]) => walk.make.entry(part, walk.make.object(items)));
  walk.namespace(full);
  walk.export(full, walk.make.object([walk.make.entry(lastName(full), declared), ...entries]));
}

function addBehaviour(node: SyntaxNode, definition: Definition | undefined, walk: Walker): void {
  const module = moduleName(node, walk);
  const behaviour = module ? walk.relate("implements", moduleAt(node, module, walk)) : walk.visit(node);
  definition?.bases.push(walk.make.instance(behaviour));
}

/** Visits a block. The clauses of a function that follow each other are one declaration, with its `@spec` and `@impl`. */
export function statements(block: SyntaxNode | undefined, walk: Walker): void {
  const nodes = block?.children ?? [];
  const signatureAt = (at: number) => {
    const node = nodes[at];
    const head = node && FUNCTIONS.has(keywordOf(node)) ? headOf(node) : undefined;
    return head?.name && `${head.name.text}/${head.parameters.length}`;
  };
  for (let start = 0, end = 0; start < nodes.length; start = end) {
    let first = start;
    while (MODIFYING.has(attributeName(nodes[first]))) first++;
    const signature = signatureAt(first);
    end = first + 1;
    while (signature && signatureAt(end) === signature) end++;
    if (signature) defineFunction(nodes.slice(first, end), nodes.slice(start, first), walk);
    else walk.visitAll(nodes.slice(start, end));
  }
}

/** The parameters only say how many arguments a call may have. */
function callable(node: SyntaxNode, parameters: readonly SyntaxNode[], walk: Walker, inside: () => void) {
  return walk.function(node, () => {
    for (const parameter of parameters) walk.addParameter(hasDefault(parameter) ? SPREAD : "_", UNKNOWN);
    inside();
  });
}

function visitClause(clause: SyntaxNode, walk: Walker): void {
  const { name, parameters, rest } = headOf(clause);
  walk.visitAll(name ? [...parameters, ...rest] : argumentsIn(clause).slice(0, 1));
  const to = keywordOf(clause) === "defdelegate" ? optionOf(clause, "to") : undefined;
  const module = moduleName(to, walk);
  if (to && module && name) {
    const holder = walk.make.instance(moduleAt(to, module, walk, "read"));
    const callee = walk.member(holder, atomOf(optionOf(clause, "as")) ?? { text: name.text, line: to.line });
    callWithArity(callee, parameters.length, walk);
  } else walk.visitAll([...argumentsIn(clause).slice(1), ...clause.childrenOf("do_block")]);
}

/** Calls what was used last, with arguments that the source does not show. */
export function callWithArity(callee: Expr, arity: number, walk: Walker): Expr {
  const call = walk.call(callee, []);
  walk.make.replace(call, { kind: "call", of: callee, items: new Array(arity).fill(UNKNOWN) });
  return call;
}

export function defineFunction(clauses: SyntaxNode[], attributes: SyntaxNode[], walk: Walker): void {
  const [first] = clauses;
  if (!first) return;
  const { name, parameters } = headOf(first);
  const visit = () => {
    walk.visitAll(attributes);
    for (const clause of clauses) walk.scopes.within("block", () => visitClause(clause, walk));
  };
  if (!name) return void callable(first, [], walk, visit);
  const { module, isQuoted } = stateOf(walk);
  const keyword = keywordOf(first);
  const exported = !keyword.endsWith("p");
  // Only a method can be what a call of a protocol or a behaviour runs.
  const isCallback = exported && !isQuoted && module?.implements(name.text);
  const kind = isCallback ? "method" : "function";
  const [node = first, start] = [clauses.at(-1), (attributes[0] ?? first).line];
  const body = first.child("do_block");
  const declared = walk.declare({ name, kind, node, start, body, exported, binds: false }, (definition) => {
    if (isCallback && module?.hasImpls) definition.modifiers = MODIFIERS.override;
    withState(isQuoted ? {} : { function: name.text }, walk, () => {
      definition.value = callable(node, parameters, walk, visit);
    });
  });
  for (const clause of clauses.slice(1)) walk.naming("definition", headOf(clause).name, declared);
  if (isQuoted) inject(name.text, declared, walk);
  else if (exported) offer(PARTS.functions, name.text, declared, walk);
}

export function defineField(
  name: Name | undefined,
  node: SyntaxNode,
  walk: Walker,
  inside: () => void,
): void {
  if (!name || stateOf(walk).isQuoted) inside();
  else
    offer(PARTS.fields, name.text, walk.declare({ name, kind: "field", node, binds: false }, inside), walk);
}

/** `defstruct [:a, b: 1]`, with or without the brackets. */
export function defineStruct(node: SyntaxNode, walk: Walker): void {
  const holder = argumentsIn(node)[0]?.type === "list" ? argumentsIn(node)[0] : node.child("arguments");
  for (const item of holder?.children ?? []) {
    if (item.type !== "keywords") defineField(atomOf(item), item, walk, () => walk.visit(item));
  }
  for (const pair of pairsOf(holder)) defineField(keyOf(pair), pair, walk, () => walk.visit(pair.last));
}

const attributesRead = new WeakMap<Walker, Set<string>>();

/** Other attributes are instructions to the compiler or to a macro. */
function isRead(name: string, node: SyntaxNode, walk: Walker): boolean {
  const read = cached(attributesRead, walk, () => {
    let root = node;
    while (root.parent) root = root.parent;
    const nodes = [root];
    for (const { children } of nodes) for (const child of children) nodes.push(child);
    return new Set(nodes.filter((it) => it.has("@") && it.first?.type === "identifier").map((it) => it.text));
  });
  return read.has(name);
}

function typespec(call: SyntaxNode, walk: Walker): void {
  const { name, parameters, rest } = headOf(call);
  if (name && keywordOf(call) === "spec")
    walk.naming("read", name, walk.make.member(walk.ownType, name.text));
  withState({ isType: true }, walk, () => walk.visitAll([...parameters, ...rest]));
}

export function attribute(node: SyntaxNode, call: SyntaxNode, walk: Walker): void {
  const keyword = keywordOf(call);
  const { module, isQuoted } = stateOf(walk);
  const [value] = argumentsIn(call);
  const { name, parameters } = headOf(call);
  if (DOCUMENTATION.has(keyword) || !value) return;
  if (keyword === "behaviour") addBehaviour(value, isQuoted ? undefined : module?.definition, walk);
  else if (name && TYPES.has(keyword)) {
    const declared = { name, kind: "type", node, exported: keyword !== "typep", binds: false } as const;
    offer(
      PARTS.types,
      name.text,
      walk.declare(declared, () => typespec(call, walk)),
      walk,
    );
  } else if (name && CALLBACKS.has(keyword)) {
    walk.declare({ name, kind: "method", node, binds: false }, (definition) => {
      definition.value = callable(node, parameters, walk, () => typespec(call, walk));
    });
  } else if (keyword === "spec") typespec(call, walk);
  else if (keyword !== "impl" && isRead(`@${keyword}`, node, walk)) {
    const constant = { text: `@${keyword}`, line: node.line, from: node.from };
    walk.declare({ name: constant, kind: "constant", node, exported: false }, (definition) => {
      definition.value = walk.visit(value);
    });
  } else walk.visit(value);
}
