import type { LineRange } from "../../api/index.ts";
import { wordsOf } from "../../base/terms.ts";
import { words } from "../../base/word-lists.ts";
import { type Declaration, qualifiedName } from "../../extract/facts.ts";
import { cutPassages } from "../rank/passages.ts";

/** Neighbouring passages are joined while they have no more characters than this. */
const JOINED_CHARACTERS = 600;
const READ_CHARACTERS = 8000;
const MOST_WORDS = 62;
/** They are in most chunks, and would take the place of words that tell one from another. */
const SYNTAX = words(
  "the of to in is if else for return var let const func function def fn pub public private protected static void new " +
    "this self import from package use using class end nil null true false string int err error async await export " +
    "default type bool str and or not as it be an get set",
);

export interface Chunk extends LineRange {
  /** What the model is given. */
  text: string;
}

/** Cuts a file where its passages are cut, so that an edit leaves most chunks, and their vectors, as they were. */
export function chunksOf(
  lines: readonly string[],
  declarations: readonly Declaration[],
  most: number,
): Chunk[] {
  const joined: (LineRange & { names: string; body: string })[] = [];
  for (const { start, end, declaration } of cutPassages(declarations, lines.length)) {
    const body = lines
      .slice(start - 1, end)
      .map((line) => line.trim())
      .filter(Boolean)
      .join("\n");
    if (body === "") continue;
    const declared = declarations[declaration ?? -1];
    const names = declared ? qualifiedName(declared) : "";
    const last = joined.at(-1);
    if (last && last.body.length + body.length <= JOINED_CHARACTERS)
      Object.assign(last, { end, names: `${last.names} ${names}`, body: `${last.body}\n${body}` });
    else if (joined.length === most) break;
    else joined.push({ start, end, names, body });
  }
  return joined.flatMap(({ start, end, names, body }) => {
    const text = inWords(`${names} ${body}`.slice(0, READ_CHARACTERS));
    return text === "" ? [] : { start, end, text };
  });
}

/** Small models know English and not code, so names are split into their words, and each word is given once. */
function inWords(code: string): string {
  const parts = wordsOf(code).flatMap(({ text, whole, parts }) => (whole === "" ? [text] : parts));
  const telling = new Set(parts.filter((part) => part.length > 1 && !/\d/.test(part) && !SYNTAX.has(part)));
  return [...telling].slice(0, MOST_WORDS).join(" ").toWellFormed();
}
