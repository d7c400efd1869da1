import { isTestPath } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
// A path through a class can only be taken by the tests that load its file. These sets keep track of them.

import { folderOf, nameOf } from "../../base/folders.ts";
import type { Language } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import type { IndexedFile, Places } from "../../store/snapshot.ts";
import { type Analysis, importersOf, kept, remembered } from "../analysis.ts";
import { runnerUsersOfLoad } from "../tests/runner-users.ts";
import { testsLoading } from "../tests/set-up.ts";
import { loadedWith } from "./together.ts";

/** A set of test files, one bit each. The lowest bit stands for all other files, and is in every set. */
export type TestSet = bigint;

export const ALL_TESTS: TestSet = -1n;

function testPositions({ files }: Places): Map<IndexedFile, bigint> {
  return new Map(files.filter(isTestPath).map((file, index) => [file, BigInt(index + 1)]));
}

export function bitOf({ snapshot }: Analysis, file: IndexedFile): TestSet {
  return 1n << (snapshot.byPlaces(testPositions).get(file) ?? 0n);
}

/** The tests that load a file. No other test can hold an object of a class that it declares. */
export const testsThatLoad = kept((analysis, file: IndexedFile): TestSet => {
  return rulesOf(file.language).runsOnlyIfImported ? loading(analysis, [file]) : ALL_TESTS;
});

/** The tests that load a module by a computed name, and so might load any. */
export const testsThatMayLoad = kept((analysis, language: Language): TestSet => {
  const isLoader = (file: IndexedFile) => file.language === language && loadsByComputedName(analysis, file);
  return loading(analysis, analysis.snapshot.files.filter(isLoader));
});

const loadsByComputedName = kept(({ modules }, file: IndexedFile) =>
  modules.factsOf(file).imports.some((_, index) => modules.isComputed(file, index)),
);

function loading(analysis: Analysis, files: readonly IndexedFile[]): TestSet {
  const positions = analysis.snapshot.byPlaces(testPositions);
  const digits = new Uint8Array(positions.size + 1);
  digits[0] = 1;
  const reached = new Set(files);
  for (const file of reached) {
    digits[Number(positions.get(file) ?? 0n)] = 1;
    for (const loader of loadersOf(analysis, file)) reached.add(loader);
  }
  return BigInt(`0b${digits.reverse().join("")}`);
}

const loadersOf = kept((analysis, file: IndexedFile): IndexedFile[] => {
  const mocking = runnerUsersOfLoad(analysis, file).map(({ user }) => user.file);
  const importers = [...importersOf(analysis, file), ...mocking, ...testsLoading(analysis, file.path)];
  if (rulesOf(file.language).loadsWholePackages) {
    const groups = [analysis.modules.packageOf(file), goTestsIn(analysis, folderOf(file.path))];
    return [...importers, ...groups.flatMap((group) => loadedWith(file, group))];
  }
  if (!/^(?:conftest|__init__)\.py$/.test(nameOf(file.path))) return importers;
  const folder = folderOf(file.path);
  return [...importers, ...analysis.snapshot.files.filter(({ path }) => isWithin(path, folder))];
});

const goTestsIn = remembered(({ snapshot }, folder: string) =>
  [...snapshot.byPlaces(testPositions).keys()].filter(
    ({ path }) => folderOf(path) === folder && path.endsWith(".go"),
  ),
);
