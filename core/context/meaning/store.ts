import type { LineRange } from "../../api/index.ts";
import { ByteReader, ByteWriter } from "../../base/varint.ts";
import type { TableCache } from "../../store/table-cache.ts";
import { VERSIONS } from "../../store/versions.ts";

const SHARD_NAMES = [..."0123456789abcdef"];
const KEY_LENGTH = 16;
/** For contents that no file has now, such as those of another branch, and for other models. */
const MAX_SPARE_BYTES = 64 * 2 ** 20;

export interface EmbeddedChunk extends LineRange {
  /** A hash of the model and of the chunk's text. */
  key: Uint8Array;
  vector: Int8Array;
  /** The sum of the vector's squares. */
  square: number;
}

/** Each file's chunks, encoded. The oldest come first. */
type Shard = Map<string, Uint8Array>;

/**
 * The chunks of files by a 16-digit hexadecimal key, in 16 tables. Two writers may lose each other's additions, which
 * are then only embedded again.
 */
export class VectorStore {
  readonly #tables: TableCache;
  readonly #shards: ReadonlyMap<string, Shard>;
  readonly #changed = new Set<string>();

  static async open(tables: TableCache): Promise<VectorStore> {
    const shards = new Map<string, Shard>();
    for (const name of SHARD_NAMES)
      shards.set(name, decodeShard(await tables.read(`vectors-${name}`, VERSIONS.vectors)));
    return new VectorStore(tables, shards);
  }

  private constructor(tables: TableCache, shards: Map<string, Shard>) {
    this.#tables = tables;
    this.#shards = shards;
  }

  has(key: string): boolean {
    return this.#shards.get(key.charAt(0))?.has(key) ?? false;
  }

  get(key: string): EmbeddedChunk[] {
    return decodeChunks(this.#shards.get(key.charAt(0))?.get(key));
  }

  *chunks(): Generator<EmbeddedChunk> {
    for (const shard of this.#shards.values())
      for (const record of shard.values()) yield* decodeChunks(record);
  }

  set(key: string, chunks: readonly EmbeddedChunk[]): void {
    const writer = new ByteWriter();
    for (const { start, end, square, key, vector } of chunks) {
      for (const number of [start, end, square, vector.length]) writer.varint(number);
      writer.bytes(key);
      writer.bytes(new Uint8Array(vector.buffer, vector.byteOffset, vector.length));
    }
    this.#shards.get(key.charAt(0))?.set(key, writer.finish());
    this.#changed.add(key.charAt(0));
  }

  /** Keeps all that is `inUse`, and the latest of the rest. */
  async save(inUse: ReadonlySet<string>, maxSpareBytes = MAX_SPARE_BYTES): Promise<void> {
    for (const [name, shard] of this.#shards) {
      if (!this.#changed.delete(name)) continue;
      let room = maxSpareBytes / SHARD_NAMES.length;
      for (const [key, record] of [...shard].reverse()) {
        if (!inUse.has(key)) room -= record.length + KEY_LENGTH;
        if (!inUse.has(key) && room < 0) shard.delete(key);
      }
      await this.#tables.write({
        name: `vectors-${name}`,
        version: VERSIONS.vectors,
        bytes: encodeShard(shard),
      });
    }
  }
}

function encodeShard(shard: Shard): Uint8Array {
  const [writer, encoder] = [new ByteWriter(), new TextEncoder()];
  for (const [key, record] of shard) {
    writer.bytes(encoder.encode(key));
    writer.varint(record.length);
    writer.bytes(record);
  }
  return writer.finish();
}

function decodeShard(bytes: Uint8Array = new Uint8Array()): Shard {
  const shard: Shard = new Map();
  const [reader, decoder] = [new ByteReader(bytes), new TextDecoder()];
  while (!reader.done) shard.set(decoder.decode(reader.bytes(KEY_LENGTH)), reader.bytes(reader.varint()));
  return shard;
}

function decodeChunks(record: Uint8Array = new Uint8Array()): EmbeddedChunk[] {
  const chunks: EmbeddedChunk[] = [];
  for (const reader = new ByteReader(record); !reader.done; ) {
    const [start, end, square, length] = [reader.varint(), reader.varint(), reader.varint(), reader.varint()];
    const key = reader.bytes(KEY_LENGTH);
    const { buffer, byteOffset } = reader.bytes(length);
    chunks.push({ start, end, square, key, vector: new Int8Array(buffer, byteOffset, length) });
  }
  return chunks;
}
