import { termsOf } from "../base/terms.ts";
import { stemOf } from "./english.ts";

/** Where a line shows a query's words, for highlighting. The ranges are in order and do not overlap. */
export function matchedRanges(text: string, terms: readonly string[]): [from: number, to: number][] {
  const pieces = terms.flatMap(termsOf).filter((term) => term.length > 1);
  const needles = [...new Set([...terms, ...pieces, ...pieces.map(stemOf)])]
    .filter((needle) => needle.length <= text.length)
    .sort((a, b) => b.length - a.length);
  if (needles.length === 0) return [];
  const escaped = needles.map((needle) => needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(escaped.join("|"), "gi");
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => [index, index + match.length]);
}
