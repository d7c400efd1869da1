import type { StructureProblem } from "../extract/facts.ts";
import { KeyIndex } from "./keys.ts";
import { PostingCursor, PostingEntries, Postings, type PostingsObserver } from "./postings.ts";
import type { Segment } from "./segment.ts";

export type Layer = Omit<SegmentLayer, "hasTerm" | "termsBeside">;

/** The postings that are kept are dropped when they hold about this many entries. */
const KEPT_ENTRIES = 200_000;
/** What a term takes besides its entries. */
const ENTRIES_PER_TERM = 32;

/**
 * The segments of one kind, seen through the workspace's present files. Documents that no file has any more
 * are invisible here, statistics included, so an updated index scores exactly as a fresh one does.
 */
export class SegmentLayer {
  /** How many files have a document. */
  readonly fileCount: number = 0;
  readonly averageLength: number;
  /** By file id. */
  readonly lengths: Uint32Array;
  readonly #segments: readonly Segment[];
  /** For each segment, the first file of each document, or -1. */
  readonly #firstFile: Int32Array[];
  /** By file id, the next file with the same content, or -1. */
  readonly #nextFile: Int32Array;
  readonly #segmentOf: Int32Array;
  readonly #documentOf: Int32Array;
  /** Each reader has a binder of its own, and they ask for the same terms. */
  readonly #kept = new Map<string, Postings>();
  #keptEntries = 0;

  /** `keys` holds each file's document key, by file id. */
  constructor(segments: readonly Segment[], keys: Int32Array) {
    const files = keys.length / 2;
    this.#segments = segments;
    this.lengths = new Uint32Array(files);
    this.#nextFile = new Int32Array(files);
    this.#segmentOf = new Int32Array(files).fill(-1);
    this.#documentOf = new Int32Array(files);
    this.#firstFile = segments.map(({ documents }) => new Int32Array(documents.lengths.length).fill(-1));

    const index = new KeyIndex(segments.map(({ documents }) => documents.keys));
    const segmentAt = new Int32Array(index.size);
    const starts = [0];
    for (const [segment, { length }] of this.#firstFile.entries()) {
      const start = starts[segment] ?? 0;
      segmentAt.fill(segment, start, start + length);
      starts.push(start + length);
    }

    let fileCount = 0;
    let totalLength = 0;
    for (let file = files - 1; file >= 0; file--) {
      const position = index.find(keys, file);
      if (position < 0) continue;
      const segment = segmentAt[position] ?? 0;
      const document = position - (starts[segment] ?? 0);
      const length = segments[segment]?.documents.lengths[document] ?? 0;
      const firstFile = this.#firstFile[segment] as Int32Array;
      this.#nextFile[file] = firstFile[document] ?? -1;
      firstFile[document] = file;
      this.#segmentOf[file] = segment;
      this.#documentOf[file] = document;
      this.lengths[file] = length;
      totalLength += length;
      fileCount++;
    }
    this.fileCount = fileCount;
    this.averageLength = Math.max(1, totalLength / Math.max(1, fileCount));
  }

  postings(term: string): Postings {
    const kept = this.#kept.get(term);
    if (kept) return kept;
    if (this.#keptEntries > KEPT_ENTRIES) {
      this.#kept.clear();
      this.#keptEntries = 0;
    }
    const postings = new Postings(this.#entriesOf(term));
    this.#kept.set(term, postings);
    this.#keptEntries += postings.files.length + ENTRIES_PER_TERM;
    return postings;
  }

  #entriesOf(term: string): PostingEntries {
    const entries = new PostingEntries();
    this.#segments.forEach((segment, index) => {
      const list = segment.postings(term);
      const firstFile = this.#firstFile[index];
      if (!list || !firstFile) return;
      const cursor = new PostingCursor(list);
      while (cursor.next()) {
        for (let file = firstFile[cursor.document] ?? -1; file >= 0; file = this.#nextFile[file] ?? -1) {
          entries.add(file, list, cursor);
        }
      }
    });
    return entries;
  }

  /** Sorted. It may include terms that only removed files had, whose postings are empty. */
  termsStartingWith(prefix: string): string[] {
    return [...new Set(this.#segments.flatMap((segment) => segment.termsStartingWith(prefix)))].sort();
  }

  /** It reads only the file's own segment, which after an edit is small. */
  hasTerm(file: number, term: string): boolean {
    const list = this.#segments[this.#segmentOf[file] ?? -1]?.postings(term);
    const cursor = list && new PostingCursor(list);
    while (cursor?.next()) if (cursor.document === this.#documentOf[file]) return true;
    return false;
  }

  /** The terms with a prefix in a file's segment, among which are all of its own. */
  termsBeside(file: number, prefix: string): string[] {
    return this.#segments[this.#segmentOf[file] ?? -1]?.termsStartingWith(prefix) ?? [];
  }

  has(file: number): boolean {
    return (this.#segmentOf[file] ?? -1) >= 0;
  }

  problem(file: number): StructureProblem | undefined {
    return this.#segments[this.#segmentOf[file] ?? -1]?.documents.problems[this.#documentOf[file] ?? -1];
  }

  /** Undefined if the file has no document in this layer. */
  record(file: number, part: number): Uint8Array | undefined {
    return this.#segments[this.#segmentOf[file] ?? -1]?.record(this.#documentOf[file] ?? -1, part);
  }
}

/** Told of each read from a layer. */
export interface LayerObserver extends PostingsObserver {
  term(term: string, files: readonly number[]): void;
  prefix(prefix: string, terms: readonly string[]): void;
  whole(): void;
}

export function observedLayer(layer: SegmentLayer, observer: LayerObserver): Layer {
  const read = (file: number) => {
    observer.content(file);
    return file;
  };
  const whole = () => {
    observer.whole();
    return layer;
  };
  return {
    has: (file) => layer.has(read(file)),
    problem: (file) => layer.problem(read(file)),
    record: (file, part) => layer.record(read(file), part),
    postings(term) {
      const postings = layer.postings(term);
      observer.term(term, postings.files);
      return postings.observedBy(observer);
    },
    termsStartingWith(prefix) {
      const terms = layer.termsStartingWith(prefix);
      observer.prefix(prefix, terms);
      return terms;
    },
    get fileCount() {
      return whole().fileCount;
    },
    get averageLength() {
      return whole().averageLength;
    },
    get lengths() {
      return whole().lengths;
    },
  };
}
