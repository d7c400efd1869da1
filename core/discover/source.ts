import type { Language } from "../base/languages.ts";
import { decodeText, isBinary } from "./decode.ts";
import { isMinified } from "./minified.ts";
import { maskSecrets } from "./secrets.ts";

export type SourceText = { text: string; isMasked: boolean } | { skip: "binary" | "generated" };

/** The one way from a file's bytes to text that may be indexed or shown. */
export function readSource(bytes: Uint8Array, language: Language): SourceText {
  if (isBinary(bytes)) return { skip: "binary" };
  const text = decodeText(bytes);
  if (isMinified(text)) return { skip: "generated" };
  const masked = maskSecrets(text, language);
  return { text: masked, isMasked: masked !== text };
}
