// Most of a build is often the same work for each of many files. Each file's share is then stored with reads of its
// own, so that after an edit only the shares that looked at the edited file are worked out again.
import { held, readsBehind, track } from "../base/dependencies.ts";
import { cached } from "../base/remember.ts";
import { LoggedRead, lookupOf, prepareReplay, type StoredRead } from "./reads.ts";
import { defineLookup, RecordingSnapshot } from "./recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "./snapshot.ts";
import { VERSIONS } from "./versions.ts";

/** Working out a few parts again costs less than writing them all. */
const MAX_UNSAVED = { parts: 16, share: 0.1 };

interface Part {
  /** As JSON. */
  answer: string;
  reads: readonly StoredRead[];
}

/** The parts share most of their reads, so they name them by position. */
type StoredParts = { reads: StoredRead[]; parts: [path: string, answer: string, reads: number[]][] };

/** The parts of one kind, whether they still hold or not. It is stored as a line of lookups, and then the parts. */
class PartTable {
  readonly lookups: Set<string>;
  readonly unsaved = new Set<string>();
  #encoded: string;
  #parts: Map<string, Part> | undefined;

  constructor(bytes: Uint8Array | undefined) {
    const [lookups = "[]", encoded = ""] = bytes ? new TextDecoder().decode(bytes).split("\n") : [];
    this.lookups = new Set(JSON.parse(lookups));
    this.#encoded = encoded;
  }

  get parts(): Map<string, Part> {
    if (!this.#parts) {
      const { reads = [], parts = [] }: Partial<StoredParts> = JSON.parse(this.#encoded || "{}");
      this.#encoded = "";
      this.#parts = new Map(
        parts.map(([path, answer, own]) => [path, { answer, reads: own.map((at) => reads[at] ?? "") }]),
      );
    }
    return this.#parts;
  }

  set(path: string, part: Part): void {
    this.parts.set(path, part);
    this.unsaved.add(path);
    for (const read of part.reads) this.lookups.add(lookupOf(read));
  }

  get isWorthSaving(): boolean {
    const { size } = this.unsaved;
    return size > 0 && (size >= MAX_UNSAVED.parts || size >= MAX_UNSAVED.share * this.parts.size);
  }

  encode(): Uint8Array {
    const positions = new Map<StoredRead, number>();
    const positionOf = (read: StoredRead) => cached(positions, read, () => positions.size);
    const parts = Array.from(this.parts, ([path, { answer, reads }]) => [
      path,
      answer,
      reads.map(positionOf),
    ]);
    const stored = JSON.stringify({ reads: [...positions.keys()], parts });
    return new TextEncoder().encode(`${JSON.stringify([...this.lookups])}\n${stored}`);
  }
}

/** The parts of all kinds share one, and so one binder. */
const recordingOf = (snapshot: Snapshot) => new RecordingSnapshot(snapshot);
const tablesInUse = () => new Map<string, Promise<PartTable>>();
const pendingSaves = () => new Set<() => unknown>();

/**
 * Declares what a build works out for each of many files. The answer must be JSON, and name files by path. The build
 * logs only that answer, so it outlasts any edit that leaves the answers the same.
 */
export function definePart<Answer>(
  name: string,
  open: (snapshot: Snapshot) => Promise<(file: IndexedFile) => Answer>,
): typeof open {
  const tableName = `parts-${name}`;
  const encodedOf = defineLookup(tableName, async (snapshot) => {
    const { tables } = snapshot.services;
    const load = async () => new PartTable(await tables.read(tableName, VERSIONS.derived));
    const table = await cached(snapshot.byPlaces(tablesInUse), name, load);
    const readHolds = await prepareReplay(snapshot, [...table.lookups]);
    const verdicts = new Map<StoredRead, boolean>();
    const holds = ({ reads }: Part) => reads.every((read) => cached(verdicts, read, () => readHolds(read)));
    const opened = await held(() => open(snapshot.service(recordingOf)));

    const answers = new Map<string, string>();
    const worked = new Map<string, { answer: string; reads: LoggedRead[] }>();
    const save = async () => {
      for (const [path, { answer, reads }] of worked)
        table.set(path, { answer, reads: reads.map(({ stored }) => stored) });
      worked.clear();
      if (!table.isWorthSaving) return;
      // What no longer holds may quote a text that is gone.
      for (const [path, part] of table.parts)
        if (!answers.has(path) && !holds(part)) table.parts.delete(path);
      table.unsaved.clear();
      await tables.write({ name: tableName, version: VERSIONS.derived, bytes: table.encode() });
    };
    const work = (file: IndexedFile) => {
      const { value, dependency } = track(() => opened()(file));
      const reads = readsBehind(dependency).filter((read) => read instanceof LoggedRead);
      const part = { answer: JSON.stringify(value), reads };
      worked.set(file.path, part);
      snapshot.service(pendingSaves).add(save);
      return part;
    };
    return (path: string) => {
      // Its reads are checked here, so no result that is kept in memory may stand in for it.
      snapshot.noteWhole();
      return cached(answers, path, () => {
        const [file, part] = [snapshot.fileAt(path), table.parts.get(path)];
        return file ? (part && holds(part) ? part : work(file)).answer : "null";
      });
    };
  });
  return async (snapshot) => {
    const encoded = await encodedOf(snapshot);
    return ({ path }) => JSON.parse(encoded(path));
  };
}

/** For what only working out parts needs, and can be let go once a build is done. */
export function afterParts(snapshot: Snapshot, release: () => void): void {
  snapshot.source.service(pendingSaves).add(release);
}

/** Stores the parts that were worked out for a snapshot. */
export async function saveParts(snapshot: Snapshot): Promise<void> {
  if (!snapshot.isSound || snapshot.isPartial) return;
  const saves = snapshot.service(pendingSaves);
  for (const save of saves) {
    saves.delete(save);
    await save();
  }
}
