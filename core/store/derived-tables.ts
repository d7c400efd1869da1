import type { CachePort } from "../ports.ts";
import { INDEX_FORMAT } from "./catalog.ts";
import type { Hasher } from "./hash.ts";

export const DERIVED_PREFIX = "derived-";
/** Starts the name of a value that only helps to update another, and may tell of files that are gone. */
export const NOTE_PREFIX = "note-";
export const CHECKSUM_LENGTH = 16;

/**
 * Keeps what is costly to work out from the whole workspace, one value per name. A value is disposable: one that
 * is missing, damaged or from another format reads as undefined. It must say itself which inputs it came from.
 */
export class DerivedTables {
  readonly #cache: CachePort | undefined;
  readonly #hasher: Hasher;
  readonly #latest = new Map<string, Uint8Array>();

  constructor(cache: CachePort | undefined, hasher: Hasher) {
    this.#cache = cache;
    this.#hasher = hasher;
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    return this.#latest.get(name) ?? this.#load(name).catch(() => undefined);
  }

  async write(name: string, value: Uint8Array): Promise<void> {
    this.#latest.set(name, value);
    const bytes = withChecksum(value, this.#cache?.owner, this.#hasher);
    await this.#cache?.write(DERIVED_PREFIX + name, bytes).catch(() => undefined);
  }

  /** For a value that owes nothing to parsing, and so holds even if it was made from a partial index. */
  writeEvenIfPartial(name: string, value: Uint8Array): Promise<void> {
    return this.write(name, value);
  }

  async clear(): Promise<void> {
    this.#latest.clear();
    for (const { name } of (await this.#cache?.list().catch(() => undefined)) ?? []) {
      if (name.startsWith(DERIVED_PREFIX)) await this.#cache?.remove(name).catch(() => undefined);
    }
  }

  async #load(name: string): Promise<Uint8Array | undefined> {
    const blob = await this.#cache?.open(DERIVED_PREFIX + name);
    if (!blob) return undefined;
    try {
      const bytes = blob.read(0, blob.size);
      const value = bytes.subarray(CHECKSUM_LENGTH);
      const checksum = new TextDecoder().decode(bytes.subarray(0, CHECKSUM_LENGTH));
      return checksum === checksumOf(value, this.#cache?.owner, this.#hasher) ? value : undefined;
    } finally {
      blob.close();
    }
  }
}

/** The tables as a partly parsed index has them: what is made from it would later pass for whole, so it is not kept. */
export class ProvisionalTables extends DerivedTables {
  readonly #tables: DerivedTables;

  constructor(tables: DerivedTables, hasher: Hasher) {
    super(undefined, hasher);
    this.#tables = tables;
  }

  override read(name: string): Promise<Uint8Array | undefined> {
    return this.#tables.read(name);
  }

  override async write(): Promise<void> {}

  override writeEvenIfPartial(name: string, value: Uint8Array): Promise<void> {
    return this.#tables.writeEvenIfPartial(name, value);
  }
}

/** A value as it is stored in the cache of `owner`. */
export function withChecksum(value: Uint8Array, owner: string | undefined, hasher: Hasher): Uint8Array {
  const bytes = new Uint8Array(CHECKSUM_LENGTH + value.length);
  new TextEncoder().encodeInto(checksumOf(value, owner, hasher), bytes);
  bytes.set(value, CHECKSUM_LENGTH);
  return bytes;
}

function checksumOf(value: Uint8Array, owner: string | undefined, hasher: Hasher): string {
  return hasher.hex(`${INDEX_FORMAT} ${owner} ${hasher.hex(value)}`);
}
