import { hasMixedWords, isRunCode, MIXED_WORDS, termsOfRun } from "../base/terms.ts";
import type { RunBuilder } from "./run.ts";

/** A text's record has one part, which is empty unless a secret was masked in it. */
export const MASKED_PART = 0;

/** A slot holds a run's hash, and where its entry starts. */
const SLOT = 2;
const EMPTY = 0;
const LINE_FEED = 10;
/** Every byte of a character beyond ASCII is above 127, as its code is. */
const IS_RUN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(isRunCode(byte)));

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Adds the terms of texts to a builder. This is the hot loop of indexing, and nearly every run has been seen before,
 * so each run of letters is looked up by its UTF-8 bytes. A Map would need a new string for each.
 */
export class TextIndexer {
  readonly #builder: RunBuilder;
  /** It changes no result. It only keeps anyone from crafting a file whose runs all have one hash. */
  readonly #seed = (Math.random() * 2 ** 30) | 0;
  #bytes = new Uint8Array(1 << 16);
  /** The present text, if it is ASCII and so has the offsets of its bytes. */
  #ascii = "";
  #slots = new Int32Array(SLOT << 10);
  #runs = 0;
  /** For each run: its length, the number of its terms, their ids, and its bytes at four to a word. */
  #entries = new Int32Array(1 << 13);
  #entryBytes = new Uint8Array(this.#entries.buffer);
  #used = EMPTY + 1;

  constructor(builder: RunBuilder) {
    this.#builder = builder;
  }

  add(key: string, text: string, isMasked = false): void {
    if (this.#bytes.length <= 3 * text.length) this.#bytes = new Uint8Array(4 * text.length);
    const { written } = encoder.encodeInto(text, this.#bytes);
    // This ends the last run.
    this.#bytes[written] = 0;
    this.#ascii = written === text.length ? text : "";
    if (written !== text.length && hasMixedWords(text))
      this.#builder.add(this.#builder.termId(MIXED_WORDS), 1);
    const length = this.#addRuns(written);
    this.#builder.endDocument({ key, length }, isMasked ? [Uint8Array.of(1)] : []);
  }

  /** Returns how many terms they have. */
  #addRuns(end: number): number {
    const bytes = this.#bytes;
    const builder = this.#builder;
    let length = 0;
    let line = 1;
    for (let at = 0; at < end; at++) {
      let byte = bytes[at] ?? 0;
      if (IS_RUN_BYTE[byte] === 1) {
        const start = at;
        let hash = this.#seed;
        do {
          hash = Math.imul(hash ^ byte, 0x9e3779b1);
          hash ^= hash >>> 15;
          byte = bytes[++at] ?? 0;
        } while (IS_RUN_BYTE[byte] === 1);
        const entry = this.#entryOf(start, at, hash >> 2);
        const entries = this.#entries;
        const count = entries[entry + 1] ?? 0;
        for (let term = 0; term < count; term++) builder.add(entries[entry + 2 + term] ?? 0, line);
        length += count;
      }
      if (byte === LINE_FEED) line++;
    }
    return length;
  }

  #entryOf(from: number, to: number, hash: number): number {
    const slots = this.#slots;
    const entries = this.#entries;
    const known = this.#entryBytes;
    const bytes = this.#bytes;
    const mask = slots.length - SLOT;
    for (let slot = hash & mask; slots[slot + 1] !== EMPTY; slot = (slot + SLOT) & mask) {
      const entry = slots[slot + 1] ?? 0;
      if (slots[slot] !== hash || entries[entry] !== to - from) continue;
      const shift = 4 * (entry + 2 + (entries[entry + 1] ?? 0)) - from;
      let at = from;
      while (at < to && known[at + shift] === bytes[at]) at++;
      if (at === to) return entry;
    }
    return this.#learn(from, to, hash);
  }

  #learn(from: number, to: number, hash: number): number {
    const bytes = this.#bytes;
    const terms = termsOfRun(this.#ascii.slice(from, to) || decoder.decode(bytes.subarray(from, to)));
    const entry = this.#used;
    this.#used += 2 + terms.length + Math.ceil((to - from) / 4);
    if (this.#used > this.#entries.length) this.#growEntries();
    const entries = this.#entries;
    let next = entry;
    entries[next++] = to - from;
    entries[next++] = terms.length;
    for (const term of terms) entries[next++] = this.#builder.termId(term);
    for (let at = from; at < to; at++) this.#entryBytes[4 * next + at - from] = bytes[at] ?? 0;

    place(this.#slots, hash, entry);
    if (++this.#runs * SLOT * 2 > this.#slots.length) this.#slots = doubled(this.#slots);
    return entry;
  }

  #growEntries(): void {
    const grown = new Int32Array(this.#used * 2);
    grown.set(this.#entries);
    this.#entries = grown;
    this.#entryBytes = new Uint8Array(grown.buffer);
  }
}

function place(slots: Int32Array, hash: number, entry: number): void {
  const mask = slots.length - SLOT;
  let slot = hash & mask;
  while (slots[slot + 1] !== EMPTY) slot = (slot + SLOT) & mask;
  slots[slot] = hash;
  slots[slot + 1] = entry;
}

function doubled(slots: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(slots.length * 2);
  for (let slot = 0; slot < slots.length; slot += SLOT) {
    if (slots[slot + 1] !== EMPTY) place(grown, slots[slot] ?? 0, slots[slot + 1] ?? 0);
  }
  return grown;
}
