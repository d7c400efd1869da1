import { roleOf } from "../../base/file-role.ts";
import { lastCovering } from "../../base/ranges.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { remembered } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { hasInlineTests } from "../runners/vitest.ts";
import { calledCases, declaredCases, type TestCase } from "./cases.ts";
import { isCollected, isRunnable } from "./runnable.ts";

export interface TestFile {
  /** Whether a test runner takes the file. Helpers, fixtures and `conftest.py` are not taken. */
  isRunnable: boolean;
  /** Whether all its code serves tests. A Rust file with inline tests is runnable, but more than that. */
  isTestCode: boolean;
  cases: TestCase[];
  /** The innermost case that covers a line. */
  caseAt(line: number): TestCase | undefined;
  /** Whether a declaration, by its index, is a case. */
  isCase(declaration: number): boolean;
}

export const testsIn = remembered((analysis, file: IndexedFile): TestFile => {
  const ending = rulesOf(file.language).fixedTestNames?.file;
  const isTestPath = ending ? file.path.endsWith(ending) : roleOf(file.path) === "test";
  const mayHoldTests = isTestPath || isCollected(analysis, file);
  const doctests = (analysis.runners.doctests.get(file) ?? []).map(({ start, end }) => {
    return { name: `doctest at line ${start}`, line: start, start, end, declaration: TOP_LEVEL };
  });
  const called = mayHoldTests ? calledCases(analysis, file) : [];
  const cases = [...declaredCases(analysis, file, mayHoldTests), ...called, ...doctests];
  const covering = lastCovering(cases);
  const declared = new Set(cases.map(({ declaration }) => declaration));
  const runs = isRunnable(analysis, file, cases);
  return {
    isRunnable: runs,
    isTestCode: isTestPath || (mayHoldTests && runs && !hasInlineTests(analysis, file)),
    cases,
    caseAt: (line) => cases[covering(line)],
    isCase: (declaration) => declared.has(declaration),
  };
});
