import type { Snapshot } from "../store/snapshot.ts";
import { neighbours, reachable } from "./adjacency.ts";
import { decodeImports, encodeImports, type StoredImports } from "./import-format.ts";

const TABLE_NAME = "imports";

/** Which files import which, for a whole workspace. Every candidate of an ambiguous import is included. */
export class ImportTable {
  readonly #stored: StoredImports;

  constructor(stored: StoredImports) {
    this.#stored = stored;
  }

  /** File ids, ascending. */
  importsOf(file: number): Uint32Array {
    return neighbours(this.#stored.imports, file);
  }

  /** File ids, ascending. */
  importersOf(file: number): Uint32Array {
    return neighbours(this.#stored.importers, file);
  }

  /** The files that import any of these, at any remove. */
  dependentsOf(files: Iterable<number>): Set<number> {
    return reachable(this.#stored.importers, files);
  }

  /** Whether both have the same paths, and each imports the same others. */
  linksAs(other: ImportTable): boolean {
    const [own, theirs] = [this.#stored, other.#stored];
    const isSame = (part: "starts" | "targets") =>
      own.imports[part].every((value, index) => value === theirs.imports[part][index]);
    return own.pathsKey === theirs.pathsKey && isSame("starts") && isSame("targets");
  }

  /** PageRank on a logarithmic scale: 0 for a file that nothing imports, 1 for the most central. */
  centrality(file: number): number {
    return this.#stored.centrality[file] ?? 0;
  }

  /** The manifests and configuration files that were read to resolve imports. */
  get manifests(): string[] {
    return this.#stored.manifests.map(([path]) => path);
  }

  /** Those of them that could not be parsed. */
  get malformed(): readonly string[] {
    return this.#stored.malformed;
  }
}

/** Loads the table, first bringing it up to date if the workspace changed. */
export function importTableOf(snapshot: Snapshot): Promise<ImportTable> {
  return snapshot.memo(loadAndStore);
}

/** The same, without replacing what is stored: for an earlier snapshot, or a command that must write nothing. */
export async function peekImportTable(snapshot: Snapshot): Promise<ImportTable> {
  return new ImportTable((await load(snapshot)).table);
}

async function loadAndStore(snapshot: Snapshot): Promise<ImportTable> {
  const { table, storeNotes } = await load(snapshot);
  // A manifest that changed after indexing could not be read, so the table is not this snapshot's true one.
  const isSound = table.manifests.every(([path]) => !snapshot.outdated.has(path));
  if (storeNotes && isSound) {
    await storeNotes();
    await snapshot.services.derived.write(TABLE_NAME, encodeImports(table));
  }
  return new ImportTable(table);
}

/** Only a new table has notes to store. */
async function load(snapshot: Snapshot): Promise<{ table: StoredImports; storeNotes?(): Promise<void> }> {
  const { catalog, services } = snapshot;
  const stateKey = services.hasher.hex(
    [catalog.fingerprint, ...catalog.repos.map(({ path }) => path)].join("\0"),
  );
  const bytes = await services.derived.read(TABLE_NAME);
  const stored = bytes && decodeImports(bytes);
  if (stored?.stateKey === stateKey) return { table: stored };
  const { buildImports } = await import("./import-builder.ts");
  return buildImports(snapshot, stateKey, stored);
}
