// Finds users by what they spell, for what the binder cannot lead to: a name that is gone, or an import itself.

import { takesWhole } from "../../extract/facts.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, topOf } from "../analysis.ts";
import { type Loader, loadingUse } from "../reach/loaders.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";
import { importersOfName } from "./importers.ts";
import { namesIn, spelling, usesOf } from "./spelling.ts";

export function usesOfNames(analysis: Analysis, file: IndexedFile, names: ReadonlySet<string>): Use[] {
  const isBare = (value: Origin) => !analysis.flow.memberAt(value);
  const marked = [...names].flatMap((name) => [...spelling(analysis, file, name, isBare)]);
  return usesOf(analysis, file, new Set(marked));
}

/** The code that uses what some globs or paths bring. */
export function usesOfLoaders(analysis: Analysis, loaders: readonly Loader[]): Use[] {
  return loaders.flatMap((loader) => {
    const { doubt } = loadingUse(analysis, loader);
    return usesOfImports(analysis, loader.file, [loader.index]).map((use) => ({
      ...use,
      doubt: use.doubt ?? doubt,
    }));
  });
}

/** The code that uses what some imports of a file bring, there and wherever the file passes it on. */
export function usesOfImports(analysis: Analysis, file: IndexedFile, indexes: readonly number[]): Use[] {
  if (indexes.length === 0) return [];
  const { flow } = analysis;
  const { forwarded, opened } = analysis.binder.code(file);
  const { imports } = analysis.binder.module(file);
  const changed = new Set<number | undefined>(indexes);
  const packages = new Set(indexes.map((index) => imports[index]?.specifier.split(/[/.:\\]/).at(-1)));
  const isBrought = (value: Origin) =>
    flow.isFreeName(value)
      ? packages.has(flow.nameAt(value))
      : changed.has(flow.importAt(flow.memberAt(value)?.holder ?? value));
  const brought = flow.code(file).values().filter(isBrought);
  const marked = namesIn(analysis, file).withAliases(brought.map(({ expr }) => expr));
  const passedOn = namesIn(analysis, file).exportedAs(marked);
  const uses = [
    ...usesOf(analysis, file, marked),
    ...passedOn.flatMap((name) => importersOfName(analysis, file.path, file.language, name)),
  ];
  for (const index of indexes) {
    const imported = imports[index];
    // What an import statement binds has been followed by its name.
    if (imported && takesWhole(imported) && imported.names.length === 0)
      uses.push(...attributeUse(analysis, loadingUse(analysis, { file, index })));
  }
  const starred = new Set([...forwarded, ...opened].map((expr) => flow.importAt({ file, expr })));
  const isWhole = (index: number) => imports[index]?.kind === "side-effect" || starred.has(index);
  for (const index of indexes.filter(isWhole)) {
    uses.push({
      user: topOf(file),
      line: imports[index]?.line ?? 1,
      relation: "imports",
      chance: CHANCE.load,
    });
  }
  return uses;
}
