import type { ImpactChange } from "../api/index.ts";
import { roleOf } from "../base/file-role.ts";
import { groupBy, isFirst } from "../base/groups.ts";
import { familyOf, hasTrait, isParsed, type Language } from "../base/languages.ts";
import { counted } from "../base/printable.ts";
import { languageOf } from "../extract/language-of.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { type Analysis, filesWithWord, importersOf } from "./analysis.ts";
import { importersOfMissing } from "./changes/former-users.ts";
import { isCode, isInert, templateAt } from "./file-kinds.ts";
import { importBoundaries } from "./import-boundaries.ts";
import { rulesOf } from "./languages.ts";
import { projectOf } from "./tests/projects.ts";
import { type Touched, touchedBy } from "./touched.ts";
import type { Pass } from "./trace.ts";
import type { Boundary } from "./unseen/boundary.ts";
import { changesByConvention, conventionBoundaries } from "./unseen/conventions.ts";
import { isForeignTo } from "./unseen/may-use.ts";
import { projectOfFile, withDependents } from "./unseen/projects.ts";
import { unmappedBoundaries } from "./unseen/unmapped.ts";
import { isRendered } from "./wiring.ts";

/** The boundaries of one pass of the trace. Only the first pass has changes. */
export async function boundariesOf(
  analysis: Analysis,
  changes: readonly ImpactChange[],
  pass: Pass,
): Promise<Boundary[]> {
  const touched = touchedBy(analysis, changes, pass.arrivals);
  const mentioning = new Set(pass.boundaries.map(({ path }) => path));
  const unparsed = structureBoundaries(analysis, changes, touched);
  const ofImports = await importBoundaries(
    analysis,
    touched,
    pass.boundaries.some(({ reason }) => reason === "traversal-limit"),
  );
  // An import that leads nowhere is the reason why the names in its file are not bound.
  const unresolved = new Map(
    ofImports.flatMap((boundary) =>
      boundary.reason === "unresolved-module" ? [[boundary.path, boundary]] : [],
    ),
  );
  return [
    ...pass.boundaries.map(({ uses, ...boundary }) => ({
      ...((uses && unresolved.get(boundary.path)) || boundary),
      ...(uses && { uses }),
    })),
    ...unparsed.filter(({ path, reason }) => reason === "syntax-error" || !mentioning.has(path)),
    ...(await unrenderedTemplates(analysis, touched)),
    ...changesByConvention(analysis, changes),
    ...conventionBoundaries(analysis, pass.arrivals, pass.handlers),
    ...(await unmappedBoundaries(analysis, touched)),
    ...ofImports,
    ...skippedSources(analysis, touched),
    ...outsideBoundaries(analysis, changes, pass),
  ];
}

/** A template that the change reaches is where the trace ends, if nothing is known to render it. */
async function unrenderedTemplates(analysis: Analysis, { reached, changed }: Touched): Promise<Boundary[]> {
  const boundaries: Boundary[] = [];
  for (const file of reached) {
    const { path } = file;
    if (changed.has(file) || !templateAt(path) || (await isRendered(analysis, path))) continue;
    const detail = "Nothing is known to render it, so only code that names the file was traced.";
    boundaries.push({ path, reason: "unrecognised-declaration", detail, isMinor: true });
  }
  return boundaries;
}

/** Files whose structure is incomplete, if they changed, import what was reached, or spell a changed name. */
function structureBoundaries(
  analysis: Analysis,
  changes: readonly ImpactChange[],
  touched: Touched,
): Boundary[] {
  const boundaries = new Map<IndexedFile, Boundary>();
  const note = (files: Iterable<IndexedFile>, cause: string, named?: Language) => {
    for (const file of files) {
      // A script may run anything that it names, however well it was parsed.
      const { isScript } = rulesOf(file.language);
      if (isScript && (named === undefined || named === file.language)) continue;
      const problem = isScript ? "unsupported-language" : analysis.snapshot.problem(file);
      const isOnlyNamed = named !== undefined && isForeignTo(file, named);
      const known = boundaries.get(file);
      if (!problem || (known && (isOnlyNamed || !known.isOnlyNamed))) continue;
      const [reason, why] =
        problem === "unsupported-language"
          ? ([problem, isScript ? "what a script runs is not traced" : "its language is not parsed"] as const)
          : (["syntax-error", "part of it could not be parsed"] as const);
      boundaries.set(file, {
        path: file.path,
        reason,
        detail: `${cause}, but ${why}.`,
        isOnlyNamed,
        isMinor: isOnlyNamed && file.language === "shell",
      });
    }
  };
  note(
    [...touched.changed].filter(({ language }) => isParsed(language)),
    "It changed",
  );
  const sought = new Set<string>();
  for (const { path, symbol, kind } of changes) {
    const name = symbol?.split(".").at(-1)?.replace(/^#.*/, "");
    if (!name || /^(?:module-code|configuration|script|operation)$/.test(kind)) continue;
    const language = analysis.snapshot.fileAt(path)?.language ?? languageOf(path, new Uint8Array());
    const family = familyOf(language);
    if (!isFirst(sought, `${family} ${name}`)) continue;
    const mayUse = (file: IndexedFile) =>
      !touched.changed.has(file) &&
      /^(?:source|test)$/.test(roleOf(file.path)) &&
      (isCode(file) ? familyOf(file.language) === family : file.language !== "unknown");
    note(filesWithWord(analysis, name).filter(mayUse), `It has the word ${name}`, language);
  }
  note(touched.reached, "The change reaches it");
  for (const file of touched.offering.keys()) note(importersOf(analysis, file), "It imports affected code");
  return [...boundaries.values()];
}

/** Source files that could use the changed code, but were left out of the index. */
function skippedSources(analysis: Analysis, { offering }: Touched): Boundary[] {
  const families = new Set(Array.from(offering.keys(), ({ language }) => familyOf(language)));
  if (families.size === 0) return [];
  const near = () =>
    withDependents(analysis, new Set(Array.from(offering.keys(), (file) => projectOfFile(analysis, file))));
  return analysis.snapshot.catalog.skipped.flatMap(({ path, reason }): Boundary[] => {
    if (!/limit|unreadable|oversized/.test(reason)) return [];
    const language = languageOf(path, new Uint8Array());
    const detail = `It is not indexed (${reason}), and may use the change.`;
    const boundary: Boundary = { path, reason: "unindexed-file", detail };
    if (reason !== "oversized") return [boundary];
    if (!families.has(familyOf(language)) || !near().has(projectOf(analysis, path))) return [];
    const isImported = hasTrait(language, "needsImports");
    return [isImported ? { ...boundary, uses: importersOfMissing(analysis, path, language) } : boundary];
  });
}

/** Tests that run the program from outside may reach any of its code, and any route. One for each project and method. */
function outsideBoundaries(
  analysis: Analysis,
  changes: readonly ImpactChange[],
  { arrivals, routes }: Pass,
): Boundary[] {
  const isProduct = (path: string) => roleOf(path) !== "test" && !isInert(path);
  const inProduct = [
    ...arrivals.flatMap(({ use: { user, line } }) =>
      isProduct(user.file.path) ? { path: user.file.path, line } : [],
    ),
    ...changes.filter(({ path, kind, lineIn }) => {
      const file = analysis.snapshot.fileAt(path);
      // Of a source file, only comments changed if the change has no other kind.
      return (
        isProduct(path) &&
        kind !== "script" &&
        (kind === "file" ? !file || !isCode(file) : lineIn !== undefined)
      );
    }),
  ];
  const firstOfEach = <Place extends { path: string; line: number }>(places: Place[]) => {
    const byFile = [...groupBy(places, ({ path }) => path).values()].flatMap((same) => same.slice(0, 1));
    return [...groupBy(byFile, ({ path }) => projectOf(analysis, path)).values()].flatMap((same) =>
      same.slice(0, 1),
    );
  };
  const alike = groupBy(routes.keys(), ({ file, method }) => `${method} ${projectOf(analysis, file)}`);
  return [
    ...firstOfEach(inProduct).flatMap(({ path, line }): Boundary[] => [
      { path, line, reason: "browser-test", detail: "Tests may reach it through a browser.", isMinor: true },
      {
        path,
        line,
        reason: "subprocess-test",
        detail: "Tests that start a process may run it.",
        isMinor: true,
      },
    ]),
    ...[...alike.values()].flatMap((routes) =>
      routes.slice(0, 1).map(({ file, line, method, path }): Boundary => {
        const others = routes.length > 1 ? ` or ${counted(routes.length - 1, "other route")}` : "";
        const detail = `Tests may request ${method} ${path}${others} by a computed URL, a link or a redirect.`;
        return { path: file, line, reason: "unmatched-request", detail, routes, isMinor: true };
      }),
    ),
  ];
}
