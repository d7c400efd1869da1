import { grown } from "../base/varint.ts";

/** A slot holds a key's hash, and where its entry starts. */
const SLOT = 2;
const EMPTY = 0;
/** The value of an entry that has just been made. */
export const UNSET = -1;
/** A key is read in words, so this many bytes must follow it. */
export const KEY_PADDING = 4;

/** Maps keys of bytes, none of them zero, to integers. A Map would need a string for each look-up, and keep one for each key. */
export class ByteTable {
  /** An entry is its value, and then its key and a zero byte, padded to whole words. */
  words = new Int32Array(1 << 13);
  #used = EMPTY + 1;
  #slots = new Int32Array(SLOT << 10);
  #size = 0;
  /** It changes no result. It only keeps anyone from crafting a file whose keys all have one hash. */
  readonly #seed = (Math.random() * 2 ** 30) | 0;

  /** Where the entry of a key starts. It is made if there is none. */
  entryOf(bytes: DataView, from: number, to: number): number {
    const fresh = this.#used;
    const length = 1 + ((to - from) >> 2);
    if (fresh + length >= this.words.length) this.words = grown(this.words, 2 * (fresh + length));
    const { words } = this;
    let hash = this.#seed;
    for (let index = 1, at = from; index <= length; index++, at += 4) {
      const word = bytes.getInt32(at, true) & (index < length ? -1 : (1 << (8 * (to - at))) - 1);
      words[fresh + index] = word;
      hash = Math.imul(hash ^ word, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x85ebca6b);
    hash ^= hash >>> 13;

    const slots = this.#slots;
    const mask = slots.length - SLOT;
    let slot = hash & mask;
    for (; slots[slot + 1] !== EMPTY; slot = (slot + SLOT) & mask) {
      if (slots[slot] !== hash) continue;
      const entry = slots[slot + 1] ?? 0;
      let index = 1;
      while (index <= length && words[entry + index] === words[fresh + index]) index++;
      if (index > length) return entry;
    }
    slots[slot] = hash;
    slots[slot + 1] = fresh;
    words[fresh] = UNSET;
    this.#used = fresh + 1 + length;
    if (++this.#size * SLOT * 2 > slots.length) this.#slots = doubled(slots);
    return fresh;
  }
}

function doubled(slots: Int32Array): Int32Array<ArrayBuffer> {
  const wider = new Int32Array(slots.length * 2);
  const mask = wider.length - SLOT;
  for (let old = 0; old < slots.length; old += SLOT) {
    if (slots[old + 1] === EMPTY) continue;
    let slot = (slots[old] ?? 0) & mask;
    while (wider[slot + 1] !== EMPTY) slot = (slot + SLOT) & mask;
    wider[slot] = slots[old] ?? 0;
    wider[slot + 1] = slots[old + 1] ?? 0;
  }
  return wider;
}
