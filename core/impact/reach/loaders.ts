/** Code that takes a file whole, by a glob or as a worker. No name shows what it uses, so it may use anything. */

import { addTo } from "../../base/groups.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { takesWhole } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, compared, kept, siteAtLine, siteKey } from "../analysis.ts";
import { CHANCE } from "../weights.ts";
import type { Use } from "./use.ts";

/** How many files that pass on everything are followed from one that is taken whole. */
const MAX_FORWARDED = 1000;

/** One import of a file, by its index. */
export interface Loader {
  file: IndexedFile;
  index: number;
}

const allLoaders = compared(({ snapshot, modules }, _: undefined) => {
  const all: Loader[] = [];
  const byFile = new Map<IndexedFile, Loader[]>();
  for (const file of snapshot.files.filter(({ language }) => JAVASCRIPT.includes(language))) {
    for (const [index, imported] of modules.factsOf(file).imports.entries()) {
      if (!takesWhole(imported)) continue;
      const loader = { file, index };
      all.push(loader);
      for (const { files } of modules.resolutionOf(file, index).modules)
        for (const taken of files) if (taken !== file) addTo(byFile, taken, loader);
    }
  }
  return { all, byFile };
});

/** By declaration, the files taken whole that export it, be it as their own or from elsewhere. */
const offeredBy = kept((analysis, _: undefined) => {
  const { binder } = analysis;
  const offers = new Map<number, IndexedFile[]>();
  for (const taken of allLoaders(analysis, undefined).byFile.keys()) {
    const files = new Set(JAVASCRIPT.includes(taken.language) ? [taken] : []);
    for (const file of files) {
      const { exports, forwarded } = binder.code(file);
      for (const expr of exports.values())
        for (const site of binder.named(file, expr)) addTo(offers, siteKey(site), taken);
      for (const value of forwarded.flatMap((expr) => binder.evaluate(file, expr)))
        for (const other of value.kind === "module" && files.size < MAX_FORWARDED ? value.files : [])
          files.add(other);
    }
  }
  return offers;
});

export function isTakenWhole(analysis: Analysis, file: IndexedFile): boolean {
  return JAVASCRIPT.includes(file.language) && allLoaders(analysis, undefined).byFile.has(file);
}

export function loadersOfFile(analysis: Analysis, file: IndexedFile): readonly Loader[] {
  return isTakenWhole(analysis, file) ? (allLoaders(analysis, undefined).byFile.get(file) ?? []) : [];
}

export function loadersOfDeclaration(analysis: Analysis, site: Site): Loader[] {
  if (!JAVASCRIPT.includes(site.file.language)) return [];
  const offering = offeredBy(analysis, undefined).get(siteKey(site)) ?? [];
  return [...new Set([site.file, ...offering])].flatMap((file) => loadersOfFile(analysis, file));
}

/** The globs that would match a path where no file is indexed. */
export function loadersOfPath(analysis: Analysis, path: string): Loader[] {
  const matches = ({ file, index }: Loader) => analysis.modules.resolutionOf(file, index).matches?.(path);
  return allLoaders(analysis, undefined).all.filter(matches);
}

/** The code in which the import stands. */
export function loadingUse(analysis: Analysis, { file, index }: Loader): Use {
  const line = analysis.modules.factsOf(file).imports[index]?.line ?? 1;
  const doubt = analysis.modules.resolutionOf(file, index).reason ?? "loaded-whole";
  return {
    user: siteAtLine(analysis, file, line),
    line,
    relation: "imports",
    doubt,
    chance: CHANCE.otherDoubt,
  };
}
