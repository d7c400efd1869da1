// A read is a question that a build put to the workspace, such as "which files have this term?". Derived data holds
// for as long as all its reads, put again, get the same answers.
import { Dependency, dependOn, held, untracked } from "../base/dependencies.ts";
import { cached } from "../base/remember.ts";
import { describeOutward, type Entrance } from "../extract/outward.ts";
import type { OutwardUse } from "./inputs.ts";
import { defineKept } from "./kept.ts";
import type { LayerName } from "./keys.ts";
import type { IndexedFile, Snapshot } from "./snapshot.ts";

/** The name of a lookup, then its arguments. They are JSON, and name files by path, since ids change. */
export type Read = [lookup: string, ...args: unknown[]];

/** A read as it is stored: a hash of its answer, and then the read as JSON. */
export type StoredRead = string;

const HASH_LENGTH = 16;
const CONTENT = "content";
const OUTWARD = "outward";

type Answerer = (...args: never) => unknown;

/** The reads that a snapshot answers by itself. */
export const SNAPSHOT_LOOKUPS = {
  state: stateOf,
  [CONTENT]: (snapshot: Snapshot, path: string) => {
    const file = snapshot.fileAt(path);
    return file && [file, snapshot.contentOf(file).hash];
  },
  [OUTWARD]: (snapshot: Snapshot, path: string, entrances: Entrance[]) => {
    const file = snapshot.fileAt(path);
    return file && [file, describeOutward(snapshot.facts(file), file.language, entrances)];
  },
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
export function stateOf({ catalog, repos, services }: Snapshot): string {
  return services.hasher.hex([catalog.fingerprint, ...repos].join("\0"));
}

/** A read has one answer in a snapshot, so all builds and replays share the work of hashing it. */
const hashedAnswers = () => ({
  byRead: new Map<string, string>(),
  /** A package's list of files is in the answers for each of them. */
  lists: new WeakMap<readonly IndexedFile[], string>(),
});
const keptHashes = defineKept<string>();

/** A file in an answer stands for its place. Its content counts only if it is read. */
function hashOf(snapshot: Snapshot, answer: unknown): string {
  const { hasher } = snapshot.services;
  const { lists } = snapshot.service(hashedAnswers);
  const byPlace = (_: string, value: unknown): unknown => {
    if (isFile(value)) return placeOf(value);
    if (value instanceof Set || value instanceof Map) return [...value];
    if (!Array.isArray(value) || value.length === 0) return value;
    if (!lists.has(value) && !value.every(isFile)) return value;
    return cached(lists, value, () => hasher.hex(value.map(placeOf).join("\0")));
  };
  return hasher.hex(JSON.stringify([answer], byPlace));
}

export abstract class LoggedRead extends Dependency {
  abstract get stored(): StoredRead;
}

class AnsweredRead extends LoggedRead {
  readonly stored: StoredRead;

  constructor(stored: StoredRead) {
    super();
    this.stored = stored;
  }
}

/** One read stands for all the places where a build entered a file, so it is written down last. */
class OutwardRead extends LoggedRead implements OutwardUse {
  readonly #snapshot: Snapshot;
  readonly #path: string;
  readonly #entrances = new Set<Entrance>();
  #stored: StoredRead | undefined;

  constructor(snapshot: Snapshot, path: string) {
    super();
    this.#snapshot = snapshot;
    this.#path = path;
  }

  enter(entrance: Entrance): void {
    if (this.#entrances.size < this.#entrances.add(entrance).size) this.#stored = undefined;
  }

  get stored(): StoredRead {
    this.#stored ??= untracked(() => {
      const entrances = [...this.#entrances].sort();
      const answer = SNAPSHOT_LOOKUPS.outward(this.#snapshot, this.#path, entrances);
      return hashOf(this.#snapshot, answer) + JSON.stringify([OUTWARD, this.#path, entrances]);
    });
    return this.#stored;
  }
}

/** Collects reads, each with its answer. */
export class ReadLog {
  readonly #snapshot: Snapshot;
  readonly #reads = new Map<string, LoggedRead>();
  /** By file id, since these are noted at every step. */
  readonly #contents: (LoggedRead | undefined)[] = [];
  readonly #outward: [IndexedFile, OutwardRead][] = [];

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  note(read: Read, answer: () => unknown): LoggedRead {
    const key = JSON.stringify(read);
    const snapshot = this.#snapshot;
    const { byRead } = snapshot.service(hashedAnswers);
    const hash = () => cached(byRead, key, () => untracked(() => hashOf(snapshot, answer())));
    const logged = cached(this.#reads, key, () => new AnsweredRead(hash() + key));
    dependOn(logged);
    return logged;
  }

  noteContent({ id, path }: IndexedFile): void {
    this.#contents[id] ??= this.note([CONTENT, path], () => SNAPSHOT_LOOKUPS.content(this.#snapshot, path));
    dependOn(this.#contents[id]);
  }

  noteOutward(file: IndexedFile): OutwardUse {
    const read = new OutwardRead(this.#snapshot, file.path);
    this.#outward.push([file, read]);
    return read;
  }

  /** The contents of files come first: most changes show in them, and they cost the least to check. */
  finish(): StoredRead[] {
    const reads = [...this.#reads.keys()].sort().map((key) => this.#reads.get(key)?.stored ?? "");
    const outward = this.#outward.flatMap(([{ id }, read]) => (this.#contents[id] ? [] : read.stored));
    return [...reads.filter(isOfContent), ...outward.sort(), ...reads.filter((read) => !isOfContent(read))];
  }
}

export const lookupOf = (read: StoredRead) => read.slice(HASH_LENGTH + 2, read.indexOf('"', HASH_LENGTH + 2));

export const isOfContent = (read: StoredRead) => lookupOf(read) === CONTENT;

/** Opens some lookups. The function that it gives tells whether a read of theirs still has the same answer. */
export async function prepareReplay(
  snapshot: Snapshot,
  lookups: Iterable<string>,
): Promise<(read: StoredRead) => boolean> {
  const answerers = new Map<string, () => Answerer>();
  for (const name of lookups) {
    const open = LOOKUPS.get(name);
    if (open) answerers.set(name, await held(() => open(snapshot)));
  }
  const { byRead } = snapshot.service(hashedAnswers);
  return (read) => {
    const key = read.slice(HASH_LENGTH);
    const answerer = answerers.get(lookupOf(read));
    if (!answerer) return false;
    const ask = () => hashOf(snapshot, answerer()(...((JSON.parse(key) as Read).slice(1) as never)));
    return read.startsWith(cached(byRead, key, () => untracked(() => keptHashes(snapshot, key, ask))));
  };
}

export function inPathOrder(snapshot: Snapshot, ids: readonly number[]): IndexedFile[] {
  return ids.toSorted((a, b) => a - b).map((id) => snapshot.file(id));
}

export function isFile(value: unknown): value is IndexedFile {
  return (
    typeof value === "object" && value !== null && "id" in value && "language" in value && "repo" in value
  );
}

function placeOf({ path, language, repo }: IndexedFile): string {
  return `${path}\0${language}\0${repo}`;
}
