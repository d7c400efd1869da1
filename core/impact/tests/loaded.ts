// The files that a runner loads although no test imports them.

import { roleOf } from "../../base/file-role.ts";
import { nameOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, compared, type Place, remembered, siteAtLine } from "../analysis.ts";
import type { Suite } from "../runners/runner.ts";
import { isMock, substitutedImports } from "./mocks.ts";
import { spellingsOf } from "./spellings.ts";

/** Tests require these themselves, for what they set up rather than for what they declare. */
const RUBY_HELPER = /^(?:spec|rails|test)_helper\.rb$/;

const loaders = remembered(({ runners }, _: undefined) => {
  const byPath = new Map<string, Suite[]>();
  for (const suite of runners.suites) for (const path of new Set(suite.loads)) addTo(byPath, path, suite);
  return byPath;
});

/** The suites that load a path, which may be gone. */
export const suitesLoading = remembered((analysis, path: string): Suite[] => {
  const byPath = loaders(analysis, undefined);
  const named = spellingsOf(path).flatMap((spelling) => byPath.get(spelling) ?? []);
  return [...named, ...analysis.runners.above(path).filter(({ loadsAlso }) => loadsAlso?.(path))];
});

/** Whether all that a file does or offers may be used by tests that do not name it. */
export const isSetUp = compared(
  (analysis, { path }: IndexedFile) =>
    suitesLoading(analysis, path).length > 0 ||
    RUBY_HELPER.test(nameOf(path)) ||
    isMock(path) ||
    substitutedImports(analysis, path).length > 0,
);

/**
 * Whether a line that names `named` is a runner's setting, and so says no more than its suites do. The product's files
 * are named there to be built or to be left out of a report.
 */
export function isRunnerSetting(analysis: Analysis, { file, line }: Place, named: IndexedFile): boolean {
  const isConfiguration =
    nameOf(file.path).includes(".config.") && suitesLoading(analysis, file.path).length > 0;
  if (!isSetUp(analysis, named)) return isConfiguration && roleOf(named.path) !== "test";
  return (
    isConfiguration ||
    analysis.snapshot.declarationAt(siteAtLine(analysis, file, line))?.name === "pytest_plugins"
  );
}
