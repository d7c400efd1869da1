import { pascalCase } from "../../../base/terms.ts";
import { blank } from "../../walk/rules.ts";
import { LiftedCode } from "./lifted.ts";

/** Comments and styles, each to its end or to the end of the text. */
const INERT = /<!--[\s\S]*?(?:-->|$)|<style[\s>][\s\S]*?(?:<\/style>|$)/g;
/** A component's tag, an expression in braces or the start of one that nests, or the value of one of Vue's directives. */
const CODE =
  /<[A-Z][\w.]*|<[a-z][a-z\d]*-[a-z\d-]+|\{[^{}]*\}|\{[^{}<]*|\s(?:v-|[:@])[\w:.[\]-]{0,80}="[^"]*"/g;
/** A string, an object's key or a Svelte block's keyword, which are skipped; or a dotted name, perhaps called. */
const TOKEN =
  /'[^'\n]*'|"[^"\n]*"|(?:[.#@\d]|\{[:/])[\w$]*|([A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*)([(:]?)/g;
const KEYWORDS = new Set(
  (
    "as async await break case catch class const continue debugger default delete do else enum export extends " +
    "false finally for function if import in instanceof let new null of return super switch then this throw " +
    "true try typeof var void while with yield require"
  ).split(" "),
);

function statementOf([, name, follower]: RegExpExecArray): string {
  if (!name || follower === ":" || KEYWORDS.has(name.split(".", 1)[0] ?? "")) return "";
  return follower === "(" ? `${name}();` : `${name};`;
}

/** One JavaScript statement for each name that a component's markup uses, on its line and if possible in its column. */
export function templateUses(markup: string): string {
  const lifted = new LiftedCode(markup);
  // The script before it may lack its last semicolon.
  if (markup.startsWith("</")) lifted.write(0, ";");
  for (const { 0: code, index } of markup.replace(INERT, blank).matchAll(CODE)) {
    if (/^<[a-z]/.test(code)) {
      lifted.write(index + 1, `${pascalCase(code.slice(1))};`);
      continue;
    }
    const start = code.endsWith('"') ? code.indexOf('"') + 1 : 0;
    for (const token of code.slice(start, start > 0 ? -1 : undefined).matchAll(TOKEN)) {
      const statement = statementOf(token);
      if (statement) lifted.write(index + start + token.index, statement);
    }
  }
  return lifted.finish();
}
