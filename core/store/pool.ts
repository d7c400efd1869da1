import { wrap } from "comlink";
import type { WorkerHandle, WorkersPort } from "../ports.ts";
import type { IndexJob, JobItem, JobResult } from "./index-job.ts";

/** Only a scanner stuck in a loop takes this long: the parser's own budget ends anything else sooner. */
const STUCK_AFTER_MS = 120_000;

interface Worker {
  handle: WorkerHandle;
  run: IndexJob;
  /** Gives up on the current job. Racing each job against `ended` would keep every result alive. */
  abandon?: (nothing: undefined) => void;
}

/** Runs index jobs on workers, which start when first needed and are replaced when they crash. */
export class Pool {
  readonly #workers: WorkersPort;
  readonly #all = new Set<Worker>();
  readonly #idle = new Set<Worker>();
  readonly #waiting: (() => void)[] = [];
  #running = 0;
  #closed = false;

  constructor(workers: WorkersPort) {
    this.#workers = workers;
  }

  /** Narrows a job that kills its worker down to the file at fault. Undefined if workers do not run at all. */
  async run(items: JobItem[]): Promise<JobResult[] | undefined> {
    const result = await this.#attempt(items);
    if (result) return [result];
    if (this.#closed || !(await this.#attempt([]))) return undefined;

    const [only] = items;
    if (only && items.length === 1) {
      const withoutParsing = await this.#attempt([{ ...only, fatal: true }]);
      return withoutParsing && [withoutParsing];
    }
    const middle = items.length >>> 1;
    const [first, second] = await Promise.all([
      this.run(items.slice(0, middle)),
      this.run(items.slice(middle)),
    ]);
    return first && second && [...first, ...second];
  }

  close(): void {
    this.#closed = true;
    for (const worker of this.#all) this.#dismiss(worker);
  }

  async #attempt(items: JobItem[]): Promise<JobResult | undefined> {
    while (this.#running >= this.#workers.count)
      await new Promise<void>((resume) => this.#waiting.push(resume));
    this.#running++;
    try {
      if (this.#closed) return undefined;
      const [worker = this.#hire()] = this.#idle;
      return worker && (await this.#runOn(worker, items));
    } finally {
      this.#running--;
      this.#waiting.shift()?.();
    }
  }

  async #runOn(worker: Worker, items: JobItem[]): Promise<JobResult | undefined> {
    this.#idle.delete(worker);
    const timer = setTimeout(() => this.#dismiss(worker), STUCK_AFTER_MS);
    try {
      const result = await new Promise<JobResult | undefined>((resolve, reject) => {
        worker.abandon = resolve;
        worker.run(items).then(resolve, reject);
      });
      if (result && !result.damaged) this.#idle.add(worker);
      else this.#dismiss(worker);
      return result;
    } finally {
      clearTimeout(timer);
    }
  }

  #hire(): Worker | undefined {
    try {
      const handle = this.#workers.spawn();
      const worker: Worker = { handle, run: wrap<IndexJob>(handle.endpoint) };
      void handle.ended.then(() => this.#dismiss(worker));
      this.#all.add(worker);
      return worker;
    } catch {
      return undefined;
    }
  }

  #dismiss(worker: Worker): void {
    this.#idle.delete(worker);
    worker.abandon?.(undefined);
    if (this.#all.delete(worker)) worker.handle.terminate();
  }
}
