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

export const cancelled = () => new Failure("cancelled", "Cancelled.");
