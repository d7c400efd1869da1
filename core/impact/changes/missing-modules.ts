import { folderOf, follow, nameOf } from "../../base/folders.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { type Family, familyOf, type Language } from "../../base/languages.ts";
import type { Import } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";
import { rulesOf } from "../languages.ts";

/** A path as an import would spell it: no extension, and a folder in place of its index file. */
function stemOf(path: string): string {
  return path.replace(/(?:\.d)?\.\w+$/, "").replace(/(?:^|\/)(?:index|__init__|mod)$/, "");
}

const moduleAt = remembered((_, path: string) => ({ stem: stemOf(path), name: nameOf(stemOf(path) || ".") }));

/** The last name of the module at a path. */
export function moduleName(analysis: Analysis, path: string): string {
  return moduleAt(analysis, path).name;
}

/** An import's specifier as a path, and if it is relative, the stems that it may lead to. */
function readingOf(file: IndexedFile, specifier: string) {
  const isPath = !!rulesOf(file.language).importsPaths;
  const written = isPath ? stemOf(specifier) : specifier.replace(/^\.+/, "").replace(/::|[.\\]/g, "/");
  const isRelative = isPath && /^\.\.?(?:\/|$)/.test(specifier);
  const stems = isRelative
    ? [specifier, written].flatMap((spelt) => follow(folderOf(file.path), spelt) ?? [])
    : undefined;
  return { isPath, written, stems };
}

/** The last names of all the modules that an import could mean. */
export function namesMeant(file: IndexedFile, { specifier, names }: Import): string[] {
  const { isPath, written, stems } = readingOf(file, specifier);
  return stems?.map(nameOf) ?? [nameOf(written), ...(isPath ? [] : names)];
}

/** Whether an import that now finds nothing is written as if it meant the file at `path`. */
export function meantPath(analysis: Analysis, file: IndexedFile, index: number, path: string): boolean {
  const { specifier = "", names = [] } = analysis.modules.factsOf(file).imports[index] ?? {};
  const { stem, name } = moduleAt(analysis, path);
  const mayEndInFolder = /[./]$|index/.test(specifier);
  if (!specifier.includes(name) && !names.includes(name) && !mayEndInFolder) return false;
  const { isPath, written, stems } = readingOf(file, specifier);
  const isWritten = stems ? stems.includes(stem || ".") : nameOf(written) === name;
  const isSubmodule = !isPath && names.includes(name);
  if (!isWritten && !isSubmodule) return false;
  const { status, modules } = analysis.modules.resolutionOf(file, index);
  if (isSubmodule && modules.some(({ folders }) => folders?.includes(folderOf(stem)))) {
    return !analysis.snapshot.fileAt(path);
  }
  if (!isWritten) return false;
  if (status === "unresolved") return true;
  // With its file gone, a top-level module of the workspace looks like a library.
  return status === "external" && !isPath && `/${stem}`.endsWith(`/${written}`);
}

/** Moving a folder asks for thousands of paths, so all imports are listed by name once. */
const importsByName = remembered(({ snapshot, modules }, family: Family) => {
  const byName = new Map<string, { file: IndexedFile; index: number }[]>();
  for (const file of snapshot.files.filter(({ language }) => familyOf(language) === family)) {
    for (const [index, imported] of modules.factsOf(file).imports.entries())
      for (const name of new Set(namesMeant(file, imported))) addTo(byName, name, { file, index });
  }
  return byName;
});

/** The files of a language's family whose imports meant a path, each with the indexes of those imports. */
export function importsMeaning(
  analysis: Analysis,
  path: string,
  language: Language,
): [IndexedFile, number[]][] {
  const named = importsByName(analysis, familyOf(language)).get(moduleName(analysis, path)) ?? [];
  const meaning = named.filter(({ file, index }) => meantPath(analysis, file, index, path));
  return Array.from(
    groupBy(meaning, ({ file }) => file),
    ([file, imports]) => [file, imports.map(({ index }) => index)],
  );
}
