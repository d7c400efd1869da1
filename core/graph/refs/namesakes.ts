// What a name may surely mean, although no declaration of the workspace stands behind it.

import type { UnboundMention } from "../../api/refs.ts";
import { addTo } from "../../base/groups.ts";
import type { Language } from "../../base/languages.ts";
import { lastCovering } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import type { CodeFacts, Expr } from "../../extract/code.ts";
import type { Import } from "../../extract/facts.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { AbstractValue, Binder } from "../../link/bind/index.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

/** A name, and the text around it on its line. */
export interface Spelt {
  name: string;
  line: number;
  before: string;
  after: string;
  context: UnboundMention["in"];
  /** Whether what is sought is a field. */
  isField: boolean;
}

const BUILT_IN: readonly AbstractValue["kind"][] = ["builtin", "collection", "list", "string"];
const GLOBALS =
  /^(?:Array|console|Date|document|JSON|Math|Number|Object|process|Promise|Reflect|String|Symbol)$/;

/** Whether an expression is a module, or belongs to the language or a library. In doubt it does not. */
export function isForeign(snapshot: Snapshot, binder: Binder, file: IndexedFile, expr: Expr): boolean {
  const all = (values: readonly AbstractValue[], test: (value: AbstractValue) => boolean) =>
    values.length > 0 && values.every(test);
  const member = binder.code(file).expressions[expr];
  // Ruby code adds methods to the language's own classes.
  if (member?.kind === "member" && file.language !== "ruby") {
    if (all(binder.evaluate(file, member.of), ({ kind }) => BUILT_IN.includes(kind))) return true;
  }
  return all(binder.evaluate(file, expr), (value) => {
    if (value.kind !== "external") return value.kind === "module";
    // What a library's function returns may be the workspace's own object.
    if (value.path.includes("()")) return false;
    if (value.module === "") return value.path.length > 1 && GLOBALS.test(value.path[0] ?? "");
    // An alias or search path that no resolver knows makes a file of the workspace look like a library.
    return !snapshot.memo(pathNames).has(value.module.split(/[/\\.:]/).at(-1) ?? "");
  });
}

/** The names of the folders, and of the files less their endings. */
function pathNames({ files }: Snapshot): Set<string> {
  return new Set(files.flatMap(({ path }) => path.split(/[/.]/)));
}

const functionsByLocal = new WeakMap<CodeFacts, Map<string, { start: number; end: number }[]>>();
const coverings = new WeakMap<object, (line: number) => number>();

/** Whether a name stands by itself between braces or commas, as a key does that is its own value. */
export function isBareKey(before: string, after: string): boolean {
  return /(?:^|[{,])\s*$/.test(before) && /^\s*(?:[,}]|$)/.test(after);
}

/** Whether a name that no fact claims is a parameter or local variable of a function around it. */
export function isLocal({ name, line, before, after, context, isField }: Spelt, code: CodeFacts): boolean {
  if (context !== "code" || /(?:[^.]\.|->|::)\s*$/.test(before)) return false;
  // A key or a keyword argument may be the field.
  if (
    isField &&
    (isBareKey(before, after) || (/(?:^|[({,])\s*$/.test(before) && /^\s*(?:=(?!=)|:)/.test(after)))
  )
    return false;
  const functions = cached(functionsByLocal, code, () => {
    const byName = new Map<string, { start: number; end: number }[]>();
    for (const callable of code.callables) {
      for (const local of callable.locals) addTo(byName, local.replace(/^[%$]/, ""), callable);
    }
    return byName;
  }).get(name);
  return functions !== undefined && cached(coverings, functions, () => lastCovering(functions))(line) >= 0;
}

/** `grep -w` knows only ASCII letters, and none of the marks that a language lets into its names. */
export function isInLongerName({ before, after, context, isField }: Spelt, language: Language): boolean {
  if (/[\p{sc=Latin}\p{M}]/u.test((before.at(-1) ?? "") + (after[0] ?? ""))) return true;
  const { family } = dialectOf(language);
  if (family === "php") return !isField && context !== "comment" && /(?<!::)\$$/.test(before);
  if (context !== "code") return false;
  if (family === "ruby") return /^[?!](?![=~])/.test(after) || (!isField && before.endsWith("@"));
  // In Svelte, `$count` reads the store `count`.
  return family === "javascript" && language !== "svelte" && (before.endsWith("$") || after[0] === "$");
}

/** Tells whether a name is only a part of what an import calls its module. `quoted` is the string around it. */
export function moduleNaming(imports: readonly Import[], name: string, language: Language) {
  const naming = imports.filter(({ kind, specifier }) => kind !== "implied" && specifier.includes(name));
  const specifiers = new Set(naming.map(({ specifier }) => specifier));
  // A Rust path ends in the item that it takes.
  const lines = new Set(language === "rust" ? [] : naming.map(({ line }) => line));
  return ({ line, context }: Spelt, quoted: string | undefined) =>
    quoted === undefined ? context === "code" && lines.has(line) : specifiers.has(quoted);
}
