import { Kind } from "./line-kinds.ts";
import type { Log } from "./log.ts";

/** Fewer lines of one shape than this are not worth folding. */
const FEWEST_TO_FOLD = 4;
const LINES_BEFORE = 8;
const LINES_AFTER = 30;
/** This close to an error, even a line that was seen before is kept. */
const CLOSE = 2;
const HEAD_LINES = 3;
const TAIL_LINES = 6;

/** Every line that is not a repeat, in order, or undefined if there are more than `most`. */
export function foldedLines(log: Log, most: number): number[] | undefined {
  const kept = new Set(linesByImportance(log, most + 1));
  for (let at = 0; at < log.lines.length && kept.size <= most; at++) {
    if (log.kinds[at] !== Kind.blank && !isRepeat(log, at)) kept.add(at);
  }
  return kept.size <= most ? [...kept] : undefined;
}

/** At most `most` lines, those that are needed most first. */
export function linesByImportance(log: Log, most: number): number[] {
  const chosen = new Set<number>();
  for (const at of candidates(log, most)) {
    if (chosen.size >= most) break;
    if (log.kinds[at]) chosen.add(at);
  }
  return [...chosen];
}

function* candidates(log: Log, most: number): Generator<number> {
  const last = log.kinds.findLastIndex((kind) => kind !== Kind.blank);
  const errors = log.errors.map(({ first }) => first);
  // One of each shape comes first, so that a flood of one kind cannot push out the others.
  const leading = errors.filter((at) => log.shapes[at] === at);
  const similar = errors.filter((at) => log.shapes[at] !== at);
  yield* errors.slice(0, 1);
  yield last;
  yield* fromBothEnds(leading);
  yield* similar;

  const anchors = errors.slice(0, most);
  yield* surroundings(log, anchors, 1, 1);
  const frames = firstOfKind(log, Kind.frame, most);
  yield* frames;
  yield* surroundings(log, anchors, 2, 4);
  for (let at = last - 1; at > last - TAIL_LINES; at--) if (!isRepeat(log, at)) yield at;
  for (let at = 0; at < HEAD_LINES; at++) if (!isRepeat(log, at)) yield at;
  yield* surroundings(log, frames, 1, 1);
  yield* surroundings(log, anchors, 5, LINES_BEFORE);
  yield* firstOfKind(log, Kind.warning, most);
  yield* surroundings(log, anchors, LINES_BEFORE + 1, LINES_AFTER);
  // An error in a format that is not recognised is most likely among these.
  yield* fromBothEnds(firstOfKind(log, Kind.plain, Infinity));
}

/** The lines around each anchor, nearest first. */
function* surroundings(log: Log, anchors: readonly number[], from: number, to: number): Generator<number> {
  for (let distance = from; distance <= to; distance++) {
    for (const anchor of anchors) {
      const sides = distance <= LINES_BEFORE ? [anchor + distance, anchor - distance] : [anchor + distance];
      for (const at of sides) {
        if (log.lines[at] === log.lines[at - 1]) continue;
        if (distance <= CLOSE ? !isMoreOfTheSame(log, at, anchor) : !isNoise(log, at)) yield at;
      }
    }
  }
}

function isMoreOfTheSame(log: Log, at: number, anchor: number): boolean {
  if (log.kinds[at] === Kind.error) return log.shapes[at] === log.shapes[anchor];
  return log.kinds[at] === Kind.routine && isRepeat(log, at);
}

/** An indented line is part of a report, such as a diff, where a number may be the whole point. */
function isNoise(log: Log, at: number): boolean {
  if (log.kinds[at] === Kind.routine) return true;
  if (log.kinds[at] === Kind.error && log.shapes[at] !== at && !/^\s/.test(log.lines[at] ?? "")) return true;
  if (!isRepeat(log, at)) return false;
  const isInRun = log.shapes[at] === log.shapes[at - 1] && log.shapes[at] === log.shapes[at + 1];
  return isInRun || !/^[\s+-]/.test(log.lines[at] ?? "");
}

/** An earlier line says the same, apart from numbers. */
function isRepeat(log: Log, at: number): boolean {
  const first = log.shapes[at] ?? at;
  return first !== at && (log.shapeCounts[first] ?? 0) >= FEWEST_TO_FOLD;
}

function firstOfKind(log: Log, kind: Kind, most: number): number[] {
  const found: number[] = [];
  for (let at = 0; at < log.kinds.length && found.length < most; at++) {
    if (log.kinds[at] === kind && !isRepeat(log, at)) found.push(at);
  }
  return found;
}

/** A run's first failure is often the cause, and its last the verdict. */
function* fromBothEnds(lines: readonly number[]): Generator<number> {
  for (let step = 0; step < lines.length; step++) {
    yield lines[step % 2 === 0 ? step / 2 : lines.length - (step + 1) / 2] ?? 0;
  }
}
