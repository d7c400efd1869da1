/** Lua has only tables. One that a file gives functions is taken for a module or a class. */

import { cached } from "../../../base/remember.ts";
import { words } from "../../../base/word-lists.ts";
import { type Definition, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";

const MAX_PATH_LENGTH = 200;
/** The methods with which class libraries make a subclass. */
const SUBCLASSING = words("extend subclass derive new");

export function textOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "string" ? (node.field("content")?.text ?? "") : undefined;
}

/** The key of `a.key`, `a:key`, `a["key"]`, or of a field in a table. */
export function keyOf(node: SyntaxNode): Name | undefined {
  const key = node.field("method") ?? node.field(node.type === "field" ? "name" : "field");
  if (key?.type === "string") return key.to - key.from < MAX_PATH_LENGTH ? key.field("content") : undefined;
  const isComputed =
    node.type === "bracket_index_expression" || (node.type === "field" && node.startsWith("["));
  return isComputed ? undefined : key;
}

/** `a.b.c` as text, or "" for anything but a short path of names. */
export function pathOf(node: SyntaxNode | undefined): string {
  if (!node || node.to - node.from > MAX_PATH_LENGTH) return "";
  return /^[\w.]+$/.test(node.text) ? node.text.replace(/^_G\./, "") : "";
}

interface Tables {
  /** By path, the tables that are given functions. */
  kinds: Map<string, "module" | "class">;
  /** The names that are assigned apart from their declaration. */
  reassigned: Set<string>;
  declared: Map<string, Definition>;
}

const surveys = new WeakMap<Walker, Tables>();

export function tablesOf(node: SyntaxNode, walk: Walker): Tables {
  return cached(surveys, walk, () => {
    const tables: Tables = { kinds: new Map(), reassigned: new Set(), declared: new Map() };
    let root = node;
    while (root.parent) root = root.parent;
    survey(root, true, tables);
    return tables;
  });
}

function survey(node: SyntaxNode, isTop: boolean, tables: Tables): void {
  const isAssignment = node.type === "assignment_statement" && node.parent?.type !== "variable_declaration";
  const isFunction = node.type === "function_declaration";
  for (const target of isAssignment ? (node.first?.children ?? []) : isFunction ? node.fields("name") : []) {
    const holder = pathOf(target.field("table"));
    if (target.type === "identifier" && isAssignment) tables.reassigned.add(target.text);
    if (!holder || !isTop || tables.kinds.get(holder) === "class") continue;
    const isClass = target.type === "method_index_expression" || keyOf(target)?.text === "__index";
    tables.kinds.set(holder, isClass ? "class" : "module");
  }
  const isStillTop = isTop && !isFunction && node.type !== "function_definition";
  for (const child of node.children) survey(child, isStillTop, tables);
}

/** A value that has this metatable. A class is its own `__index` as a rule. */
function instanceWith(metatable: Expr, walk: Walker): Expr {
  return walk.make.instance(walk.make.either([metatable, walk.make.member(metatable, "__index")]));
}

/** Visits a class's metatable, and notes the base that it names. */
function inherit(definition: Definition, metatable: SyntaxNode | undefined, walk: Walker): void {
  const value = walk.visit(metatable);
  const literal = walk.make.at(value);
  const entries = literal.kind === "object" ? literal.items.map((item) => walk.make.at(item)) : [];
  for (const entry of entries) {
    if (entry.kind === "entry" && entry.name === "__index" && walk.make.at(entry.of).kind !== "declaration")
      walk.relate("extends", entry.of);
  }
  definition.bases.push(instanceWith(value, walk));
}

export function setMetatable(node: SyntaxNode, walk: Walker): Expr {
  const [target, metatable] = argumentsOf(node);
  const table = walk.visit(target);
  const declared = walk.inFunction ? undefined : tablesOf(node, walk).declared.get(pathOf(target));
  if (declared) {
    inherit(declared, metatable, walk);
    return table;
  }
  const value = walk.make.either([instanceWith(walk.visit(metatable), walk), table]);
  if (target?.type === "identifier" && walk.inFunction) walk.scopes.assign(target.text, value);
  return value;
}

/** Visits the value that a module or class starts with, which gives it members or a base. */
export function initialise(definition: Definition, node: SyntaxNode | undefined, walk: Walker): void {
  const callee = node?.type === "function_call" ? node.field("name") : undefined;
  if (node && pathOf(callee) === "setmetatable") {
    initialise(definition, argumentsOf(node)[0], walk);
    inherit(definition, argumentsOf(node)[1], walk);
  } else if (
    node &&
    callee?.type === "method_index_expression" &&
    SUBCLASSING.has(keyOf(callee)?.text ?? "")
  ) {
    const base = walk.relate("extends", walk.visit(callee.field("table")));
    definition.bases.push(walk.make.instance(base));
    walk.call(walk.member(base, keyOf(callee)), argumentsOf(node));
  } else if (node?.has("or")) {
    // `M = M or {}` keeps what another file has made.
    initialise(definition, node.last, walk);
  } else {
    const value = walk.visit(node);
    const literal = walk.make.at(value);
    if (literal.kind === "object") for (const entry of literal.items) definition.assigned.push(entry);
    else if (value !== UNKNOWN && literal.kind !== "list") definition.bases.push(value);
  }
}
