import { sum } from "../../../base/groups.ts";
import { saturate } from "../../../search/bm25.ts";
import { type Candidate, passageScore, type TermMatch } from "../candidates.ts";
import { type Evidence, relative } from "../evidence.ts";
import type { View } from "../views.ts";

/** The signals that follow from the request's vocabulary, and so differ between views. */
export function wordSignals(evidence: Evidence, view: View) {
  const { candidates, terms } = evidence;
  const { weights, titleWeights, guessWeights } = view;
  const total = (termWeights: readonly number[], worth: (match: TermMatch, term: number) => number) =>
    candidates.map(({ matches }) =>
      matches.reduce(
        (score, match, term) => (match ? score + (termWeights[term] ?? 0) * worth(match, term) : score),
        0,
      ),
    );
  const fileName = (termWeights: readonly number[]) =>
    total(termWeights, (match) => match.inFileName).map(
      (score, row) => score * Math.min(1, candidates[row]?.nameCoverage ?? 0),
    );
  const passages = candidates.map((candidate) => bestPassages(candidate, weights));

  return {
    text: relative(total(weights, (match) => match.exact)),
    stems: relative(total(weights, (match) => match.stemmed)),
    coverage: relative(total(titleWeights, (_match, term) => terms[term]?.stem.rarity ?? 0)),
    rareWords: relative(
      total(weights, (match, term) => match.stemmed * (terms[term]?.stem.rarity ?? 0) ** 2),
    ),
    passage: relative(passages.map(([best = 0]) => best)),
    passages: relative(passages.map((best) => sum(best, (score) => score))),
    titlePassage: relative(candidates.map((candidate) => bestPassages(candidate, titleWeights)[0] ?? 0)),
    pairs: relative(pairScores(evidence, weights)),
    titlePairs: relative(pairScores(evidence, titleWeights)),
    names: relative(total(weights, (match) => match.inNames)),
    fileName: relative(fileName(weights)),
    titleFileName: relative(fileName(titleWeights)),
    folders: relative(total(weights, (match) => match.inFolders)),
    titlePath: relative(total(titleWeights, (match) => Math.max(match.inFolders, match.inFileName))),
    termsText: relative(total(guessWeights, (match) => match.stemmed)),
    termsPassage: relative(candidates.map((candidate) => bestPassages(candidate, guessWeights)[0] ?? 0)),
    termsPath: relative(total(guessWeights, (match) => match.inFileName + match.inFolders / 2)),
  };
}

/** The scores of the three best passages, highest first. */
function bestPassages({ passages }: Candidate, weights: readonly number[]): number[] {
  let [first, second, third] = [0, 0, 0];
  for (const passage of passages) {
    const score = passageScore(passage, weights);
    if (score > first) [first, second, third] = [score, first, second];
    else if (score > second) [second, third] = [score, second];
    else if (score > third) third = score;
  }
  return [first, second, third];
}

function pairScores({ candidates, pairs }: Evidence, weights: readonly number[]): number[] {
  const scores = new Map<number, number>();
  for (const { first, second, rarity, lines } of pairs) {
    const worth = rarity * Math.min(weights[first] ?? 0, weights[second] ?? 0);
    for (const [file, { length }] of lines) {
      scores.set(file, (scores.get(file) ?? 0) + worth * saturate(length));
    }
  }
  return candidates.map(({ file }) => scores.get(file.id) ?? 0);
}
