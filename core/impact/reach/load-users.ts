import { folderOf, nameOf } from "../../base/folders.ts";
import { isWithin } from "../../base/paths.ts";
import { fileImports } from "../../link/file-imports.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, importersOf, kept, keptByFile, topOf } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { runnerUsersOfLoad } from "../tests/runner-users.ts";
import { testsServedBy } from "../tests/set-up.ts";
import { CHANCE } from "../weights.ts";
import { loadedWith } from "./together.ts";
import type { Use } from "./use.ts";

/** What loads a file: its importers, its package, and the runner of the tests that it sets up. */
export const usersOfLoad = keptByFile((analysis, file): Use[] => {
  const loads = { relation: "imports", doubt: "runs-on-import", chance: CHANCE.importer };
  const importers = importersOf(analysis, file).flatMap((importer) => {
    const line = importLines(analysis, importer).get(file);
    return line === undefined ? [] : { ...loads, user: topOf(importer), line };
  });
  const served = testsServedBy(analysis, file);
  const together = rulesOf(file.language).loadsWholePackages
    ? [...loadedWith(file, analysis.modules.packageOf(file)), ...loadedWith(file, served)]
    : [...modulesOfPackage(analysis, file), ...served];
  const neighbours = together.filter((other) => other !== file);
  return [
    ...importers,
    ...runnerUsersOfLoad(analysis, file),
    ...neighbours.map((other) => ({ ...loads, user: topOf(other), line: 1, relation: "loads" })),
  ];
});

/** Importing any module of a Python package runs its `__init__.py` first. */
function modulesOfPackage({ snapshot }: Analysis, file: IndexedFile): IndexedFile[] {
  if (nameOf(file.path) !== "__init__.py") return [];
  const folder = folderOf(file.path);
  return snapshot.files.filter(({ path, language }) => language === "python" && isWithin(path, folder));
}

/** The line on which a file first imports each other one. Naming a file by its path does not load it. */
const importLines = kept(({ modules }, file: IndexedFile) => {
  const pairs = fileImports(modules, file).flatMap(({ imported, files }) =>
    imported.kind === "path" ? [] : files.map((target) => [target, imported.line] as const),
  );
  return new Map(pairs.reverse());
});
