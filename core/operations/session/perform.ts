import type * as z from "zod/mini";
import type { Answer, CallOptions } from "../../api/common.ts";
import { RepociteError } from "../../base/errors.ts";
import type { Wording } from "../../base/wording.ts";
import { validate } from "../fields.ts";
import type { Operation } from "../operation.ts";
import type { Session } from "./session.ts";

/** The one way that a front end runs an operation. */
export async function perform<Schema extends z.ZodMiniObject, Result extends object>(
  session: Session,
  operation: Operation<Schema, Result>,
  input: unknown,
  options: CallOptions & { words: Wording; served?: boolean },
): Promise<Result & Answer> {
  const { from = ".", signal, onProgress, words, served } = options;
  const warnings = new Set<string>();
  const invocation = {
    session,
    from,
    signal,
    onProgress,
    served,
    words,
    warn: (message: string) => void warnings.add(message),
  };
  let result: Result;
  try {
    result = await operation.run(validate(operation.input, input, words.argument), invocation);
  } catch (error) {
    throw error instanceof RepociteError ? error.worded(words) : error;
  }
  const { root } = session.host;
  return {
    ...(root !== undefined && { root }),
    ...result,
    ...(warnings.size > 0 && { warnings: [...warnings] }),
  };
}
