import type { ImpactTest } from "../../api/index.ts";
import { folderOf, foldersUpFrom, inFolder, nameOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { compareText } from "../../base/paths.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, siteKey } from "../analysis.ts";
import { bitOf } from "../reach/test-sets.ts";
import type { Arrival } from "../reach/walk.ts";
import { CHANCE } from "../weights.ts";
import type { TestCase } from "./cases.ts";
import { testsIn } from "./recognise.ts";
import { isSuite } from "./set-up.ts";

export interface AffectedTest {
  test: ImpactTest;
  /** The path to show for it. */
  best: Arrival;
}

/** How much each further way into a test file adds, beside the likeliest. */
const FURTHER_WAY = 0.3;

/** The test files that the paths end in, likeliest first. */
export function affectedTests(analysis: Analysis, arrivals: readonly Arrival[]): AffectedTest[] {
  const byFile = new Map<IndexedFile, Arrival[]>();
  for (const arrival of arrivals) {
    if (endsInTest(analysis, arrival)) addTo(byFile, arrival.use.user.file, arrival);
  }
  const affected = [...byFile].flatMap(([file, ways]) => {
    const likeliest = ways.toSorted((a, b) => b.chance - a.chance);
    const best = likeliest.find(({ isProven }) => isProven) ?? likeliest[0];
    if (!best) return [];
    const basis = best.isProven ? "proven" : "possible";
    const test: ImpactTest = {
      path: file.path,
      basis,
      score: scoreOf(ways, isOfApp(analysis, file, best.change.path)),
      ...casesOf(analysis, file, ways),
    };
    return { test, best };
  });
  return affected.sort((a, b) => b.test.score - a.test.score || compareText(a.test.path, b.test.path));
}

function endsInTest(analysis: Analysis, { use: { user, line }, tests: possible }: Arrival): boolean {
  const tests = testsIn(analysis, user.file);
  if (!tests.isRunnable || (possible & bitOf(analysis, user.file)) === 0n) return false;
  if (user.declaration === TOP_LEVEL)
    return tests.isTestCode || tests.caseAt(line)?.declaration === TOP_LEVEL;
  return tests.caseAt(line) !== undefined || isSuite(analysis, user);
}

/** Whether a test is named after the Django app of a path, as `tests/blog_tests/test_feed.py` is after `blog`. */
function isOfApp({ snapshot }: Analysis, test: IndexedFile, path: string): boolean {
  const app = foldersUpFrom(folderOf(path)).find((folder) => snapshot.fileAt(inFolder(folder, "apps.py")));
  const bare = (name: string) => name.replace(/^tests?_|_tests?$|\.py$|_/g, "");
  return (
    app !== undefined &&
    test.path
      .split("/")
      .map(bare)
      .includes(bare(nameOf(app)))
  );
}

function scoreOf(ways: readonly Arrival[], isOwn: boolean): number {
  const chances = new Map<number, number>();
  for (const { before, chance } of ways) {
    const key = before ? siteKey(before.use.user) : -1;
    chances.set(key, Math.max(chance, chances.get(key) ?? 0));
  }
  // In logarithms, so that the chances of long paths do not round to nothing.
  const missed = [...chances.values()]
    .sort((a, b) => b - a)
    .reduce((sum, chance, index) => sum + Math.log1p(-chance * (index === 0 ? 1 : FURTHER_WAY)), 0);
  // Long paths share their last steps, so no number of them outweighs a direct call.
  const likelihood = -Math.expm1(missed + (isOwn ? Math.log1p(-CHANCE.ownApp) : 0));
  const score = ways.some(isDirect) ? CHANCE.call + (1 - CHANCE.call) * likelihood : CHANCE.call * likelihood;
  return Number(score.toPrecision(4));
}

/** The test file holds the change or provably calls it, if only from a helper of its own. */
function isDirect(end: Arrival): boolean {
  let entry = end;
  while (entry.before?.use.user.file === end.use.user.file) entry = entry.before;
  return end.isProven && (!entry.before || (!entry.before.before && entry.use.relation === "calls"));
}

function casesOf(
  analysis: Analysis,
  file: IndexedFile,
  ways: readonly Arrival[],
): Pick<ImpactTest, "cases" | "caseCount"> {
  const tests = testsIn(analysis, file);
  const cases = new Set<TestCase>();
  const nearest = ways
    .map((way) => ({ way, steps: stepsTo(way) }))
    .sort(
      (a, b) =>
        Number(b.way.isProven) - Number(a.way.isProven) ||
        a.steps - b.steps ||
        b.way.chance - a.way.chance ||
        a.way.use.line - b.way.use.line,
    );
  for (const { way } of nearest) {
    const test = tests.caseAt(way.use.line);
    if (test) cases.add(test);
  }
  const listed = Array.from(cases, ({ name, line }) => ({ name, line }));
  return { cases: listed, caseCount: cases.size };
}

function stepsTo(end: Arrival): number {
  let steps = 0;
  for (let step = end.before; step; step = step.before) steps++;
  return steps;
}
