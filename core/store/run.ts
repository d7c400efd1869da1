import { ByteWriter, varintLength } from "../base/varint.ts";
import type { StructureProblem } from "../extract/facts.ts";
import { ByteTable, KEY_PADDING, UNSET } from "./byte-table.ts";
import { sortTerms, termEnd } from "./term-order.ts";

const encoder = new TextEncoder();

/** One distinct content. Any number of files may share it. */
export interface Document {
  key: string;
  /** How many terms it has, for length normalisation. */
  length: number;
  problem?: StructureProblem;
}

/** An inverted index in memory: what a worker returns, what merges, and what a segment stores. */
export interface Run {
  documents: Document[];
  /** The opaque parts of each document. */
  records: Uint8Array[][];
  /** The UTF-8 bytes of each and a zero, in UTF-16 order. */
  terms: Uint8Array<ArrayBuffer>;
  /** Term `i` owns `postings[offsets[i]]` up to `offsets[i + 1]`. */
  offsets: Uint32Array<ArrayBuffer>;
  postings: Uint8Array<ArrayBuffer>;
}

export function sizeOfRun(run: Run): number {
  let size = run.postings.length + (run.offsets.length - 1) * 12;
  for (const parts of run.records) for (const part of parts) size += part.length;
  return size;
}

/** Collects the occurrences of terms, one document after another. */
export class RunBuilder {
  readonly #documents: Document[] = [];
  readonly #records: Uint8Array[][] = [];
  readonly #termIds = new ByteTable();
  /** By term id, where its bytes start in that table. */
  readonly #termStarts: number[] = [];
  #spelling = new Uint8Array(256);
  #spellingView = new DataView(this.#spelling.buffer);
  /** Pairs of term id and line. */
  #occurrences = new Uint32Array(2 * 4096);
  #used = 0;
  /** Where each document's occurrences end. */
  readonly #ends: number[] = [];

  /** The term must be as `storableTerm` gives it. */
  termId(term: string): number {
    if (3 * term.length + KEY_PADDING > this.#spelling.length) {
      this.#spelling = new Uint8Array(4 * term.length);
      this.#spellingView = new DataView(this.#spelling.buffer);
    }
    const entry = this.#termIds.entryOf(this.#spellingView, 0, encodeInto(term, this.#spelling));
    const { words } = this.#termIds;
    if (words[entry] === UNSET) words[entry] = this.#termStarts.push(4 * (entry + 1)) - 1;
    return words[entry] ?? 0;
  }

  /** Within a document, the lines of a term must not descend. */
  add(termId: number, line: number): void {
    if (this.#used === this.#occurrences.length) {
      const grown = new Uint32Array(this.#used * 2);
      grown.set(this.#occurrences);
      this.#occurrences = grown;
    }
    this.#occurrences[this.#used++] = termId;
    this.#occurrences[this.#used++] = line;
  }

  endDocument(document: Document, records: Uint8Array[] = []): void {
    this.#documents.push(document);
    this.#records.push(records);
    this.#ends.push(this.#used);
  }

  finish(): Run {
    const occurrences = this.#occurrences.subarray(0, this.#used);
    const starts = startsOfTerms(occurrences, this.#termStarts.length);
    const places = placesByTerm(occurrences, this.#ends, starts);
    const { words } = this.#termIds;
    const bytes = new Uint8Array(words.buffer);
    const sorted = new Int32Array(this.#termStarts);
    sortTerms(bytes, sorted);
    const terms = new ByteWriter(16 * sorted.length);
    const offsets = new Uint32Array(sorted.length + 1);
    const postings = new ByteWriter(2 * this.#used);
    for (let index = 0; index < sorted.length; index++) {
      const start = sorted[index] ?? 0;
      const id = words[(start >> 2) - 1] ?? 0;
      terms.bytes(bytes, start, termEnd(bytes, start));
      writeList(postings, places, starts[id] ?? 0, starts[id + 1] ?? 0);
      offsets[index + 1] = postings.length;
    }
    return {
      documents: this.#documents,
      records: this.#records,
      terms: terms.finish(),
      offsets,
      postings: postings.finish(),
    };
  }
}

/** Returns the length. Calling the encoder costs more than a short loop. */
function encodeInto(term: string, bytes: Uint8Array): number {
  let length = 0;
  for (let at = 0; at < term.length; at++) {
    const code = term.charCodeAt(at);
    if (code >= 0x800) return encoder.encodeInto(term, bytes).written;
    if (code >= 0x80) bytes[length++] = 0xc0 | (code >> 6);
    bytes[length++] = code < 0x80 ? code : 0x80 | (code & 0x3f);
  }
  return length;
}

/** Where each term's pairs start, once they are grouped by term. */
function startsOfTerms(occurrences: Uint32Array, termCount: number): Uint32Array {
  const starts = new Uint32Array(termCount + 1);
  for (let at = 0; at < occurrences.length; at += 2) {
    const slot = (occurrences[at] ?? 0) + 1;
    starts[slot] = (starts[slot] ?? 0) + 2;
  }
  for (let id = 1; id <= termCount; id++) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0);
  return starts;
}

/** Pairs of document and line. This is a counting sort, so the pairs of each term keep their order. */
function placesByTerm(occurrences: Uint32Array, ends: readonly number[], starts: Uint32Array): Uint32Array {
  const next = starts.slice();
  const places = new Uint32Array(occurrences.length);
  for (let document = 0, at = 0; document < ends.length; document++) {
    for (const end = ends[document] ?? 0; at < end; at += 2) {
      const id = occurrences[at] ?? 0;
      const position = next[id] ?? 0;
      next[id] = position + 2;
      places[position] = document;
      places[position + 1] = occurrences[at + 1] ?? 0;
    }
  }
  return places;
}

function writeList(writer: ByteWriter, places: Uint32Array, from: number, to: number): void {
  let previousDocument = 0;
  let start = from;
  while (start < to) {
    const document = places[start] ?? 0;
    let end = start;
    let linesLength = 0;
    for (let previous = 0; end < to && places[end] === document; end += 2) {
      const line = places[end + 1] ?? 0;
      linesLength += varintLength(line - previous);
      previous = line;
    }
    const count = (end - start) >> 1;
    writer.varint(document - previousDocument);
    writer.varint(count);
    if (count > 1) writer.varint(linesLength);
    for (let previous = 0; start < end; start += 2) {
      const line = places[start + 1] ?? 0;
      writer.varint(line - previous);
      previous = line;
    }
    previousDocument = document;
  }
}
