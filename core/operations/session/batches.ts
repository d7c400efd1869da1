import type { Revision } from "../../store/lineage.ts";

const TICK_MS = 10;
/** No query waits longer for the batch before its own, or for others to join it. */
const MAX_WAIT_MS = { batch: 5000, others: 2000 };

const tick = () => new Promise((resolve) => setTimeout(resolve, TICK_MS));

/**
 * A query that links the whole workspace pays most of its cost once for each revision. While files keep changing, each
 * would get a revision of its own, so such queries wait for the others to end, and then go together.
 */
export class Batches {
  #revision: WeakRef<Revision> | undefined;
  #linking = 0;
  #startedAt = 0;
  #lastTookMs = 0;
  #others = 0;
  #otherEndedAt = 0;
  #next: Promise<void> | undefined;

  mustWait(revision: Revision): boolean {
    if (revision === this.#revision?.deref()) return false;
    return this.#linking > 0 || this.#next !== undefined || (this.#others > 0 && this.#lastTookMs > TICK_MS);
  }

  /** Resolves for all who wait at once, so that they share a freshness check. */
  async next(signal: AbortSignal | undefined): Promise<void> {
    this.#next ??= this.#gather();
    const next = this.#next;
    while (this.#next === next && !signal?.aborted) await Promise.race([next, tick()]);
  }

  /** Runs a query that links the workspace, as part of the batch for its revision. */
  async linking<T>(revision: Revision, answer: () => Promise<T>): Promise<T> {
    this.#revision = new WeakRef(revision);
    if (this.#linking++ === 0) this.#startedAt = Date.now();
    try {
      return await answer();
    } finally {
      if (--this.#linking === 0) this.#lastTookMs = Date.now() - this.#startedAt;
    }
  }

  /** Runs any other query, such as a search. It never waits, but a batch waits briefly for it. */
  async other<T>(answer: () => Promise<T>): Promise<T> {
    this.#others++;
    try {
      return await answer();
    } finally {
      this.#others--;
      this.#otherEndedAt = Date.now();
    }
  }

  async #gather(): Promise<void> {
    await until(() => this.#linking === 0, MAX_WAIT_MS.batch);
    // A caller that has just been answered is about to ask again.
    const isQuiet = () => this.#others === 0 && Date.now() - this.#otherEndedAt > TICK_MS;
    await until(isQuiet, Math.min(this.#lastTookMs, MAX_WAIT_MS.others));
    this.#next = undefined;
  }
}

async function until(isSo: () => boolean, mostMs: number): Promise<void> {
  const end = Date.now() + mostMs;
  do await tick();
  while (!isSo() && Date.now() < end);
}
