import { termsOfWord, wordsOf } from "../../base/terms.ts";
import { STOP_WORDS } from "../../search/english.ts";
import type { RequestLine } from "./lines.ts";

/** The caller's `terms`, as one more line of the request. */
export function guessLine(terms: string): RequestLine {
  return { text: terms, zone: "guess" };
}

/** Each term of the guesses, from 0 to 1. A guessed name is often half right, so its parts count too, for less. */
export function guessedWords({ text }: RequestLine): Map<string, number> {
  const guessed = new Map<string, number>();
  for (const word of wordsOf(text)) {
    for (const term of termsOfWord(word)) {
      const share = term === word.whole ? 1 : 1 / Math.sqrt(word.parts.length);
      if (!STOP_WORDS.has(term)) guessed.set(term, Math.max(guessed.get(term) ?? 0, share));
    }
  }
  return guessed;
}
