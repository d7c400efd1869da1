// Recognises names that surely mean something other than a declaration of the workspace, such as a local variable.

import type { UnboundMention } from "../../api/refs.ts";
import { addTo } from "../../base/groups.ts";
import type { Language } from "../../base/languages.ts";
import { lastCovering } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import type { CodeFacts } from "../../extract/code.ts";
import type { Import } from "../../extract/facts.ts";
import type { AbstractValue, Origin } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { Places } from "../../store/snapshot.ts";
import { nameRulesOf } from "./name-rules.ts";

/** A name, and the text around it on its line. */
export interface NameInContext {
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
export function isForeign(flow: Flow, { file, expr }: Origin): boolean {
  const { snapshot, binder } = flow;
  const all = (values: readonly AbstractValue[], test: (value: AbstractValue) => boolean) =>
    values.length > 0 && values.every(test);
  const member = flow.memberAt({ file, expr });
  if (member && !nameRulesOf(file.language).extendsBuiltIns) {
    if (all(binder.evaluate(file, member.holder.expr), ({ kind }) => BUILT_IN.includes(kind))) return true;
  }
  return all(binder.evaluate(file, expr), (value) => {
    if (value.kind !== "external") return value.kind === "module";
    // What a library's function returns may be the workspace's own object.
    if (value.path.includes("()")) return false;
    if (value.module === "") return value.path.length > 1 && GLOBALS.test(value.path[0] ?? "");
    // An alias or search path that no resolver knows makes a file of the workspace look like a library.
    return !snapshot.byPlaces(pathNames).has(value.module.split(/[/\\.:]/).at(-1) ?? "");
  });
}

/** The names of the folders, and of the files less their endings. */
function pathNames({ files }: Places): Set<string> {
  return new Set(files.flatMap(({ path }) => path.split(/[/.]/)));
}

const functionsByLocal = new WeakMap<CodeFacts, Map<string, { start: number; end: number }[]>>();
const coverings = new WeakMap<object, (line: number) => number>();

/** Whether a name stands by itself between braces or commas, as a key does that is its own value. */
export function isBareKey(before: string, after: string): boolean {
  return /(?:^|[{,])\s*$/.test(before) && /^\s*(?:[,}]|$)/.test(after);
}

/** Whether a name with no fact at it is a parameter or local variable of a function around it. */
export function isLocal(
  { name, line, before, after, context, isField }: NameInContext,
  code: CodeFacts,
): boolean {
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
export function isInLongerName(
  { before, after, context, isField }: NameInContext,
  language: Language,
): boolean {
  if (/[\p{sc=Latin}\p{M}]/u.test((before.at(-1) ?? "") + (after[0] ?? ""))) return true;
  const { marks } = nameRulesOf(language);
  if (marks === "$ for variables") return !isField && context !== "comment" && /(?<!::)\$$/.test(before);
  if (context !== "code") return false;
  if (marks === "@ ? !") return /^[?!](?![=~])/.test(after) || (!isField && before.endsWith("@"));
  return marks === "$ anywhere" && (before.endsWith("$") || after[0] === "$");
}

/** Tells whether a name is only a part of what an import calls its module. `quoted` is the string around it. */
export function moduleNaming(imports: readonly Import[], name: string, language: Language) {
  const naming = imports.filter(({ kind, specifier }) => kind !== "implied" && specifier.includes(name));
  const specifiers = new Set(naming.map(({ specifier }) => specifier));
  const lines = new Set(nameRulesOf(language).importsItems ? [] : naming.map(({ line }) => line));
  return ({ line, context }: NameInContext, quoted: string | undefined) =>
    quoted === undefined ? context === "code" && lines.has(line) : specifiers.has(quoted);
}
