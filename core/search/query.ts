import { fold, type Word, wordsOf } from "../base/terms.ts";
import { STOP_WORDS } from "./english.ts";

/** One thing that a hit should hold: a word, words joined by punctuation, or a quoted phrase. */
export interface Clause {
  text: string;
  words: Word[];
  quoted: boolean;
}

const MAX_CLAUSES = 32;
const MAX_WORDS_IN_CLAUSE = 32;

/** There are no operators, so no query is malformed: a quote without a partner is punctuation. */
export function parseQuery(query: string): Clause[] {
  const clauses = new Map<string, Clause>();
  for (const [token, phrase] of query.replace(/[“”]/g, '"').matchAll(/"([^"]*)"|[^\s"]+/g)) {
    const text = (phrase ?? token).trim();
    const words = wordsOf(text).slice(0, MAX_WORDS_IN_CLAUSE);
    if (words.length > 0) clauses.set(fold(token), { text, words, quoted: phrase !== undefined });
  }
  const all = [...clauses.values()];
  const meaningful = all.filter((clause) => !isStopWord(clause));
  return (meaningful.length > 0 ? meaningful : all).slice(0, MAX_CLAUSES);
}

/** Whether a query has syntax that only a regular expression would. */
export function looksLikePattern(query: string): boolean {
  return /\\[wsdbWSDB(.[]|\.[*+]|\w\|\w|\[\^|\[\w-\w|^\^\w|\(\?[i:]/.test(query.replace(/"[^"]*"/g, ""));
}

function isStopWord({ words, quoted }: Clause): boolean {
  return !quoted && words.length === 1 && STOP_WORDS.has(words[0]?.whole ?? "");
}

/** Whether the index alone can tell that a line holds the clause. Otherwise the line has to be read. */
export function isSimple({ words, quoted }: Clause): boolean {
  return !quoted && words.length === 1 && words[0]?.parts.length === 1;
}

export function partsOf(clause: Clause): string[] {
  return [...new Set(clause.words.flatMap((word) => word.parts))];
}

/** Text with only its words left, so that `get_user`, `getUser` and `get.user` are equal. */
export function squeeze(text: string): string {
  return fold(text).replace(/[^a-z0-9\u0080-\uffff]+/g, "");
}

export function withPlainSpaces(text: string): string {
  return fold(text).replace(/\s+/g, " ").trim();
}
