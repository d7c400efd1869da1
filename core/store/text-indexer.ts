import { hasMixedWords, isRunCode, MIXED_WORDS, termsOfRun } from "../base/terms.ts";
import { ByteTable, KEY_PADDING, UNSET } from "./byte-table.ts";
import type { RunBuilder } from "./run.ts";

/** A text's record has one part, which is empty unless a secret was masked in it. */
export const MASKED_PART = 0;

const LINE_FEED = 10;
/** Every byte of a character beyond ASCII is above 127, as its code is. */
const IS_RUN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(isRunCode(byte)));

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Adds the terms of texts to a builder. This is the hot loop of indexing, and nearly every run has been seen before,
 * so each run of letters is looked up by its UTF-8 bytes.
 */
export class TextIndexer {
  readonly #builder: RunBuilder;
  #bytes = new Uint8Array(1 << 16);
  #view = new DataView(this.#bytes.buffer);
  /** The present text, if it is ASCII and so has the offsets of its bytes. */
  #ascii = "";
  /** For each run, the id of its only term, or else the negated start of its list. */
  readonly #runs = new ByteTable();
  /** A list is a number of terms, and their ids. None starts where it could be taken for `UNSET`. */
  readonly #lists = [0, 0];

  constructor(builder: RunBuilder) {
    this.#builder = builder;
  }

  add(key: string, text: string, isMasked = false): void {
    if (this.#bytes.length < 3 * text.length + KEY_PADDING) {
      this.#bytes = new Uint8Array(4 * text.length);
      this.#view = new DataView(this.#bytes.buffer);
    }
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
    const view = this.#view;
    const runs = this.#runs;
    const lists = this.#lists;
    const builder = this.#builder;
    let length = 0;
    let line = 1;
    for (let at = 0; at < end; at++) {
      if (IS_RUN_BYTE[bytes[at] ?? 0] === 1) {
        const start = at;
        while (IS_RUN_BYTE[bytes[++at] ?? 0] === 1);
        const entry = runs.entryOf(view, start, at);
        if (runs.words[entry] === UNSET) runs.words[entry] = this.#learn(start, at);
        const known = runs.words[entry] ?? 0;
        const count = known < 0 ? (lists[-known] ?? 0) : 1;
        if (known >= 0) builder.add(known, line);
        else for (let term = 1; term <= count; term++) builder.add(lists[term - known] ?? 0, line);
        length += count;
      }
      if (bytes[at] === LINE_FEED) line++;
    }
    return length;
  }

  #learn(from: number, to: number): number {
    const terms = termsOfRun(this.#ascii.slice(from, to) || decoder.decode(this.#bytes.subarray(from, to)));
    if (terms.length === 1) return this.#builder.termId(terms[0] ?? "");
    const start = this.#lists.push(terms.length) - 1;
    for (const term of terms) this.#lists.push(this.#builder.termId(term));
    return -start;
  }
}
