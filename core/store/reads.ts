// A read is a question that a build put to the workspace, such as "which files have this term?". Derived data holds
// for as long as all its reads, put again, get the same answers.
import { cached } from "../base/remember.ts";
import type { LayerName } from "./keys.ts";
import type { IndexedFile, Snapshot } from "./snapshot.ts";

/** The name of a lookup, then its arguments. They are JSON, and name files by path, since ids change. */
export type Read = [lookup: string, ...args: unknown[]];

/** The reads of one build, as they are stored. */
export interface RecordedReads {
  reads: Read[];
  /** A hash of their answers. */
  answers: string;
}

type Answerer = (...args: never) => unknown;

/** The reads that a snapshot answers by itself. */
export const SNAPSHOT_LOOKUPS = {
  state: stateOf,
  paths: (snapshot: Snapshot) => snapshot.files,
  path: (snapshot: Snapshot, path: string) => snapshot.fileAt(path),
  content: (snapshot: Snapshot, path: string) => [snapshot.fileAt(path), snapshot.fileAt(path)?.hash],
  "paths-with": (snapshot: Snapshot, text: string) => snapshot.filesMatching(text),
  "paths-matching": (snapshot: Snapshot, source: string, flags: string) =>
    snapshot.filesMatching(new RegExp(source, flags)),
  term: (snapshot: Snapshot, layer: LayerName, term: string) =>
    inPathOrder(snapshot, snapshot[layer].postings(term).files),
  terms: (snapshot: Snapshot, layer: LayerName, prefix: string) =>
    snapshot[layer].termsStartingWith(prefix).filter((term) => snapshot[layer].postings(term).files.length),
};

/** For each lookup by name, what opens it on a snapshot. Later layers add theirs with `defineLookup`. */
export const LOOKUPS = new Map<string, (snapshot: Snapshot) => Promise<Answerer>>(
  Object.entries<(snapshot: Snapshot, ...args: never[]) => unknown>(SNAPSHOT_LOOKUPS).map(
    ([name, answer]) => [name, async (snapshot) => answer.bind(undefined, snapshot)],
  ),
);

/** Equal for snapshots with the same files, contents and repositories. */
export function stateOf({ catalog, services }: Snapshot): string {
  return services.hasher.hex([catalog.fingerprint, ...catalog.repos.map(({ path }) => path)].join("\0"));
}

/** Collects reads, each with the first answer that it got. */
export class ReadLog {
  readonly #snapshot: Snapshot;
  readonly #answers = new Map<string, string>();
  /** A package's list of files is in the answers for each of them. */
  readonly #lists = new WeakMap<readonly IndexedFile[], string>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  note(read: Read, answer: () => unknown): void {
    cached(this.#answers, JSON.stringify(read), () => JSON.stringify([answer()], this.#byPath));
  }

  finish(): RecordedReads {
    const keys = [...this.#answers.keys()].sort();
    const answers = this.#snapshot.services.hasher.hex(keys.map((key) => this.#answers.get(key)).join());
    return { reads: keys.map((key) => JSON.parse(key)), answers };
  }

  /** A file in an answer stands for its place. Its content counts only if it is read. */
  readonly #byPath = (_: string, value: unknown): unknown => {
    if (isFile(value)) return placeOf(value);
    if (value instanceof Set || value instanceof Map) return [...value];
    if (!Array.isArray(value)) return value;
    if (!this.#lists.has(value) && !value.every(isFile)) return value;
    return cached(this.#lists, value, () =>
      this.#snapshot.services.hasher.hex(value.map(placeOf).join("\0")),
    );
  };
}

/** Opens what the reads need. The function that it gives tells whether their answers are still the same. */
export async function prepareReplay(
  snapshot: Snapshot,
  { reads, answers }: RecordedReads,
): Promise<() => boolean> {
  const answerers = new Map<string, Answerer | undefined>();
  for (const [name] of reads)
    if (!answerers.has(name)) answerers.set(name, await LOOKUPS.get(name)?.(snapshot));
  return () => {
    const log = new ReadLog(snapshot);
    for (const read of reads) {
      const [name, ...args] = read;
      const answer = answerers.get(name);
      if (!answer) return false;
      log.note(read, () => answer(...(args as never)));
    }
    return log.finish().answers === answers;
  };
}

export function inPathOrder(snapshot: Snapshot, ids: readonly number[]): IndexedFile[] {
  return ids.toSorted((a, b) => a - b).map((id) => snapshot.file(id));
}

export function isFile(value: unknown): value is IndexedFile {
  return typeof value === "object" && value !== null && "hash" in value && "id" in value && "repo" in value;
}

function placeOf({ path, language, repo }: IndexedFile): string {
  return `${path}\0${language}\0${repo}`;
}
