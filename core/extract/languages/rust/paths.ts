import { cached } from "../../../base/remember.ts";
import { words } from "../../../base/word-lists.ts";
import { type Definition, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { isCapitalised, isLocal, typeOf } from "../common.ts";

const PATH_KEYWORDS = words("crate super self");
const PRIMITIVES = /^(?:[iuf](?:\d+|size)|str|char|bool)$/;

/** The inline modules around a node, outermost first. */
export function inlineModules(node: SyntaxNode): SyntaxNode[] {
  const modules: SyntaxNode[] = [];
  for (let outer = node.parent; outer; outer = outer.parent)
    if (outer.type === "mod_item") modules.push(outer);
  return modules.reverse();
}

interface FileState {
  /** Modules and crates that paths start from, so that each is imported once. */
  roots: Map<string, Expr>;
  /** The names that `mod`, `use` and `extern crate` bind anywhere in the file, whatever their order. */
  bound: Set<string>;
  /** The file's `mod name;` items. A path takes them from here, since `use name::name` binds the name again. */
  modules: Map<string, Expr>;
  hasGlob: boolean;
  /** The inline modules, by their bodies. */
  inline: Map<SyntaxNode | undefined, Definition>;
}

const states = new WeakMap<Walker, FileState>();

function stateOf(walk: Walker): FileState {
  return cached(states, walk, () => ({
    roots: new Map(),
    bound: new Set<string>(),
    modules: new Map(),
    hasGlob: false,
    inline: new Map(),
  }));
}

/** Notes the names that items bind, before any path uses them. */
export function surveyItems(holder: SyntaxNode | undefined, walk: Walker, module?: Definition): void {
  const state = stateOf(walk);
  if (module) state.inline.set(holder, module);
  for (const item of holder?.children ?? []) {
    if (item.type === "mod_item" || item.type === "extern_crate_declaration") {
      state.bound.add((item.field("alias") ?? item.field("name"))?.text ?? "");
      if (item.type === "mod_item" && !item.field("body") && holder?.type === "source_file") {
        state.modules.set(item.field("name")?.text ?? "", walk.make.add({ kind: "unknown" }));
      }
    } else if (item.type === "use_declaration") {
      for (const { path, alias } of usedPaths(item.field("argument"), [])) {
        if (alias === "*") state.hasGlob = true;
        else if (path[0]?.text !== alias) state.bound.add(alias);
      }
    }
  }
}

/** Says which module a `mod name;` item turned out to be. */
export function settleModule(name: string, module: Expr, walk: Walker): void {
  const placeholder = stateOf(walk).modules.get(name);
  if (placeholder !== undefined) walk.make.replace(placeholder, walk.make.at(module));
}

function root(specifier: string, line: number, walk: Walker): Expr {
  return cached(stateOf(walk).roots, specifier, () => walk.import(specifier, line, { kind: "implied" }));
}

/** Where a path starts, and the segments that are left. `specifier` is the same start, seen from the file. */
function startOf(
  path: Name[],
  at: SyntaxNode,
  walk: Walker,
): { start: Expr; specifier: string; rest: Name[] } {
  const [first = { text: "", line: at.line }] = path;
  const { text, line } = first;
  if (text === "Self") return { start: walk.ownType, specifier: "", rest: path.slice(1) };
  const [child, ...inChild] = text === "self" ? path.slice(1) : path;
  const module = child && inChild.length > 0 ? stateOf(walk).modules.get(child.text) : undefined;
  if (module !== undefined && inlineModules(at).length === 0) {
    return { start: module, specifier: `self::${child?.text}`, rest: inChild };
  }
  if (text === "self" || text === "super") {
    const keywords = path.findIndex((segment) => !PATH_KEYWORDS.has(segment.text));
    const rest = keywords < 0 ? [] : path.slice(keywords);
    const up = path.filter((segment) => segment.text === "super").length;
    const inline = inlineModules(at).map((module) => module.field("name")?.text ?? "");
    const specifier = up > inline.length ? "super::".repeat(up - inline.length).slice(0, -2) : "self";
    const inside = inline.slice(0, Math.max(0, inline.length - up));
    const start = inside.reduce((of, name) => walk.make.member(of, name), root(specifier, line, walk));
    return { start, specifier: [specifier, ...inside].join("::"), rest };
  }
  const { bound, hasGlob } = stateOf(walk);
  const rest = path.slice(1);
  if (isCapitalised(text) || PRIMITIVES.test(text)) return { start: walk.name(first), specifier: "", rest };
  const inScope = () =>
    isLocal(text, walk) ? walk.make.member(root("self", line, walk), text) : walk.mention(text);
  if (bound.has(text)) return { start: inScope(), specifier: `self::${text}`, rest };
  // A glob may have brought in a module of that name. If none has, the resolver is asked for a crate.
  const mayBeGlobbed = hasGlob && text !== "crate" && text !== "std" && at.type !== "use_declaration";
  return { start: mayBeGlobbed ? inScope() : root(text, line, walk), specifier: text, rest };
}

/** A use of `a::b::c`. Modules on the way are not recorded as used. */
export function usePath(path: Name[], at: SyntaxNode, walk: Walker): Expr {
  const [only] = path;
  if (only && path.length === 1 && only.text !== "Self") return walk.name(only);
  const { start, rest } = startOf(path, at, walk);
  const isModule = (name: Name) => name !== rest.at(-1) && !isCapitalised(name.text);
  return rest.reduce(
    (of, name) =>
      isModule(name) ? walk.naming("read", name, walk.make.member(of, name.text)) : walk.member(of, name),
    start,
  );
}

export const scopedName: Rule = (node, walk) => {
  const path: Name[] = [];
  let head: SyntaxNode | undefined = node;
  while (head && head.children.length > 0 && head.type !== "bracketed_type") {
    walk.visit(head.field("type_arguments"));
    const name: SyntaxNode | undefined = head.field("name");
    if (name) path.unshift(name);
    head = head.field("path") ?? head.field("type");
  }
  if (head?.type !== "bracketed_type") return usePath(head ? [head, ...path] : path, node, walk);
  const [type = UNKNOWN] = walk.visitAll(head.child("qualified_type")?.children ?? head.children);
  return path.reduce((of, name) => walk.member(of, name), typeOf(type, walk));
};

function segmentsOf({ text, line, from }: SyntaxNode): Name[] {
  let start = from;
  return text.split("::").map((part) => {
    const name = nameWithin({ text: part, line, from: start }, part.trim());
    start += part.length + "::".length;
    return name;
  });
}

/** Every path in a `use` tree, with the name it binds or "*". */
function usedPaths(
  node: SyntaxNode | undefined,
  prefix: Name[],
): { path: Name[]; alias: string; renamed?: Name }[] {
  if (!node) return [];
  if (node.type === "use_list") return node.children.flatMap((child) => usedPaths(child, prefix));
  const joined = (written?: SyntaxNode) => {
    const segments = written ? segmentsOf(written) : [];
    const path = [...prefix, ...segments.filter(({ text }) => text !== "")];
    return path.length > 1 && path.at(-1)?.text === "self" ? path.slice(0, -1) : path;
  };
  if (node.type === "scoped_use_list") return usedPaths(node.field("list"), joined(node.field("path")));
  if (node.type === "use_wildcard") return [{ path: joined(node.first), alias: "*" }];
  const path = joined(node.type === "use_as_clause" ? node.first : node);
  const renamed = node.field("alias");
  return [{ path, alias: (renamed ?? path.at(-1))?.text ?? "", renamed }];
}

const use: Rule = (node, walk) => {
  const isPublic = node.child("visibility_modifier") !== undefined;
  const isTopLevel = node.parent?.type === "source_file";
  for (const { path, alias, renamed } of usedPaths(node.field("argument"), [])) {
    // In `use crate::parse::parse` beside `mod parse`, looking for the module would find this very import.
    const isOwn =
      path[0]?.text === "crate" && path.at(-2)?.text === alias && stateOf(walk).modules.has(alias);
    const { start, specifier, rest } = startOf(isOwn ? path.slice(-2) : path, node, walk);
    const names = rest.map(({ text }) => text);
    const role = isPublic ? "export" : "import";
    const value = rest.reduce((of, name) => walk.naming(role, name, walk.make.member(of, name.text)), start);
    walk.naming(role, renamed, value);
    // The value follows re-exports to the definition. The import is the edge to the file that the path names.
    if (specifier !== "") {
      const kind = isPublic ? "reexport" : "import";
      const module = walk.import([specifier, ...names].join("::"), path.at(-1)?.line ?? node.line, { kind });
      if (alias !== "*") walk.take(module, path.at(-1)?.text ?? "");
    }
    if (alias === "*") {
      if (specifier !== "self" || names.length > 0) walk.open(value);
      if (isTopLevel) walk.forward(value);
    } else if (alias !== "_") {
      // `use super::f` in an inline module repeats what is in scope already.
      const isInScope = specifier === "self" && names.length === 1 && names[0] === alias;
      if (!isInScope) walk.alias(alias, value);
      if (isPublic) stateOf(walk).inline.get(node.parent)?.assigned.push(walk.make.entry(alias, value));
    }
  }
};

export const pathRules: Rules = {
  use_declaration: use,
  extern_crate_declaration(node, walk) {
    const crate = node.field("name")?.text ?? "";
    walk.alias(
      node.field("alias")?.text ?? crate,
      walk.import(crate === "self" ? "crate" : crate, node.line),
    );
  },
  scoped_identifier: scopedName,
};
