import { defineDerived } from "../store/derived.ts";
import { defineLookup, RecordingSnapshot } from "../store/recording-snapshot.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { neighbours, reachable } from "./adjacency.ts";
import { decodeImports, encodeImports, type StoredImports } from "./import-format.ts";
import { IMPORT_INPUTS, noteLinkedRepos, noteNeighbours } from "./import-inputs.ts";
import { linkedRepos } from "./linked-repos.ts";

type Side = "imports" | "importers";

/** Told of each read from the table: of one file's neighbours, or of more than that. */
interface Observer {
  neighbours(side: Side, file: number): void;
  linked(repo: string): void;
  whole(): void;
}

/** Which files import which, for a whole workspace. Every candidate of an ambiguous import is included. */
export class ImportTable {
  readonly #stored: StoredImports;
  readonly #observer: Observer | undefined;

  constructor(stored: StoredImports, observer?: Observer) {
    this.#stored = stored;
    this.#observer = observer;
  }

  /** File ids, ascending. */
  importsOf(file: number): Uint32Array {
    this.#observer?.neighbours("imports", file);
    return neighbours(this.#stored.imports, file);
  }

  /** File ids, ascending. */
  importersOf(file: number): Uint32Array {
    this.#observer?.neighbours("importers", file);
    return neighbours(this.#stored.importers, file);
  }

  /** The files that import any of these, directly or through others. */
  dependentsOf(files: readonly number[]): Set<number> {
    const reached = reachable(this.#stored.importers, files);
    for (const file of [...files, ...reached]) this.#observer?.neighbours("importers", file);
    return reached;
  }

  /** The repositories that imports join to one, in either direction. */
  reposLinkedTo(repo: string, { revision }: Snapshot): string[] {
    this.#observer?.linked(repo);
    return linkedRepos(revision.lineage.files, this.#stored.imports, repo);
  }

  /** Whether both have the same paths, and each imports the same others. */
  linksAs(other: ImportTable): boolean {
    const [own, theirs] = [this.#whole, other.#whole];
    const isSame = (part: "starts" | "targets") =>
      own.imports[part].every((value, index) => value === theirs.imports[part][index]);
    return own.pathsKey === theirs.pathsKey && isSame("starts") && isSame("targets");
  }

  /** PageRank on a logarithmic scale: 0 for a file that nothing imports, 1 for the most central. */
  centrality(file: number): number {
    return this.#whole.centrality[file] ?? 0;
  }

  /** The manifests and configuration files that were read to resolve imports. */
  get manifests(): string[] {
    return this.#whole.manifests.map(([path]) => path);
  }

  /** Those of them that could not be parsed. */
  get malformed(): readonly string[] {
    return this.#whole.malformed;
  }

  get #whole(): StoredImports {
    this.#observer?.whole();
    return this.#stored;
  }
}

export const IMPORTS = defineDerived<StoredImports>({
  name: "imports",
  codec: { encode: encodeImports, decode: decodeImports },
  update: async (snapshot, update) => (await import("./import-builder.ts")).buildImports(snapshot, update),
});

const neighboursOf = defineLookup("import-neighbours", async (snapshot) => {
  const table = await importTableOf(snapshot);
  return (side: Side, path: string) => {
    const file = snapshot.fileAt(path);
    const ids = file && (side === "imports" ? table.importsOf(file.id) : table.importersOf(file.id));
    return ids && Array.from(ids, (id) => snapshot.file(id));
  };
});

const linkedReposOf = defineLookup("linked-repos", async (snapshot) => {
  const table = await importTableOf(snapshot);
  return (repo: string) => table.reposLinkedTo(repo, snapshot);
});

/** Loads the table, first bringing it up to date if the workspace changed. */
export function importTableOf(snapshot: Snapshot): Promise<ImportTable> {
  return snapshot.service(load);
}

/** The same, without replacing what is stored: for an earlier snapshot, or a command that must write nothing. */
export async function peekImportTable(snapshot: Snapshot): Promise<ImportTable> {
  return new ImportTable(await IMPORTS.peek(snapshot));
}

/** Derived data depends only on the rows that it reads, since the table as a whole changes with every edit. */
async function load(snapshot: Snapshot): Promise<ImportTable> {
  const whole = () => snapshot.noteWhole();
  if (snapshot instanceof RecordingSnapshot) {
    const read = await neighboursOf(snapshot);
    const neighbours = (side: Side, file: number) => read(side, snapshot.file(file).path);
    const linked = await linkedReposOf(snapshot);
    return new ImportTable(await IMPORTS.of(snapshot.source), { neighbours, linked, whole });
  }
  const stored = await IMPORTS.of(snapshot);
  IMPORT_INPUTS.provide(snapshot, { ...stored, files: snapshot.files });
  return new ImportTable(stored, {
    neighbours: (side, file) => noteNeighbours[side](snapshot, file),
    linked: (repo) => noteLinkedRepos(snapshot, repo),
    whole,
  });
}
