import { sum } from "../../base/groups.ts";
import { wordsOf } from "../../base/terms.ts";
import { stemOf } from "../../search/english.ts";
import type { Term } from "./terms.ts";

const MIN_LENGTH = 3;
const MIN_SHARED_STEM = 5;

/** Whether code would write `short` for `word`: `config` for configuration, `ctx` for context. */
function abbreviates(short: string, word: string): boolean {
  const singular = short.length > MIN_LENGTH ? short.replace(/s$/, "") : short;
  if (singular.length < MIN_LENGTH || singular[0] !== word[0]) return false;
  const [stem, wordStem] = [stemOf(short), stemOf(word)];
  if (stem === wordStem) return false;
  if (word.startsWith(singular) || (stem.length >= MIN_SHARED_STEM && word.startsWith(stem))) return true;
  if (wordStem.length >= MIN_SHARED_STEM && stem.startsWith(wordStem)) return true;
  return /^.[^aeiou\d]{2,3}$/.test(singular) && new RegExp(`^${[...singular].join(".*?")}`).test(word);
}

/** Scores a name by the stress on the request's words that its parts abbreviate. */
export function abbreviationScorer(terms: readonly Term[]): (name: string) => number {
  const words = terms.filter(({ text }) => /^[a-z]{4,24}$/.test(text));
  const known = new Map<string, number>();
  const worth = (part: string) => {
    if (!known.has(part) && /^[a-z]+$/.test(part)) {
      known.set(
        part,
        Math.max(0, ...words.filter(({ text }) => abbreviates(part, text)).map(({ weight }) => weight)),
      );
    }
    return known.get(part) ?? 0;
  };
  const highest = Math.max(1, ...words.map(({ weight }) => weight));
  return (name) => {
    const parts = wordsOf(name).flatMap((word) => word.parts);
    return sum(parts, worth) / Math.max(1, parts.length) / highest;
  };
}
