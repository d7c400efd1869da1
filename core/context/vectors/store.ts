import { ByteReader, ByteWriter } from "../../base/varint.ts";
import type { DerivedTables } from "../../store/derived-tables.ts";

/** Raise it with any change to the layout or to how vectors are rounded. */
const VERSION = 1;
const SHARD_NAMES = [..."0123456789abcdef"];
const KEY_LENGTH = 16;
const MAX_BYTES = 64 * 2 ** 20;

/** From the least recently used to the most. */
type Shard = Map<string, Int8Array>;

/**
 * Vectors by a 16-digit hexadecimal key, in 16 derived tables whose total size is bounded however many models
 * are tried. Two writers may lose each other's additions, which are then only embedded again.
 */
export class VectorStore {
  readonly #derived: DerivedTables;
  readonly #shards: ReadonlyMap<string, Shard>;
  readonly #maxShardBytes: number;
  readonly #changed = new Set<string>();

  static async open(derived: DerivedTables, maxBytes = MAX_BYTES): Promise<VectorStore> {
    const shards = new Map<string, Shard>();
    for (const name of SHARD_NAMES) shards.set(name, decode(await derived.read(`vectors-${name}`)));
    return new VectorStore(derived, shards, maxBytes / SHARD_NAMES.length);
  }

  private constructor(derived: DerivedTables, shards: Map<string, Shard>, maxShardBytes: number) {
    this.#derived = derived;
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
        await this.#derived.writeEvenIfPartial(`vectors-${name}`, encode(shard, this.#maxShardBytes));
    }
  }
}

function encode(shard: Shard, maxBytes: number): Uint8Array {
  const sizeOf = (vector: Int8Array) => KEY_LENGTH + 3 + vector.length;
  let size = [...shard.values()].reduce((sum, vector) => sum + sizeOf(vector), 1);
  const encoder = new TextEncoder();
  const writer = new ByteWriter(Math.min(size, maxBytes));
  writer.varint(VERSION);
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
  if (reader.varint() !== VERSION) return shard;
  const decoder = new TextDecoder();
  while (!reader.done) {
    const key = decoder.decode(reader.bytes(KEY_LENGTH));
    const { buffer, byteOffset, length } = reader.bytes(reader.varint());
    shard.set(key, new Int8Array(buffer, byteOffset, length));
  }
  return shard;
}
