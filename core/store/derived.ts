// Derived data is what is costly to work out from many files, such as imports or endpoints. It is stored with the
// reads that its build made, and is built again only when one of them has another answer.
import { untracked } from "../base/dependencies.ts";
import { saveParts } from "./parts.ts";
import { isOfContent, lookupOf, prepareReplay, stateOf } from "./reads.ts";
import { defineLookup, RecordingSnapshot } from "./recording-snapshot.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Table } from "./table-cache.ts";
import { VERSIONS } from "./versions.ts";

export interface Codec<T> {
  encode(value: T): Uint8Array;
  /** The bytes start at a multiple of four, if the cache's do. */
  decode(bytes: Uint8Array): T;
}

export function jsonCodec<T>(): Codec<T> {
  return {
    encode: (value) => new TextEncoder().encode(JSON.stringify(value)),
    decode: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
  };
}

interface Declaration<T> {
  name: string;
  /** The value may outlive the snapshot, so it must name files by path and not by id. */
  codec: Codec<T>;
  /** It owes nothing to parsing, so it is stored even if it was made from a partial index. */
  needsNoParsing?: boolean;
}

/** What a build gets that reads every file. Its reads are not logged: it runs after any change, and reuses what it can. */
export interface Update<T> {
  earlier: T | undefined;
  /** Tables to store along with the value, which only help the next update. They are never exported. */
  notes: Table[];
}

type Builder<T> =
  { build(snapshot: Snapshot): Promise<T> } | { update(snapshot: Snapshot, update: Update<T>): Promise<T> };

export interface Derived<T> {
  /** The value for this snapshot. A new one is stored. */
  of(snapshot: Snapshot): Promise<T>;
  /** The same without replacing what is stored: for an earlier snapshot, or a command that must write nothing. */
  peek(snapshot: Snapshot): Promise<T>;
  /** The same as it is stored, for an export. */
  table(snapshot: Snapshot): Promise<Table>;
}

export function defineDerived<T>(declaration: Declaration<T> & Builder<T>): Derived<T> {
  const load = async (snapshot: Snapshot) => {
    const entry = await Entry.open(snapshot, declaration);
    const kept = entry.kept();
    if (kept !== undefined) return { entry, value: kept };
    if ("update" in declaration) {
      const update = { earlier: entry.stored(), notes: entry.notes };
      return { entry, value: entry.accept(await declaration.update(snapshot, update)) };
    }
    const recording = new RecordingSnapshot(snapshot);
    return { entry, value: entry.accept(await declaration.build(recording), recording) };
  };
  const hashOf = defineLookup(`derived ${declaration.name}`, async (snapshot) => {
    const { hash } = (await snapshot.memo(load)).entry;
    return () => hash;
  });
  const loaded = async (snapshot: Snapshot) => {
    if (!(snapshot instanceof RecordingSnapshot)) return snapshot.memo(load);
    // Other derived data is being built from this.
    (await hashOf(snapshot))();
    return snapshot.source.memo(load);
  };
  const saved = async (snapshot: Snapshot) => {
    const found = await loaded(snapshot);
    await found.entry.save();
    return found;
  };
  return {
    of: async (snapshot) => (await saved(snapshot)).value,
    peek: async (snapshot) => (await loaded(snapshot)).value,
    table: async (snapshot) => (await saved(snapshot)).entry.exported,
  };
}

/** Derived data that is checked or built only if `get` is called, which synchronous code can do. */
export interface Deferred<T> {
  get(): T;
  /** Calls `get`, and settles when the value is stored. */
  save(): Promise<void>;
  /** The same as it is stored, for an export. */
  table(): Promise<Table>;
}

/** `prepare` does the part of the build that must be awaited, and gives the rest as a function. */
export function defineDeferred<T>(
  declaration: Declaration<T> & { prepare(snapshot: Snapshot): Promise<() => T> },
): (snapshot: Snapshot) => Promise<Deferred<T>> {
  const prepare = async (snapshot: Snapshot) => {
    const recording = new RecordingSnapshot(snapshot);
    const build = await declaration.prepare(recording);
    return (entry: Entry<T>) => entry.accept(build(), recording);
  };
  const open = async (snapshot: Snapshot): Promise<Deferred<T>> => {
    const entry = await Entry.open(snapshot, declaration);
    let build = entry.isCurrent ? undefined : await prepare(snapshot);
    let value: T | undefined;
    const get = () => {
      snapshot.noteWhole();
      value ??= untracked(() => entry.kept() ?? (build?.(entry) as T));
      // With it goes all that the build worked out.
      build = undefined;
      // Storing reads the index, and may outlast the query. Whoever awaits `save` hears of a failure.
      snapshot.retain();
      void entry
        .save()
        .catch(() => undefined)
        .finally(() => snapshot.release());
      return value;
    };
    const save = () => {
      get();
      return entry.save();
    };
    return { get, save, table: () => save().then(() => entry.exported) };
  };
  return (snapshot) => {
    if (!(snapshot instanceof RecordingSnapshot)) return snapshot.memo(open);
    snapshot.noteWhole();
    return snapshot.source.memo(open);
  };
}

const STATE_LENGTH = 16;
const NEWLINE = 10;
/** JSON has none. */
const SEPARATOR = "\t";

/**
 * One piece of derived data in one snapshot. It is stored as the state that it is known to hold for, its reads,
 * line ends up to a multiple of four bytes, and the value.
 */
class Entry<T> {
  readonly notes: Table[] = [];
  readonly #snapshot: Snapshot;
  readonly #declaration: Declaration<T>;
  #bytes: Uint8Array | undefined;
  #readsHold = () => false;
  #isUnsaved = false;
  #saving: Promise<void> | undefined;

  static async open<T>(snapshot: Snapshot, declaration: Declaration<T>): Promise<Entry<T>> {
    const bytes = await snapshot.services.tables.read(declaration.name, VERSIONS.derived);
    const entry = new Entry(snapshot, declaration, bytes);
    if (!bytes || entry.isCurrent) return entry;
    const text = new TextDecoder().decode(bytes.subarray(STATE_LENGTH, bytes.indexOf(NEWLINE)));
    const reads = text.split(SEPARATOR).filter(Boolean);
    const contents = reads.filter(isOfContent);
    const open = (some: string[]) => prepareReplay(snapshot, new Set(some.map(lookupOf)));
    if (text === "" || !contents.every(await open(contents))) return entry;
    const holds = await open(reads);
    entry.#readsHold = () => reads.slice(contents.length).every(holds);
    return entry;
  }

  private constructor(snapshot: Snapshot, declaration: Declaration<T>, bytes: Uint8Array | undefined) {
    this.#snapshot = snapshot;
    this.#declaration = declaration;
    this.#bytes = bytes;
  }

  get isCurrent(): boolean {
    return new TextDecoder().decode(this.#bytes?.subarray(0, STATE_LENGTH)) === stateOf(this.#snapshot);
  }

  get table(): Table {
    return {
      name: this.#declaration.name,
      version: VERSIONS.derived,
      bytes: this.#bytes ?? new Uint8Array(),
    };
  }

  /** Without its reads, since an export never changes. */
  get exported(): Table {
    return { ...this.table, bytes: withHeader(stateOf(this.#snapshot), this.#encoded ?? new Uint8Array()) };
  }

  get hash(): string {
    return this.#snapshot.services.hasher.hex(this.#encoded ?? "");
  }

  get #encoded(): Uint8Array | undefined {
    return this.#bytes?.subarray(valueStart(this.#bytes.indexOf(NEWLINE)));
  }

  /** The stored value, whether it still holds or not. */
  stored(): T | undefined {
    const encoded = this.#encoded;
    return encoded && this.#declaration.codec.decode(encoded);
  }

  /** The stored value if it still holds. It is then marked with this state, so that it is not checked again. */
  kept(): T | undefined {
    if (!this.#bytes) return undefined;
    if (!this.isCurrent) {
      if (!this.#readsHold()) return undefined;
      this.#bytes = new Uint8Array(this.#bytes);
      new TextEncoder().encodeInto(stateOf(this.#snapshot), this.#bytes);
      // A process that lives through edits checks from memory, and would write it all again after each.
      this.#isUnsaved = this.#snapshot.revision.number <= 1;
    }
    return this.stored();
  }

  accept(value: T, recording?: RecordingSnapshot): T {
    const reads = recording ? recording.log.finish().join(SEPARATOR) + SEPARATOR : "";
    this.#bytes = withHeader(stateOf(this.#snapshot) + reads, this.#declaration.codec.encode(value));
    this.#isUnsaved = true;
    // What a build returns may lead to all that it worked out. Its stored form does not.
    return recording ? (this.stored() as T) : value;
  }

  save(): Promise<void> {
    this.#saving ??= this.#write();
    return this.#saving;
  }

  /** What was made while a file could not be read, or was not parsed yet, would later pass for whole. */
  async #write(): Promise<void> {
    const { isSound, isPartial, services } = this.#snapshot;
    await saveParts(this.#snapshot);
    if (!this.#isUnsaved || !isSound || (isPartial && !this.#declaration.needsNoParsing)) return;
    for (const table of [...this.notes.splice(0), this.table]) await services.tables.write(table);
  }
}

function withHeader(text: string, value: Uint8Array): Uint8Array {
  const header = new TextEncoder().encode(text);
  const start = valueStart(header.length);
  const bytes = new Uint8Array(start + value.length).fill(NEWLINE, header.length, start);
  bytes.set(header);
  bytes.set(value, start);
  return bytes;
}

function valueStart(headerLength: number): number {
  return (headerLength + 4) & ~3;
}
