// Finds the tags of templates that have an expression language of their own, in one pass over the text.

import { lineFinder, lineStarts } from "../../../base/lines.ts";

/** Django's templates are written in the syntax `jinja`. */
export type Syntax = "jinja" | "twig" | "go" | "thymeleaf";

export interface Token {
  kind: "name" | "string" | "number" | "sign";
  /** A string is without its quotes. */
  text: string;
  start: number;
  end: number;
  line: number;
  /** 1-based, in UTF-16 units. */
  column: number;
}

export interface Tag {
  /** `include` for `{% include %}`, `range` for Go's `{{range}}`, `th:each` for an attribute. Empty if it only prints. */
  name: string;
  /** What follows the name, or an attribute's value, as text and as tokens. */
  code: string;
  tokens: Token[];
  /** The offsets of the whole tag, with its delimiters. */
  start: number;
  end: number;
  line: number;
  /** The column of its name, if it has one. */
  column?: number;
}

type Place = Pick<Token, "start" | "line" | "column">;

interface Rules {
  /** What starts a tag or a comment. */
  opener: RegExp;
  /** The end of the comment that an opener starts. */
  comments: Record<string, string>;
  /** By the tag that starts it, the end of text that is not run. */
  raw: Record<string, RegExp>;
}

const RAW = {
  raw: /\{%[-+~]?\s{0,20}endraw\b/g,
  verbatim: /\{%[-+~]?\s{0,20}endverbatim\b/g,
  comment: /\{%[-+~]?\s{0,20}endcomment\b/g,
};

const RULES: Record<Syntax, Rules> = {
  jinja: { opener: /\{[{%][-+]?|\{#/g, comments: { "{#": "#}" }, raw: RAW },
  twig: { opener: /\{[{%][-~]?|\{#/g, comments: { "{#": "#}" }, raw: RAW },
  go: { opener: /\{\{(?:- )?(?:\/\*)?/g, comments: { "{{/*": "*/", "{{- /*": "*/" }, raw: {} },
  thymeleaf: {
    // What stands in `<!--/*/ … /*/-->` is a comment only to a browser.
    opener:
      /<!--(?:\/\*\/?)?|\[[[(](?=[$*#@~]\{)|(?<=\s)(?:data-)?(th|layout|sec)[:-]([\w:-]{1,60}) ?= ?["']/g,
    comments: { "<!--": "-->", "<!--/*": "*/-->", "<!--/*/": "" },
    raw: {},
  },
};

const GO_KEYWORD = /^(?:if|else|range|with|end|define|template|block|break|continue)$/;
const TOKEN =
  /\s+|([\p{L}_][\p{L}\p{N}_]*)|(\d+)|("(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}'|`[^`]{0,999}`)|./suy;

/** The tags of a template in order, without those in comments and raw blocks. One that is never closed is left out. */
export function tagsOf(text: string, syntax: Syntax): Tag[] {
  const { opener, comments, raw } = RULES[syntax];
  const lineAt = lineFinder(text);
  const starts = lineStarts(text);
  const placeOf = (start: number): Place => {
    const line = lineAt(start);
    return { start, line, column: start - (starts[line - 1] ?? 0) + 1 };
  };
  const tags: Tag[] = [];
  const missing = new Set<string | RegExp>();
  /** An end that was not found once is not looked for again. */
  const find = (end: string | RegExp, from: number): number | undefined => {
    if (missing.has(end)) return undefined;
    if (typeof end !== "string") end.lastIndex = from;
    const at = typeof end === "string" ? text.indexOf(end, from) : (end.exec(text)?.index ?? -1);
    if (at < 0) missing.add(end);
    return at < 0 ? undefined : at;
  };

  for (let at = 0; ; ) {
    opener.lastIndex = at;
    const found = opener.exec(text);
    if (!found) return tags;
    const { 0: opened, 1: dialect, 2: attribute, index: start } = found;
    at = start + opened.length;
    const place = { start, line: lineAt(start) };
    if (Object.hasOwn(comments, opened)) at = find(comments[opened] ?? "", at) ?? at;
    else if (syntax === "thymeleaf") {
      const closer = attribute ? opened.slice(-1) : opened === "[[" ? "]]" : ")]";
      const end = find(closer, at);
      if (end === undefined) continue;
      const code = text.slice(at, end);
      const { tokens } = tokenize(code, 0, (offset) => placeOf(at + offset));
      at = end + closer.length;
      tags.push({ name: attribute ? `${dialect}:${attribute}` : "", code, tokens, ...place, end: at });
    } else {
      const isStatement = opened.startsWith("{%");
      const { tokens, end, isClosed } = tokenize(text, at, placeOf, isStatement ? "%}" : "}}");
      at = end;
      if (!isClosed) continue;
      const isNamed = syntax === "go" ? GO_KEYWORD.test(tokens[0]?.text ?? "") : isStatement;
      const { text: name = "", column } = (isNamed && tokens[0]?.kind === "name" && tokens.shift()) || {};
      const code = text.slice(tokens[0]?.start ?? end, tokens.at(-1)?.end ?? end);
      tags.push({ name, code, tokens, ...place, end, ...(column && { column }) });
      if (Object.hasOwn(raw, name)) at = find(raw[name] ?? "", at) ?? at;
    }
  }
}

/** Reads up to the closer, or to the start of another tag, which shows that this one was none. */
function tokenize(text: string, from: number, placeOf: (offset: number) => Place, closer?: string) {
  const tokens: Token[] = [];
  let braces = 0;
  for (let start = from; start < text.length; ) {
    if (closer && text.startsWith(closer, start) && (braces === 0 || closer === "%}")) {
      const last = tokens.at(-1);
      if (last?.end === start && last.kind === "sign" && "-+~".includes(last.text)) tokens.pop();
      return { tokens, end: start + closer.length, isClosed: true };
    }
    if (closer && (text.startsWith("{{", start) || text.startsWith("{%", start)))
      return { tokens, end: start, isClosed: false };
    TOKEN.lastIndex = start;
    const [all = " ", name, number, string] = TOKEN.exec(text) ?? [];
    const end = start + all.length;
    if (all === "{") braces++;
    if (all === "}" && braces > 0) braces--;
    const kind = name ? "name" : number ? "number" : string ? "string" : "sign";
    if (all.trim()) {
      const place = placeOf(start);
      tokens.push({ kind, text: string ? all.slice(1, -1) : all, ...place, end: place.start + all.length });
    }
    start = end;
  }
  return { tokens, end: text.length, isClosed: false };
}
