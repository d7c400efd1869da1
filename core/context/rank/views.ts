import { TERM_WEIGHTS, VIEW_WEIGHTS } from "../weights.ts";
import type { Term } from "./terms.ts";

/** One way to word the request. All views share what was looked up, and differ in the weight of its terms. */
export interface View {
  name: string;
  /** Its weight when the views' rankings are fused. */
  vote: number;
  /** By term index. */
  weights: number[];
  /** The same, for the terms of the title alone. A trace's diagnostic lines are its title. */
  titleWeights: number[];
  /** The same, for the caller's `terms` alone. */
  guessWeights: number[];
}

const BUCKETS = 3;

/** The original comes first. A view that keeps no term, or the same terms as an earlier one, is left out. */
export function viewsOf(terms: readonly Term[]): [View, ...View[]] {
  const hasTitle = terms.some((term) => term.inTitle);
  const view = (name: string, vote: number, keeps: (term: Term, index: number) => boolean): View => {
    const weights = terms.map((term, index) => (keeps(term, index) ? term.weight : 0));
    const titleWeights = terms.map((term, index) =>
      (hasTitle ? term.inTitle : term.inDiagnostic) ? (weights[index] ?? 0) : 0,
    );
    const guessWeights = terms.map((term, index) => (keeps(term, index) ? term.guessed : 0));
    return { name, vote, weights, titleWeights, guessWeights };
  };
  // Terms are in order of worth, so assigning them in turn gives each bucket a similar total.
  const leavingOut = Array.from({ length: BUCKETS }, (_, bucket) =>
    view(`without bucket ${bucket + 1}`, VIEW_WEIGHTS.leaveOut, (_term, index) => index % BUCKETS !== bucket),
  );
  const original = view("original", VIEW_WEIGHTS.original, () => true);
  const others = [
    view("diagnostics", VIEW_WEIGHTS.diagnostics, (term) => term.inDiagnostic),
    view("identifiers", VIEW_WEIGHTS.identifiers, (term) => term.inIdentifier),
    ...leavingOut,
    withoutTerms(original, terms),
  ];
  const seen = new Set([original.weights.join()]);
  const isNew = ({ weights }: View) => !seen.has(weights.join()) && seen.add(weights.join());
  return [original, ...others.filter((other) => other.weights.some(Boolean) && isNew(other))];
}

/** The caller's guesses may all be wrong, so what the query finds by itself keeps a place near the top. */
function withoutTerms({ weights, titleWeights }: View, terms: readonly Term[]): View {
  const own = (all: number[]) =>
    terms.map(({ guessed }, index) =>
      guessed > 0 ? Math.max(0, (all[index] ?? 0) - guessed) / TERM_WEIGHTS.both : (all[index] ?? 0),
    );
  return {
    name: "without terms",
    vote: VIEW_WEIGHTS.withoutTerms,
    weights: own(weights),
    titleWeights: own(titleWeights),
    guessWeights: terms.map(() => 0),
  };
}
