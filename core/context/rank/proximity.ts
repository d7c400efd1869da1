import { sum } from "../../base/groups.ts";
import { commonLines } from "../../base/ranges.ts";
import { inverseFrequency } from "../../search/bm25.ts";
import type { Phrase } from "../request/words.ts";
import type { Candidate } from "./candidates.ts";
import type { Term } from "./terms.ts";

// The index has each term's lines, so words that stand together are found without reading a file.

/** Two terms that are neighbours in the request. */
export interface Pair {
  first: number;
  second: number;
  rarity: number;
  /** The lines that have both, by file id. */
  lines: Map<number, number[]>;
}

/** A line of the request, such as an error message or pasted code, that files nearly repeat. */
export interface LineMatch {
  phrase: Phrase;
  /** By file id, where it is repeated best, and the summed rarity of the terms that are. */
  places: Map<number, { line: number; strength: number; isSource: boolean }>;
}

const MAX_PAIRS = 120;
const MAX_LINE_MATCHES = 60;
const MIN_MATCHED_TERMS = 3;
/** A message has values filled in, so the line that makes it has only part of its words. */
const MIN_MATCHED_SHARE = 0.55;

export function findPairs(
  phrases: readonly Phrase[],
  terms: readonly Term[],
  candidates: readonly Candidate[],
): Pair[] {
  const indexOf = termIndexes(terms);
  const neighbours = new Map<number, [number, number]>();
  for (const { terms: words } of phrases) {
    for (let at = 1; at < words.length; at++) {
      const [first, second] = [indexOf.get(words[at - 1] ?? ""), indexOf.get(words[at] ?? "")];
      if (first === undefined || second === undefined || terms[first]?.stem === terms[second]?.stem) continue;
      neighbours.set(Math.min(first, second) * terms.length + Math.max(first, second), [first, second]);
    }
  }
  // Terms are in order of worth.
  const chosen = [...neighbours.values()].sort((a, b) => a[0] + a[1] - b[0] - b[1]).slice(0, MAX_PAIRS);
  return chosen.map(([first, second]) => {
    const lines = new Map<number, number[]>();
    for (const candidate of candidates) {
      const [one, other] = [candidate.matches[first], candidate.matches[second]];
      const shared = one && other && commonLines(one.lines, other.lines);
      if (shared?.length) lines.set(candidate.file.id, shared);
    }
    return { first, second, lines, rarity: inverseFrequency(lines.size, candidates.length) };
  });
}

export function findLineMatches(
  phrases: readonly Phrase[],
  terms: readonly Term[],
  candidates: readonly Candidate[],
): LineMatch[] {
  const indexOf = termIndexes(terms);
  const rarityOf = (term: number) => terms[term]?.stem.rarity ?? 0;
  const distinct = new Map<string, { phrase: Phrase; terms: number[] }>();
  for (const phrase of phrases) {
    const known = [...new Set(phrase.terms)].flatMap((word) => indexOf.get(word) ?? []);
    if (known.length >= MIN_MATCHED_TERMS && phrase.line.zone !== "boilerplate") {
      distinct.set(known.join(), { phrase, terms: known });
    }
  }
  const priority = ({ line }: Phrase) => Number(line.zone === "diagnostic" || line.zone === "title");
  return [...distinct.values()]
    .sort((a, b) => priority(b.phrase) - priority(a.phrase))
    .slice(0, MAX_LINE_MATCHES)
    .map(({ phrase, terms: wanted }) => {
      const needed = MIN_MATCHED_SHARE * sum(wanted, rarityOf);
      const places: LineMatch["places"] = new Map();
      for (const candidate of candidates) {
        const present = wanted.filter((term) => candidate.matches[term]?.lines.length);
        if (present.length < MIN_MATCHED_TERMS || sum(present, rarityOf) < needed) continue;
        const place = fullestLine(candidate, present, rarityOf);
        if (!place || place.strength < needed) continue;
        places.set(candidate.file.id, { ...place, isSource: candidate.role === "source" });
      }
      return { phrase, places };
    });
}

/** The line whose terms, with those of the next, have the most rarity. Messages are often wrapped once. */
function fullestLine({ matches }: Candidate, wanted: readonly number[], rarityOf: (term: number) => number) {
  const totals = new Map<number, { strength: number; count: number }>();
  for (const term of wanted) {
    let credited = 0;
    for (const line of matches[term]?.lines ?? []) {
      for (let start = Math.max(credited + 1, line - 1); start <= line; start++) {
        const total = totals.get(start) ?? { strength: 0, count: 0 };
        total.strength += rarityOf(term);
        if (++total.count === 1) totals.set(start, total);
      }
      credited = line;
    }
  }
  let fullest: { line: number; strength: number } | undefined;
  for (const [line, { strength, count }] of totals) {
    const beats =
      !fullest || strength > fullest.strength || (strength === fullest.strength && line === fullest.line + 1);
    if (count >= MIN_MATCHED_TERMS && beats) fullest = { line, strength };
  }
  return fullest;
}

function termIndexes(terms: readonly Term[]): Map<string, number> {
  return new Map(terms.map((term, index) => [term.text, index]));
}
