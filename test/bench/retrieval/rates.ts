import { sum } from "../../../core/base/groups.ts";
import { WEIGHTS } from "../../../core/context/weights.ts";

/** The values of `leastRate` that are tried, from the largest pack to the smallest. */
export const RATES = [0.1, 0.125, 0.15, 0.175, 0.2, 0.25];
/** What a plain question without terms may cost on average. */
const MEAN_TOKENS = 1200;

/** One row's tokens at each rate. */
export interface Sizes {
  repo: string;
  tokens: number[];
}

/** The most generous rate that keeps to the mean. */
export function chooseRate(sizes: readonly Sizes[]): number {
  if (sizes.length === 0) return WEIGHTS.leastRate;
  const fits = (at: number) => sum(sizes, ({ tokens }) => tokens[at]) <= MEAN_TOKENS * sizes.length;
  return RATES.find((_, at) => fits(at)) ?? Math.max(...RATES);
}
