import { wordsOf } from "../../base/terms.ts";
import { moduleName } from "../../search/path-index.ts";
import { QUOTED } from "./quotes.ts";

const MAX_LINE_LENGTH = 400;
/** `"key": "text"`, `'key' => 'text'`, `key: text`, `key = text`, `<string name="key">` and gettext's `msgid`. */
const KEY = /^\s*["']?([\w.-]+)["']?\s*[:=]|\b(?:name|id)="([^"]+)"|^msgid "(.+)"|^\s*"([^"]+)": "/;
const MARKUP = /<[^<>]*>|^msgstr/g;
const PLACEHOLDER = /%?\{{1,3}[^{}]*\}+|%[\d$]*[a-z]|(?<!\w):\w+/;
const MIN_PAIRS = 2;
const MIN_SHARE = 0.6;

/**
 * How code may spell the key of the message on a line, as lists of words, the fullest first. A key such as `title`
 * says little without the group that it is in, or the name of its file.
 */
export function keySpellings(path: string, lines: readonly string[], line: number): string[][] {
  // The key is on the line above where the format takes two.
  const own = [line - 1, line - 2].find((index) => keyWords(lines[index]).length > 0);
  if (own === undefined) return [];
  const key = keyWords(lines[own]);
  const depth = indentOf(lines[own]);
  const group = keyWords(lines.slice(0, own).findLast((above) => indentOf(above) < depth));
  return [[...(group.length > 0 ? group : wholeWords(moduleName(path))), ...key], key];
}

function keyWords(line = ""): string[] {
  return wholeWords(KEY.exec(line.slice(0, MAX_LINE_LENGTH))?.slice(1).join("") ?? "");
}

function wholeWords(text: string): string[] {
  return wordsOf(text).flatMap(({ whole }) => whole || []);
}

function indentOf(line = ""): number {
  return /\S/.exec(line)?.index ?? Infinity;
}

/**
 * How nearly a question quotes the message on a line, from 0 to 1. Values are filled into a message, so it is enough
 * that most of its neighbouring words are neighbours in the question.
 */
export function quoteCloseness(question: string): (line: string) => number {
  const asked = new Set(pairsOf(question));
  const [quote = question] = question.match(QUOTED) ?? [];
  const quoted = Math.min(asked.size, pairsOf(quote).length);
  return (line) => {
    const pieces = line.slice(0, MAX_LINE_LENGTH).replace(MARKUP, " ").replace(KEY, "").split(PLACEHOLDER);
    const pairs = pieces.flatMap(pairsOf);
    const shared = pairs.filter((pair) => asked.has(pair)).length;
    if (shared < Math.max(MIN_PAIRS, MIN_SHARE * pairs.length)) return 0;
    // A value that was filled in is part of two of the question's pairs.
    return shared / Math.max(pairs.length, quoted - 2 * (pieces.length - 1));
  };
}

function pairsOf(text: string): string[] {
  const words = wordsOf(text).flatMap(({ parts }) => parts);
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}
