import { cached } from "../../../base/remember.ts";
import type { Expr } from "../../code.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";

interface Unit {
  /** What the file announces by a prototype or `extern`, and where. */
  announced: Map<string, Name>;
  defined: Set<string>;
}

const units = new WeakMap<Walker, Unit>();

function unitOf(walk: Walker): Unit {
  return cached(units, walk, () => ({ announced: new Map(), defined: new Set<string>() }));
}

/** Notes a definition outside any type or function. One that is not `isShared` stays within its file. */
export function define(name: string, value: Expr, isShared: boolean, walk: Walker): void {
  unitOf(walk).defined.add(name);
  if (isShared) walk.export(name, value);
}

export function announce(name: Name, walk: Walker): void {
  unitOf(walk).announced.set(name.text, name);
}

/** What is announced but not defined stands for its definition elsewhere, which the resolver finds. */
const translationUnit: Rule = (node, walk) => {
  walk.visitChildren(node);
  const { announced, defined } = unitOf(walk);
  let elsewhere: Expr | undefined;
  for (const [name, written] of announced) {
    if (defined.has(name)) continue;
    elsewhere ??= walk.import("", written.line, { kind: "implied", form: "linked" });
    const value = walk.naming("import", written, walk.take(elsewhere, name));
    walk.alias(name, value);
    walk.export(name, value);
  }
};

/** A namespace is no container here. It only says which files to look in for `name::f`. */
const namespace: Rule = (node, walk) => {
  for (const name of node.field("name")?.text.split("::") ?? []) walk.namespace(name.trim());
  walk.visitChildren(node.field("body"));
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
