/** Files that a bundler loads by a pattern. */

import type { GlobForm } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { literalText, optionOf } from "./literals.ts";
import { regexAsGlob } from "./regex-glob.ts";

const MAX_PATTERNS = 64;

function addGlob(pattern: string, line: number, form: GlobForm, walk: Walker): void {
  walk.import(pattern, line, { kind: "glob", form: JSON.stringify(form) });
}

/** Vite's `import.meta.glob`, and webpack's `require.context` and `import.meta.webpackContext`. */
export function readGlob(call: SyntaxNode, callee: SyntaxNode, walk: Walker): void {
  const [first, second, third] = call.field("arguments")?.children ?? [];
  if (/^import\.meta\.glob(?:Eager)?$/.test(callee.text)) viteGlob(first, second, call.line, walk);
  else if (callee.text === "require.context") context(first, second, third, call.line, walk);
  else if (callee.text === "import.meta.webpackContext")
    context(first, optionOf(second, "recursive"), optionOf(second, "regExp"), call.line, walk);
}

type Argument = SyntaxNode | undefined;

function viteGlob(list: Argument, options: Argument, line: number, walk: Walker): void {
  const base = literalText(optionOf(options, "base"));
  const based = (pattern: string) => (base && pattern.startsWith(".") ? `${base}/${pattern}` : pattern);
  const patterns = (list?.type === "array" ? list.children : [list]).flatMap((it) => literalText(it) ?? []);
  const negated = patterns.filter((it) => it.startsWith("!"));
  const form: GlobForm = { without: negated.slice(0, MAX_PATTERNS).map((it) => based(it.slice(1))) };
  if (negated.length > MAX_PATTERNS) form.isLoose = true;
  if (optionOf(options, "exhaustive")?.type === "true") form.matchesHidden = true;
  if (optionOf(options, "caseSensitive")?.type === "false") form.ignoresCase = true;
  for (const pattern of patterns) if (!pattern.startsWith("!")) addGlob(based(pattern), line, form, walk);
}

function context(folder: Argument, recursive: Argument, regex: Argument, line: number, walk: Walker): void {
  const written = literalText(folder);
  if (written === undefined) {
    walk.import("", line, { kind: "computed", form: "require" });
    return;
  }
  const filter = regex?.type === "regex" ? regexAsGlob(regex.field("pattern")?.text ?? "") : undefined;
  const form: GlobForm = filter ? { filter: filter.glob } : {};
  if (regex && !filter?.isExact) form.isLoose = true;
  if (regex?.field("flags")?.text.includes("i")) form.ignoresCase = true;
  addGlob(`${written.replace(/\/$/, "")}/${recursive?.type === "false" ? "*" : "**/*"}`, line, form, walk);
}

/** The texts of a template or a sum, with undefined for each part that is worked out at run time. */
function piecesOf(node: Argument): (string | undefined)[] {
  if (node?.type === "binary_expression" && node.has("+")) return node.children.flatMap(piecesOf);
  if (node?.type !== "template_string") return [literalText(node)];
  return node.children.map((part) => (part.type === "template_substitution" ? undefined : part.text));
}

/** Records a specifier such as `./pages/${name}.js`. False if it does not start with a folder. */
export function readTemplate(specifier: Argument, line: number, walk: Walker): boolean {
  const pieces = piecesOf(specifier).map((piece) => piece ?? "*");
  const [pattern = ""] = pieces.join("").split("?", 1);
  const folder = pattern.slice(0, pattern.lastIndexOf("/", pattern.indexOf("*")) + 1);
  if (!/^[.@~#$\w]/.test(folder) || folder.includes(":") || !pattern.includes("*")) return false;
  const filter = `./${pattern.slice(folder.length)}`;
  if (filter.includes("/../")) return false;
  addGlob(`${folder}**/*`, line, { filter, isLoose: true, isTemplate: true }, walk);
  return true;
}
