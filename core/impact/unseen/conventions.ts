// Code that a framework finds by its place, its base class or its annotation, so that no source refers to it.

import type { ImpactChange } from "../../api/index.ts";
import { roleOf } from "../../base/file-role.ts";
import { inFolder } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { familyOf, isParsedCode } from "../../base/languages.ts";
import { relativeTo } from "../../base/paths.ts";
import { isType } from "../../extract/facts.ts";
import { languageOf } from "../../extract/language-of.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, importersOf, remembered, siteKey } from "../analysis.ts";
import { isInert } from "../file-kinds.ts";
import { isOpaque, rulesOf } from "../languages.ts";
import { isRegistered } from "../reach/decorators.ts";
import { usersOf } from "../reach/users.ts";
import type { Arrival } from "../reach/walk.ts";
import { projectOf } from "../tests/projects.ts";
import { testsIn } from "../tests/recognise.ts";
import type { Boundary } from "./boundary.ts";
import { projectOfFile } from "./projects.ts";

/** These matter when they change. What they use is seen through routes and tables. */
const SHAPES_THE_APPLICATION =
  /^(?:config\/routes|routes\/.*\.php$|database\/)|(?:^|\/)(?:migrat(?:e|ions?)|alembic)\/|(?:^|\/)urls\.py$|\.(?:sql|prisma|graphqls?|gql|proto)$|(?:^|\/)(?:[\w.-]+\.config\.[cm]?[jt]s|setup\.py|Rakefile)$/;
const BY_PATH = "A framework or a tool loads this file by its path.";

/** `handlers` are the declarations through which a route was reached. */
export function conventionBoundaries(
  analysis: Analysis,
  arrivals: readonly Arrival[],
  handlers: ReadonlySet<number>,
): Boundary[] {
  const boundaries = new Map<IndexedFile, Boundary>();
  const leadsOn = new Set(
    arrivals.flatMap(({ use, before }) =>
      before?.use.user.file === use.user.file ? [] : (before?.use.user.file ?? []),
    ),
  );
  const isHandler = (arrival: Arrival | undefined) =>
    arrival !== undefined && handlers.has(siteKey(arrival.use.user));
  for (const arrival of arrivals) {
    const { user, line, relation } = arrival.use;
    const { file } = user;
    if (
      boundaries.has(file) ||
      (/^(?:runs-under|imports|loads)$/.test(relation) && !isLoadedAtStart(analysis, file))
    )
      continue;
    if (testsIn(analysis, file).isRunnable && testsIn(analysis, file).isTestCode) continue;
    const add = (detail: string) =>
      boundaries.set(file, { path: file.path, line, reason: "loaded-by-convention", detail, isMinor: true });
    const isChanged = relation === "changed";
    if (isLoadedAtStart(analysis, file)) add(BY_PATH);
    else if (roleOf(file.path) === "test") {
      if (isChanged && !leadsOn.has(file) && importersOf(analysis, file).length === 0) {
        add("No test is known to load it, so a runner or a framework may.");
      }
    } else if (
      !isHandler(arrival) &&
      !(relation === "defines" && isHandler(arrival.before)) &&
      isEntry(analysis, user)
    ) {
      add(`No code refers to ${analysis.snapshot.declarationAt(user)?.name}, so a framework may call it.`);
    }
  }
  return [...boundaries.values()];
}

/** The changes that a framework or a tool sees, even where they leave no code for the trace to start at. */
export function changesByConvention(analysis: Analysis, changes: readonly ImpactChange[]): Boundary[] {
  return [...groupBy(changes, ({ path }) => path)].flatMap(([path, inFile]): Boundary[] => {
    const file = analysis.snapshot.fileAt(path);
    const language = file?.language ?? languageOf(path, new Uint8Array());
    const family = familyOf(language);
    const { loadedAtStart, hasGlobalNames, findsClassesByName, discoveredAt } = rulesOf(language);
    // A source file is the change as a whole only if it moved, went, or changed in its comments.
    const real = inFile.filter(({ kind, status }) => kind !== "file" || status !== "modified");
    if (real.length === 0 || !isParsedCode(language) || isOpaque(language) || roleOf(path) === "test")
      return [];
    const boundary = { path, reason: "loaded-by-convention", isMinor: true } as const;
    const inProject = relativeTo(projectOf(analysis, path), path);
    const isAtStart = file ? isLoadedAtStart(analysis, file) : loadedAtStart?.test(inProject);
    const shapes =
      SHAPES_THE_APPLICATION.test(inProject) && !isInert(path) && !(file && isImported(analysis, file));
    if (isAtStart || shapes)
      return [{ ...boundary, detail: BY_PATH, family: family === "javascript" ? family : undefined }];

    // Such as a file of translations that returns an array, or one that patches a library.
    const runsOnLoad = real.some(({ kind }) => kind === "module-code") && hasGlobalNames;
    const isUnloaded =
      roleOf(path) === "source" &&
      !/^(?:bin|exe|scripts?)\//.test(inProject) &&
      !(file && isImported(analysis, file));
    if (runsOnLoad && isUnloaded)
      return [{ ...boundary, detail: "No code is known to load it, so a framework may." }];

    const gone = real.find(({ status }) => status === "deleted" || status === "renamed");
    if (!gone || !findsClassesByName || roleOf(path) !== "source") return [];
    const wasFound = file
      ? isApplication(analysis, file) ||
        analysis.snapshot
          .declarations(file)
          .some((_, declaration) => isEntry(analysis, { file, declaration }))
      : (discoveredAt?.test(path) ?? true);
    return wasFound ? [{ ...boundary, detail: "A framework may have called what was removed here." }] : [];
  });
}

const pathInProject = (analysis: Analysis, file: IndexedFile) =>
  relativeTo(projectOfFile(analysis, file), file.path);

const isLoadedAtStart = remembered((analysis, file: IndexedFile) => {
  if (!rulesOf(file.language).loadedAtStart?.test(pathInProject(analysis, file))) return false;
  // Any program may have a `settings.py`, but Django's is not imported.
  return (
    file.language !== "python" ||
    /(?:^|\/)(?:settings\/|apps\.py)/.test(file.path) ||
    isDjangoSettings(analysis, file) ||
    !isImported(analysis, file)
  );
});

function isDjangoSettings({ snapshot }: Analysis, file: IndexedFile): boolean {
  return snapshot
    .declarations(file)
    .some(({ name }) => /^(?:INSTALLED_APPS|MIDDLEWARE|DATABASES)$/.test(name));
}

function isApplication(analysis: Analysis, { path, language }: IndexedFile): boolean {
  const project = projectOf(analysis, path);
  const { applicationMarks = [] } = rulesOf(language);
  return applicationMarks.some((mark) => analysis.snapshot.fileAt(inFolder(project, mark)));
}

function isImported(analysis: Analysis, file: IndexedFile): boolean {
  return importersOf(analysis, file).some(({ path }) => roleOf(path) !== "test");
}

function isEntry(analysis: Analysis, site: Site): boolean {
  const { file } = site;
  const declaration = analysis.snapshot.declarationAt(site);
  const { findsClassesByName, discoveredAt } = rulesOf(file.language);
  if (!declaration || !findsClassesByName || roleOf(file.path) !== "source") return false;
  if (discoveredAt && isImported(analysis, file)) return false;
  const isDecorated = isRegistered(analysis, site);
  const isUsed = (counts: (user: IndexedFile) => boolean) =>
    usersOf(analysis, site).some(({ user }) => roleOf(user.file.path) !== "test" && counts(user.file));
  if (isType(declaration.kind)) {
    const hasForeignBase = analysis.binder.ancestors(site).some(({ kind }) => kind === "external");
    return (hasForeignBase || isDecorated) && !isUsed((user) => user !== file);
  }
  if (declaration.kind === "function")
    return !!discoveredAt && isDecorated && declaration.parent === undefined;
  return declaration.kind === "method" && isApplication(analysis, file) && !isUsed(() => true);
}
