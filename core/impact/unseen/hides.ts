import type { BoundaryReason } from "../../api/index.ts";
import { isFixture, mayBeTest } from "../../base/file-role.ts";
import { familyOf, hasTrait } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { languageOf } from "../../extract/language-of.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, type Place, topOf } from "../analysis.ts";
import { isCode, lockfileAt, templateAt } from "../file-kinds.ts";
import { usersOfFile } from "../named/file-users.ts";
import { usesAt } from "../named/tokens.ts";
import type { Use } from "../reach/use.ts";
import type { Boundary } from "./boundary.ts";
import { browserTests, browserTestsOfRepository, processStarts } from "./drivers.ts";
import { openRequests } from "./open-requests.ts";
import { allTestsOf, isUnparsedTest, projectsAffectedBy, projectsBelow, withDependents } from "./projects.ts";

/** What lies behind a boundary. */
export interface Hidden {
  /** Code that may be affected, from which the trace goes on. */
  uses?: readonly Use[];
  tests?: readonly Pick<IndexedFile, "path">[];
  /** All the tests of these projects. */
  projects?: Iterable<string>;
}

type Hides = (analysis: Analysis, boundary: Boundary) => Hidden | Promise<Hidden>;

/** What concerns one family of languages hides only its tests, if it has any. */
const project: Hides = (analysis, { path, family }) => {
  const projects = projectsAffectedBy(analysis, path);
  const tests = family === undefined ? [] : [...projects].flatMap((one) => allTestsOf(analysis, one));
  const own = tests.filter(({ language }) => familyOf(language) === family);
  const inBrowser = browserTests(analysis, path);
  return own.length > 0 ? { tests: [...own, ...inBrowser] } : { projects, tests: inBrowser };
};

const allBelow: Hides = (analysis, { path }) => ({
  projects: withDependents(analysis, [
    ...projectsBelow(analysis, path),
    ...projectsAffectedBy(analysis, path),
  ]),
});

const codeOnLine: Hides = (analysis, boundary) => {
  if (boundary.uses) return { uses: boundary.uses };
  const file = analysis.snapshot.fileAt(boundary.path);
  if (!file || boundary.line === undefined) return project(analysis, boundary);
  const uses = usesAt(analysis, { file, line: boundary.line });
  // At the top of a file, what was loaded may be used anywhere in it.
  const isAtTop = uses.some(({ user }) => user.declaration === topOf(file).declaration);
  return { uses: isAtTop ? [...uses, ...everythingIn(analysis, file)] : uses };
};

/** What uses a file: all that its code reaches, or the code that names it. Where that is not all, the project. */
const usersOfPath: Hides = async (analysis, boundary) => {
  const file = analysis.snapshot.fileAt(boundary.path);
  if (file && isCode(file) && !templateAt(file.path)) {
    const hasCode =
      analysis.snapshot.declarations(file).length > 0 || analysis.imports.importersOf(file.id).length > 0;
    const isKnown = hasCode || hasTrait(file.language, "needsImports");
    return { uses: everythingIn(analysis, file), ...(!isKnown && (await project(analysis, boundary))) };
  }
  if (file && isUnparsedTest(file)) return { tests: [file] };
  const { uses, areAll } = await usersOfFile(analysis, boundary.path);
  return { uses, ...(!areAll && !boundary.isOnlyNamed && (await project(analysis, boundary))) };
};

const mentioningCode: Hides = (analysis, boundary) =>
  boundary.uses ? { uses: boundary.uses } : usersOfPath(analysis, boundary);

/** For each reason, the tests that a boundary could hide. */
export const HIDES: Record<BoundaryReason, Hides> = {
  "repository-snapshot-mismatch": usersOfPath,
  "repository-not-compared": allBelow,
  "patch-mismatch": usersOfPath,
  "traversal-limit": project,
  "unbound-mention": mentioningCode,
  "changed-lockfile": (analysis, boundary) =>
    project(analysis, { ...boundary, family: lockfileAt(boundary.path)?.family }),
  "unindexed-file": async (analysis, boundary) => {
    const { path } = boundary;
    const isFolder =
      path === "." || analysis.snapshot.catalog.repos.some((repo) => isWithin(repo.path, path));
    if (isFolder) return allBelow(analysis, boundary);
    const isThere = analysis.snapshot.catalog.skipped.some((entry) => entry.path === path);
    const isTest = isThere && mayBeTest(path);
    if (isTest && isCode({ path, language: languageOf(path, new Uint8Array()) }))
      return { tests: [{ path }] };
    return mentioningCode(analysis, boundary);
  },
  "unsupported-language": mentioningCode,
  "syntax-error": usersOfPath,
  "unrecognised-declaration": usersOfPath,
  "loaded-by-convention": async (analysis, boundary) =>
    isFixture(boundary.path) && (await usersOfFile(analysis, boundary.path)).areAll
      ? {}
      : project(analysis, boundary),
  "indirect-mention": mentioningCode,
  "unresolved-module": codeOnLine,
  "ambiguous-star-export": codeOnLine,
  "several-package-conditions": codeOnLine,
  "several-modules": codeOnLine,
  "unresolved-namespace-use": codeOnLine,
  "side-effect-import": codeOnLine,
  "runtime-module-loading": codeOnLine,
  "unmatched-request": senders,
  "unmapped-routes": (analysis, { path, source = path }) => senders(analysis, { path: source }),
  "browser-test": (analysis, { path }) => ({ tests: browserTests(analysis, path) }),
  "subprocess-test": async (analysis, { path }) => ({
    uses: usesOfAll(analysis, await processStarts(analysis, path)),
  }),
};

async function senders(analysis: Analysis, { path, routes }: Pick<Boundary, "path" | "routes">) {
  return {
    uses: usesOfAll(analysis, await openRequests(analysis, path, routes)),
    tests: browserTestsOfRepository(analysis, path),
  };
}

const usesOfAll = (analysis: Analysis, places: readonly Place[]) =>
  places.flatMap((place) => usesAt(analysis, place));

function everythingIn(analysis: Analysis, file: IndexedFile): Use[] {
  const declared = analysis.snapshot
    .declarations(file)
    .map(({ line }, declaration) => ({ user: { file, declaration }, line }));
  return [{ user: topOf(file), line: 1 }, ...declared].map((use) => ({
    ...use,
    relation: "references",
    chance: 1,
  }));
}
