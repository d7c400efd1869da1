// Derived data is what is costly to work out from many files, such as imports or endpoints. It is stored with the
// reads that its build made, and is built again only when one of them has another answer.
import { prepareReplay, type RecordedReads, stateOf } from "./reads.ts";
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
    const hash = snapshot.services.hasher.hex(declaration.codec.encode((await snapshot.memo(load)).value));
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
    table: async (snapshot) => (await saved(snapshot)).entry.table,
  };
}

/** Derived data that is checked or built only if `get` is called, which synchronous code can do. */
export interface Deferred<T> {
  get(): T;
  /** Calls `get`, and settles when the value is stored. */
  table(): Promise<Table>;
}

/** `prepare` does the part of the build that must be awaited, and gives the rest as a function. */
export function defineDeferred<T>(
  declaration: Declaration<T> & { prepare(snapshot: Snapshot): Promise<() => T> },
): (snapshot: Snapshot) => Promise<Deferred<T>> {
  const open = async (snapshot: Snapshot): Promise<Deferred<T>> => {
    const entry = await Entry.open(snapshot, declaration);
    const recording = new RecordingSnapshot(snapshot);
    const build = entry.isCurrent ? undefined : await declaration.prepare(recording);
    let value: T | undefined;
    const get = () => {
      value ??= entry.kept() ?? entry.accept(build?.() as T, recording);
      void entry.save();
      return value;
    };
    const table = async () => {
      get();
      await entry.save();
      return entry.table;
    };
    return { get, table };
  };
  return (snapshot) => {
    if (!(snapshot instanceof RecordingSnapshot)) return snapshot.memo(open);
    snapshot.note("state");
    return snapshot.source.memo(open);
  };
}

const STATE_LENGTH = 16;
const NEWLINE = 10;

/**
 * One piece of derived data in one snapshot. It is stored as the state that it is known to hold for, its reads as
 * JSON, line ends up to a multiple of four bytes, and the value.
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
    if (text !== "") entry.#readsHold = await prepareReplay(snapshot, JSON.parse(text) as RecordedReads);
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

  /** The stored value, whether it still holds or not. */
  stored(): T | undefined {
    const bytes = this.#bytes;
    return bytes && this.#declaration.codec.decode(bytes.subarray(valueStart(bytes.indexOf(NEWLINE))));
  }

  /** The stored value if it still holds. It is then marked with this state, so that it is not checked again. */
  kept(): T | undefined {
    if (!this.#bytes) return undefined;
    if (!this.isCurrent) {
      if (!this.#readsHold()) return undefined;
      this.#bytes = new Uint8Array(this.#bytes);
      new TextEncoder().encodeInto(stateOf(this.#snapshot), this.#bytes);
      this.#isUnsaved = true;
    }
    return this.stored();
  }

  accept(value: T, recording?: RecordingSnapshot): T {
    const reads = recording ? JSON.stringify(recording.log.finish()) : "";
    const header = new TextEncoder().encode(stateOf(this.#snapshot) + reads);
    const encoded = this.#declaration.codec.encode(value);
    const start = valueStart(header.length);
    this.#bytes = new Uint8Array(start + encoded.length).fill(NEWLINE, header.length, start);
    this.#bytes.set(header);
    this.#bytes.set(encoded, start);
    this.#isUnsaved = true;
    return value;
  }

  save(): Promise<void> {
    this.#saving ??= this.#write();
    return this.#saving;
  }

  /** What was made while a file could not be read, or was not parsed yet, would later pass for whole. */
  async #write(): Promise<void> {
    const { outdated, isPartial, services } = this.#snapshot;
    if (!this.#isUnsaved || outdated.size > 0 || (isPartial && !this.#declaration.needsNoParsing)) return;
    for (const table of [...this.notes.splice(0), this.table]) await services.tables.write(table);
  }
}

function valueStart(headerLength: number): number {
  return (headerLength + 4) & ~3;
}
