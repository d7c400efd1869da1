import type { IndexedFile } from "./snapshot.ts";

/** Those of `others` in the repository of `file` that share the most leading folders with it. */
export function closestTo<T extends { file: IndexedFile }>(file: IndexedFile, others: readonly T[]): T[] {
  const folders = file.path.split("/");
  const shared = (other: T) => {
    const differs = other.file.path.split("/").findIndex((folder, at) => folder !== folders[at]);
    return differs < 0 ? folders.length : differs;
  };
  const inRepository = others.filter((other) => other.file.repo === file.repo);
  const most = inRepository.reduce((best, other) => Math.max(best, shared(other)), 0);
  return inRepository.filter((other) => shared(other) === most);
}

/** The same for bare files, and only the first. */
export function closestFile(from: IndexedFile, files: readonly IndexedFile[]): IndexedFile | undefined {
  return closestTo(
    from,
    files.map((file) => ({ file })),
  )[0]?.file;
}
