// Finds the code in a template, so that what is left can be read as markup.

import { tagsOf } from "../../../templates/text/tags.ts";

/** `braces` stands for every engine that writes `{{ }}` and has no host language, and for plain HTML. */
export type Engine = "erb" | "ejs" | "blade" | "razor" | "braces";

export interface Hole {
  /** A `value` prints something, and a `statement` such as `if` does not. */
  kind: "value" | "statement" | "comment";
  code: string;
  start: number;
  end: number;
}

/** By opener, the closer and what stands between them. A longer opener comes before its own start. */
type Delimiters = Record<string, [closer: string, kind: Hole["kind"]]>;

const MAX_BRACKETED = 2000;
const PERCENT: Delimiters = { "<%#": ["%>", "comment"], "<%=": ["%>", "value"] };
const BLADE: Delimiters = {
  "{{--": ["--}}", "comment"],
  "{{": ["}}", "value"],
  "{!!": ["!!}", "value"],
  "<?=": ["?>", "value"],
  "<?php": ["?>", "statement"],
};
const BRACE_COMMENTS: Delimiters = { "{#": ["#}", "comment"], "{% comment": ["{% endcomment", "comment"] };
const BLADE_STATEMENT = /^(if|else|elseif|unless|isset|end\w+|auth|guest|can|cannot)\b/;

export const HOLES: Record<Engine, (text: string) => Hole[]> = {
  erb: (text) => delimited(text, /<%[#=]?/g, { ...PERCENT, "<%": ["%>", "statement"] }),
  ejs: (text) =>
    delimited(text, /<%[#=-]?/g, { ...PERCENT, "<%-": ["%>", "value"], "<%": ["%>", "statement"] }),
  blade: (text) =>
    delimited(text, /\{\{(?:--)?|\{!!|<\?(?:=|php)|\B@[a-z]\w{0,40}(?: ?(?=\())?/g, BLADE, (start, after) => {
      const end = text[after] === "(" ? afterBrackets(text, after) : after;
      const code = text.slice(start + 1, end);
      return { kind: BLADE_STATEMENT.test(code) ? "statement" : "value", code, start, end };
    }),
  razor: (text) =>
    delimited(text, /@\*|\B@(?=[a-z_])|@(?=\()/gi, { "@*": ["*@", "comment"] }, (start, after) => {
      const end = afterRazorExpression(text, after);
      return { kind: "value", code: text.slice(after, end), start, end };
    }),
  braces(text) {
    const tags = tagsOf(text, "jinja").map(({ name, code, start, end }): Hole => {
      const isStatement = name
        ? !/url|static/.test(name)
        : /^(?:[#/]|(?:if|else|end|with|range)\b)/.test(code);
      return { kind: isStatement ? "statement" : "value", code: `${name} ${code}`.trim(), start, end };
    });
    let read = 0;
    return [...delimited(text, /\{#|\{% comment/g, BRACE_COMMENTS), ...tags]
      .sort((a, b) => a.start - b.start)
      .filter(({ start, end }) => {
        if (start < read) return false;
        read = end;
        return true;
      });
  },
};

/** `undelimited` reads the hole of an opener that has no closer. */
function delimited(
  text: string,
  opener: RegExp,
  delimiters: Delimiters,
  undelimited?: (start: number, after: number) => Hole,
): Hole[] {
  const holes: Hole[] = [];
  const missing = new Set<string>();
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    const [start, after] = [found.index, opener.lastIndex];
    const [closer, kind] = delimiters[found[0]] ?? [];
    let hole: Hole | undefined;
    if (closer && kind) {
      const at = missing.has(closer) ? -1 : text.indexOf(closer, after);
      if (at < 0) missing.add(closer);
      else hole = { kind, code: text.slice(after, at).trim(), start, end: at + closer.length };
    } else hole = undelimited?.(start, after);
    if (!hole) continue;
    holes.push(hole);
    opener.lastIndex = hole.end;
  }
  return holes;
}

/** The offset after the bracket that closes the one at `open`. One that stays open ends at a bound. */
export function afterBrackets(text: string, open: number): number {
  const limit = Math.min(text.length, open + MAX_BRACKETED);
  let [depth, quote] = [0, ""];
  for (let at = open; at < limit; at++) {
    const character = text.charAt(at);
    if (quote) {
      if (character === "\\") at++;
      else if (character === quote) quote = "";
    } else if ("\"'`".includes(character)) quote = character;
    else if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth === 0) return at + 1;
  }
  return limit;
}

const RAZOR_STEP = /\??\.?[a-z_]\w*/iy;

/** `@Model.Bills[0].Url("a")` runs for as long as names and brackets follow each other. */
function afterRazorExpression(text: string, from: number): number {
  if (text[from] === "(") return afterBrackets(text, from);
  for (let at = from; ; ) {
    RAZOR_STEP.lastIndex = at;
    if (text[at] === "(" || text[at] === "[") at = afterBrackets(text, at);
    else if (!/^\?\w/.test(text.slice(at, at + 2)) && RAZOR_STEP.test(text)) at = RAZOR_STEP.lastIndex;
    else return at;
  }
}
