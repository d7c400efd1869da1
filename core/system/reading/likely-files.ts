import { roleOf } from "../../base/file-role.ts";
import type { Language } from "../../base/languages.ts";
import { TERMS } from "../../extract/terms.ts";
import type { ImportTable } from "../../link/import-table.ts";
import type { IndexedFile, Places, Snapshot } from "../../store/snapshot.ts";

/** Selects the files that a reader is given. It is answered from the index, without reading any file. */
export interface FileFilter {
  languages: readonly Language[];
  /** The filter selects nothing unless this one selects a file, which shows that the framework is in use. */
  needs?: FileFilter;
  /** Names that such a file mentions or exports. */
  signs?: readonly string[];
  /** Names that count as a sign only where they are exported. */
  exports?: readonly string[];
  /** Names that count as a sign where a method of the name is declared. */
  methods?: readonly string[];
  /** Modules whose import counts as a sign. */
  imports?: readonly string[];
  /** Terms of the structure layer that count as signs. */
  terms?: readonly string[];
  /** Words in its text, in lower case, that count as signs. */
  spells?: readonly string[];
  /** Endings of names that count as signs. */
  signEndings?: readonly string[];
  /** Words in its text that count like an import of a file with a sign. They find parameters, which the index of names lacks. */
  words?: readonly string[];
  /** If given, the file must mention one of these, and may be linked by imports to a file with a sign in place of having one. */
  calls?: readonly string[];
  /** A file whose path matches is selected without a sign. */
  path?: RegExp;
  /** Also selects the files that name an interface or abstract class of a selected file, as they may inherit its routes. */
  subtypes?: boolean;
  /** Only test code is selected. */
  inTests?: true;
}

const languagesIn = ({ files }: Places) => new Set(files.map(({ language }) => language));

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
  if (!languages.some((language) => snapshot.byPlaces(languagesIn).has(language))) return [];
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
      ...(filter.methods ?? []).map(TERMS.method),
      ...(filter.imports ?? []).map(TERMS.import),
      ...(filter.terms ?? []),
    ]),
  );
  const mentioned = filter.signEndings ? snapshot.structure.termsStartingWith(TERMS.mention("")) : [];
  for (const id of having(mentioned.filter((term) => filter.signEndings?.some((it) => term.endsWith(it)))))
    signed.add(id);
  for (const word of filter.spells ?? [])
    for (const id of snapshot.text.postings(word).files) if (isSpoken(id)) signed.add(id);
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
