import type { OpenBlob } from "../ports.ts";
import type { Hasher } from "./hash.ts";

// SQLite has no page checksums, so a segment is its pages followed by four bytes of checksum for each.
// The hash of those checksums names the file, which ties every byte to the catalog.

export const PAGE_SIZE = 4096;
const CHECKSUM_SIZE = 4;
const PAGES_PER_BULK_READ = 256;

/** Stored data is not what was written. The segment has to be built again from the source. */
export class CorruptSegment extends Error {
  readonly segment: string;

  constructor(segment: string) {
    super(`Index segment ${segment} is damaged`);
    this.segment = segment;
  }
}

export function addChecksums(pages: Uint8Array, hasher: Hasher): { bytes: Uint8Array; hash: string } {
  const pageCount = pages.length / PAGE_SIZE;
  const bytes = new Uint8Array(pages.length + pageCount * CHECKSUM_SIZE);
  bytes.set(pages);
  const checksums = new DataView(bytes.buffer, pages.length);
  for (let page = 0; page < pageCount; page++) {
    const content = pages.subarray(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
    checksums.setUint32(page * CHECKSUM_SIZE, hasher.checksum(content));
  }
  return { bytes, hash: hasher.hex(bytes.subarray(pages.length)) };
}

export class CheckedFile {
  /** The length without the checksums. */
  readonly length: number;
  readonly #name: string;
  readonly #blob: OpenBlob;
  readonly #hasher: Hasher;
  readonly #checksums: DataView;

  constructor(name: string, blob: OpenBlob, hasher: Hasher) {
    const pageCount = blob.size / (PAGE_SIZE + CHECKSUM_SIZE);
    if (!Number.isInteger(pageCount)) throw new CorruptSegment(name);
    this.length = pageCount * PAGE_SIZE;
    const checksums = blob.read(this.length, blob.size);
    if (!name.includes(hasher.hex(checksums))) throw new CorruptSegment(name);
    this.#name = name;
    this.#blob = blob;
    this.#hasher = hasher;
    this.#checksums = new DataView(checksums.buffer, checksums.byteOffset, checksums.length);
  }

  read(from: number, to: number): Uint8Array {
    const first = Math.floor(from / PAGE_SIZE);
    const last = Math.ceil(to / PAGE_SIZE);
    const pages = this.#blob.read(first * PAGE_SIZE, last * PAGE_SIZE);
    for (let page = first; page < last; page++) {
      const content = pages.subarray((page - first) * PAGE_SIZE, (page - first + 1) * PAGE_SIZE);
      const expected = this.#checksums.getUint32(page * CHECKSUM_SIZE);
      if (this.#hasher.checksum(content) !== expected) throw new CorruptSegment(this.#name);
    }
    return pages.subarray(from - first * PAGE_SIZE, to - first * PAGE_SIZE);
  }

  verify(): void {
    const step = PAGE_SIZE * PAGES_PER_BULK_READ;
    for (let at = 0; at < this.length; at += step) this.read(at, Math.min(at + step, this.length));
  }
}

export function blobOf(bytes: Uint8Array): OpenBlob {
  return { size: bytes.length, read: (from, to) => bytes.subarray(from, to), close() {} };
}
