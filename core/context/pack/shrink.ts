import type { LineRange } from "../../api/index.ts";
import type { Term } from "../rank/terms.ts";
import { trimmed } from "./opened.ts";
import type { PassageCandidate } from "./types.ts";

/** The passage's lines, best first: where a trace points, and then by the worth of the request's terms on them. */
export function bestLines(
  { file, start, end, event, declaration }: PassageCandidate,
  terms: readonly Term[],
): number[] {
  const worths = new Map<number, number>();
  const credit = (line: number, amount: number) => {
    if (line >= start && line <= end) worths.set(line, (worths.get(line) ?? 0) + amount);
  };
  credit(start, 0);
  credit(file.declarations[declaration ?? -1]?.line ?? start, 0.5);
  if (event) credit(event.line, 1e6);
  terms.forEach(({ weight, stem }, index) => {
    for (const line of new Set(file.matches[index]?.lines)) credit(line, weight * stem.rarity);
  });
  return [...worths].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([line]) => line);
}

/** `count` lines of the passage with `line` near their middle. */
export function around(passage: PassageCandidate, line: number, count: number): LineRange {
  const start = Math.max(
    passage.start,
    Math.min(line - Math.floor((count - 1) / 2), passage.end - count + 1),
  );
  const range = { start, end: Math.min(passage.end, start + count - 1) };
  return trimmed(passage.file.lines, range) ?? range;
}
