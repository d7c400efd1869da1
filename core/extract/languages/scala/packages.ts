import { type Expr, UNKNOWN } from "../../code.ts";
import { hiding } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { isCapitalised } from "../common.ts";
import { bases, bindOutsideType, nameOf } from "./declarations.ts";

/** Visits top-level code. Each package clause, and each package object, opens a package inside the one before it. */
export function inPackage(nodes: readonly SyntaxNode[], outer: string, walk: Walker): void {
  let current = outer;
  for (const node of nodes) {
    if (node.type !== "package_clause" && node.type !== "package_object") {
      if (current !== "" && node.type !== "import_declaration") walk.namespace(current);
      walk.visit(node);
      continue;
    }
    const name = [current || [], node.field("name")?.text.replace(/[\s`]/g, "") ?? []].flat().join(".");
    const body = node.field("body");
    walk.open(walk.import(name, node.line, { kind: "implied", form: "package" }));
    if (node.type === "package_object") {
      walk.namespace(name);
      for (const base of bases(node, walk)) walk.forward(base);
    }
    if (body) inPackage(body.children, name, walk);
    else if (node.type === "package_clause") current = name;
  }
}

/** `import a.B, c.{D => E, _}`, and `export` likewise. */
export const importDeclaration: Rule = (node, walk) => {
  let path: SyntaxNode[] = [];
  for (const part of node.children) {
    if (part.role === "path" && part.textAfter(1) === ".") {
      if (part.text !== "_root_") path.push(part);
      continue;
    }
    const selectors = part.type === "namespace_selectors" ? part.children : [part];
    const renamed = selectors.flatMap((it) => it.field("name")?.text ?? []);
    for (const selector of selectors)
      select(path, selector, renamed, node.type === "export_declaration", walk);
    path = [];
  }
};

function select(path: SyntaxNode[], selector: SyntaxNode, renamed: string[], exports: boolean, walk: Walker) {
  const isShared = exports && !walk.inType;
  if (selector.type === "namespace_wildcard") {
    if (selector.has("given")) return;
    const holder = meaningOf(path, true, renamed.map(hiding).join(" "), walk);
    walk.open(holder);
    if (isShared) walk.forward(holder);
    return;
  }
  const name = selector.field("name") ?? selector;
  const alias = selector.field("alias");
  if (alias?.type === "wildcard" || !name.type.endsWith("identifier")) return;
  const value = walk.naming("import", alias, meaningOf([...path, name], false, "", walk));
  const { text } = nameOf(alias ?? name);
  bindOutsideType(text, value, "named", walk);
  if (isShared) walk.export(text, value);
  else if (exports) walk.assignMember(text, value);
}

/** What a path means. A package is taken to end before the first capital, or else to end in an object of its own. */
function meaningOf(nodes: SyntaxNode[], isOpened: boolean, form: string, walk: Walker): Expr {
  const path = nodes.map(nameOf);
  const [first] = path;
  if (!first) return UNKNOWN;
  const members = (of: Expr, from: number) =>
    path
      .slice(from)
      .reduce((holder, name) => walk.naming("import", name, walk.make.member(holder, name.text)), of);
  if (isCapitalised(first.text) || walk.scopes.scopeOf(first.text))
    return members(walk.naming("import", first, walk.mention(first.text)), 1);
  const taken = (length: number, details: Parameters<Walker["import"]>[2]) => {
    const specifier = path
      .slice(0, length)
      .map(({ text }) => text)
      .join(".");
    const module = walk.import(specifier, first.line, details);
    const name = path[length];
    return name ? members(walk.naming("import", name, walk.take(module, name.text)), length + 1) : module;
  };
  const capital = path.findIndex(({ text }) => isCapitalised(text));
  const length = capital >= 0 ? capital : path.length - (isOpened ? 0 : 1);
  const value = taken(length, { form });
  if (length === 0) return value;
  const inObject = taken(length - 1, { kind: "implied", form: "object" });
  if (!isOpened) return walk.make.either([value, inObject]);
  walk.open(inObject);
  return value;
}
