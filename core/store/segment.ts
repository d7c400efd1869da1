import { partitionPoint } from "../base/binary-search.ts";
import { ByteWriter } from "../base/varint.ts";
import type { OpenBlob } from "../ports.ts";
import { CheckedFile, CorruptSegment } from "./checked-file.ts";
import type { Hasher } from "./hash.ts";
import type { LayerName } from "./keys.ts";
import type { Run } from "./run.ts";
import {
  byRow,
  type Directory,
  type Documents,
  decodeDirectory,
  decodeTermBlock,
  encodeTerms,
  QUERIES,
  recordId,
  type TermBlock,
} from "./segment-format.ts";
import { PagedDatabase, type Sqlite } from "./sqlite.ts";

const CACHED_BLOCKS = 512;
const NO_BYTES = new Uint8Array(0);

/** An open, immutable piece of the index. Every read throws `CorruptSegment` rather than return bad data. */
export class Segment {
  readonly name: string;
  readonly size: number;
  readonly #blob: OpenBlob;
  readonly #file: CheckedFile;
  readonly #database: PagedDatabase;
  readonly #directory: Directory;
  readonly #blocks = new Map<number, TermBlock>();
  #holders = 0;

  /** Takes the blob over, and closes it if it is no segment. */
  constructor(name: string, blob: OpenBlob, sqlite: Sqlite, hasher: Hasher) {
    this.name = name;
    this.size = blob.size;
    this.#blob = blob;
    let database: PagedDatabase | undefined;
    try {
      this.#file = new CheckedFile(name, blob, hasher);
      database = new PagedDatabase(sqlite, this.#file);
      this.#database = database;
      this.#directory = decodeDirectory(database.row(QUERIES.directory));
    } catch {
      database?.close();
      blob.close();
      throw new CorruptSegment(name);
    }
  }

  get layer(): LayerName {
    return this.name.startsWith("text-") ? "text" : "structure";
  }

  get documents(): Documents {
    return this.#directory.documents;
  }

  postings(term: string): Uint8Array | undefined {
    const id = this.#blockFor(term);
    if (id < 0) return undefined;
    const { terms, offsets } = this.#block(id);
    const index = terms.indexOf(term);
    return index < 0 ? undefined : this.#postingsOf(id).subarray(offsets[index], offsets[index + 1]);
  }

  termsStartingWith(prefix: string): string[] {
    const { firstTerms } = this.#directory;
    const found: string[] = [];
    for (let id = Math.max(0, this.#blockFor(prefix)); id < firstTerms.length; id++) {
      const first = firstTerms[id] ?? "";
      if (first > prefix && !first.startsWith(prefix)) break;
      for (const term of this.#block(id).terms) if (term.startsWith(prefix)) found.push(term);
    }
    return found;
  }

  record(document: number, part: number): Uint8Array {
    if (part >= this.#directory.parts) return NO_BYTES;
    return this.#blobs(QUERIES.record, recordId(this.#directory, document, part))[0] ?? NO_BYTES;
  }

  toRun(): Run {
    const { firstTerms, parts } = this.#directory;
    const documents = byRow(this.documents);
    const terms: string[] = [];
    const offsets = [0];
    const writer = new ByteWriter(this.size);
    for (let id = 0; id < firstTerms.length; id++) {
      const block = this.#block(id);
      terms.push(...block.terms);
      for (const offset of block.offsets.subarray(1)) offsets.push(writer.length + offset);
      writer.bytes(this.#postingsOf(id));
    }
    const records = documents.map((_, document) =>
      Array.from({ length: parts }, (_, part) => this.record(document, part)),
    );
    return {
      documents,
      records,
      terms: encodeTerms(terms),
      offsets: Uint32Array.from(offsets),
      postings: writer.finish(),
    };
  }

  /** The file as it is stored. */
  bytes(): Uint8Array {
    return this.#blob.read(0, this.size);
  }

  isIntact(): boolean {
    try {
      this.#file.verify();
      return true;
    } catch {
      return false;
    }
  }

  /** Snapshots share segments, and a query may outlive its snapshot, so the last holder closes it. */
  retain(): void {
    this.#holders++;
  }

  release(): void {
    if (--this.#holders > 0) return;
    this.#database.close();
    this.#blob.close();
  }

  /** The last block that starts at or before the term, or -1. */
  #blockFor(term: string): number {
    return partitionPoint(this.#directory.firstTerms, (first) => first <= term) - 1;
  }

  #block(id: number): TermBlock {
    let block = this.#blocks.get(id);
    if (block) return block;
    const [terms, lengths] = this.#blobs(QUERIES.terms, id);
    if (!terms || !lengths) throw new CorruptSegment(this.name);
    block = decodeTermBlock(terms, lengths);
    if (this.#blocks.size >= CACHED_BLOCKS) this.#blocks.clear();
    this.#blocks.set(id, block);
    return block;
  }

  #postingsOf(id: number): Uint8Array {
    const block = this.#block(id);
    block.postings ??= this.#blobs(QUERIES.postings, id)[0];
    if (!block.postings) throw new CorruptSegment(this.name);
    return block.postings;
  }

  #blobs(query: string, id: number): Uint8Array[] {
    try {
      return (this.#database.row(query, [id]) ?? []).filter((value) => value instanceof Uint8Array);
    } catch {
      throw new CorruptSegment(this.name);
    }
  }
}
