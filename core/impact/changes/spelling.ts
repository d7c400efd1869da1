// Finds expressions by what they spell. A change may ask one file for thousands of names, so each file is indexed once.

import { addTo } from "../../base/groups.ts";
import type { Expr, Expression } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";
import { settle } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";

const indexOf = remembered(({ binder }, file: IndexedFile) => {
  const { expressions, references, exports } = binder.code(file);
  const byName = new Map<string, Expr[]>();
  const localNames = new Map<Expr, Expr[]>();
  for (const [expr, use] of expressions.entries()) {
    if (use.kind === "bound" || use.kind === "free" || use.kind === "member") addTo(byName, use.name, expr);
    if (use.kind === "bound") addTo(localNames, use.of, expr);
    if (use.kind === "either") for (const item of use.items) addTo(localNames, item, expr);
  }
  const referencesTo = new Map<Expr, number[]>();
  for (const [position, { relation, target }] of references.entries()) {
    const call = expressions[target];
    const isCall = relation === "calls" && (call?.kind === "call" || call?.kind === "new");
    addTo(referencesTo, isCall ? call.of : target, position);
  }
  const exportsOf = new Map<Expr, number[]>();
  for (const [position, expr] of [...exports.values()].entries()) addTo(exportsOf, expr, position);
  return { byName, localNames, referencesTo, exportsOf, exportNames: [...exports.keys()] };
});

/** The names and members that are spelt `name`. */
export function spelt(analysis: Analysis, file: IndexedFile, name: string): readonly Expr[] {
  return indexOf(analysis, file).byName.get(name) ?? [];
}

/** Those of them that pass the test, and the local names for them. */
export function spelling(
  analysis: Analysis,
  file: IndexedFile,
  name: string,
  test: (use: Expression, expr: Expr) => boolean,
): Set<Expr> {
  const { expressions } = analysis.binder.code(file);
  const passing = spelt(analysis, file, name).filter((expr) => test(expressions[expr] as Expression, expr));
  return withLocalNames(analysis, file, passing);
}

export function withLocalNames(analysis: Analysis, file: IndexedFile, exprs: readonly Expr[]): Set<Expr> {
  const marked = new Set(exprs);
  for (const expr of marked)
    for (const name of indexOf(analysis, file).localNames.get(expr) ?? []) marked.add(name);
  return marked;
}

/** In source order. */
export function usesOf(
  analysis: Analysis,
  file: IndexedFile,
  marked: ReadonlySet<Expr>,
  detail: Pick<Use, "doubt" | "via"> = {},
): Use[] {
  const { references } = analysis.binder.code(file);
  const chance = detail.doubt ? CHANCE.nameOnly : CHANCE.call;
  return positionsOf(marked, indexOf(analysis, file).referencesTo)
    .flatMap((position) => references[position] ?? [])
    .flatMap(({ relation, line, owner }) =>
      settle(analysis, { user: { file, declaration: owner }, line, relation, chance, ...detail }),
    );
}

/** The names under which a file exports the marked expressions. */
export function exportedAs(analysis: Analysis, file: IndexedFile, marked: ReadonlySet<Expr>): string[] {
  const { exportsOf, exportNames } = indexOf(analysis, file);
  return positionsOf(marked, exportsOf).flatMap((position) => exportNames[position] ?? []);
}

function positionsOf(marked: ReadonlySet<Expr>, positions: ReadonlyMap<Expr, number[]>): number[] {
  return [...marked].flatMap((expr) => positions.get(expr) ?? []).sort((a, b) => a - b);
}
