import { compareText } from "../base/paths.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { type ImportTable, importTableOf, peekImportTable } from "./import-table.ts";

export interface ImportChanges {
  /** The unchanged files that reach a changed one through imports, old or new, or whose imports now lead elsewhere. */
  affectedImporters: string[];
  /** A manifest or configuration file that imports depend on is among the changes. */
  configurationChanged: boolean;
}

interface State {
  snapshot: Snapshot;
  table: ImportTable;
}

/** Also leaves the current import table stored. */
export async function importChanges(
  previous: Snapshot | undefined,
  current: Snapshot,
  changedFiles: readonly string[],
): Promise<ImportChanges> {
  // The stored table is most likely the previous one, so that is read before it is replaced.
  const compares = previous !== undefined && changedFiles.length > 0;
  // A partial index knew only some of its imports, so all the others would seem redirected.
  const earlier = compares &&
    !previous.isPartial && { snapshot: previous, table: await peekImportTable(previous) };
  const now = { snapshot: current, table: await importTableOf(current) };
  if (!compares) return { affectedImporters: [], configurationChanged: false };
  const before = earlier || now;

  const changed = new Set(changedFiles);
  // Most edits change no import.
  const states = now.table.linksAs(before.table) ? [now] : [before, now];
  const affected = new Set([...changedFiles, ...(states.length > 1 ? redirected(before, now) : [])]);
  for (const path of affected) {
    for (const { snapshot, table } of states) {
      const file = snapshot.fileAt(path);
      for (const importer of file ? table.importersOf(file.id) : [])
        affected.add(snapshot.file(importer).path);
    }
  }
  return {
    affectedImporters: [...affected].filter((path) => !changed.has(path)).sort(compareText),
    configurationChanged: [...before.table.manifests, ...now.table.manifests].some((path) =>
      changed.has(path),
    ),
  };
}

/** The files that import other files than they did. */
function redirected(before: State, now: State): string[] {
  const moved = now.snapshot.files.filter(({ id, path }) => {
    const earlier = before.snapshot.fileAt(path);
    if (!earlier) return false;
    const [old, present] = [before.table.importsOf(earlier.id), now.table.importsOf(id)];
    const isSame = (target: number, index: number) =>
      now.snapshot.file(target).path === before.snapshot.file(old[index] ?? 0).path;
    return old.length !== present.length || !present.every(isSame);
  });
  return moved.map(({ path }) => path);
}
