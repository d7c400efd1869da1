import { isFixtureOrMock, isSurelyTest, roleOf } from "../../base/file-role.ts";
import { nameOf } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, importersOf, remembered } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { blockAt } from "./blocks.ts";
import type { TestCase } from "./cases.ts";
import { isSetUp } from "./loaded.ts";

// These are the defaults of runners, which count where no configuration says otherwise.
const PYTEST_NAME = /^test_|_test\.py$/;
const JEST_PATH = /(?:^|\/)(?:__tests__\/|spec\.\w+$)/;
const SAMPLE_FOLDER = /(?:^|\/)(?:testdata|__fixtures__)\//;

/** Whether a runner would collect a file. Where no runner of JavaScript is set up, Jest's names count. */
export function isCollected({ runners }: Analysis, file: IndexedFile): boolean {
  if (runners.taking(file).length > 0) return true;
  return (
    JAVASCRIPT.includes(file.language) &&
    JEST_PATH.test(file.path) &&
    runners.around(file).every(({ isDefault }) => isDefault)
  );
}

/**
 * Whether a file is run as a test. One that looks like a test stays one although no configuration takes it, since a
 * runner that is not known here may.
 */
export function isRunnable(analysis: Analysis, file: IndexedFile, cases: readonly TestCase[]): boolean {
  const { path, language } = file;
  const suites = analysis.runners.taking(file);
  if (rulesOf(language).fixedTestNames || rulesOf(language).isScript) return suites.length > 0;
  if (SAMPLE_FOLDER.test(path) && suites.every(({ isDefault }) => isDefault)) return false;
  if (language === "python") return isPythonTest(analysis, file, cases);
  if (cases.length === 0 && isSetUp(analysis, file)) return false;
  const name = nameOf(path);
  // Left out by the configuration and imported by a test that is not, it is a shared suite whatever its name.
  const isTaken = (importer: IndexedFile) =>
    analysis.runners.taking(importer).some(({ isDefault }) => !isDefault);
  if (JAVASCRIPT.includes(language) && suites.length === 0) {
    if (importersOf(analysis, file).some(isTaken)) return false;
    // Samples are often just called `test.js`.
    const isSample = cases.length === 0 && name.startsWith("test.");
    if (isSample && analysis.runners.around(file).some(({ isDefault }) => !isDefault)) return false;
  }
  if (isSurelyTest(path)) return true;
  const isShared = () => analysis.imports.importersOf(file.id).length > 0;
  if (isCollected(analysis, file)) return cases.length > 0 || !(isShared() || isFixtureOrMock(path));
  if (cases.length === 0) return false;
  // What no runner collects and other files use is a shared suite, which runs as part of those.
  if (JAVASCRIPT.includes(language)) return !isShared();
  if (language === "ruby" && (isShared() || cases.every(({ line }) => blockAt(analysis, file, line))))
    return false;
  return !rulesOf(language).sharesTestsByInheritance || !areAllInherited(analysis, file, cases);
}

function isPythonTest(analysis: Analysis, file: IndexedFile, cases: readonly TestCase[]): boolean {
  const name = nameOf(file.path);
  if (name === "conftest.py" || name.endsWith(".pyi")) return false;
  const declarations = analysis.snapshot.declarations(file);
  const { definitions, opened } = analysis.binder.code(file);
  const isInSubclass = ({ declaration }: TestCase) =>
    !!definitions[declarations[declaration]?.parent ?? -1]?.bases.length;
  const owners = [...new Set(cases.map(({ declaration }) => declarations[declaration]?.parent))];
  const hasTestCase = () =>
    owners.some((owner) => owner !== undefined && isTestCase(analysis, { file, declaration: owner }));
  const isUnused = analysis.imports.importersOf(file.id).length === 0;
  const suites = analysis.runners.taking(file);
  if (suites.length === 0) {
    if (cases.length === 0 || areAllInherited(analysis, file, cases)) return false;
    return (isUnused && owners.includes(undefined)) || hasTestCase();
  }
  // Only pytest runs functions. The others take every `test*.py`, and run the `TestCase` classes in it.
  const runsFunctions = PYTEST_NAME.test(name) || suites.some(({ isCaseName }) => isCaseName);
  if (runsFunctions ? cases.length > 0 : hasTestCase() || (isUnused && cases.some(isInSubclass))) return true;
  if (!runsFunctions && roleOf(file.path) !== "test") return false;
  // Tests may also be inherited, imported or made when the module is loaded.
  const { imports } = analysis.modules.factsOf(file);
  const takesTests = imports.some(({ names }) =>
    names.some((each) => /^test_|^Test(?!Case|Client)[A-Z]|Tests$/.test(each)),
  );
  const callsOnLoad = () => analysis.binder.references(file, -1).some(({ relation }) => relation === "calls");
  if (
    isUnused &&
    (runsFunctions || name === "tests.py") &&
    (takesTests || opened.length > 0 || callsOnLoad())
  )
    return true;
  return (
    !!analysis.snapshot.problem(file) ||
    declarations.some(({ name, kind, parent }, declaration) => {
      if (isType(kind)) return inheritsTests(analysis, { file, declaration }, name, isUnused);
      if (parent !== undefined) return kind === "field" && isUnused && name.startsWith("test_");
      return (
        name === "load_tests" || (runsFunctions && kind !== "function" && /^test_|^Test[A-Z]/.test(name))
      );
    })
  );
}

function isTestCase(analysis: Analysis, site: Site): boolean {
  return analysis.binder.ancestors(site).some((base) => {
    const name =
      base.kind === "external"
        ? base.path.join()
        : base.kind === "instance"
          ? analysis.snapshot.declarationAt(base.site)?.name
          : "";
    return !!name?.includes("TestCase");
  });
}

const ownersOfTests = remembered(({ snapshot }, file: IndexedFile) => {
  const tests = snapshot.declarations(file).filter(({ name }) => /^(?:test|runTest$)/.test(name));
  return new Set(tests.map(({ parent }) => parent));
});

/** The tests of a library's class cannot be seen, so a class that is named like a suite and not used counts too. */
function inheritsTests(analysis: Analysis, site: Site, name: string, isUnused: boolean): boolean {
  const { binder } = analysis;
  const hasTests = ({ file, declaration }: Site) => ownersOfTests(analysis, file).has(declaration);
  const bases = binder.ancestors(site);
  if (bases.some((base) => base.kind === "instance" && hasTests(base.site)))
    return /Test/.test(name) || isUnused || isTestCase(analysis, site);
  return (
    isUnused &&
    /^Test|Tests?$|TestCase$/.test(name) &&
    !!binder.code(site.file).definitions[site.declaration]?.bases.length
  );
}

/** Whether each case lies in a class or module that another one inherits. */
function areAllInherited(
  { binder, snapshot }: Analysis,
  file: IndexedFile,
  cases: readonly TestCase[],
): boolean {
  const declarations = snapshot.declarations(file);
  const owners = new Set(cases.map(({ declaration }) => declarations[declaration]?.parent));
  return [...owners].every(
    (owner) =>
      owner !== undefined &&
      binder.subtypings({ file, declaration: owner }).some(({ from }) => from.file !== file),
  );
}
