import { TERMS } from "../../extract/terms.ts";
import type { ImportTable } from "../../link/import-table.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Clues } from "./framework.ts";

const languagesIn = ({ files }: Snapshot) => new Set(files.map(({ language }) => language));

/** In path order. */
export function likelyFiles(
  snapshot: Snapshot,
  imports: ImportTable,
  clues: readonly Clues[],
): IndexedFile[] {
  const ids = new Set(clues.flatMap((clue) => idsFor(snapshot, imports, clue)));
  return [...ids].sort((a, b) => a - b).map((id) => snapshot.file(id));
}

function idsFor(snapshot: Snapshot, imports: ImportTable, clues: Clues): number[] {
  const { languages, signs = [], words = [], calls, path } = clues;
  if (!languages.some((language) => snapshot.memo(languagesIn).has(language))) return [];
  const isSpoken = (id: number) => languages.includes(snapshot.file(id).language);
  const having = (terms: string[]) =>
    terms.flatMap((term) => snapshot.structure.postings(term).files).filter(isSpoken);

  const byPath = path ? snapshot.files.filter((file) => isSpoken(file.id) && path.test(file.path)) : [];
  const signed = new Set(having([...signs.map(TERMS.mention), ...signs.map(TERMS.export)]));
  for (const { id } of byPath) signed.add(id);
  if (!calls) return [...signed];
  const near = new Set([...signed, ...words.flatMap((word) => snapshot.text.postings(word).files)]);
  if (near.size === 0) return [];
  for (const id of signed) {
    for (const other of imports.importersOf(id)) near.add(other);
    for (const other of imports.importsOf(id)) near.add(other);
  }
  return having(calls.map(TERMS.mention)).filter((id) => near.has(id));
}

/** The files that lie nearest to `file` in one repository: those of its own service. */
export function nearestTo<T extends { file: IndexedFile }>(file: IndexedFile, others: readonly T[]): T[] {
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
export function nearestFile(from: IndexedFile, files: readonly IndexedFile[]): IndexedFile | undefined {
  return nearestTo(
    from,
    files.map((file) => ({ file })),
  )[0]?.file;
}
