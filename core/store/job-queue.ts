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
/** Each worker compiles the same code again. A thread with nothing else to do saves that, up to a few seconds of work. */
const IDLE_INLINE_COST = 16 * MIN_BATCH_COST;

const costOf = (item: JobItem) => item.bytes.length * (item.structureKey ? PARSE_WEIGHT : 1);

/** Parsers belong to the thread, not to a workspace, and so does the damage when one crashes. */
const inline: { job?: IndexJob; damaged: boolean } = { damaged: false };

/** Groups files into jobs, runs them where it is quickest, and hands the results over in order. */
export class JobQueue {
  readonly #ports: Ports;
  readonly #onDone: (results: JobResult[], items: JobItem[]) => Promise<void>;
  readonly #running: { items: JobItem[]; results: Promise<JobResult[]> }[] = [];
  readonly #waiting: JobItem[] = [];
  #waitingCost = 0;
  #isLarge = false;
  #pool: Promise<Pool> | undefined;
  #closed = false;

  constructor(ports: Ports, onDone: (results: JobResult[], items: JobItem[]) => Promise<void>) {
    this.#ports = ports;
    this.#onDone = onDone;
  }

  /** `bytesToCome` is the most that may still be added. */
  async add(item: JobItem, bytesToCome: number): Promise<void> {
    const { workers } = this.#ports;
    this.#waiting.push(item);
    this.#waitingCost += costOf(item);
    this.#isLarge ||= this.#waitingCost >= (workers?.isCallerIdle ? IDLE_INLINE_COST : INLINE_COST);
    if (!this.#isLarge) return;
    const count = workers?.count ?? 0;
    for (;;) {
      const fairShare = (bytesToCome + this.#waitingCost / PARSE_WEIGHT) / Math.max(1, count);
      const fullCost = Math.min(MAX_BATCH_COST, Math.max(MIN_BATCH_COST, fairShare));
      if (this.#waitingCost < fullCost && this.#waiting.length < MAX_BATCH_FILES) return;
      this.#submit(fullCost);
      // Enough jobs wait that one slow job does not leave the other workers idle.
      await this.#drainTo(2 * count);
    }
  }

  async finish(): Promise<void> {
    while (this.#waiting.length > 0) {
      this.#submit(MAX_BATCH_COST);
      if (!this.#isLarge) await this.#drainTo(0);
    }
    await this.#drainTo(0);
  }

  async close(): Promise<void> {
    this.#closed = true;
    (await this.#pool)?.close();
  }

  #submit(fullCost: number): void {
    let count = 0;
    let cost = 0;
    for (const item of this.#waiting) {
      cost += costOf(item);
      if (++count === MAX_BATCH_FILES || cost >= fullCost) break;
    }
    const items = this.#waiting.splice(0, count);
    this.#waitingCost -= cost;
    const results = this.#run(items);
    // A failure is reported when its turn comes, not as an unhandled rejection before that.
    results.catch(() => undefined);
    this.#running.push({ items, results });
  }

  async #drainTo(count: number): Promise<void> {
    while (this.#running.length > count) {
      const oldest = this.#running.shift();
      if (oldest) await this.#onDone(await oldest.results, oldest.items);
    }
  }

  async #run(items: JobItem[]): Promise<JobResult[]> {
    const { workers, wasm } = this.#ports;
    if (workers && (this.#isLarge || inline.damaged)) {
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
