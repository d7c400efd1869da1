import type { Snapshot } from "../../store/snapshot.ts";

type Job = (snapshot: Snapshot, signal: AbortSignal) => Promise<void>;

/** Work on the stored index that no call waits for. One job runs, and only the latest of the others is kept to follow it. */
export class Background {
  readonly #current: () => Promise<Snapshot | undefined>;
  /** Made with the first job: workerd lets only the request that made a controller abort it. */
  #life: AbortController | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #next: { job: Job; done: Promise<void> } | undefined;

  constructor(current: () => Promise<Snapshot | undefined>) {
    this.#current = current;
  }

  run(job: Job): Promise<void> {
    this.#life ??= new AbortController();
    const { signal } = this.#life;
    const start = async () => {
      const latest = this.#next?.job;
      this.#next = undefined;
      const snapshot = signal.aborted ? undefined : await this.#current();
      if (snapshot) await latest?.(snapshot, signal).finally(() => snapshot.release());
    };
    const done = this.#next?.done ?? this.#last.then(start);
    this.#next = { job, done };
    this.#last = done.catch(() => undefined);
    return done;
  }

  async stop(): Promise<void> {
    this.#life?.abort();
    this.#life = undefined;
    await this.#last;
  }
}
