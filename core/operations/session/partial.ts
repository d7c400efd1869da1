import * as z from "zod/mini";
import { isParsed } from "../../base/languages.ts";
import { ifOffered, type Wording } from "../../base/wording.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { described, wholeNumber } from "../fields.ts";

export function partialNote(words: Wording): string {
  const advice = ifOffered(words, "index", (index) => ` ${index} parses the rest.`);
  return `Incomplete (complete: false): all text was searched, but only the likeliest files are parsed.${advice}`;
}

export const maxCandidates = described(
  "Most files to parse while a very large workspace is only partly parsed",
  z._default(wholeNumber(1, 100_000), 300),
);

/** The first `count` candidates that are in a parsed language. */
export function filesToParse(candidates: readonly IndexedFile[], count: number): IndexedFile[] {
  return candidates.filter(({ language }) => isParsed(language)).slice(0, count);
}
