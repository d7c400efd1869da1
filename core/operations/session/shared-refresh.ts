import type { CallOptions } from "../../api/common.ts";
import { cancelled } from "../../base/pause.ts";
import type { Indexer, Refresh, RefreshOptions } from "../../store/indexer.ts";
import type { Progress } from "../../store/scan.ts";
import type { Snapshot } from "../../store/snapshot.ts";

/** A reindex is long once it has this many files to read and has taken this much time. A few edits never are. */
const LONG_FILES = 200;
const LONG_MS = 3000;

/** What a query answers from. Whoever receives it must release the snapshot. */
export interface Lease {
  snapshot: Snapshot;
  storageError?: string;
  /** Set when the snapshot is the one from before a long reindex: how far that has come. */
  lagging?: Progress;
}

export interface LeaseOptions extends Omit<CallOptions, "from"> {
  /** Whether the query came over MCP or HTTP. Then it writes only the index, and does not wait for a long reindex. */
  served?: boolean;
}

/** What a query accepts in place of a fresh, fully parsed snapshot. */
interface Tolerance {
  /** The previous snapshot, while a long reindex runs. */
  mayLag: boolean;
  /** A snapshot whose files are not all parsed. */
  mayBePartial: boolean;
}

interface Waiter extends Tolerance, LeaseOptions {
  round: AbortController;
  resolve(lease: Lease): void;
  reject(error: unknown): void;
}

/**
 * Lets concurrent queries share a freshness check. A query joins only a round that has not begun, since one that
 * has may already have looked at a file that was saved just before the query.
 */
export class SharedRefresh {
  readonly #indexer: Indexer;
  readonly #discovery: RefreshOptions["discovery"];
  readonly #waiters = new Set<Waiter>();
  /** The freshness check under way and the one after it, each as the means to stop it. */
  readonly #rounds = new Set<AbortController>();
  #lastRound: Promise<void> = Promise.resolve();
  #nextRound: AbortController | undefined;
  /** Whether a query was answered from an old or partial index, so that the refresh must go on with nobody waiting. */
  #mustFinish = false;
  #longRun: { progress: Progress } | undefined;

  constructor(indexer: Indexer, discovery: RefreshOptions["discovery"]) {
    this.#indexer = indexer;
    this.#discovery = discovery;
  }

  /** An up-to-date snapshot, unless the query tolerates less. */
  lease({ signal, onProgress, served }: LeaseOptions, tolerance: Tolerance): Promise<Lease> {
    if (signal?.aborted) return Promise.reject(cancelled());
    let leave = () => {};
    const lease = new Promise<Lease>((resolve, reject) => {
      const waiter = { round: this.#upcomingRound(), ...tolerance, served, onProgress, resolve, reject };
      this.#waiters.add(waiter);
      leave = () => this.#cancel(waiter);
    });
    signal?.addEventListener("abort", leave);
    void this.#lendPrevious();
    return lease.finally(() => signal?.removeEventListener("abort", leave));
  }

  /** A refresh for one caller alone. The queries that wait behind it see its progress. */
  async run(options: Omit<RefreshOptions, "discovery">): Promise<Refresh> {
    const run = { progress: { done: 0, total: 0 } };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onProgress = (progress: Progress) => {
      run.progress = progress;
      if (progress.total >= LONG_FILES) {
        timer ??= setTimeout(() => {
          this.#longRun = run;
          void this.#lendPrevious();
        }, LONG_MS);
      }
      options.onProgress?.(progress);
      for (const waiter of this.#waiters) waiter.onProgress?.(progress);
    };
    try {
      return await this.#indexer.refresh({ ...options, discovery: this.#discovery, onProgress });
    } finally {
      clearTimeout(timer);
      if (this.#longRun === run) this.#longRun = undefined;
    }
  }

  /** Resolves when every query that is waiting has its snapshot. A round that nobody waits for is stopped. */
  async settle(): Promise<void> {
    if (this.#waiters.size === 0) this.#stopRounds();
    await this.#lastRound;
  }

  #upcomingRound(): AbortController {
    if (this.#nextRound) return this.#nextRound;
    const round = new AbortController();
    this.#rounds.add(round);
    this.#lastRound = this.#lastRound.then(() => this.#runRound(round));
    this.#nextRound = round;
    return round;
  }

  async #runRound(round: AbortController): Promise<void> {
    if (this.#nextRound === round) this.#nextRound = undefined;
    const isOurs = (waiter: Waiter) => waiter.round === round;
    const any = (test: (waiter: Waiter) => unknown) =>
      [...this.#waiters].some((it) => isOurs(it) && test(it));
    const refresh = async (mayDefer: boolean) => {
      const { snapshot, previous, storageError } = await this.run({
        check: "stamps",
        mayDefer,
        signal: round.signal,
      });
      // A server goes on to parse the rest, although nobody may be waiting for it.
      if (snapshot.isPartial && any((waiter) => waiter.served)) this.#mustFinish = true;
      this.#lend({ snapshot, storageError }, isOurs);
      previous?.release();
      return snapshot.isPartial;
    };
    try {
      if (round.signal.aborted) return;
      const isPartial = await refresh(any((waiter) => waiter.mayBePartial));
      if (isPartial && (this.#mustFinish || any(() => true))) await refresh(false);
    } catch (error) {
      for (const waiter of this.#take(isOurs)) waiter.reject(error);
    } finally {
      this.#rounds.delete(round);
      if (this.#rounds.size === 0) this.#mustFinish = false;
    }
  }

  async #lendPrevious(): Promise<void> {
    const lagging = this.#longRun?.progress;
    if (!lagging) return;
    const { snapshot } = await this.#indexer.current();
    if (snapshot) this.#lend({ snapshot, lagging }, (waiter) => waiter.mayLag);
  }

  /** Gives the snapshot to each waiter that accepts it, and releases our own reference. */
  #lend(lease: Lease, isDue: (waiter: Waiter) => boolean): void {
    const accepts = (waiter: Waiter) => waiter.mayBePartial || !lease.snapshot.isPartial;
    for (const waiter of this.#take((waiter) => isDue(waiter) && accepts(waiter))) {
      if (lease.lagging) this.#mustFinish = true;
      lease.snapshot.retain();
      waiter.resolve(lease);
    }
    lease.snapshot.release();
  }

  #take(isDue: (waiter: Waiter) => boolean): Waiter[] {
    const due = [...this.#waiters].filter(isDue);
    for (const waiter of due) this.#waiters.delete(waiter);
    return due;
  }

  #cancel(waiter: Waiter): void {
    if (!this.#waiters.delete(waiter)) return;
    waiter.reject(cancelled());
    // Those who wait for the next round need the work of this one too.
    if (this.#waiters.size === 0 && !this.#mustFinish) this.#stopRounds();
  }

  #stopRounds(): void {
    for (const round of this.#rounds) round.abort();
    this.#nextRound = undefined;
  }
}
