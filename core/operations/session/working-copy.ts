import { cancelled } from "../../base/pause.ts";
import type { Queries, Snapshot } from "../../store/snapshot.ts";

export interface Query {
  signal: AbortSignal | undefined;
  /** When it was asked, if it began with a freshness check. */
  freshSince?: number;
}

/** A snapshot with all that queries have worked out on it, and the queries that are running on it. */
export class WorkingCopy implements Queries {
  readonly original: Snapshot;
  readonly snapshot: Snapshot;
  /** Whether a cancellation cut its work short, which may have left that half done. */
  isInterrupted = false;
  readonly #running = new Set<Query>();

  constructor(original: Snapshot) {
    this.original = original;
    this.snapshot = original.renewed(this);
  }

  get freshSince(): number | undefined {
    const times = Array.from(this.#running, ({ freshSince }) => freshSince);
    return times.includes(undefined) ? undefined : times[0];
  }

  /** Whether later queries should start on another. The results that are kept across edits are not lost by that. */
  get isSpent(): boolean {
    return this.isInterrupted || this.snapshot.lighten() > 0;
  }

  checkpoint(): void {
    if (this.#running.size === 0) return;
    // Queries share their work, so it goes on while any of them is wanted.
    for (const { signal } of this.#running) if (!signal?.aborted) return;
    this.isInterrupted = true;
    throw cancelled();
  }

  async run<T>(query: Query, answer: () => Promise<T>) {
    this.#running.add(query);
    try {
      const result = await answer();
      if (query.signal?.aborted) throw cancelled();
      return result;
    } finally {
      this.#running.delete(query);
    }
  }
}
