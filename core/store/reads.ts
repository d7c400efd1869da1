// A read is a question that a build put to the workspace, such as "which files have this term?". Derived data holds
// for as long as all its reads, put again, get the same answers.
import { cached } from "../base/remember.ts";
import type { LayerName } from "./keys.ts";
import type { IndexedFile, Snapshot } from "./snapshot.ts";

/** The name of a lookup, then its arguments. They are JSON, and name files by path, since ids change. */
export type Read = [lookup: string, ...args: unknown[]];

/** The reads of one build, as they are stored. */
export interface RecordedReads {
  /** The files whose text or facts were read. Most changes show in these, and they cost the least to check. */
  paths: string[];
  /** A hash of their contents. */
  contents: string;
  /** All other reads. */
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

/** A read has one answer in a snapshot, so the logs of all builds share the work of writing it down. */
const writtenAnswers = () => ({
  byRead: new Map<string, string>(),
  /** A package's list of files is in the answers for each of them. */
  lists: new WeakMap<readonly IndexedFile[], string>(),
});

/** Collects reads, each with its answer. */
export class ReadLog {
  readonly #snapshot: Snapshot;
  readonly #reads = new Map<string, Read>();
  readonly #contents = new Set<string>();
  readonly #written: ReturnType<typeof writtenAnswers>;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#written = snapshot.memo(writtenAnswers);
  }

  note(read: Read, answer: () => unknown): void {
    const key = JSON.stringify(read);
    if (this.#reads.has(key)) return;
    cached(this.#written.byRead, key, () => JSON.stringify([answer()], this.#byPath));
    this.#reads.set(key, read);
  }

  noteContent(path: string): void {
    this.#contents.add(path);
  }

  finish(): RecordedReads {
    const keys = [...this.#reads.keys()].sort();
    const paths = [...this.#contents].sort();
    return {
      paths,
      contents: hashOfContents(this.#snapshot, paths),
      reads: keys.map((key) => this.#reads.get(key) as Read),
      answers: this.#snapshot.services.hasher.hex(keys.map((key) => this.#written.byRead.get(key)).join()),
    };
  }

  /** A file in an answer stands for its place. Its content counts only if it is read. */
  readonly #byPath = (_: string, value: unknown): unknown => {
    if (isFile(value)) return placeOf(value);
    if (value instanceof Set || value instanceof Map) return [...value];
    if (!Array.isArray(value) || value.length === 0) return value;
    const { lists } = this.#written;
    if (!lists.has(value) && !value.every(isFile)) return value;
    return cached(lists, value, () => this.#snapshot.services.hasher.hex(value.map(placeOf).join("\0")));
  };
}

function hashOfContents(snapshot: Snapshot, paths: readonly string[]): string {
  const contents = paths.map((path) => {
    const file = snapshot.fileAt(path);
    return file ? `${placeOf(file)}\0${file.hash}` : "";
  });
  return snapshot.services.hasher.hex(contents.join("\0"));
}

/** Opens what the reads need. The function that it gives tells whether their answers are still the same. */
export async function prepareReplay(
  snapshot: Snapshot,
  { paths, contents, reads, answers }: RecordedReads,
): Promise<() => boolean> {
  if (hashOfContents(snapshot, paths) !== contents) return () => false;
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
