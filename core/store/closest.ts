import type { IndexedFile } from "./snapshot.ts";

/** Those of `others` in the repository of `file` that share the most leading folders with it. */
export function closestTo<T extends { file: IndexedFile }>(file: IndexedFile, others: readonly T[]): T[] {
  const shared = (other: T) => sharedLength(file.path, other.file.path);
  const inRepository = others.filter((other) => other.file.repo === file.repo);
  const most = inRepository.reduce((best, other) => Math.max(best, shared(other)), 0);
  return inRepository.filter((other) => shared(other) === most);
}

/** The length of the leading names that two paths share. Nothing is allocated, as this runs for pairs of files. */
function sharedLength(a: string, b: string): number {
  if (a === b) return a.length;
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at === 0 ? 0 : a.lastIndexOf("/", at - 1) + 1;
}

/** The same for bare files, and only the first. */
export function closestFile(from: IndexedFile, files: readonly IndexedFile[]): IndexedFile | undefined {
  return closestTo(
    from,
    files.map((file) => ({ file })),
  )[0]?.file;
}
