import { isFixture, roleOf } from "../../base/file-role.ts";
import { languageOf } from "../../extract/language-of.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, importersOf, remembered, topOf } from "../analysis.ts";
import { importersOfMissing } from "../changes/former-users.ts";
import { usesOfImports } from "../changes/name-users.ts";
import { isCode, isInert, templateAt } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import type { Use } from "../reach/use.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE } from "../weights.ts";
import { placesNamingPath } from "./files.ts";
import { embeddersOf, testsOfTestdata } from "./go-files.ts";
import { usesAt } from "./tokens.ts";

export interface FileUsers {
  uses: Use[];
  /** Whether these are all. Otherwise a framework or a tool may find the file by itself. */
  areAll: boolean;
}

/** A template that more templates than this lead to may be on any page. */
const MAX_TEMPLATES = 200;

/** The code that depends on a file as a whole, also through the templates that include it. The file may be gone. */
export const usersOfFile = remembered(async (analysis, start: string): Promise<FileUsers> => {
  const all: FileUsers = { uses: [], areAll: true };
  const paths = new Set([start]);
  for (const path of paths) {
    const { uses, areAll, includers } = await directUsers(analysis, path);
    all.uses = all.uses.concat(uses);
    all.areAll &&= areAll;
    for (const includer of includers) paths.add(includer);
    if (paths.size > MAX_TEMPLATES) return { ...all, areAll: false };
  }
  return all;
});

const directUsers = remembered(async (analysis, path: string) => {
  const { sure, unsure } = await placesNamingPath(analysis, path);
  const taken = [
    ...importsOf(analysis, path),
    ...(await embeddersOf(analysis, path)),
    ...testsOfTestdata(analysis, path),
    ...snapshotOwner(analysis, path),
  ];
  const inCode = sure.filter(({ file }) => isCode(file) && !templateAt(file.path));
  const others = sure
    .filter(({ file }) => !isCode(file) || templateAt(file.path))
    .map(({ file }) => file.path)
    // A fixture includes other fixtures. What else it spells is only its content.
    .filter((other) => !isFixture(other) || isFixture(path));
  const template = templateAt(path);
  // Rails renders an action's view, and a record's partial, without being told their names.
  const isOnlyNamed = template ? template.family !== "ruby" : roleOf(path) === "test";
  const includers = [...new Set(isOnlyNamed ? others : others.filter((other) => templateAt(other)))];
  const uses = [
    ...taken,
    ...inCode.flatMap((place) => usesAt(analysis, place)),
    ...unsure.flatMap((place) => usesAt(analysis, place, { chance: CHANCE.loose })),
  ];
  return { uses, includers, areAll: isInert(path) || taken.length > 0 || (isOnlyNamed && sure.length > 0) };
});

function importsOf(analysis: Analysis, path: string): Use[] {
  const file = analysis.snapshot.fileAt(path);
  // That one script sources another does not rule out that anything else runs it.
  if (file && rulesOf(file.language).isScript) return [];
  if (file)
    return importersOf(analysis, file).flatMap((importer) => usesOfImportsOf(analysis, importer, file));
  const language = languageOf(path, new Uint8Array());
  if (isCode({ path, language })) return importersOfMissing(analysis, path, language);
  return /\.(?:json|css)$/.test(path) ? importersOfMissing(analysis, path, "javascript") : [];
}

function usesOfImportsOf(analysis: Analysis, importer: IndexedFile, file: IndexedFile): Use[] {
  const indexes = [...analysis.modules.factsOf(importer).imports.keys()].filter((index) =>
    analysis.modules.resolutionOf(importer, index).modules.some(({ files }) => files.includes(file)),
  );
  return usesOfImports(analysis, importer, indexes);
}

/** `__snapshots__/a.test.ts.snap` and `a.test.ts-snapshots/` belong to `a.test.ts`. */
function snapshotOwner(analysis: Analysis, path: string): Use[] {
  const ownerPath = path.replace(/__snapshots__\/([^/]+)\.snap$/, "$1").replace(/-snapshots\/.*/, "");
  const owner = ownerPath === path ? undefined : analysis.snapshot.fileAt(ownerPath);
  if (!owner || !testsIn(analysis, owner).isRunnable) return [];
  return [{ user: topOf(owner), line: 1, relation: "reads", chance: 1, isDeferred: true }];
}
