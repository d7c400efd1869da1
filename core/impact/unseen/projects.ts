// Which tests belong to the code around a path, when nothing better is known.

import { mayBeTest, roleOf } from "../../base/file-role.ts";
import { folderOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { isWithin } from "../../base/paths.ts";
import { cached } from "../../base/remember.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, kept, remembered } from "../analysis.ts";
import { isCode } from "../file-kinds.ts";
import { isOpaque } from "../languages.ts";
import { foldersInRepository, projectOf, testsOfProject } from "../tests/projects.ts";

/** Tests in a language that is not parsed, and scripts, are known by their names alone. */
export function isUnparsedTest({ path, language }: IndexedFile): boolean {
  const isProgram = language !== "unknown" || /\.(?:t|feature)$/.test(path);
  return isOpaque(language) && isProgram && mayBeTest(path);
}

export const projectOfFile = remembered((analysis, file: IndexedFile) => projectOf(analysis, file.path));

const filesByProject = kept((analysis, _: undefined) => {
  const programs = analysis.snapshot.files.filter((file) => isCode(file) || isUnparsedTest(file));
  return groupBy(programs, (file) => projectOfFile(analysis, file));
});

export function allProjects(analysis: Analysis): string[] {
  return [...filesByProject(analysis, undefined).keys()];
}

export function codeOfProject(analysis: Analysis, project: string): IndexedFile[] {
  return filesByProject(analysis, undefined).get(project) ?? [];
}

export const allTestsOf = kept((analysis, project: string) => [
  ...testsOfProject(analysis, project),
  ...codeOfProject(analysis, project).filter(isUnparsedTest),
]);

/** By project, the others that import it. */
const importingProjects = kept((analysis, _: undefined) => {
  const importing = new Map<string, Set<string>>();
  const projects = filesByProject(analysis, undefined);
  for (const [project, files] of projects.size > 1 ? projects : []) {
    for (const id of files.flatMap((file) => [...analysis.imports.importsOf(file.id)])) {
      cached(importing, projectOfFile(analysis, analysis.snapshot.file(id)), () => new Set()).add(project);
    }
  }
  return importing;
});

/** The projects themselves come first. */
export function withDependents(analysis: Analysis, projects: Iterable<string>): Set<string> {
  const all = new Set(projects);
  for (const project of all) {
    for (const dependent of importingProjects(analysis, undefined).get(project) ?? []) all.add(dependent);
  }
  return all;
}

export function projectsBelow(analysis: Analysis, folder: string): string[] {
  return allProjects(analysis).filter((project) => isWithin(project, folder));
}

/** A project and those around it, whose tests may be the ones that try it. An example stands alone. */
export function withEnclosing(analysis: Analysis, project: string): string[] {
  if (roleOf(`${project}/`) === "example") return [project];
  const projects = filesByProject(analysis, undefined);
  return foldersInRepository(analysis, project).filter((folder) => projects.has(folder));
}

/** The projects that a file may affect: its own and those that depend on it. */
export function projectsAffectedBy(analysis: Analysis, path: string): Set<string> {
  const project = projectOf(analysis, path);
  const file = analysis.snapshot.fileAt(path);
  // What lies at the top of a workspace of packages, or in no package, may be for all of them.
  const isShared =
    !(file && isCode(file)) && (folderOf(path) === project || allTestsOf(analysis, project).length === 0);
  return affectedWith(analysis, isShared)(project);
}

const affectedWith = remembered((analysis, isShared: boolean) => {
  const known = new Map<string, Set<string>>();
  return (project: string) =>
    cached(known, project, () => {
      const affected = withDependents(analysis, [
        project,
        ...(isShared ? projectsBelow(analysis, project) : []),
      ]);
      const hasTests = (folder: string) => allTestsOf(analysis, folder).length > 0;
      const tested = [...affected].some(hasTests)
        ? undefined
        : withEnclosing(analysis, project).find(hasTests);
      return tested === undefined ? affected : affected.add(tested);
    });
});
