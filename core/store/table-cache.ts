import type { CachePort } from "../ports.ts";
import type { Hasher } from "./hash.ts";
import { VERSIONS } from "./versions.ts";

export const DERIVED_PREFIX = "derived-";
export const CHECKSUM_LENGTH = 16;

/** What is stored beside the index: derived data, history or vectors. */
export interface Table {
  name: string;
  /** One of `VERSIONS`. */
  version: string;
  bytes: Uint8Array;
}

/** Stores one table for each name. One that is missing, damaged or of another version reads as undefined. */
export class TableCache {
  readonly #cache: CachePort | undefined;
  readonly #hasher: Hasher;
  readonly #latest = new Map<string, Uint8Array>();

  constructor(cache: CachePort | undefined, hasher: Hasher) {
    this.#cache = cache;
    this.#hasher = hasher;
  }

  async read(name: string, version: string): Promise<Uint8Array | undefined> {
    return this.#latest.get(name) ?? (await this.#load(name, [version]).catch(() => undefined))?.bytes;
  }

  /** Every table in the cache that `read` would accept. */
  async *stored(): AsyncGenerator<Table> {
    for (const name of await this.#names()) {
      const table = await this.#load(name, Object.values(VERSIONS)).catch(() => undefined);
      if (table) yield table;
    }
  }

  async write(table: Table): Promise<void> {
    this.#latest.set(table.name, table.bytes);
    await this.store(table);
  }

  /** Writes a table without keeping it in memory. */
  async store(table: Table): Promise<void> {
    const bytes = withChecksum(table, this.#cache?.owner, this.#hasher);
    await this.#cache?.write(DERIVED_PREFIX + table.name, bytes).catch(() => undefined);
  }

  async clear(): Promise<void> {
    this.#latest.clear();
    for (const name of await this.#names())
      await this.#cache?.remove(DERIVED_PREFIX + name).catch(() => undefined);
  }

  async #names(): Promise<string[]> {
    const blobs = (await this.#cache?.list().catch(() => undefined)) ?? [];
    return blobs.flatMap(({ name }) =>
      name.startsWith(DERIVED_PREFIX) ? name.slice(DERIVED_PREFIX.length) : [],
    );
  }

  async #load(name: string, versions: readonly string[]): Promise<Table | undefined> {
    const blob = await this.#cache?.open(DERIVED_PREFIX + name);
    if (!blob) return undefined;
    try {
      const stored = blob.read(0, blob.size);
      const bytes = stored.subarray(CHECKSUM_LENGTH);
      const checksum = new TextDecoder().decode(stored.subarray(0, CHECKSUM_LENGTH));
      return versions
        .map((version) => ({ name, version, bytes }))
        .find((table) => checksum === checksumOf(table, this.#cache?.owner, this.#hasher));
    } finally {
      blob.close();
    }
  }
}

/** A table as it is stored in the cache of `owner`. */
export function withChecksum(table: Table, owner: string | undefined, hasher: Hasher): Uint8Array {
  const stored = new Uint8Array(CHECKSUM_LENGTH + table.bytes.length);
  new TextEncoder().encodeInto(checksumOf(table, owner, hasher), stored);
  stored.set(table.bytes, CHECKSUM_LENGTH);
  return stored;
}

function checksumOf({ name, version, bytes }: Table, owner: string | undefined, hasher: Hasher): string {
  return hasher.hex(`${name} ${version} ${owner} ${hasher.hex(bytes)}`);
}
