import { groupBy } from "../../../core/base/groups.ts";
import { chanceOf } from "../../../core/context/rank/confidence.ts";
import type { RequestKind } from "../../../core/context/request/kinds.ts";
import {
  CONFIDENCE_WEIGHTS,
  type ConfidenceSignal,
  LEAST_CONFIDENT,
  weightsFor,
} from "../../../core/context/weights.ts";
import { CONFIDENCE_CENTRES } from "./beliefs.ts";
import { fitTable } from "./fit.ts";
import type { Row } from "./rows.ts";

export interface Outcome {
  row: Row;
  kind: RequestKind;
  signals: Record<ConfidenceSignal, number>;
  /** Whether the pack holds a gold file. It cannot where the application has no such feature. */
  isHit: boolean;
}

/** The signals run from 0 to 1 and need large weights, so each row counts for more against the starting values. */
const SHARE = 4;
/** Most real questions have an answer and better terms than the made-up ones. */
const MADE_UP_SHARE = 0.3;

/** A logistic regression, which is a choice between the signals and a row of zeros. */
export function fitConfidence(outcomes: readonly Outcome[]) {
  const examples = outcomes.map(({ row, kind, signals, isHit }) => ({
    repo: row.repo,
    kind,
    signals: Object.fromEntries(Object.entries(signals).map(([name, value]) => [name, [value, 0]])),
    isRight: [isHit, !isHit],
    anyWillDo: true,
    share: SHARE * (row.isMadeUp ? MADE_UP_SHARE : 1),
  }));
  return fitTable(examples, Object.keys(CONFIDENCE_WEIGHTS), CONFIDENCE_CENTRES);
}

/** For each set, how many of the rows of each outcome say that their confidence is low. */
export function printConfidence(outcomes: readonly Outcome[], tableFor: (repo: string) => object): void {
  const isLow = ({ row, kind, signals }: Outcome) =>
    chanceOf(signals, weightsFor(tableFor(row.repo), kind)) < LEAST_CONFIDENT;
  const lowOf = (some: Outcome[]) => `${some.filter(isLow).length} of ${some.length}`;
  const table = [...groupBy(outcomes, ({ row }) => row.set)].sort().map(([set, all]) => [
    set,
    {
      "low, of hits": lowOf(all.filter(({ isHit }) => isHit)),
      "low, of misses": lowOf(all.filter(({ isHit, row }) => !isHit && row.gold.length > 0)),
      "low, of no such feature": lowOf(all.filter(({ row }) => row.gold.length === 0)),
    },
  ]);
  console.table(Object.fromEntries(table));
}
