import { sum } from "../../base/groups.ts";
import { rounded } from "../../search/bm25.ts";
import { RANK_OFFSET } from "../weights.ts";
import type { Column } from "./evidence.ts";

export interface ViewRanking {
  vote: number;
  /** Candidate rows, best first. */
  order: number[];
}

const COMPARED_DEPTH = 5;

/** Rows by falling score. Candidates are in path order, which settles ties. */
export function orderOf(scores: Column): number[] {
  const steady = scores.map(rounded);
  return steady.map((_, row) => row).sort((a, b) => (steady[b] ?? 0) - (steady[a] ?? 0) || a - b);
}

/** Reciprocal rank fusion, scaled so that a file which every view puts first scores 1. */
export function fuse(rankings: readonly ViewRanking[], rows: number): Column {
  const allVotes = sum(rankings, ({ vote }) => vote);
  const scores: Column = new Array(rows).fill(0);
  for (const { vote, order } of rankings) {
    order.forEach((row, place) => {
      scores[row] = (scores[row] ?? 0) + ((vote / allVotes) * (RANK_OFFSET + 1)) / (RANK_OFFSET + place + 1);
    });
  }
  return scores;
}

/** The mean overlap of each view's first 1, 2, … 5 files with those of the consensus. */
export function stabilityOf(rankings: readonly ViewRanking[], consensus: readonly number[]): number {
  const depths = Array.from({ length: Math.min(COMPARED_DEPTH, consensus.length) }, (_, index) => index + 1);
  const overlap = (order: readonly number[], depth: number) =>
    order.slice(0, depth).filter((row) => consensus.slice(0, depth).includes(row)).length / depth;
  const total = sum(rankings, ({ order }) => sum(depths, (depth) => overlap(order, depth)));
  return depths.length > 0 ? Math.round((100 * total) / (rankings.length * depths.length)) / 100 : 0;
}
