import { type Language, languageRole } from "../base/languages.ts";
import type { FileRecord } from "./file-table.ts";

// A document's key is 64 bits: alone as 16 hexadecimal digits, and in bulk as two words each, since a map of
// 100,000 strings takes longer to fill than a query may. Two zero words stand for no key.

const WORD_DIGITS = 8;

export type LayerName = "text" | "structure";

type Content = Pick<FileRecord, "hash" | "language" | "skip">;

export function textKey(file: Content): string | undefined {
  return keyOf(file, "text");
}

export function structureKey(file: Content): string | undefined {
  return keyOf(file, "structure");
}

/** The content's hash with the language mixed in, since the same bytes are masked and parsed differently in each. */
function keyOf(file: Content, layer: LayerName): string | undefined {
  const salt = saltOf(file.language, layer);
  if (file.skip || salt === 0) return undefined;
  return digitsOf(wordAt(file.hash, 0) ^ salt) + file.hash.slice(WORD_DIGITS);
}

/** Each file's key in a layer. */
export function keysOfFiles(files: readonly Content[], layer: LayerName): Int32Array {
  const keys = new Int32Array(2 * files.length);
  files.forEach(({ hash, language, skip }, index) => {
    const salt = saltOf(language, layer);
    if (skip || salt === 0) return;
    keys[2 * index] = wordAt(hash, 0) ^ salt;
    keys[2 * index + 1] = wordAt(hash, WORD_DIGITS);
  });
  return keys;
}

/** From keys that are written one after another. */
export function parseKeys(digits: string): Int32Array {
  return new Int32Array(digits.length / WORD_DIGITS).map((_, word) => wordAt(digits, word * WORD_DIGITS));
}

export function keyAt(keys: Int32Array, index: number): string {
  return digitsOf(keys[2 * index] ?? 0) + digitsOf(keys[2 * index + 1] ?? 0);
}

/** Finds keys in lists of them. A position counts through all the lists, and a repeated key has its first. */
export class KeyIndex {
  readonly size: number;
  readonly #keys: Int32Array;
  /** An open-addressed table of positions, plus one. Keys are hashes already, so their low bits pick the slot. */
  readonly #slots: Uint32Array;

  constructor(lists: readonly Int32Array[]) {
    const keys = new Int32Array(lists.reduce((sum, list) => sum + list.length, 0));
    let filled = 0;
    for (const list of lists) {
      keys.set(list, filled);
      filled += list.length;
    }
    this.size = keys.length / 2;
    this.#keys = keys;
    this.#slots = new Uint32Array(2 ** Math.ceil(Math.log2(keys.length + 2)));
    for (let position = 0; position < this.size; position++) {
      const high = keys[2 * position] ?? 0;
      const low = keys[2 * position + 1] ?? 0;
      if (high !== 0 || low !== 0) this.#slots[this.#slotOf(high, low)] ||= position + 1;
    }
  }

  /** The position here of a key of another list, or -1. */
  find(keys: Int32Array, index: number): number {
    return (this.#slots[this.#slotOf(keys[2 * index] ?? 0, keys[2 * index + 1] ?? 0)] ?? 0) - 1;
  }

  has(key: string): boolean {
    return this.#slots[this.#slotOf(wordAt(key, 0), wordAt(key, WORD_DIGITS))] !== 0;
  }

  #slotOf(high: number, low: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const at = 2 * ((this.#slots[slot] ?? 0) - 1);
      if (at < 0 || (this.#keys[at] === high && this.#keys[at + 1] === low)) return slot;
    }
  }
}

const salts = { text: new Map<string, number>(), structure: new Map<string, number>() };

/** Zero for the structure of a language that is not parsed. */
function saltOf(language: Language, layer: LayerName): number {
  let salt = salts[layer].get(language);
  if (salt === undefined) {
    const hash = [...(layer + language)].reduce(
      (sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193),
      1,
    );
    salt = layer === "text" || languageRole(language) === "parsed" ? hash || 1 : 0;
    salts[layer].set(language, salt);
  }
  return salt;
}

function wordAt(digits: string, start: number): number {
  let word = 0;
  for (let at = start; at < start + WORD_DIGITS; at++) {
    // The low bits of "0" to "9" are their values, and those of "a" to "f" are nine short.
    const code = digits.charCodeAt(at);
    word = (word << 4) | ((code & 15) + 9 * (code >> 6));
  }
  return word;
}

function digitsOf(word: number): string {
  return (word >>> 0).toString(16).padStart(WORD_DIGITS, "0");
}
