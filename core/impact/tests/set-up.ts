import { folderOf, nameOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { isWithin } from "../../base/paths.ts";
import { isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, decoratorNames, filesMentioning, kept, parentOf, remembered } from "../analysis.ts";
import { isTestPath } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import type { Suite } from "../runners/runner.ts";
import { holdsOnlyBlocks } from "./blocks.ts";
import { suitesLoading } from "./loaded.ts";
import { testsIn } from "./recognise.ts";
import { isCollected } from "./runnable.ts";

/** They make tests of functions in any file. */
const TEST_ANNOTATIONS = ["test", "rstest", "test_case", "Test", "TestMethod", "TestCase", "Fact", "Theory"];
const HOOK_NAME =
  /^_?(?:(?:async)?(?:set_?up|tear_?down)\w*|(?:before|after)_(?:all|each|setup)|InitializeAsync|Dispose)$/i;
const HOOK_ANNOTATION = /^(?:(?:Before|After)\w*|(?:OneTime)?(?:SetUp|TearDown)|\w+(?:Initialize|Cleanup))$/;

/** Whether a test runner runs a function by itself, around the tests. */
export function isHook(analysis: Analysis, site: Site): boolean {
  const { file } = site;
  const name = analysis.snapshot.declarationAt(site)?.name ?? "";
  const { fixedTestNames, testsHaveMain } = rulesOf(file.language);
  if (fixedTestNames) return fixedTestNames.hook.test(name);
  if (name === "main" && testsHaveMain) return true;
  if (HOOK_NAME.test(name) || name.startsWith("pytest_") || isAutouse(analysis, site)) return true;
  return decoratorNames(analysis, site).some((decorator) => HOOK_ANNOTATION.test(decorator));
}

function isAutouse({ flow }: Analysis, site: Site): boolean {
  return flow.decoratorsOf(site).some((decorator) => {
    const call = flow.callAt(decorator);
    return call && flow.option(call, "autouse");
  });
}

/** Whether a type holds tests, its own or inherited ones. */
export function isSuite(analysis: Analysis, site: Site): boolean {
  const declaration = analysis.snapshot.declarationAt(site);
  if (!declaration || !isType(declaration.kind)) return false;
  const holdsCases = ({ file, declaration }: Site) =>
    testsIn(analysis, file).cases.some(
      (test) => parentOf(analysis, { file, declaration: test.declaration }).declaration === declaration,
    );
  if (holdsCases(site)) return true;
  if (!testsIn(analysis, site.file).isTestCode) return false;
  return analysis.binder.ancestors(site).some((base) => base.kind === "instance" && holdsCases(base.site));
}

/** The test files that a runner loads a file for, although none imports it. */
export function testsServedBy(analysis: Analysis, file: IndexedFile): IndexedFile[] {
  const folder = folderOf(file.path);
  if (nameOf(file.path) === "conftest.py") {
    return testsBelow(analysis, folder).filter(({ language }) => language === "python");
  }
  if (file.path.endsWith("_test.go")) return runnableGoTests(analysis, folder);
  // Blocks lead on to the tests that ask for them.
  return holdsOnlyBlocks(analysis, file) ? [] : testsLoading(analysis, file.path);
}

const runnableGoTests = remembered((analysis, folder: string) =>
  testsBelow(analysis, folder).filter(({ path }) => folderOf(path) === folder && path.endsWith(".go")),
);

/** The tests of the suites that load a path. */
export function testsLoading(analysis: Analysis, path: string): IndexedFile[] {
  return [
    ...new Set(
      suitesLoading(analysis, path).flatMap((suite) => testsBySuite(analysis, undefined).get(suite) ?? []),
    ),
  ];
}

const testsBySuite = remembered((analysis, _: undefined) => {
  const bySuite = new Map<Suite, IndexedFile[]>();
  for (const test of allTests(analysis))
    for (const suite of analysis.runners.taking(test)) addTo(bySuite, suite, test);
  return bySuite;
});

const runnable = kept((analysis, _: undefined) => {
  const annotated = new Set(TEST_ANNOTATIONS.flatMap((name) => filesMentioning(analysis, name)));
  const isCandidate = (file: IndexedFile) =>
    isTestPath(file) ||
    annotated.has(file) ||
    analysis.runners.doctests.has(file) ||
    isCollected(analysis, file);
  return analysis.snapshot.files.filter((file) => isCandidate(file) && testsIn(analysis, file).isRunnable);
});

/** Every file that a runner takes, in path order. */
export const allTests = (analysis: Analysis) => runnable(analysis, undefined);

export const testsBelow = remembered((analysis, folder: string) =>
  allTests(analysis).filter(({ path }) => isWithin(path, folder)),
);
