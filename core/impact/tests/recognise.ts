import { roleOf } from "../../base/file-role.ts";
import { lastCovering } from "../../base/ranges.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, kept } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { hasInlineTests } from "../runners/vitest.ts";
import { calledCases, declaredCases, type TestCase } from "./cases.ts";
import { isCollected, isRunnable } from "./runnable.ts";

export class TestFile {
  /** Whether a test runner takes the file. Helpers, fixtures and `conftest.py` are not taken. */
  readonly isRunnable: boolean;
  /** Whether all its code serves tests. A Rust file with inline tests is runnable, but more than that. */
  readonly isTestCode: boolean;
  readonly cases: TestCase[];
  #covering: ((line: number) => number) | undefined;
  #declared: Set<number> | undefined;

  constructor(cases: TestCase[], isRunnable: boolean, isTestCode: boolean) {
    this.cases = cases;
    this.isRunnable = isRunnable;
    this.isTestCode = isTestCode;
  }

  /** The innermost case that covers a line. */
  caseAt(line: number): TestCase | undefined {
    this.#covering ??= lastCovering(this.cases);
    return this.cases[this.#covering(line)];
  }

  /** Whether a declaration, by its index, is a case. */
  isCase(declaration: number): boolean {
    this.#declared ??= new Set(this.cases.map((it) => it.declaration));
    return this.#declared.has(declaration);
  }
}

export const testsIn = kept(findTests, ({ cases }) => cases.length);

function findTests(analysis: Analysis, file: IndexedFile): TestFile {
  const ending = rulesOf(file.language).fixedTestNames?.file;
  const isTestPath = ending ? file.path.endsWith(ending) : roleOf(file.path) === "test";
  const mayHoldTests = isTestPath || isCollected(analysis, file);
  const doctests = (analysis.runners.doctests.get(file) ?? []).map(({ start, end }) => {
    return { name: `doctest at line ${start}`, line: start, start, end, declaration: TOP_LEVEL };
  });
  const called = mayHoldTests ? calledCases(analysis, file) : [];
  const cases = [...declaredCases(analysis, file, mayHoldTests), ...called, ...doctests];
  const runs = isRunnable(analysis, file, cases);
  return new TestFile(cases, runs, isTestPath || (mayHoldTests && runs && !hasInlineTests(analysis, file)));
}
