import { partitionPoint } from "../base/binary-search.ts";
import { ByteReader, ByteWriter } from "../base/varint.ts";
import type { Commit } from "./commit.ts";

/** An export's history cannot be rebuilt, so a new layout needs a new number, and the old one must still be read. */
const LAYOUT = 1;
const ID_LENGTH = 16;

/**
 * The layout is its number, then sections that each start with their length: the state, the ids, the paths, the
 * sorted terms, and five arrays of numbers. Arrays are fixed-width, so that loading decodes nothing.
 */
export function encodeCommits(state: string, commits: readonly Commit[]): Uint8Array {
  const pathNumbers = new Map<string, number>();
  const touched: number[] = [];
  const touchedEnds: number[] = [];
  const lengths: number[] = [];
  const postingsByTerm = new Map<string, number[]>();
  for (const [index, commit] of commits.entries()) {
    for (const path of commit.paths) {
      if (!pathNumbers.has(path)) pathNumbers.set(path, pathNumbers.size);
      touched.push(pathNumbers.get(path) ?? 0);
    }
    touchedEnds.push(touched.length);
    let length = 0;
    for (const [term, count] of commit.terms) {
      if (!postingsByTerm.has(term)) postingsByTerm.set(term, []);
      postingsByTerm.get(term)?.push(index, count);
      length += count;
    }
    lengths.push(length);
  }

  const terms = [...postingsByTerm.keys()].sort();
  const postings = new ByteWriter();
  const postingEnds = terms.map((term) => {
    for (const number of postingsByTerm.get(term) ?? []) postings.varint(number);
    return postings.length;
  });
  const texts = [
    state,
    commits.map(({ id }) => id).join(""),
    [...pathNumbers.keys()].join("\0"),
    terms.join("\0"),
  ];
  const arrays = [commits.map(({ size }) => size), lengths, touched, touchedEnds, postingEnds];
  const sections = [
    ...texts.map((text) => new TextEncoder().encode(text)),
    ...arrays.map((numbers) => new Uint8Array(Uint32Array.from(numbers).buffer)),
    postings.finish(),
  ];

  const writer = new ByteWriter();
  writer.varint(LAYOUT);
  for (const section of sections) {
    writer.varint(section.length);
    writer.bytes(section);
  }
  return writer.finish();
}

/** One repository's commits, newest first, and an inverted index of their messages. */
export class CommitTable {
  /** What the repository was like when the table was made. */
  readonly state: string;
  readonly paths: readonly string[];
  /** For each commit, how many files it touches, or zero if it is left out. */
  readonly sizes: Uint32Array;
  /** For each commit, how many terms its message has. */
  readonly lengths: Uint32Array;
  /** Positions in `paths`, commit after commit. */
  readonly touched: Uint32Array;
  /** For each commit, where its part of `touched` ends. */
  readonly touchedEnds: Uint32Array;
  readonly #ids: string;
  readonly #terms: readonly string[];
  readonly #postingEnds: Uint32Array;
  readonly #postings: Uint8Array;

  static decode(bytes: Uint8Array): CommitTable | undefined {
    const reader = new ByteReader(bytes);
    return reader.varint() === LAYOUT ? new CommitTable(reader) : undefined;
  }

  private constructor(reader: ByteReader) {
    const section = () => reader.bytes(reader.varint());
    const text = () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(section());
    // Copied, because a view of 32-bit numbers must be aligned.
    const numbers = () => new Uint32Array(new Uint8Array(section()).buffer);
    this.state = text();
    this.#ids = text();
    this.paths = text().split("\0");
    this.#terms = text().split("\0");
    this.sizes = numbers();
    this.lengths = numbers();
    this.touched = numbers();
    this.touchedEnds = numbers();
    this.#postingEnds = numbers();
    this.#postings = section();
  }

  pathsOf(commit: number): Uint32Array {
    return this.touched.subarray(this.touchedEnds[commit - 1] ?? 0, this.touchedEnds[commit]);
  }

  /** The commits whose message has the stem, each followed by how often. */
  postings(stem: string): number[] {
    const at = partitionPoint(this.#terms, (term) => term < stem);
    return this.#terms[at] === stem ? this.#postingsAt(at) : [];
  }

  /** What `encodeCommits` was given. */
  commits(): Commit[] {
    const commits = Array.from(this.sizes, (size, index): Commit => {
      const id = this.#ids.slice(index * ID_LENGTH, (index + 1) * ID_LENGTH);
      const paths = Array.from(this.pathsOf(index), (path) => this.paths[path] ?? "");
      return { id, size, paths, terms: new Map() };
    });
    for (const [index, term] of this.#terms.entries()) {
      const postings = this.#postingsAt(index);
      for (let at = 0; at < postings.length; at += 2) {
        commits[postings[at] ?? 0]?.terms.set(term, postings[at + 1] ?? 0);
      }
    }
    return commits;
  }

  #postingsAt(term: number): number[] {
    const reader = new ByteReader(this.#postings, this.#postingEnds[term - 1] ?? 0);
    const end = this.#postingEnds[term] ?? 0;
    const postings: number[] = [];
    while (reader.offset < end) postings.push(reader.varint());
    return postings;
  }
}
