import TinyQueue from "tinyqueue";

// The table starts with the offset of each of 65,536 buckets, and of their end. A bucket is a row of entries:
// a word that holds a token's rank and, in its low byte, its length, and then the token's bytes.
const WORD = 4;
const NO_RANK = -1;
/** A pair is one number, rank * this + position, so that the least is the one to merge next. */
const POSITIONS = 2 ** 32;

/** Counts tokens by byte pair encoding, over the table that `wasm/vocabulary.mjs` makes. */
export class Vocabulary {
  readonly #table: DataView;

  constructor(table: ArrayBuffer) {
    this.#table = new DataView(table);
  }

  /** Undefined unless the bytes are one token. */
  rank(piece: Uint8Array): number | undefined {
    const rank = this.#rankOf(piece, 0, piece.length);
    return rank === NO_RANK ? undefined : rank;
  }

  /** How many tokens one piece of a split text becomes. */
  count(piece: Uint8Array): number {
    const { length } = piece;
    if (this.#rankOf(piece, 0, length) !== NO_RANK) return 1;

    // Tokens are known by where they start. Each has the rank that it would have if joined to the next.
    const next = new Int32Array(length);
    const previous = new Int32Array(length + 1);
    const ranks = new Int32Array(length);
    const pairs = new TinyQueue<number>();
    const pairUp = (start: number) => {
      const end = next[next[start] ?? length];
      const rank = end === undefined ? NO_RANK : this.#rankOf(piece, start, end);
      ranks[start] = rank;
      if (rank !== NO_RANK) pairs.push(rank * POSITIONS + start);
    };
    for (let start = length - 1; start >= 0; start--) {
      next[start] = start + 1;
      previous[start + 1] = start;
      pairUp(start);
    }

    let tokens = length;
    for (let pair = pairs.pop(); pair !== undefined; pair = pairs.pop()) {
      const start = pair % POSITIONS;
      if (ranks[start] !== Math.floor(pair / POSITIONS)) continue;
      const absorbed = next[start] ?? length;
      const end = next[absorbed] ?? length;
      ranks[absorbed] = NO_RANK;
      next[start] = end;
      previous[end] = start;
      tokens--;
      pairUp(start);
      if (start > 0) pairUp(previous[start] ?? 0);
    }
    return tokens;
  }

  #rankOf(bytes: Uint8Array, from: number, to: number): number {
    const table = this.#table;
    let hash = 0;
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x9e3779b1) + 1;
    const bucket = (hash >>> 16) * WORD;
    const end = table.getUint32(bucket + WORD, true);
    for (let entry = table.getUint32(bucket, true); entry < end; entry += WORD + table.getUint8(entry)) {
      if (table.getUint8(entry) !== to - from) continue;
      let at = from;
      while (at < to && bytes[at] === table.getUint8(entry + WORD + at - from)) at++;
      if (at === to) return table.getUint32(entry, true) >>> 8;
    }
    return NO_RANK;
  }
}
