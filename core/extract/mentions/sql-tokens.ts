import { type Lexicon, type Token, tokenize } from "../languages/tokens.ts";

/** A word takes in the holes of a template, so that `logs_${day}` is not read as `logs_`. */
const LEXICON: Lexicon = {
  skipped: [
    ["--", "\n"],
    ["/*", "*/"],
  ],
  token:
    /'[^']{0,4000}'|(?:[\p{L}\d_]|[$#]?\{[^{}\n]{0,200}\}|%\(\w{1,60}\)s|[$%@:]\w)+|"[^"\n]{1,200}"|`[^`\n]{1,200}`|\[[^\]\n]{1,200}\]|\S/u,
};

/** Words that are never a table or its alias. */
const KEYWORDS = new Set(
  (
    "all and any as asc between by case cross default delete desc distinct else end except exists fetch for force " +
    "from full go group having ilike in inner insert intersect interval into is join lateral left like limit " +
    "natural not null offset on only or order outer output over partition returning right select set table then " +
    "top union update using value values when where window with"
  ).split(" "),
);

export interface SqlToken extends Token {
  /** In lower case. */
  word: string;
}

export function sqlTokens(text: string): SqlToken[] {
  // The body of a routine is SQL like any other, so its quotes only separate statements.
  const unquoted = text.replace(/\$(?:[A-Za-z_]\w{0,60})?\$/g, ";");
  // DQL may shorten a namespace, as in `App:Bill`.
  const dotted = unquoted.replace(/(?<=\b(?:FROM|JOIN|UPDATE) [A-Z]\w{0,60}):(?=[A-Z])/g, ".");
  return tokenize(dotted, LEXICON).map(({ text, line, depth }) => ({
    text,
    line,
    depth,
    word: text.toLowerCase(),
  }));
}

export function isKeyword(token: SqlToken | undefined): boolean {
  return token !== undefined && KEYWORDS.has(token.word);
}

export function isBareWord(token: SqlToken | undefined): boolean {
  return token !== undefined && /^[\p{L}_][\p{L}\d_]*$/u.test(token.text) && !isKeyword(token);
}

/** A name as the database knows it: in lower case unless it is quoted. Undefined if it has a hole. */
export function identifier(token: SqlToken | undefined): string | undefined {
  if (isBareWord(token)) return token?.word;
  return /^["`[]([\p{L}_][\p{L}\d_ -]*)["`\]]$/u.exec(token?.text ?? "")?.[1];
}
