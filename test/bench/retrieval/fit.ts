import { REQUEST_KINDS, type WeightSet } from "../../../core/context/request/kinds.ts";
import { AT_MOST, MAY_BE_NEGATIVE, PULL } from "./beliefs.ts";
import { type Choice, fitWeights } from "./softmax.ts";

export interface Example {
  repo: string;
  kind: WeightSet;
  meaningKind?: WeightSet;
  signals: Record<string, number[]>;
  /** Whether each row is a right one. */
  isRight: boolean[];
  anyWillDo: boolean;
  /** What it counts for. */
  share?: number;
}

type Table = Record<string, number[]>;

/** A table of weights from all examples, and for each repository one from the examples of all the others. */
export function fitTable(
  examples: readonly Example[],
  names: readonly string[],
  centres: Partial<Table>,
  kinds: readonly WeightSet[] = REQUEST_KINDS,
) {
  const repos = [...new Set(examples.map(({ repo }) => repo))];
  const columns = kinds.map((kind, column) => {
    const beliefs = names.map((name) => ({
      centre: centres[name]?.[column] ?? centres[name]?.[0] ?? 0,
      pull: PULL[kind],
      least: MAY_BE_NEGATIVE.has(name) ? -Infinity : 0,
      most: AT_MOST[name] ?? Infinity,
    }));
    const choices = examples
      .filter((example) => example.kind === kind && example.isRight.includes(true))
      .map((example) => ({ repo: example.repo, ...choiceOf(example, names) }));
    const all = fitWeights(choices, beliefs);
    const without = (repo: string) => {
      const others = choices.filter((choice) => choice.repo !== repo);
      return others.length < choices.length ? fitWeights(others, beliefs, all) : all;
    };
    return { all, without: new Map(repos.map((repo) => [repo, without(repo)])) };
  });
  const table = (pick: (column: (typeof columns)[number]) => number[]): Table =>
    Object.fromEntries(
      names.map((name, at) => [name, columns.map((column) => Number(pick(column)[at].toFixed(1)))]),
    );
  return {
    all: table(({ all }) => all),
    heldOut: (repo: string) => table(({ all, without }) => without.get(repo) ?? all),
  };
}

function choiceOf({ signals, isRight, anyWillDo, share = 1 }: Example, names: readonly string[]): Choice {
  return {
    values: Float64Array.from(isRight.flatMap((_, row) => names.map((name) => signals[name]?.[row] ?? 0))),
    right: isRight.flatMap((is, row) => (is ? [row] : [])),
    anyWillDo,
    share,
  };
}
