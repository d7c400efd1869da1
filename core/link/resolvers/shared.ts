import { folderOf, nameOf, nearest } from "../../base/folders.ts";
import { cached } from "../../base/remember.ts";
import type { ManifestReader } from "../../manifests/manifest.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";

/** What a manifest says, with its file and that file's folder. */
export type Located<T> = T & { manifest: IndexedFile; folder: string };

/** Every well-formed manifest with this name, in path order. The context records the lookup. */
export function manifestsNamed<T>(
  context: ResolutionContext,
  name: string,
  read: ManifestReader<T>,
): Promise<Located<T>[]> {
  return context.readAll(name, (text, manifest) => {
    return { ...read(text, manifest.path, { skipLines: true }), manifest, folder: folderOf(manifest.path) };
  });
}

/** Those of the items that pass the first test that any of them passes, or else all. */
export function narrowed<T>(items: readonly T[], ...tests: ((item: T) => boolean)[]): readonly T[] {
  if (items.length < 2) return items;
  return tests.map((test) => items.filter(test)).find((passed) => passed.length > 0) ?? items;
}

export const inPathOrder = (files: Iterable<IndexedFile>) => [...new Set(files)].sort((a, b) => a.id - b.id);

/** Gives the folder of a file's project: the nearest one in its repository with a build file, or the repository. */
export function projects(context: ResolutionContext, buildFile: RegExp): (file: IndexedFile) => string {
  const built = context
    .filesWhere(({ path }) => buildFile.test(nameOf(path)))
    .map(({ path }) => folderOf(path));
  const folders = new Map([...context.repos, ...built].map((folder) => [folder, folder]));
  const known = new Map<IndexedFile, string>();
  return (file) => cached(known, file, () => nearest(folders, folderOf(file.path)) ?? file.repo);
}
