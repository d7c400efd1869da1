import { isRunCode, termsOfRun } from "../terms.ts";
import type { RunBuilder } from "./run.ts";

/** A text's record has one part, which is empty unless a secret was masked in it. */
export const MASKED_PART = 0;

/** A slot holds a run's hash, and where its entry starts. */
const SLOT = 2;
const EMPTY = 0;

/**
 * Adds the terms of texts to a builder. This is the hot loop of indexing, and nearly every run has been seen before,
 * so runs are looked up where they lie in the text, without making a string of each as a Map would need.
 */
export class TextIndexer {
  readonly #builder: RunBuilder;
  /** It changes no result, and keeps a file from being written so that its runs collide. */
  readonly #seed = (Math.random() * 2 ** 32) | 0;
  #slots = new Int32Array(SLOT << 10);
  #runs = 0;
  /** For each run: its length, its character codes, the number of its terms, and their ids. */
  #entries = new Int32Array(1 << 13);
  #used = EMPTY + 1;

  constructor(builder: RunBuilder) {
    this.#builder = builder;
  }

  add(key: string, text: string, isMasked = false): void {
    let length = 0;
    let line = 1;
    for (let at = 0; at < text.length; at++) {
      let code = text.charCodeAt(at);
      if (isRunCode(code)) {
        const start = at;
        let hash = this.#seed;
        do {
          hash = Math.imul(hash ^ code, 0x9e3779b1);
          hash ^= hash >>> 15;
          code = ++at < text.length ? text.charCodeAt(at) : 0;
        } while (isRunCode(code));
        length += this.#addRun(text, start, at, hash, line);
      }
      if (code === 10) line++;
    }
    this.#builder.endDocument({ key, length }, isMasked ? [Uint8Array.of(1)] : []);
  }

  /** Returns how many terms the run has. */
  #addRun(text: string, from: number, to: number, hash: number, line: number): number {
    const terms = this.#entryOf(text, from, to, hash) + 1 + to - from;
    const entries = this.#entries;
    const count = entries[terms] ?? 0;
    for (let term = 1; term <= count; term++) this.#builder.add(entries[terms + term] ?? 0, line);
    return count;
  }

  #entryOf(text: string, from: number, to: number, hash: number): number {
    const slots = this.#slots;
    const entries = this.#entries;
    const mask = slots.length - SLOT;
    for (let slot = hash & mask; slots[slot + 1] !== EMPTY; slot = (slot + SLOT) & mask) {
      const entry = slots[slot + 1] ?? 0;
      if (slots[slot] !== hash || entries[entry] !== to - from) continue;
      let at = from;
      while (at < to && entries[entry + 1 + at - from] === text.charCodeAt(at)) at++;
      if (at === to) return entry;
    }
    return this.#learn(text.slice(from, to), hash);
  }

  #learn(run: string, hash: number): number {
    const terms = termsOfRun(run);
    const entry = this.#used;
    this.#used += 2 + run.length + terms.length;
    if (this.#used > this.#entries.length) {
      const grown = new Int32Array(this.#used * 2);
      grown.set(this.#entries);
      this.#entries = grown;
    }
    const entries = this.#entries;
    let next = entry;
    entries[next++] = run.length;
    for (let at = 0; at < run.length; at++) entries[next++] = run.charCodeAt(at);
    entries[next++] = terms.length;
    for (const term of terms) entries[next++] = this.#builder.termId(term);

    place(this.#slots, hash, entry);
    if (++this.#runs * SLOT * 2 > this.#slots.length) this.#slots = doubled(this.#slots);
    return entry;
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
