import type { ImpactBoundary, ImpactChange } from "../../api/index.ts";
import { isFixture, roleOf } from "../../base/file-role.ts";
import type { Language } from "../../base/languages.ts";
import { isParsedCode, languageRole } from "../../base/languages.ts";
import { compareText, isWithin } from "../../base/paths.ts";
import { counted } from "../../base/printable.ts";
import { languageOf } from "../../extract/language-of.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, topOf } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { isCode, isInert, lockfileAt, templateAt } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import { usersOfMissingModule } from "../named/code.ts";
import { loadersOfPath } from "../reach/loaders.ts";
import { bats } from "../runners/bats.ts";
import { projectOf } from "../tests/projects.ts";
import { runnerUsersOfEdit } from "../tests/runner-users.ts";
import { isRendered } from "../wiring.ts";
import { addCodeChanges } from "./code.ts";
import { addConfigurationChanges, isConfiguration } from "./configuration.ts";
import { changedAt, Found } from "./found.ts";
import { usesOfLoaders } from "./name-users.ts";
import { addOperationChanges } from "./operations.ts";
import { addFileChange, seedUsersOfFile } from "./other-files.ts";

/** Reads each edit as changes to declarations, settings, operations or whole files. */
export async function changesOf(analysis: Analysis, edits: readonly Edit[]): Promise<Found> {
  const found = new Found(edits.length);
  for (const edit of edits.toSorted((a, b) => compareText(a.path, b.path))) {
    const first = found.changes.length;
    await addEdit(analysis, edit, found);
    const change = found.changes[first];
    if (!change) continue;
    found.seed(change, runnerUsersOfEdit(analysis, edit, found.changes.slice(first)));
    if (found.isSweeping) noteSweep(analysis, edit, edits.length, found);
    else if (isData(analysis, edit)) await seedUsersOfFile(analysis, edit, change, found);
    if (edit.status === "deleted" || edit.status === "renamed") {
      found.seed(change, await usersOfMissingModule(analysis, edit.otherPath ?? edit.path));
    }
    // A glob gives other results when a file comes or goes, whatever that file holds.
    if (edit.status === "modified" && analysis.snapshot.fileAt(edit.path)) continue;
    for (const path of new Set([edit.path, edit.otherPath ?? edit.path]))
      found.seed(change, usesOfLoaders(analysis, loadersOfPath(analysis, path)));
  }
  return found;
}

/** The boundary hides all tests of the project, and so those that the searches would have found. */
function noteSweep(analysis: Analysis, { path }: Edit, files: number, found: Found): void {
  if (isInert(path) || !found.isFirst(`sweep ${projectOf(analysis, path)}`)) return;
  const detail = `With ${counted(files, "file")} changed, only their declarations were followed.`;
  found.boundaries.push({ path, reason: "traversal-limit", detail });
}

/** Whether code may read a file by its path, whatever else it is. */
function isData({ snapshot }: Analysis, { path, other }: Edit): boolean {
  const language = snapshot.fileAt(path)?.language ?? languageOf(path, new Uint8Array());
  return (
    !isCode({ path, language }) ||
    !(other || snapshot.fileAt(path)) ||
    templateAt(path) !== undefined ||
    isFixture(path)
  );
}

async function addEdit(analysis: Analysis, edit: Edit, found: Found): Promise<void> {
  const { path } = edit;
  const file = analysis.snapshot.fileAt(path);
  const language = file?.language ?? languageOf(path, new Uint8Array());
  const boundary = ({ line }: ImpactChange, reason: ImpactBoundary["reason"], detail: string) =>
    found.boundaries.push({ path, ...(file && { line }), reason, detail });

  if (lockfileAt(path)) {
    const change = addFileChange(edit, found);
    boundary(
      change,
      "changed-lockfile",
      "Any dependency may have changed, and with it any code that uses one.",
    );
  } else if (!file && !edit.other) {
    const change = addFileChange(edit, found);
    const detail = `It changed but is not indexed (${whyNotIndexed(analysis, edit)}), so what uses it is not known.`;
    if (!isInert(path)) boundary(change, "unindexed-file", detail);
  } else if (isConfiguration(analysis, path)) {
    await addConfigurationChanges(analysis, edit, found);
  } else if (rulesOf(language).isScript) {
    const change = addFileChange(edit, found);
    // Only a test that is itself a script can call a script's functions.
    if (analysis.runners.suites.some(({ runner }) => runner === bats))
      await addCodeChanges(analysis, edit, language, found);
    if (!isInert(path))
      boundary(change, "unsupported-language", "It is a script, so not all that runs it is known.");
  } else if (
    isParsedCode(language) &&
    language !== "css" &&
    !/\.(?:blade\.php|erb|haml|ejs|cshtml|razor)$/.test(path)
  ) {
    const known = found.changes.length;
    await addCodeChanges(analysis, edit, language, found);
    const change = found.changes[known];
    // Only comments or blank lines changed.
    if (!change)
      return found.add({ path, line: edit.lines?.[0]?.start ?? 1, status: edit.status, kind: "file" });
    if (isSeenFromSwift(analysis, edit, language)) {
      const detail = "Swift may use it under another name.";
      found.boundaries.push({ path, reason: "loaded-by-convention", detail, family: "swift", isMinor: true });
    }
    if ((templateAt(path) && !(await isRendered(analysis, path))) || (isFixture(path) && !file)) {
      boundary(
        change,
        "unrecognised-declaration",
        "It is found by its path, so only code that names the file was traced.",
      );
    }
  } else if (!(await addOperationChanges(analysis, edit, found))) {
    const change = addFileChange(edit, found);
    // A component is always used by its name or its route. A view may also be a page, or hold others' directives.
    const isKnown = language === "razor" || (await isRendered(analysis, path));
    if (file && (isKnown || language === "cshtml" || language === "css"))
      found.seed(change, [changedAt(topOf(file), change.line)]);
    if (file && isKnown) return;
    if (isInert(path)) return;
    if (languageRole(language) === "unsupported" && !templateAt(path)) {
      boundary(
        change,
        "unsupported-language",
        "Its language is not parsed, so its declarations are not known.",
      );
    } else {
      boundary(
        change,
        "unrecognised-declaration",
        "It declares nothing, so only code that names the file was traced.",
      );
    }
  }
}

function isSeenFromSwift({ snapshot }: Analysis, { path }: Edit, language: Language): boolean {
  const repo = snapshot.fileAt(path)?.repo;
  const isSwift = (file: IndexedFile) =>
    file.language === "swift" && (repo ?? file.repo) === file.repo && !file.path.endsWith("Package.swift");
  return language === "objc" && roleOf(path) !== "test" && snapshot.files.some(isSwift);
}

function whyNotIndexed({ snapshot: { catalog } }: Analysis, { path, status }: Edit): string {
  const reason =
    catalog.skipped.find((entry) => isWithin(path, entry.path))?.reason ??
    catalog.files.find((file) => file.path === path)?.skip;
  if (path.startsWith("../")) return "outside the workspace";
  return reason ?? (status === "deleted" ? "deleted" : "missing or ignored");
}
