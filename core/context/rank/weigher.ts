import type { WeightSet } from "../request/kinds.ts";
import { type Weights, weightsFor } from "../weights.ts";
import type { Evidence } from "./evidence.ts";

/** A caller who gives terms knows the words, as one who looks something up does, and has less need of a model. */
export function meaningSetOf({ request, terms }: Evidence): WeightSet {
  return request.weightSet === "question" && terms.some(({ guessed }) => guessed > 0)
    ? "lookup"
    : request.weightSet;
}

/** The weight of each signal of a file, or of a passage, for one request. */
export function weigherOf(
  weights: Weights,
  level: "files" | "passages",
  evidence: Evidence,
): (signal: string) => number {
  const [byWords, byMeaning] = [weights[level], weights.meaning[level]];
  const [ofWords, ofMeaning] = [
    weightsFor(byWords, evidence.request.weightSet),
    weightsFor(byMeaning, meaningSetOf(evidence)),
  ];
  if (!evidence.meaning) return (signal) => (signal in byWords ? ofWords(signal) : 0);
  return (signal) => (signal in byWords ? ofMeaning("byWords") * ofWords(signal) : ofMeaning(signal));
}
