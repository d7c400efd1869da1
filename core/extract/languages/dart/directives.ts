import { addTo } from "../../../base/groups.ts";
import type { Expr } from "../../code.ts";
import { hiding } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";

const uriOf = (node: SyntaxNode | undefined) =>
  node?.child("uri")?.text.replace(/^r?["']+|["']+$/g, "") ?? "";

/** Reads a file's imports, exports and parts. Every imported name is opened too, since a library's parts see it. */
export function directives(program: SyntaxNode, walk: Walker): void {
  const prefixes = new Map<string, Expr[]>();
  for (const node of program.children) {
    if (node.type === "part_directive") walk.forward(walk.import(uriOf(node), node.line, { form: "part" }));
    if (node.type === "part_of_directive")
      walk.import(uriOf(node) || (node.last?.text ?? ""), node.line, { form: "part of" });
    if (node.type === "import_or_export" && node.first)
      directive(node.first.child("import_specification") ?? node.first, prefixes, walk);
  }
  for (const [prefix, modules] of prefixes) {
    const value = walk.make.either(modules);
    walk.alias(prefix, value);
    walk.open(walk.make.object([walk.make.entry(prefix, value)]));
  }
}

function directive(node: SyntaxNode, prefixes: Map<string, Expr[]>, walk: Walker): void {
  const isExport = node.type === "library_export";
  const uri = node.child("configurable_uri") ?? node;
  const listed = (word: string) =>
    node.childrenOf("combinator").flatMap((it) => (it.has(word) ? it.children : []));
  const alternatives = uri.childrenOf("configuration_uri").map(uriOf);
  const form = [...alternatives, ...listed("hide").map(({ text }) => hiding(text))].join(" ");
  const module = walk.import(uriOf(uri), node.line, { kind: isExport ? "reexport" : "import", form });
  const role = isExport ? "export" : "import";
  for (const name of listed("hide")) walk.naming(role, name, walk.make.member(module, name.text));
  const shown = listed("show").map(
    (name) => [name.text, walk.naming(role, name, walk.take(module, name.text))] as const,
  );
  const prefix = node.child("identifier");
  if (prefix) addTo(prefixes, prefix.text, module);
  else if (shown.length === 0) walk[isExport ? "forward" : "open"](module);
  else if (isExport) for (const [name, value] of shown) walk.export(name, value);
  else walk.open(walk.make.object(shown.map(([name, value]) => walk.make.entry(name, value))));
}
