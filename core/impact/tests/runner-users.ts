// The steps that only a test runner takes: from what it loads, mocks or compiles by itself to the tests that it serves.

import type { ImpactChange } from "../../api/index.ts";
import { addTo } from "../../base/groups.ts";
import { usedBy, WHOLE_MODULE } from "../../extract/code.ts";
import type { Site } from "../../link/bind/index.ts";
import { namedCalls } from "../../link/flow/references.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import {
  type Analysis,
  filesMentioning,
  type Place,
  remembered,
  siteAtLine,
  siteKey,
  topOf,
} from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";
import { blockOf, blocksIn, referencesToBlock } from "./blocks.ts";
import { doctestUsers, editedDoctests } from "./doctest-users.ts";
import { isSetUp } from "./loaded.ts";
import { isMock, mockedImports, substitutedImports } from "./mocks.ts";
import { projectOf, testsOfProject } from "./projects.ts";
import { isHook, testsLoading } from "./set-up.ts";

/** What a runner calls in a file that it loads. */
const ENTRY_NAME = /^(?:default|setup|teardown|mocha[A-Z]\w*|global(?:Setup|Teardown))$/;
/** A test helper opens these again, to add to every test. */
const LIBRARY_SUITE = /(?:TestCase|IntegrationTest|^Test|^Spec)$/;

const POSSIBLY = { doubt: "loaded-by-runner", chance: CHANCE.configuration };

function runsFor(tests: readonly IndexedFile[]): Use[] {
  return tests.map((test) => ({
    ...POSSIBLY,
    user: topOf(test),
    line: 1,
    relation: "runs-under",
    isDeferred: true,
  }));
}

function usesAt(analysis: Analysis, places: readonly Place[], relation: string): Use[] {
  return places.flatMap(({ file, line }) =>
    attributeUse(analysis, {
      user: siteAtLine(analysis, file, line),
      line,
      relation,
      doubt: "name-only",
      chance: CHANCE.call,
    }),
  );
}

/** A module is mocked for the whole of a file, wherever in it the line stands. */
function mockUsers(analysis: Analysis, path: string): Use[] {
  return [...mockedImports(analysis, path), ...substitutedImports(analysis, path)].map(({ file, line }) => {
    return { ...POSSIBLY, user: topOf(file), line, relation: "imports" };
  });
}

/** What a runner affects by loading a file, beside the tests that it loads the file for. */
export function runnerUsersOfLoad(analysis: Analysis, file: IndexedFile): Use[] {
  const blocks = blocksIn(analysis, file).map(({ site, start }) => ({
    user: site,
    line: start,
    relation: "defines",
    chance: 1,
  }));
  return [...blocks, ...mockUsers(analysis, file.path)];
}

/** The users of a factory or of shared examples. Undefined for any other site. */
export function usersOfBlock(analysis: Analysis, site: Site): Use[] | undefined {
  const block = blockOf(analysis, site);
  if (!block) return undefined;
  const references = referencesToBlock(analysis, block);
  if (references) return usesAt(analysis, references, "references");
  const tests = testsOfProject(analysis, projectOf(analysis, site.file.path));
  return runsFor(tests.filter(({ language }) => language === "ruby"));
}

/** Those of a declaration. `known` are its other users. */
export function runnerUsers(analysis: Analysis, site: Site, known: readonly Use[]): Use[] {
  const { file } = site;
  const { name = "", line = 1, parent, exported, kind } = analysis.snapshot.declarationAt(site) ?? {};
  if (file.language === "rust") return doctestUsers(analysis, site, name);
  if (
    file.language === "php" &&
    kind === "class" &&
    name.endsWith("Factory") &&
    /(?:^|\/)[Ff]actories\//.test(file.path)
  ) {
    return usesAt(
      analysis,
      factoryCalls(analysis, undefined).get(name.replace(/Factory$/, "")) ?? [],
      "calls",
    );
  }
  if (!isSetUp(analysis, file)) return [];
  const spelt =
    file.language === "python" || file.language === "ruby" ? unboundUses(analysis, file, name) : [];
  const standsIn = isMock(file.path) || substitutedImports(analysis, file.path).length > 0;
  const isEntry =
    parent === undefined &&
    ((standsIn && exported) || ENTRY_NAME.test(name) || isDefaultExport(analysis, site));
  const isForAll =
    isEntry ||
    isHook(analysis, site) ||
    (file.language === "ruby" && kind === "class" && LIBRARY_SUITE.test(name)) ||
    known.length + spelt.length === 0;
  const load: Use = { ...POSSIBLY, user: topOf(file), line, relation: "defines" };
  return [...usesAt(analysis, spelt, "references"), ...(isForAll ? [load] : [])];
}

function isDefaultExport({ binder }: Analysis, site: Site): boolean {
  const { exports } = binder.code(site.file);
  const values = ["default", WHOLE_MODULE].flatMap((name) => exports.get(name) ?? []);
  return values.some((value) =>
    binder.named(site.file, value).some((named) => siteKey(named) === siteKey(site)),
  );
}

/** Where tests use a name that nothing in their file binds: a plugin's fixture, or a helper that is mixed in. */
function unboundUses(analysis: Analysis, from: IndexedFile, name: string): Place[] {
  return filesMentioning(analysis, name).flatMap((file) => {
    if (file.language !== from.language || file.repo !== from.repo) return [];
    const { binder, flow } = analysis;
    const code = binder.code(file);
    return code.references.flatMap((reference) => {
      const used = { file, expr: usedBy(code, reference) };
      const isUnbound = file.language === "python" ? flow.isFixture(used) : flow.isFreeName(used);
      return isUnbound && flow.nameAt(used) === name ? { file, line: reference.line } : [];
    });
  });
}

/** By model, the calls of Laravel's `Model::factory()`, which finds `ModelFactory` by its name. */
const factoryCalls = remembered((analysis, _: undefined) => {
  const byModel = new Map<string, Place[]>();
  for (const file of filesMentioning(analysis, "factory").filter(({ language }) => language === "php")) {
    for (const { name, receiver, line } of namedCalls(analysis.flow.code(file))) {
      const model = name === "factory" && receiver && analysis.flow.calledNameAt(receiver);
      if (model) addTo(byModel, model.split(/[\\.]/).at(-1) ?? "", { file, line });
    }
  }
  return byModel;
});

/** What an edit reaches that no declaration or statement leads to: what is gone, an export, data, or a doctest. */
export function runnerUsersOfEdit(analysis: Analysis, edit: Edit, changes: readonly ImpactChange[]): Use[] {
  const { snapshot } = analysis;
  const { path, otherPath, lines } = edit;
  const file = snapshot.fileAt(path);
  const gone = [path, otherPath ?? path].filter((each) => !snapshot.fileAt(each));
  const uses = [...new Set(gone)].flatMap((each) => [
    ...runsFor(testsLoading(analysis, each)),
    ...mockUsers(analysis, each),
  ]);
  const isUntraced = ({ kind, status }: ImpactChange) =>
    /^(?:import|file|configuration)$/.test(kind) || status === "deleted" || status === "renamed";
  if (file && isSetUp(analysis, file) && changes.some(isUntraced)) {
    uses.push({ user: topOf(file), line: lines?.[0]?.start ?? 1, relation: "changed", chance: 1 });
  }
  return [...uses, ...editedDoctests(analysis, edit)];
}
