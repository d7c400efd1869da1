import { commonLines } from "../base/ranges.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { Candidate } from "./candidates.ts";
import type { ClauseMatches } from "./clause-matches.ts";
import { withPlainSpaces } from "./query.ts";

/**
 * How many lines hold every clause, or with `any` one of them. The index says so, except for a quoted phrase, which
 * is checked in at most `mostFiles` files. `isExact` is false if there were more.
 */
export async function countLines(
  snapshot: Snapshot,
  matches: readonly ClauseMatches[],
  candidates: readonly Candidate[],
  match: "all" | "any",
  mostFiles: number,
): Promise<{ count: number; isExact: boolean }> {
  const phrases = matches.flatMap(({ clause }) => (clause.quoted ? withPlainSpaces(clause.text) : []));
  let [count, filesRead] = [0, 0];
  for (const { file } of candidates) {
    if (match === "all" && !matches.every(({ counts }) => counts.has(file.id))) continue;
    const lists = matches.map((one) => [...one.linesIn(file.id).keys()].sort((a, b) => a - b));
    let lines = match === "all" ? lists.reduce(commonLines) : [...new Set(lists.flat())];
    if (phrases.length > 0 && lines.length > 0) {
      if (++filesRead > mostFiles) return { count, isExact: false };
      const text = (await snapshot.lines(file)) ?? [];
      lines = lines.filter((line) =>
        phrases.every((phrase) => withPlainSpaces(text[line - 1] ?? "").includes(phrase)),
      );
    }
    count += lines.length;
  }
  return { count, isExact: true };
}
