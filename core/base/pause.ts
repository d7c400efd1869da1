import { RepociteError } from "./errors.ts";

/** Work that awaits nothing real never leaves the thread, and then no other request or cancellation would be heard. */
const PAUSE_EVERY_MS = 100;

export function cancelled(): RepociteError {
  return new RepociteError("cancelled", "The call was cancelled.");
}

/** Lets long work give way now and then, and stop when it is cancelled. */
export class Pauses {
  readonly #signal: AbortSignal | undefined;
  #pausedAt = Date.now();

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  get isDue(): boolean {
    return Date.now() - this.#pausedAt > PAUSE_EVERY_MS;
  }

  async take(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.#pausedAt = Date.now();
    this.checkCancelled();
  }

  checkCancelled(): void {
    if (this.#signal?.aborted) throw cancelled();
  }
}
