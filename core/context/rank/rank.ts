import { rounded } from "../../search/bm25.ts";
import type { FileSignal } from "../weights.ts";
import type { Candidate } from "./candidates.ts";
import { fuse, orderOf, stabilityOf } from "./consensus.ts";
import { likelihoods, weigh } from "./evidence.ts";
import type { Gathered } from "./gather.ts";

export interface RankedFile {
  candidate: Candidate;
  /** From the consensus. */
  score: number;
  /** Its share of the odds, which decides how much room it gets. */
  likelihood: number;
  /** Its place in each view, from 1, and what each signal added under the original one. */
  explain(): { views: Record<string, number>; signals: Record<string, number> };
}

export interface Ranking {
  files: RankedFile[];
  stability: number;
}

export function rankFiles({ evidence, views }: Gathered, weightOf: (signal: FileSignal) => number): Ranking {
  const { candidates } = evidence;
  const rankings = views.map(({ view, signals }) => {
    const scores = weigh(signals, weightOf, candidates.length);
    return { name: view.name, vote: view.vote, scores, order: orderOf(scores) };
  });
  const fused = fuse(rankings, candidates.length);
  const order = orderOf(fused);
  // Fused ranks have no margins, so the original view's likelihoods are assigned to the files in fused order.
  const odds = likelihoods(rankings[0]?.scores ?? []).sort((a, b) => b - a);

  const explain = (row: number) => {
    const added = Object.entries(views[0]?.signals ?? {})
      .map(
        ([name, column]) =>
          [name, Math.round(100 * weightOf(name as FileSignal) * (column[row] ?? 0)) / 100] as const,
      )
      .filter(([, amount]) => amount !== 0)
      .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
    const places = rankings.map((ranking) => [ranking.name, ranking.order.indexOf(row) + 1]);
    return { views: Object.fromEntries(places), signals: Object.fromEntries(added) };
  };
  const files = order.flatMap((row, place) => {
    const candidate = candidates[row];
    const score = rounded(fused[row] ?? 0);
    return candidate ? [{ candidate, score, likelihood: odds[place] ?? 0, explain: () => explain(row) }] : [];
  });
  return { files, stability: stabilityOf(rankings, order) };
}
