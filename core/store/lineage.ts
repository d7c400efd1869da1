import type { Language } from "../base/languages.ts";
import type { Catalog } from "./catalog.ts";
import type { FileRecord } from "./file-table.ts";

/** A file's place in the workspace. It is the same object before and after an edit. */
export interface IndexedFile {
  /** Its position in `Snapshot.files`. It changes when files come and go. */
  id: number;
  path: string;
  repo: string;
  language: Language;
}

/** What is further back than this many revisions counts as changed. */
const MAX_REVISIONS = 1000;

/** A series of snapshots that differ only in the contents of their files, and so can share results. */
export class Lineage {
  readonly files: readonly IndexedFile[];
  readonly repos: readonly string[];
  readonly #shared = new Map<unknown, unknown>();
  #records: readonly FileRecord[];
  #latest = 0;
  /** By revision, the files that differ from the one before. */
  readonly #edits = new Map<number, readonly number[]>();

  constructor(records: readonly FileRecord[], repos: readonly string[]) {
    this.files = records.map(({ path, repo, language }, id) => ({ id, path, repo, language }));
    this.repos = repos;
    this.#records = records;
  }

  /** The number of the revision with these contents, or undefined if files or repositories came or went. */
  advance(records: readonly FileRecord[], repos: readonly string[]): number | undefined {
    if (records.length !== this.files.length || repos.join("\0") !== this.repos.join("\0")) return undefined;
    const edited: number[] = [];
    for (let id = 0; id < records.length; id++) {
      const [was, is] = [this.#records[id], records[id]];
      if (was === is) continue;
      if (was?.path !== is?.path || was?.repo !== is?.repo || was?.language !== is?.language)
        return undefined;
      if (was?.hash !== is?.hash) edited.push(id);
    }
    this.#records = records;
    if (edited.length > 0) this.#edits.set(++this.#latest, edited);
    this.#edits.delete(this.#latest - MAX_REVISIONS);
    return this.#latest;
  }

  /** The files that may differ between two revisions, unless that is no longer known. */
  editedBetween(one: number, other: number): number[] | undefined {
    const edited = new Set<number>();
    for (let revision = Math.min(one, other) + 1; revision <= Math.max(one, other); revision++) {
      const ids = this.#edits.get(revision);
      if (!ids) return undefined;
      for (const id of ids) edited.add(id);
    }
    return [...edited];
  }

  /** Runs `compute` once for all snapshots of the lineage, so it may use nothing but the files' places. */
  memo<T>(compute: (lineage: Lineage) => T): T {
    if (!this.#shared.has(compute)) this.#shared.set(compute, compute(this));
    return this.#shared.get(compute) as T;
  }
}

/** The contents of a lineage's files at one time. */
export interface Revision {
  lineage: Lineage;
  number: number;
  /** By file id. */
  records: readonly FileRecord[];
}

/** Gives each new snapshot of a workspace its place in the latest lineage, or starts another. */
export class Revisions {
  #lineage: Lineage | undefined;

  of(catalog: Catalog): Revision {
    const records = catalog.files.filter((file) => !file.skip);
    const repos = catalog.repos.map(({ path }) => path);
    // A file that waits to be parsed gains facts without any edit.
    const isPartial = catalog.unparsed > 0;
    const number = isPartial ? undefined : this.#lineage?.advance(records, repos);
    const lineage = (number !== undefined && this.#lineage) || new Lineage(records, repos);
    this.#lineage = isPartial ? undefined : lineage;
    return { lineage, number: number ?? 0, records };
  }

  clear(): void {
    this.#lineage = undefined;
  }
}
