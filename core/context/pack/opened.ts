import type { LineRange } from "../../api/index.ts";
import { partitionPoint } from "../../base/binary-search.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Candidate, ScoredPassage } from "../rank/candidates.ts";

/** A candidate whose file was read, so that its passages have their true edges. */
export interface OpenedFile extends Candidate {
  lines: string[];
}

export async function openFile(snapshot: Snapshot, candidate: Candidate): Promise<OpenedFile | undefined> {
  const lines = await snapshot.lines(candidate.file);
  if (!lines) return undefined;
  const passages = candidate.passages.flatMap((passage) => {
    const range = trimmed(lines, { start: firstLineOf(passage, candidate, lines), end: passage.end });
    return range ? [{ ...passage, ...range }] : [];
  });
  return { ...candidate, lines, passages };
}

/** The range without blank lines at its ends, and within the file. Undefined if nothing is left. */
export function trimmed(lines: readonly string[], range: LineRange): LineRange | undefined {
  let { start, end } = range;
  end = Math.min(end, lines.length);
  while (start <= end && isBlank(lines, start)) start++;
  while (end >= start && isBlank(lines, end)) end--;
  return start <= end ? { start, end } : undefined;
}

/** Of the lines above a declaration, only its own comment is kept, unless the request's words are further up. */
function firstLineOf(
  { start, end, declaration }: ScoredPassage,
  candidate: Candidate,
  lines: readonly string[],
) {
  let first = candidate.declarations[declaration ?? -1]?.start ?? start;
  if (first <= start || first > end) return start;
  while (first > start && !isBlank(lines, first - 1)) first--;
  if (!trimmed(lines, { start, end: first - 1 })) return first;
  return candidate.matches.some((match) => firstFrom(match?.lines ?? [], start) < first) ? start : first;
}

/** The first of some ascending lines that is not before `start`. */
function firstFrom(lines: readonly number[], start: number): number {
  return lines[partitionPoint(lines, (line) => line < start)] ?? Number.POSITIVE_INFINITY;
}

function isBlank(lines: readonly string[], line: number): boolean {
  return !/\S/.test(lines[line - 1] ?? "");
}
