import { RepociteError } from "../../../core/base/errors.ts";
import { printableName } from "../../../core/base/printable.ts";
import type { Phrase } from "../../../core/base/wording.ts";

export const SUGGESTED = "sentence-transformers/all-MiniLM-L6-v2";

export function unavailable(message: string | Phrase): RepociteError {
  return new RepociteError("model-unavailable", message);
}

export const damaged = (path: string, problem: string) =>
  unavailable(`${printableName(path)} ${problem}. Download that file of the model again.`);

export const unsuitable = (path: string, problem: string) =>
  unavailable(
    `${printableName(path)} ${problem}. Use a BERT model that embeds sentences, such as ${SUGGESTED}.`,
  );
