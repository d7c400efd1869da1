import { cached } from "../../../base/remember.ts";
import type { Expr } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";

interface Unit {
  /** What the file announces by a prototype or `extern`, and where. */
  announced: Map<string, Name>;
  /** The classes that it declares without a body, each with the namespace around it. */
  types: Map<string, { name: Name; namespace: string }>;
  defined: Set<string>;
  /** The namespaces that it opens or uses, and the innermost one at this point. */
  namespaces: Set<string>;
  namespace: string;
}

/** A macro such as `FMT_BEGIN_NAMESPACE` or `NAMESPACE_BEGIN(detail)`, at the start of a line. */
const OPENING_MACRO = /^[ \t]{0,20}([A-Z][A-Z0-9_]{0,60})(?:\((\w{1,60})\))?;?[ \t]{0,20}(?:\/\/.*)?\r?$/gm;
const opensNamespace = (macro: string) =>
  /NAMESPACE|(?:^|_)NS(?:_|$)/.test(macro) && !/(?:^|_)(?:END|CLOSE|USE|USING)(?:_|$)/.test(macro);

const units = new WeakMap<Walker, Unit>();

function unitOf(walk: Walker): Unit {
  return cached(units, walk, () => ({
    announced: new Map(),
    types: new Map(),
    defined: new Set<string>(),
    namespaces: new Set<string>(),
    namespace: "",
  }));
}

/** Notes a definition outside any type or function. One that is not `isShared` stays within its file. */
export function define(name: string, value: Expr, isShared: boolean, walk: Walker): void {
  unitOf(walk).defined.add(name);
  if (isShared) walk.export(name, value);
}

export function announce(name: Name, walk: Walker): void {
  unitOf(walk).announced.set(name.text, name);
}

export function announceType(name: Name, walk: Walker): void {
  const { types, namespace } = unitOf(walk);
  if (walk.scopes.current.enclosing.kind === "file") types.set(name.text, { name, namespace });
}

export function useNamespace(path: string, walk: Walker): void {
  for (const name of path.split("::")) unitOf(walk).namespaces.add(name.trim());
}

export const isNamespace = (name: string, walk: Walker) => unitOf(walk).namespaces.has(name);

/** The files that use such a macro count as a namespace of its name, and this says which real ones that means. */
export function noteNamespaceMacro(definition: SyntaxNode, walk: Walker): void {
  const macro = definition.field("name")?.text ?? "";
  if (!opensNamespace(macro)) return;
  const body = definition.field("value")?.text.trim() ?? "";
  const paths = /^[\w:]+$/.test(body)
    ? [body]
    : Array.from(body.matchAll(/\bnamespace\s{1,40}([\w:]+)/g), ([, path = ""]) => path);
  if (paths.length === 0) return;
  const meant = walk.import(macro, definition.line, { kind: "implied", form: "namespace" });
  for (const name of paths.flatMap((path) => path.split("::"))) walk.take(meant, name);
}

/** What is announced but not defined stands for its definition elsewhere, which the resolver finds. */
const translationUnit: Rule = (node, walk) => {
  for (const [, macro = "", argument] of walk.source.matchAll(OPENING_MACRO))
    if (opensNamespace(macro))
      for (const name of argument ? [macro, argument] : [macro]) walk.namespace(name);
  walk.visitChildren(node);
  const { announced, types, defined } = unitOf(walk);
  const offer = (written: Name, module: Expr) => {
    const value = walk.naming("import", written, walk.take(module, written.text));
    walk.alias(written.text, value);
    walk.export(written.text, value);
  };
  for (const { name, namespace } of types.values()) {
    if (defined.has(name.text) || announced.has(name.text)) continue;
    offer(name, walk.import(namespace, name.line, { kind: "implied", form: "class" }));
  }
  let elsewhere: Expr | undefined;
  for (const [name, written] of announced) {
    if (defined.has(name)) continue;
    elsewhere ??= walk.import("", written.line, { kind: "implied", form: "linked" });
    offer(written, elsewhere);
  }
};

/** A namespace is no container here. It only says which files to look in for `name::f`. */
const namespace: Rule = (node, walk) => {
  const unit = unitOf(walk);
  const outer = unit.namespace;
  for (const name of node.field("name")?.text.split("::") ?? []) {
    unit.namespace = name.trim();
    unit.namespaces.add(unit.namespace);
    walk.namespace(unit.namespace);
  }
  walk.visitChildren(node.field("body"));
  unit.namespace = outer;
};

const include: Rule = (node, walk) => {
  const path = node.field("path");
  if (!path || !/^["<]/.test(path.text)) return void walk.import("", node.line, { kind: "computed" });
  const header = walk.import(path.text.slice(1, -1), node.line, {
    form: path.startsWith("<") ? "system" : "",
  });
  walk.open(header);
  walk.forward(header);
};

export const linkageRules: Rules = {
  translation_unit: translationUnit,
  namespace_definition: namespace,
  preproc_include: include,
};
