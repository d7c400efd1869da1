import type { BoundedCache } from "../base/bounded-cache.ts";
import { languageRole } from "../base/languages.ts";
import { Pauses } from "../base/pause.ts";
import type { Inventory } from "../discover/inventory.ts";
import { languageOf } from "../extract/language-of.ts";
import type { Ports } from "../ports.ts";
import { type ContentSkip, type FileRecord, positionOf } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import type { JobItem, JobResult } from "./index-job.ts";
import { JobQueue } from "./job-queue.ts";
import { structureKey, textKey } from "./keys.ts";
import type { SegmentSet } from "./segment-set.ts";

/** Some file systems keep times to two seconds, so an edit within that span can leave a stamp unchanged. */
const TIMESTAMP_GRAIN_MS = 2000;

const NO_BYTES = new Uint8Array(0);

export interface Progress {
  done: number;
  total: number;
}

export interface ScanRequest {
  ports: Ports;
  hasher: Hasher;
  /** Takes the bytes of the files that were edited. */
  recent: BoundedCache<Uint8Array>;
  inventory: Inventory;
  previous: readonly FileRecord[];
  /** Whether a file with an unchanged stamp may go unread. */
  trustsStamp: (record: FileRecord) => boolean;
  /** Whether such a file is hashed all the same. */
  confirms: boolean;
  /** Whether some of `previous` were left unparsed. */
  wasPartial: boolean;
  /** With more source files than this to parse, none is parsed. */
  parseUpFront: number;
  text: SegmentSet;
  structure: SegmentSet;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface ScanResult {
  files: FileRecord[];
  unreadable: string[];
  unparsed: number;
  readFiles: number;
  readBytes: number;
  rebuiltFiles: number;
}

/** Reads the files that may have changed, and adds a document for each content that the layers lack. */
export async function scan(request: ScanRequest): Promise<ScanResult> {
  const first = await new Scan(request).run();
  if (first.unparsed === 0 || first.unparsed > request.parseUpFront) return first;
  // Many files had to be read, but few turned out to be new.
  const trusting = { previous: first.files, trustsStamp: () => true, confirms: false };
  return new Scan({ ...request, ...trusting, wasPartial: true, parseUpFront: Infinity }).run();
}

class Scan {
  readonly #request: ScanRequest;
  readonly #queue: JobQueue;
  readonly #pauses: Pauses;
  readonly #startedAt = Date.now();
  readonly #queuedKeys = new Set<string>();
  readonly #skipOfHash = new Map<string, ContentSkip>();
  readonly #unreadable: string[] = [];
  readonly #progress: Progress = { done: 0, total: 0 };
  #parses = true;
  #bytesToCome = 0;

  constructor(request: ScanRequest) {
    this.#request = request;
    this.#pauses = new Pauses(request.signal);
    this.#queue = new JobQueue(request.ports, (results, items) => this.#accept(results, items));
    for (const { hash, skip } of request.previous) if (skip) this.#skipOfHash.set(hash, skip);
  }

  async run(): Promise<ScanResult> {
    const { inventory, text, structure } = this.#request;
    const records = this.#unchangedRecords();
    if (this.#request.confirms) await this.#dropUnconfirmed(records);
    this.#planParsing(records);
    const confirmed = this.#request.confirms ? records.filter((record) => record !== undefined) : [];
    const toRead = inventory.files.filter((_, index) => !records[index]);
    this.#progress.total = toRead.length;
    this.#bytesToCome = toRead.reduce((sum, file) => sum + file.stat.size, 0);

    const read: FileRecord[] = [];
    try {
      for (const [index, file] of inventory.files.entries()) {
        if (records[index]) continue;
        const record = await this.#read(file);
        records[index] = record;
        if (record) read.push(record);
      }
      await this.#queue.finish();
    } finally {
      await this.#queue.close();
    }
    await text.flush();
    await structure.flush();

    for (const record of read) record.skip = this.#skipOfHash.get(record.hash);
    const wasQueued = (key: string | undefined) => key !== undefined && this.#queuedKeys.has(key);
    const files = records.filter((record) => record !== undefined);
    return {
      files,
      unparsed: this.#parses ? 0 : structure.countLacking(files),
      unreadable: this.#unreadable,
      readFiles: confirmed.length + read.length,
      readBytes: confirmed.concat(read).reduce((sum, record) => sum + record.size, 0),
      rebuiltFiles: read.filter((record) => wasQueued(textKey(record)) || wasQueued(structureKey(record)))
        .length,
    };
  }

  /** By position in the inventory. Both lists are in path order, so most records follow the one before. */
  #unchangedRecords(): (FileRecord | undefined)[] {
    const { inventory, previous, trustsStamp } = this.#request;
    let next = 0;
    return inventory.files.map(({ path, repo, stat }) => {
      const position = previous[next]?.path === path ? next : positionOf(previous, path);
      const record = previous[position];
      if (record?.path !== path) return undefined;
      next = position + 1;
      return record.stamp === stat.stamp && record.repo === repo && trustsStamp(record) ? record : undefined;
    });
  }

  async #dropUnconfirmed(records: (FileRecord | undefined)[]): Promise<void> {
    const { ports, hasher } = this.#request;
    // Without a quick way to look at a file, each is read in full.
    if (!ports.files.peek) return void records.fill(undefined);
    for (let index = 0; index < records.length; index++) {
      if (this.#pauses.isDue) await this.#pauses.take();
      const record = records[index];
      const bytes = record && ports.files.peek(record.path, record.size);
      if (!bytes || hasher.hex(bytes) !== record.hash) records[index] = undefined;
    }
  }

  /** Decides whether to parse. If so, it drops the records of files that were left unparsed, to have them read. */
  #planParsing(records: (FileRecord | undefined)[]): void {
    const { inventory, structure, wasPartial, parseUpFront } = this.#request;
    const waiting: number[] = [];
    let unknown = 0;
    inventory.files.forEach(({ path }, index) => {
      const record = records[index];
      if (!record) unknown += Number(languageRole(languageOf(path, NO_BYTES)) === "parsed");
      else if (wasPartial && structure.lacks(structureKey(record))) waiting.push(index);
    });
    this.#parses = waiting.length + unknown <= parseUpFront;
    if (this.#parses) for (const index of waiting) records[index] = undefined;
  }

  async #read({ path, repo, stat }: Inventory["files"][number]): Promise<FileRecord | undefined> {
    const { ports, hasher, text, structure } = this.#request;
    if (this.#pauses.isDue) await this.#pauses.take();
    this.#pauses.checkCancelled();
    this.#bytesToCome -= stat.size;
    const bytes = await ports.files.read(path, stat).catch(() => undefined);
    if (!bytes) {
      const [now] = await ports.files.stat([path]);
      if (now !== "missing") this.#unreadable.push(path);
      this.#advance(1);
      return undefined;
    }

    const hash = hasher.hex(bytes);
    if (this.#request.previous.length > 0) this.#request.recent.set(hash, bytes.slice(), bytes.length);
    const language = languageOf(path, bytes);
    const stamp = this.#startedAt - stat.changedAt > TIMESTAMP_GRAIN_MS ? stat.stamp : "";
    const record = {
      path,
      repo,
      stamp,
      size: bytes.length,
      hash,
      language,
      skip: this.#skipOfHash.get(hash),
    };
    const item: JobItem = {
      hash,
      language,
      bytes,
      textKey: this.#claim(textKey(record), text),
      structureKey: this.#parses ? this.#claim(structureKey(record), structure) : undefined,
    };
    if (item.textKey || item.structureKey) await this.#queue.add(item, this.#bytesToCome);
    else this.#advance(1);
    return record;
  }

  /** The key, if its document is still to be made and this is the first file to ask. */
  #claim(key: string | undefined, layer: SegmentSet): string | undefined {
    if (key === undefined || !layer.lacks(key) || this.#queuedKeys.has(key)) return undefined;
    this.#queuedKeys.add(key);
    return key;
  }

  async #accept(results: JobResult[], items: JobItem[]): Promise<void> {
    this.#pauses.checkCancelled();
    for (const result of results) {
      await this.#request.text.add(result.text);
      await this.#request.structure.add(result.structure);
      for (const { hash, reason } of result.skipped) this.#skipOfHash.set(hash, reason);
    }
    this.#advance(items.length);
  }

  #advance(files: number): void {
    this.#progress.done += files;
    this.#request.onProgress?.({ ...this.#progress });
  }
}
