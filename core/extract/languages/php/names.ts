import { cached } from "../../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../code.ts";
import type { ImportKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";

/** What the first part of a name stands for: an imported name, or under "" the file's namespace. */
const prefixes = new WeakMap<Walker, Map<string, string>>();

function prefixesOf(walk: Walker): Map<string, string> {
  return cached(prefixes, walk, () => new Map());
}

/** A name from a namespace, given in full. */
function taken(path: string, line: number, walk: Walker, kind: ImportKind = "import"): Expr {
  const parts = path.split("\\").filter((part) => part !== "");
  return walk.take(walk.import(parts.slice(0, -1).join("\\"), line, { kind }), parts.at(-1) ?? "");
}

/** What the name of a class, function or constant means, however it is qualified. By default it makes no edge. */
export function className({ text, line }: Name, walk: Walker, kind: ImportKind = "implied"): Expr {
  if (text === "self" || text === "static") return walk.ownType;
  if (text === "parent") return walk.super;
  const [first = "", ...rest] = text.split("\\");
  if (rest.length === 0) return walk.mention(text);
  const known = prefixesOf(walk);
  const relative = `${known.get("") ?? ""}\\${first === "namespace" ? "" : first}`;
  const start = first === "" ? "" : (known.get(first) ?? relative);
  return taken([start, ...rest].join("\\"), line, walk, kind);
}

function useName(name: Name, walk: Walker): Expr {
  const { text } = name;
  if (text === "self" || text === "static" || text === "parent") return className(name, walk);
  const last = text.slice(text.lastIndexOf("\\") + 1);
  return last === text
    ? walk.name(name)
    : walk.refer(className(name, walk, "import"), nameWithin(name, last));
}

const use: Rule = (node, walk) => {
  const prefix = node.child("namespace_name")?.text ?? "";
  for (const clause of (node.field("body") ?? node).childrenOf("namespace_use_clause")) {
    const path = `${prefix}\\${clause.first?.text ?? ""}`;
    const alias = clause.field("alias")?.text ?? path.slice(path.lastIndexOf("\\") + 1);
    prefixesOf(walk).set(alias, path);
    const written = nameWithin(clause.first ?? clause, path.slice(path.lastIndexOf("\\") + 1));
    const value = walk.naming("import", written, taken(path, clause.line, walk));
    walk.alias(alias, walk.naming("import", clause.field("alias"), value));
  }
};

/** The path in `"x.php"` or `__DIR__ . "/x.php"`. */
function literalPath(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "parenthesized_expression") return literalPath(node.first);
  if (node?.type.endsWith("string")) return node.children.length === 1 ? node.first?.text : undefined;
  const folder = { __DIR__: ".", "dirname(__FILE__)": ".", "dirname(__DIR__)": ".." };
  const start = Object.entries(folder).find(([text]) => text === node?.first?.text)?.[1];
  const rest = start && node?.type === "binary_expression" ? literalPath(node.last) : undefined;
  return rest && `${start}${rest}`;
}

const include: Rule = (node, walk) => {
  const path = literalPath(node.first);
  if (path === undefined) walk.visitChildren(node);
  const module = walk.import(path ?? "", node.line, { kind: path ? "import" : "computed", form: "include" });
  if (path) walk.open(module);
  return UNKNOWN;
};

export const nameRules: Rules = {
  namespace_definition(node, walk) {
    const namespace = node.field("name")?.text ?? "";
    prefixes.set(walk, new Map([["", namespace]]));
    walk.namespace(namespace);
    walk.visitChildren(node.field("body"));
  },
  namespace_use_declaration: use,
  require_expression: include,
  require_once_expression: include,
  include_expression: include,
  include_once_expression: include,
  name: useName,
  qualified_name: useName,
  relative_name: useName,
  relative_scope: useName,
};
