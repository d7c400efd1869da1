import { testsToRun } from "../../core/api/index.ts";
import { inMemory } from "../support/workspace.ts";

/** A test file that imports some names and calls the first. */
export function testOf(names, specifier, use = `${names.split(",")[0]}()`) {
  return `import { ${names} } from "${specifier}";\ntest("works", () => {\n  ${use};\n});\n`;
}

export const MATH = `export function add(a, b) {
  return a + b;
}

export function subtract(a, b) {
  return a - b;
}
`;

export const PROJECT = {
  "src/math.ts": MATH,
  "test/add.test.ts": testOf("add", "../src/math"),
  "test/subtract.test.ts": testOf("subtract", "../src/math"),
};

export async function named(files, ...paths) {
  return (await inMemory(files)).impact({ paths });
}

export const testsOf = ({ tests }) => tests.map(({ path }) => path).sort();
/** What `--format tests` prints. */
export const toRun = ({ tests, untracedTests }) => testsOf({ tests: [...tests, ...untracedTests] });
/** What `--format tests` prints, in the order of the alphabet. */
export const printed = (impact) => testsToRun(impact).sort();
/** Each untraced test, with the boundary that hides it. */
export const hiddenOf = ({ untracedTests, boundaries }) =>
  untracedTests
    .map(({ path, boundary }) => `${path} ${boundaries[boundary].reason} ${boundaries[boundary].path}`)
    .sort();
export const labelled = ({ tests }) => tests.map(({ path, basis }) => `${path} ${basis}`).sort();
export const changesOf = ({ changes }) =>
  changes.map(({ status, symbol, kind }) => `${status} ${symbol ?? kind}`);
export const stopsOf = ({ boundaries }) =>
  boundaries.map(({ reason, path, line }) => `${reason} ${path}${line ? `:${line}` : ""}`);
export const stepsOf = ({ evidence }) =>
  evidence.map(({ path, line, relation }) => `${path}:${line} ${relation}`);
