import { ByteReader, ByteWriter } from "../../base/varint.ts";
import type { TableCache } from "../../store/table-cache.ts";
import { VERSIONS } from "../../store/versions.ts";

const SHARD_NAMES = [..."0123456789abcdef"];
const KEY_LENGTH = 16;
const MAX_BYTES = 64 * 2 ** 20;

/** From the least recently used to the most. */
type Shard = Map<string, Int8Array>;

/**
 * Vectors by a 16-digit hexadecimal key, in 16 tables whose total size is bounded however many models
 * are tried. Two writers may lose each other's additions, which are then only embedded again.
 */
export class VectorStore {
  readonly #tables: TableCache;
  readonly #shards: ReadonlyMap<string, Shard>;
  readonly #maxShardBytes: number;
  readonly #changed = new Set<string>();

  static async open(tables: TableCache, maxBytes = MAX_BYTES): Promise<VectorStore> {
    const shards = new Map<string, Shard>();
    for (const name of SHARD_NAMES)
      shards.set(name, decode(await tables.read(`vectors-${name}`, VERSIONS.vectors)));
    return new VectorStore(tables, shards, maxBytes / SHARD_NAMES.length);
  }

  private constructor(tables: TableCache, shards: Map<string, Shard>, maxShardBytes: number) {
    this.#tables = tables;
    this.#shards = shards;
    this.#maxShardBytes = maxShardBytes;
  }

  get(key: string): Int8Array | undefined {
    const shard = this.#shards.get(key.charAt(0));
    const vector = shard?.get(key);
    if (vector && shard?.delete(key)) shard.set(key, vector);
    return vector;
  }

  set(key: string, vector: Int8Array): void {
    this.#shards.get(key.charAt(0))?.set(key, vector);
    this.#changed.add(key.charAt(0));
  }

  async save(): Promise<void> {
    for (const [name, shard] of this.#shards) {
      if (this.#changed.delete(name))
        await this.#tables.write({
          name: `vectors-${name}`,
          version: VERSIONS.vectors,
          bytes: encode(shard, this.#maxShardBytes),
        });
    }
  }
}

function encode(shard: Shard, maxBytes: number): Uint8Array {
  const sizeOf = (vector: Int8Array) => KEY_LENGTH + 3 + vector.length;
  let size = [...shard.values()].reduce((sum, vector) => sum + sizeOf(vector), 0);
  const encoder = new TextEncoder();
  const writer = new ByteWriter(Math.min(size, maxBytes));
  for (const [key, vector] of shard) {
    if (size > maxBytes) {
      size -= sizeOf(vector);
      continue;
    }
    writer.bytes(encoder.encode(key));
    writer.varint(vector.length);
    writer.bytes(new Uint8Array(vector.buffer, vector.byteOffset, vector.length));
  }
  return writer.finish();
}

function decode(bytes: Uint8Array = new Uint8Array()): Shard {
  const shard: Shard = new Map();
  const reader = new ByteReader(bytes);
  const decoder = new TextDecoder();
  while (!reader.done) {
    const key = decoder.decode(reader.bytes(KEY_LENGTH));
    const { buffer, byteOffset, length } = reader.bytes(reader.varint());
    shard.set(key, new Int8Array(buffer, byteOffset, length));
  }
  return shard;
}
