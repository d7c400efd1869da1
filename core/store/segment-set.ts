import { MAX_SEGMENT_BYTES, nextMerge, unwantedShare } from "./compaction.ts";
import type { FileRecord } from "./file-table.ts";
import type { FormerContents } from "./former-contents.ts";
import { KeyIndex, keysOfFiles, type LayerName, parseKeys } from "./keys.ts";
import { mergeRuns } from "./merge-runs.ts";
import { type Run, sizeOfRun } from "./run.ts";
import type { Segment } from "./segment.ts";
import type { Storage } from "./storage.ts";

/** Runs take several times their size in memory, and so does writing them, so they wait for half a segment only. */
const MAX_PENDING_BYTES = MAX_SEGMENT_BYTES / 2;

/** One layer's segments while a refresh adds to them. It holds each one open until `release`. */
export class SegmentSet {
  segments: Segment[] = [];
  /** The names of those that were written, some of which may have been merged away before any catalog had them. */
  readonly written: string[] = [];
  readonly #layer: LayerName;
  readonly #storage: Storage;
  readonly #borrowed: readonly Segment[];
  #keys: KeyIndex | undefined;
  #pending: Run[] = [];
  #pendingBytes = 0;

  /** The `borrowed` segments lie in another worktree's cache until `compact` stores them in this one. */
  constructor(
    layer: LayerName,
    existing: readonly Segment[],
    storage: Storage,
    borrowed: readonly Segment[] = [],
  ) {
    this.#layer = layer;
    this.#storage = storage;
    this.#borrowed = borrowed;
    for (const segment of [...existing, ...borrowed]) if (segment.layer === layer) this.#hold(segment);
  }

  /** Whether a document is called for, and no segment has it. */
  lacks(key: string | undefined): boolean {
    return key !== undefined && !this.#index().has(key);
  }

  countLacking(files: readonly FileRecord[]): number {
    const keys = keysOfFiles(files, this.#layer);
    const index = this.#index();
    const isLacking = (_: FileRecord, at: number) =>
      Boolean(keys[2 * at] || keys[2 * at + 1]) && index.find(keys, at) < 0;
    return files.filter(isLacking).length;
  }

  async add(run: Run): Promise<void> {
    if (run.documents.length === 0) return;
    const size = sizeOfRun(run);
    if (this.#pendingBytes + size > MAX_PENDING_BYTES) await this.flush();
    this.#pending.push(run);
    this.#pendingBytes += size;
  }

  async flush(): Promise<void> {
    const runs = this.#pending;
    this.#pending = [];
    this.#pendingBytes = 0;
    await this.#write(mergeRuns(runs));
  }

  /** Merges segments, which drops the documents that belong neither to `files` nor to `former`. */
  async compact(files: readonly FileRecord[], former: readonly FormerContents[]): Promise<void> {
    const formerKeys = parseKeys(former.map(({ keys }) => keys).join(""));
    const wanted = new KeyIndex([keysOfFiles(files, this.#layer), formerKeys]);
    for (;;) {
      const merging = nextMerge(this.segments, wanted);
      if (merging.length === 0) break;
      await this.#merge(merging, wanted);
    }
    for (const segment of this.segments.filter((it) => this.#borrowed.includes(it))) {
      if (this.#storage.isInWorkspace && unwantedShare(segment, wanted) > 0) {
        await this.#merge([segment], wanted);
      } else {
        this.#hold(await this.#storage.storeSegment(segment.name, segment.bytes()));
        this.#drop([segment]);
      }
    }
  }

  release(): void {
    for (const segment of this.segments) segment.release();
  }

  async #merge(segments: readonly Segment[], wanted: KeyIndex): Promise<void> {
    const useful = segments.filter((segment) => unwantedShare(segment, wanted) < 1);
    const merged = mergeRuns(
      useful.map((segment) => segment.toRun()),
      (key) => wanted.has(key),
    );
    this.#drop(segments);
    await this.#write(merged);
  }

  async #write(run: Run): Promise<void> {
    if (run.documents.length === 0) return;
    const segment = await this.#storage.createSegment(this.#layer, run);
    this.written.push(segment.name);
    this.#hold(segment);
  }

  #index(): KeyIndex {
    this.#keys ??= new KeyIndex(this.segments.map((segment) => segment.documents.keys));
    return this.#keys;
  }

  #drop(segments: readonly Segment[]): void {
    this.#keys = undefined;
    this.segments = this.segments.filter((segment) => !segments.includes(segment));
    for (const segment of segments) segment.release();
  }

  #hold(segment: Segment): void {
    this.#keys = undefined;
    segment.retain();
    this.segments.push(segment);
  }
}
