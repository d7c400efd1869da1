// Parts of a statement that code puts together, or hands to a query builder: a join, a `FROM` or a subquery.

import type { Mention } from "./mention.ts";
import { hasEnglish, QUERY_CALL } from "./prose.ts";
import { tablesIn } from "./sql.ts";
import { sqlTokens } from "./sql-tokens.ts";

/** A fragment shows what it is within this many characters. */
const HEAD_LENGTH = 300;
const CLAUSE_WORD = /from|join/i;
const SOURCE = String.raw`[\w."\x60\\[\]]{1,80}(?: as)?(?: \w{1,40})?`;
/** A condition tells a join from "Join us on Discord". */
const JOIN = new RegExp(
  String.raw`(?:^|[)}] |\b(?:left|right|inner|outer|full) )join ${SOURCE} (?:on[ (]{1,4}[\w."\x60[\]{}#$]{1,120} ?(?:[=<>]|(?:in|is)\b)|using ?\()`,
  "i",
);
const FROM = new RegExp(
  String.raw`^from ${SOURCE} (?:where [^=<>?]{1,120}(?:[=<>?]|\bis n|\bin ?\()|(?:left|right|inner) (?:outer )?join |(?:order|group) by )`,
  "i",
);
const FROM_IN_CAPITALS = new RegExp(`^FROM ${SOURCE} (?:WHERE|JOIN)\\b`);
const SUBQUERY =
  /(?:^|\b(?:in|exists|any|all|join|from|and|or|union)|[=<>,]) ?\( ?select |^union (?:all )?select /i;

/** `content` starts after the literal's opening quote, and `before` is the code that leads up to it. */
export function isFragment(content: string, before: string): boolean {
  const start = content.slice(0, HEAD_LENGTH);
  if (!CLAUSE_WORD.test(start)) return false;
  const head = start.replace(/(?:\s|\\n)+/g, " ").trimStart();
  if (head.startsWith("FROM ") && QUERY_CALL.test(before)) return true;
  return [JOIN, FROM, FROM_IN_CAPITALS, SUBQUERY].some((pattern) => pattern.test(head));
}

export function tablesInFragment(text: string): Mention[] {
  // Without a verb, `FROM` would start no clause.
  const tokens = sqlTokens(`select 1 ${text}`);
  return hasEnglish(tokens) ? [] : tablesIn(tokens);
}
