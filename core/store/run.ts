import { ByteWriter, grown, varintLength } from "../base/varint.ts";
import type { StructureProblem } from "../extract/facts.ts";
import { ByteTable, KEY_PADDING, UNSET } from "./byte-table.ts";
import { sortTerms, termEnd } from "./term-order.ts";

const encoder = new TextEncoder();
/** Terms are strings of so many inner kinds that looking the method up on each is slow. */
const { charCodeAt } = String.prototype;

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

// What is kept for each term.
/** Where its bytes start in the table. */
const SPELLING = 0;
/** Its latest occurrence in the present document, or 0. */
const LATEST = 1;
const LAST_DOCUMENT = 2;
/** How long its list is. While a run is finished, how far the list has been filled. */
const LIST_BYTES = 3;
const TERM_FIELDS = 4;

/** Collects the occurrences of terms, one document after another. */
export class RunBuilder {
  readonly #documents: Document[] = [];
  readonly #records: Uint8Array[][] = [];
  readonly #termIds = new ByteTable();
  /** A term's id is where its fields start. */
  readonly #terms = new IntList();
  /** Pairs for the present document: a line, and the next occurrence of the same term or 0. */
  readonly #occurrences = new IntList();
  /** Pairs for it too: a term, and its first occurrence. */
  readonly #present = new IntList();
  /** The entries of all lists in the order of their documents, and for each a pair of its term and its end. */
  readonly #entries = new ByteWriter(1 << 16);
  readonly #entryEnds = new IntList();
  #spelling = new Uint8Array(256);
  #spellingView = new DataView(this.#spelling.buffer);

  /** The term must be as `storableTerm` gives it. */
  termId(term: string): number {
    if (3 * term.length + KEY_PADDING > this.#spelling.length) {
      this.#spelling = new Uint8Array(4 * term.length);
      this.#spellingView = new DataView(this.#spelling.buffer);
    }
    const entry = this.#termIds.entryOf(this.#spellingView, 0, encodeInto(term, this.#spelling));
    const { words } = this.#termIds;
    if (words[entry] === UNSET) {
      words[entry] = this.#terms.length;
      this.#terms.pushPair(4 * (entry + 1), 0);
      this.#terms.pushPair(0, 0);
    }
    return words[entry] ?? 0;
  }

  /** Within a document, the lines of a term must not descend. */
  add(termId: number, line: number): void {
    const occurrences = this.#occurrences;
    const terms = this.#terms.values;
    const latest = terms[termId + LATEST] ?? 0;
    occurrences.pushPair(line, 0);
    // An occurrence is named by where its pair ends, which is never 0.
    terms[termId + LATEST] = occurrences.length;
    if (latest === 0) this.#present.pushPair(termId, occurrences.length);
    else occurrences.values[latest - 1] = occurrences.length;
  }

  endDocument(document: Document, records: Uint8Array[] = []): void {
    const { values, length } = this.#present;
    for (let at = 0; at < length; at += 2) this.#writeEntry(values[at] ?? 0, values[at + 1] ?? 0);
    this.#present.length = this.#occurrences.length = 0;
    this.#documents.push(document);
    this.#records.push(records);
  }

  #writeEntry(termId: number, first: number): void {
    const occurrences = this.#occurrences.values;
    const terms = this.#terms.values;
    const writer = this.#entries;
    const start = writer.length;
    let count = 0;
    let linesLength = 0;
    for (let at = first, previous = 0; at !== 0; at = occurrences[at - 1] ?? 0, count++) {
      linesLength += varintLength((occurrences[at - 2] ?? 0) - previous);
      previous = occurrences[at - 2] ?? 0;
    }
    writer.varint(this.#documents.length - (terms[termId + LAST_DOCUMENT] ?? 0));
    writer.varint(count);
    if (count > 1) writer.varint(linesLength);
    for (let at = first, previous = 0; at !== 0; at = occurrences[at - 1] ?? 0) {
      writer.varint((occurrences[at - 2] ?? 0) - previous);
      previous = occurrences[at - 2] ?? 0;
    }
    terms[termId + LATEST] = 0;
    terms[termId + LAST_DOCUMENT] = this.#documents.length;
    terms[termId + LIST_BYTES] = (terms[termId + LIST_BYTES] ?? 0) + writer.length - start;
    this.#entryEnds.pushPair(termId, writer.length);
  }

  /** The builder cannot be used afterwards. */
  finish(): Run {
    const { words } = this.#termIds;
    const bytes = new Uint8Array(words.buffer);
    const fields = this.#terms.values;
    const sorted = new Int32Array(this.#terms.length / TERM_FIELDS);
    for (let index = 0; index < sorted.length; index++)
      sorted[index] = fields[TERM_FIELDS * index + SPELLING] ?? 0;
    sortTerms(bytes, sorted);
    const terms = new ByteWriter(16 * sorted.length);
    const offsets = new Uint32Array(sorted.length + 1);
    for (let index = 0, offset = 0; index < sorted.length; index++) {
      const start = sorted[index] ?? 0;
      const id = words[(start >> 2) - 1] ?? 0;
      terms.bytes(bytes, start, termEnd(bytes, start));
      offsets[index + 1] = offset + (fields[id + LIST_BYTES] ?? 0);
      fields[id + LIST_BYTES] = offset;
      offset = offsets[index + 1] ?? 0;
    }
    const postings = byTerm(this.#entries.finish(), this.#entryEnds, fields);
    return { documents: this.#documents, records: this.#records, terms: terms.finish(), offsets, postings };
  }
}

/** Moves each entry to the list of its term. */
function byTerm(
  entries: Uint8Array,
  { values, length }: IntList,
  fields: Int32Array,
): Uint8Array<ArrayBuffer> {
  const postings = new Uint8Array(entries.length);
  for (let pair = 0, at = 0; pair < length; pair += 2) {
    const filled = (values[pair] ?? 0) + LIST_BYTES;
    let to = fields[filled] ?? 0;
    for (const end = values[pair + 1] ?? 0; at < end; at++) postings[to++] = entries[at] ?? 0;
    fields[filled] = to;
  }
  return postings;
}

class IntList {
  values = new Int32Array(1 << 12);
  length = 0;

  pushPair(first: number, second: number): void {
    if (this.length === this.values.length) this.values = grown(this.values, 2 * this.length);
    this.values[this.length++] = first;
    this.values[this.length++] = second;
  }
}

/** Returns the length. Calling the encoder costs more than a short loop. */
function encodeInto(term: string, bytes: Uint8Array): number {
  let length = 0;
  for (let at = 0, end = term.length; at < end; at++) {
    const code = charCodeAt.call(term, at);
    if (code >= 0x800) return encoder.encodeInto(term, bytes).written;
    if (code >= 0x80) bytes[length++] = 0xc0 | (code >> 6);
    bytes[length++] = code < 0x80 ? code : 0x80 | (code & 0x3f);
  }
  return length;
}
