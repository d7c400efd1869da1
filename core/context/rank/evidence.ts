import type { LineRange } from "../../api/index.ts";
import { sum } from "../../base/groups.ts";
import type { Scope } from "../../search/scope.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Request } from "../request/request.ts";
import type { Candidate } from "./candidates.ts";
import type { Pointers } from "./pointers.ts";
import type { LineMatch, Pair } from "./proximity.ts";
import type { Term } from "./terms.ts";

/** By file id, the lines of source that a matching message, test or document names, each with its strength. */
export type Bridged = Map<number, Map<number, number>>;

export type Bridges = Record<"byQuote" | "byStrings" | "byTests" | "byDocs", Bridged>;

/** How strongly some functions use each declaration, directly or not. By file id, then declaration index. */
export type Reach = Map<number, Map<number, number>>;

/** How near an embedding model finds files and chunks to the request: 0 for the median file, and 1 for the nearest. */
export interface Meaning {
  /** By id, those above the median. */
  files: Map<number, number>;
  /** The nearest first, each with what its place in that order is worth. */
  places: Map<number, number>;
  chunksOf(file: number): (LineRange & { nearness: number })[];
}

/** All that was looked up for a request. Signals are computed from this. */
export interface Evidence {
  snapshot: Snapshot;
  request: Request;
  scope: Scope;
  terms: Term[];
  pointers: Pointers;
  candidates: Candidate[];
  pairs: Pair[];
  lineMatches: LineMatch[];
  exercised: Reach;
  bridges: Partial<Bridges>;
  meaning?: Meaning | undefined;
}

/** One signal's value for each candidate, or for each passage, in their order. */
export type Column = number[];

/** Makes a signal comparable between requests: its best value becomes 1. */
export function relative(column: Column): Column {
  const highest = column.reduce((most, value) => Math.max(most, value), 0);
  return highest > 0 ? column.map((value) => value / highest) : column;
}

/** Each row's weighted sum over the signals. */
export function weigh<Name extends string>(
  signals: Partial<Record<Name, Column>>,
  weightOf: (name: Name) => number,
  rows: number,
): Column {
  const scores: Column = new Array(rows).fill(0);
  for (const [name, column] of Object.entries(signals) as [Name, Column][]) {
    const weight = weightOf(name);
    for (let row = 0; row < rows; row++) scores[row] = (scores[row] ?? 0) + weight * (column[row] ?? 0);
  }
  return scores;
}

/** Turns scores into shares of 1, as the weights were fitted to mean them. */
export function likelihoods(scores: Column): Column {
  const highest = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = sum(odds, (value) => value);
  return odds.map((value) => value / total);
}
