import type { Ports } from "../ports.ts";
import { createIndexJob, type IndexJob, type JobItem, type JobResult } from "./index-job.ts";
import type { Pool } from "./pool.ts";

// Each job pays again for the terms that it shares with others, so jobs start large. They shrink as the work
// runs out, so that no worker is left with a long one at the end.
const MIN_BATCH_COST = 1024 * 1024;
const MAX_BATCH_COST = 8 * MIN_BATCH_COST;
/** A job's memory depends more on the number of its files than on their size. */
const MAX_BATCH_FILES = 1000;
/** Parsing a byte costs about this much more than tokenising it. */
const PARSE_WEIGHT = 3;
/** Below this much work, starting workers takes longer than they save. */
const INLINE_COST = MIN_BATCH_COST;

/** Parsers belong to the thread, not to a workspace, and so does the damage when one crashes. */
const inline: { job?: IndexJob; damaged: boolean } = { damaged: false };

/** Groups files into jobs, runs them where it is quickest, and hands the results over in order. */
export class JobQueue {
  readonly #ports: Ports;
  readonly #onDone: (results: JobResult[], items: JobItem[]) => Promise<void>;
  readonly #running: { items: JobItem[]; results: Promise<JobResult[]> }[] = [];
  #batch: JobItem[] = [];
  #batchCost = 0;
  #totalCost = 0;
  #bytesAdded = 0;
  /** Zero while the files are too few for the host to want workers. */
  #workerCount = 0;
  #pool: Promise<Pool> | undefined;
  #closed = false;

  constructor(ports: Ports, onDone: (results: JobResult[], items: JobItem[]) => Promise<void>) {
    this.#ports = ports;
    this.#onDone = onDone;
  }

  /** `bytesToCome` is the most that may still be added. */
  async add(item: JobItem, bytesToCome: number): Promise<void> {
    const cost = item.bytes.length * (item.structureKey ? PARSE_WEIGHT : 1);
    this.#batch.push(item);
    this.#batchCost += cost;
    this.#totalCost += cost;
    this.#bytesAdded += item.bytes.length;
    const { count = 0, leastBytes = 0 } = this.#ports.workers ?? {};
    this.#workerCount = this.#bytesAdded + bytesToCome < leastBytes ? 0 : count;
    const fairShare = this.#workerCount === 0 ? MAX_BATCH_COST : bytesToCome / this.#workerCount;
    const fullCost = Math.min(MAX_BATCH_COST, Math.max(MIN_BATCH_COST, fairShare));
    const isFull = this.#batch.length >= MAX_BATCH_FILES && this.#totalCost >= INLINE_COST;
    if (this.#batchCost < fullCost && !isFull) return;
    this.#submit();
    // Enough jobs wait that one slow job does not leave the other workers idle.
    await this.#drainTo(2 * this.#workerCount);
  }

  async finish(): Promise<void> {
    if (this.#batch.length > 0) this.#submit();
    await this.#drainTo(0);
  }

  async close(): Promise<void> {
    this.#closed = true;
    (await this.#pool)?.close();
  }

  #submit(): void {
    const items = this.#batch;
    const results = this.#run(items);
    // A failure is reported when its turn comes, not as an unhandled rejection before that.
    results.catch(() => undefined);
    this.#running.push({ items, results });
    this.#batch = [];
    this.#batchCost = 0;
  }

  async #drainTo(count: number): Promise<void> {
    while (this.#running.length > count) {
      const oldest = this.#running.shift();
      if (oldest) await this.#onDone(await oldest.results, oldest.items);
    }
  }

  async #run(items: JobItem[]): Promise<JobResult[]> {
    const { workers, wasm } = this.#ports;
    const isLarge = this.#workerCount > 0 && this.#totalCost >= INLINE_COST;
    if (workers && (isLarge || inline.damaged)) {
      this.#pool ??= import("./pool.ts").then(({ Pool }) => new Pool(workers));
      const results = await (await this.#pool).run(items);
      if (results || this.#closed) return results ?? [];
    }
    inline.job ??= createIndexJob(wasm);
    const result = await inline.job(items);
    inline.damaged ||= result.damaged;
    return [result];
  }
}
