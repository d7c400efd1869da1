import { commandLineWording, type Phrase, type Wording } from "./wording.ts";

/** Each code, and whether it blames the request (exit 2, HTTP 4xx) or the run (exit 1). */
const REFUSES_INPUT = {
  usage: true,
  "limit-exceeded": true,
  "invalid-root": true,
  "invalid-settings": true,
  "not-indexed": true,
  "repository-snapshot-mismatch": true,
  "git-unavailable": false,
  "model-unavailable": false,
  "no-index": false,
  "source-changed": false,
  "write-failed": false,
  cancelled: false,
  internal: false,
} as const;

export type ErrorCode = keyof typeof REFUSES_INPUT;

/** A failure whose message is written for the user: it names the cause and, where there is one, the fix. */
export class RepociteError extends Error {
  override readonly name = "RepociteError";
  readonly code: ErrorCode;
  readonly #phrase: Phrase | undefined;

  /** A message that points to an argument or a command is given as a phrase. */
  constructor(code: ErrorCode, message: string | Phrase, options?: ErrorOptions) {
    super(typeof message === "string" ? message : message(commandLineWording()), options);
    this.code = code;
    this.#phrase = typeof message === "string" ? undefined : message;
  }

  /** A copy, since callers with different front ends may share one failure. */
  worded(words: Wording): RepociteError {
    return this.#phrase ? new RepociteError(this.code, this.#phrase(words), { cause: this.cause }) : this;
  }

  get refusesInput(): boolean {
    return REFUSES_INPUT[this.code];
  }
}

/** Any other failure is a fault of ours. */
export function asRepociteError(error: unknown): RepociteError {
  return error instanceof RepociteError
    ? error
    : new RepociteError("internal", messageOf(error), { cause: error });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
