import { ByteReader, type ByteWriter } from "../base/varint.ts";

// A posting list has one entry per document, all in varints:
//   the gap from the previous document, the number of occurrences,
//   the byte length of what follows (left out for one occurrence), and the gap to each occurrence's line.

/** Steps through a posting list without decoding its lines. */
export class PostingCursor {
  document = 0;
  count = 0;
  /** Where the entry's bytes after the document gap start, for copying it. */
  bodyOffset = 0;
  linesOffset = 0;
  readonly #reader: ByteReader;
  readonly #end: number;

  constructor(bytes: Uint8Array, start = 0, end = bytes.length) {
    this.#reader = new ByteReader(bytes, start);
    this.#end = end;
  }

  next(): boolean {
    const reader = this.#reader;
    if (reader.offset >= this.#end) return false;
    this.document += reader.varint();
    this.bodyOffset = reader.offset;
    this.count = reader.varint();
    const linesLength = this.count > 1 ? reader.varint() : 0;
    this.linesOffset = reader.offset;
    if (this.count > 1) reader.offset += linesLength;
    else reader.varint();
    return true;
  }

  copyBodyTo(writer: ByteWriter): void {
    writer.bytes(this.#reader.source, this.bodyOffset, this.#reader.offset);
  }
}

/** Up to this many entries are searched one by one. More get a table with a slot for each file. */
const FEW_ENTRIES = 64;

/** What one term's lists say of the workspace's files. Entries are in no particular order. */
export class PostingEntries {
  readonly files: number[] = [];
  readonly counts: number[] = [];
  /** Each segment's list, and the first entry that is from it. */
  readonly #lists: { list: Uint8Array; first: number }[] = [];
  #latestList: Uint8Array | undefined;
  readonly #offsets: number[] = [];
  /** By file id, its entry plus one. */
  #entryOfFile: Uint32Array | undefined;

  add(file: number, list: Uint8Array, cursor: PostingCursor): void {
    if (this.#latestList !== list) this.#lists.push({ list, first: this.files.length });
    this.#latestList = list;
    this.files.push(file);
    this.counts.push(cursor.count);
    this.#offsets.push(cursor.linesOffset);
  }

  linesAt(entry: number): number[] {
    let source = this.#lists.length - 1;
    while ((this.#lists[source]?.first ?? 0) > entry) source--;
    const list = this.#lists[source]?.list;
    if (!list) return [];
    const reader = new ByteReader(list, this.#offsets[entry]);
    const lines: number[] = [];
    let line = 0;
    for (let left = this.counts[entry] ?? 0; left > 0; left--) {
      line += reader.varint();
      lines.push(line);
    }
    return lines;
  }

  /** Or -1. */
  entryOf(file: number): number {
    const { files } = this;
    if (files.length <= FEW_ENTRIES) return files.indexOf(file);
    if (!this.#entryOfFile) {
      this.#entryOfFile = new Uint32Array(1 + files.reduce((a, b) => Math.max(a, b)));
      for (let entry = 0; entry < files.length; entry++) this.#entryOfFile[files[entry] ?? 0] = entry + 1;
    }
    return (this.#entryOfFile[file] ?? 0) - 1;
  }
}

/** Told when counts or lines are read, since those depend on the files' contents. */
export interface PostingsObserver {
  content(file: number): void;
  counts(files: readonly number[]): void;
}

/** Where one term occurs among the workspace's files. */
export class Postings {
  readonly #entries: PostingEntries;
  readonly #observer: PostingsObserver | undefined;

  constructor(entries: PostingEntries, observer?: PostingsObserver) {
    this.#entries = entries;
    this.#observer = observer;
  }

  observedBy(observer: PostingsObserver): Postings {
    return new Postings(this.#entries, observer);
  }

  /** File ids, in no particular order. */
  get files(): readonly number[] {
    return this.#entries.files;
  }

  /** How often the term occurs in the file at the same position. */
  get counts(): readonly number[] {
    this.#observer?.counts(this.files);
    return this.#entries.counts;
  }

  /** The line of each occurrence of an entry, ascending, with repeats. */
  linesAt(entry: number): number[] {
    const file = this.files[entry];
    if (file === undefined) return [];
    this.#observer?.content(file);
    return this.#entries.linesAt(entry);
  }

  has(file: number): boolean {
    return this.#entries.entryOf(file) >= 0;
  }

  linesIn(file: number): number[] {
    const entry = this.#entries.entryOf(file);
    return entry < 0 ? [] : this.linesAt(entry);
  }
}
