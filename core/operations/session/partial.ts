import * as z from "zod/mini";
import { languageRole } from "../../base/languages.ts";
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

/** The first `count` that have any structure to find. */
export function strongestSources(nominees: readonly IndexedFile[], count: number): IndexedFile[] {
  return nominees.filter(({ language }) => languageRole(language) === "parsed").slice(0, count);
}
