import type { RepositoryOverview } from "../api/wiki.ts";
import { roleOf } from "../base/file-role.ts";
import { folderOf } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import { hasTrait, languageRole } from "../base/languages.ts";
import { compareText } from "../base/paths.ts";
import type { IndexedFile } from "../store/snapshot.ts";

const MOST_FOLDERS = 12;

/** Source code in any language, parsed or not. */
export function isProgram({ language }: IndexedFile): boolean {
  return (
    languageRole(language) !== "plain" &&
    language !== "unknown" &&
    language !== "css" &&
    !hasTrait(language, "isProse")
  );
}

export function languagesOf(files: readonly IndexedFile[]): RepositoryOverview["languages"] {
  const groups = groupBy(
    files.filter((file) => isProgram(file) && roleOf(file.path) !== "vendored"),
    ({ language }) => (language === "tsx" ? "typescript" : language),
  );
  return Array.from(groups, ([language, group]) => ({ language, files: group.length })).sort(
    (a, b) => b.files - a.files || compareText(a.language, b.language),
  );
}

/** The top folders, with any that holds most of the product replaced by those inside it. */
export function foldersOf(repo: string, files: readonly IndexedFile[]): RepositoryOverview["folders"] {
  const code = files.filter(isProgram);
  const sources = new Set(code.filter(({ path }) => roleOf(path) === "source"));
  const split = (folder: string, inside: readonly IndexedFile[]): RepositoryOverview["folders"] => {
    const start = folder === "." ? 0 : folder.length + 1;
    const groups = groupBy(inside, ({ path }) =>
      folderOf(path) === folder ? folder : path.slice(0, path.indexOf("/", start)),
    );
    return [...groups].flatMap(([path, group]) => {
      const own = group.filter((file) => sources.has(file));
      if (path !== folder && own.length > sources.size * 0.4) return split(path, group);
      return {
        path,
        files: group.length,
        withSubfolders: path !== folder,
        role: own.length > 0 ? "source" : roleOf(group[0]?.path ?? ""),
      };
    });
  };
  const largest = split(repo, code)
    .sort((a, b) => b.files - a.files)
    .slice(0, MOST_FOLDERS);
  return largest.sort((a, b) => compareText(a.path, b.path));
}
