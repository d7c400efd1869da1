import { roleOf } from "../../base/file-role.ts";
import { TERMS } from "../../extract/terms.ts";
import type { ImportTable } from "../../link/import-table.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { FileFilter } from "./framework.ts";

const languagesIn = ({ files }: Snapshot) => new Set(files.map(({ language }) => language));

/** In path order. */
export function likelyFiles(
  snapshot: Snapshot,
  imports: ImportTable,
  filters: readonly FileFilter[],
): IndexedFile[] {
  const ids = new Set(filters.flatMap((filter) => idsFor(snapshot, imports, filter)));
  return [...ids].sort((a, b) => a - b).map((id) => snapshot.file(id));
}

function idsFor(snapshot: Snapshot, imports: ImportTable, filter: FileFilter): number[] {
  const { languages, signs = [], words = [], calls, path } = filter;
  if (!languages.some((language) => snapshot.memo(languagesIn).has(language))) return [];
  if (filter.needs && idsFor(snapshot, imports, filter.needs).length === 0) return [];
  const isSpoken = (id: number) => {
    const file = snapshot.file(id);
    return languages.includes(file.language) && (!filter.inTests || roleOf(file.path) === "test");
  };
  const having = (terms: string[]) =>
    terms.flatMap((term) => snapshot.structure.postings(term).files).filter(isSpoken);

  const byPath = path ? snapshot.files.filter((file) => isSpoken(file.id) && path.test(file.path)) : [];
  const signed = new Set(
    having([
      ...signs.map(TERMS.mention),
      ...[...signs, ...(filter.exports ?? [])].map(TERMS.export),
      ...(filter.imports ?? []).map(TERMS.import),
    ]),
  );
  const mentioned = filter.signEndings ? snapshot.structure.termsStartingWith(TERMS.mention("")) : [];
  for (const id of having(mentioned.filter((term) => filter.signEndings?.some((it) => term.endsWith(it)))))
    signed.add(id);
  for (const { id } of byPath) signed.add(id);
  if (filter.subtypes) {
    const abstract = new Set(["interface", "abstract"].flatMap((word) => snapshot.text.postings(word).files));
    // Such a type has a file of its own name, so no file need be read.
    const names = [...signed]
      .filter((id) => abstract.has(id))
      .map((id) => snapshot.file(id).path.split("/").at(-1)?.split(".")[0] ?? "");
    for (const id of having(names.map(TERMS.mention))) signed.add(id);
  }
  if (!calls) return [...signed];
  const near = new Set([...signed, ...words.flatMap((word) => snapshot.text.postings(word).files)]);
  if (near.size === 0) return [];
  for (const id of signed) {
    for (const other of imports.importersOf(id)) near.add(other);
    for (const other of imports.importsOf(id)) near.add(other);
  }
  return having(calls.map(TERMS.mention)).filter((id) => near.has(id));
}
