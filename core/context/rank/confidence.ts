import { sum } from "../../base/groups.ts";
import { inverseFrequency, rounded } from "../../search/bm25.ts";
import { type ConfidenceSignal, TERM_WEIGHTS } from "../weights.ts";
import type { Candidate } from "./candidates.ts";
import type { Evidence } from "./evidence.ts";
import type { Ranking } from "./rank.ts";
import { ideasOf } from "./terms.ts";

const LEADERS = 3;
/** Guesses that are worth this many unique words do not meet in one passage by chance. */
const TELLING_GUESSES = 3;

/** The signals of whether the best files hold the answer. Some file is always the best, so its score alone does not. */
export function confidenceSignals(
  { snapshot, terms, bridges }: Evidence,
  { files }: Ranking,
): Record<ConfidenceSignal, number> {
  const leaders = files.slice(0, LEADERS);
  const best = (measure: (candidate: Candidate) => number) =>
    Math.max(0, ...leaders.map(({ candidate }) => measure(candidate)));

  const ideas = ideasOf(terms);
  const worths = terms.map(({ weight, stem }) => weight * stem.rarity);
  const worth = (has: (term: number) => boolean) =>
    sum(ideas, (members) => Math.max(0, ...members.filter(has).map((term) => worths[term] ?? 0)));

  const rarest = inverseFrequency(1, snapshot.files.length);
  const guesses = terms.map(({ guessed, stem }) => (guessed / TERM_WEIGHTS.guess) * (stem.rarity / rarest));
  const together = best(({ passages }) =>
    passages.reduce(
      (most, passage) =>
        Math.max(
          most,
          sum(passage.terms, (term) => guesses[term] ?? 0),
        ),
      0,
    ),
  );
  const telling = Math.min(TELLING_GUESSES, sum(guesses, Number));
  return {
    base: 1,
    lead: sum(leaders, ({ likelihood }) => likelihood),
    coverage: best(({ matches }) => worth((term) => matches[term] !== undefined)) / (worth(() => true) || 1),
    quoted: best(({ file }) => Number(bridges.byQuote?.has(file.id) ?? false)),
    termsApart: telling > 0 ? Math.max(0, 1 - together / telling) : 0,
  };
}

/** The chance that the pack holds a right file. */
export function chanceOf(
  signals: Record<ConfidenceSignal, number>,
  weightOf: (signal: ConfidenceSignal) => number,
): number {
  const logOdds = sum(Object.entries(signals), ([name, value]) => weightOf(name as ConfidenceSignal) * value);
  return rounded(1 / (1 + Math.exp(-logOdds)));
}
