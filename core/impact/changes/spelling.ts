// Finds the uses of a name by its spelling. A change may ask one file for thousands of names, so each is indexed once.

import type { Expr } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import { NameIndex } from "../../link/flow/names.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";

export const namesIn = remembered(({ binder }, file: IndexedFile) => new NameIndex(binder.code(file)));

/** The names and members of one spelling that pass a test, with their aliases. */
export function spelling(
  analysis: Analysis,
  file: IndexedFile,
  name: string,
  test: (value: Origin) => boolean,
): Set<Expr> {
  const names = namesIn(analysis, file);
  return names.withAliases(names.spelt(name).filter((expr) => test({ file, expr })));
}

/** In source order. */
export function usesOf(
  analysis: Analysis,
  file: IndexedFile,
  marked: ReadonlySet<Expr>,
  detail: Pick<Use, "doubt" | "via"> = {},
): Use[] {
  const chance = detail.doubt ? CHANCE.nameOnly : CHANCE.call;
  return namesIn(analysis, file)
    .referencesTo(marked)
    .flatMap(({ relation, line, owner }) =>
      attributeUse(analysis, { user: { file, declaration: owner }, line, relation, chance, ...detail }),
    );
}
