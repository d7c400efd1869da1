import type { Answer, CallOptions, Commands } from "../../core/api/index.ts";
import { messageOf } from "../../core/base/errors.ts";

export type CommandName = keyof Commands;
export type InputOf<Name extends CommandName> = Commands[Name]["input"];
export type ResultOf<Name extends CommandName> = Commands[Name]["result"] & Answer;
export type RunOptions = Pick<CallOptions, "signal" | "onProgress">;

/** All that the views know of a workspace, whether it lives in this page or on a server. */
export interface Client {
  /** Rejects with a `Failure`. */
  run<Name extends CommandName>(
    command: Name,
    input: InputOf<Name>,
    options?: RunOptions,
  ): Promise<ResultOf<Name>>;
  /** Differs whenever the files do. Undefined where only indexing can tell. */
  version(): Promise<string | undefined>;
  /** Calls `onChange` when files may have changed, as far as that can be observed, until the client is closed. */
  watch(onChange: () => void): void;
  /** Stops whatever is under way, at once. */
  close(): void;
}

export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function asFailure(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("internal", messageOf(error));
}

export const pause = (ms: number) => new Promise<void>((resume) => setTimeout(resume, ms));

export const cancelled = () => new Failure("cancelled", "Cancelled.");
