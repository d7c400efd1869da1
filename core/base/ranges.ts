interface Lines {
  start: number;
  end: number;
}

/** Gives the position of the last range that covers a line, or -1. Of ranges in source order, that is the innermost. */
export function lastCovering(ranges: readonly Lines[]): (line: number) => number {
  const lastLine = ranges.reduce((last, { end }) => Math.max(last, end), 0);
  const positions = new Int32Array(lastLine + 1).fill(-1);
  for (const [position, { start, end }] of ranges.entries()) positions.fill(position, start, end + 1);
  return (line) => positions[line] ?? -1;
}

/** Tells whether any of the ranges shares a line with another range. */
export function overlapsAny(ranges: readonly Lines[]): (other: Lines) => boolean {
  const covering = lastCovering(ranges);
  return ({ start, end }) => {
    for (let line = start; line <= end; line++) if (covering(line) >= 0) return true;
    return false;
  };
}

/** The lines that two ascending lists share, without repeats. */
export function commonLines(first: readonly number[], second: readonly number[]): number[] {
  const shared: number[] = [];
  let next = 0;
  for (const line of first) {
    while (next < second.length && (second[next] ?? 0) < line) next++;
    if (second[next] === line && shared.at(-1) !== line) shared.push(line);
  }
  return shared;
}
