import type { LineRange } from "../api/common.ts";
import type { CompactLog } from "../api/shrink.ts";
import { counted, formatCount, printable } from "../base/printable.ts";
import { Kind, troubleIn } from "./line-kinds.ts";
import type { Log, Occurrences } from "./log.ts";

/** A gap of fewer characters costs less to print than to mark. */
const SHORTEST_GAP = 24;

export type Rendering = Omit<CompactLog, "tokens" | "budget">;

/** Prints the chosen lines under their numbers, cut to `width`, and accounts for all the others. */
export function renderLog(log: Log, chosen: readonly number[], width: number): Rendering {
  const visible = new Set(chosen);
  const errors = new Map<number, Occurrences>();
  for (const error of log.errors) if (visible.has(error.first)) errors.set(error.first, error);

  const rows: string[] = [];
  const shown: LineRange[] = [];
  const lost = { similar: 0, omitted: 0, cut: 0 };
  const quote = (at: number) => {
    const line = log.lines[at] ?? "";
    if (line.length > width) lost.cut++;
    if (line !== "") rows.push(`${at + 1}: ${printable(cut(line, width))}${repeatNote(errors.get(at))}`);
    const range = shown.at(-1);
    if (range?.end === at) range.end++;
    else shown.push({ start: at + 1, end: at + 1 });
  };

  let next = 0;
  for (const at of [...chosen.toSorted((a, b) => a - b), log.lines.length]) {
    const gap = describeGap(log, visible, next, at);
    if (gap === "short") for (; next < at; next++) quote(next);
    else {
      if (gap !== "identical") lost[gap] += at - next;
      const range = at - next === 1 ? `${at}` : `${next + 1}-${at}`;
      rows.push(`… ${range} ${gap === "identical" ? `the same as ${next}` : gap}`);
    }
    if (at < log.lines.length) quote(at);
    next = at + 1;
  }

  const losses = [
    lost.similar > 0 && `${formatCount(lost.similar)} similar folded`,
    lost.omitted > 0 && `${formatCount(lost.omitted)} omitted`,
    lost.cut > 0 && `${formatCount(lost.cut)} cut short`,
    log.hadOverwrites && "redrawn text dropped",
    log.hadSecrets && "secrets masked",
  ].filter(Boolean);
  const summary = [
    counted(log.lines.length, "line"),
    describeErrors(log.errors.length, errors.size),
    losses.length > 0 ? `lossy: ${losses.join(", ")}` : "nothing lost",
  ];
  return {
    text: `${[...rows, `[${summary.join("; ")}]`].join("\n")}\n`,
    lossy: losses.length > 0,
    lines: log.lines.length,
    shown,
    errors: { distinct: log.errors.length, shown: errors.size },
  };
}

function describeGap(log: Log, visible: ReadonlySet<number>, from: number, to: number) {
  const every = (holds: (at: number) => boolean) => {
    for (let at = from; at < to; at++) if (!holds(at)) return false;
    return true;
  };
  let size = 0;
  const isShort = every((at) => {
    if (log.kinds[at] !== Kind.blank) size += (log.lines[at]?.length ?? 0) + 4;
    return size < SHORTEST_GAP && log.kinds[at] !== Kind.error;
  });
  if (isShort) return "short";
  if (every((at) => log.lines[at] === log.lines[from - 1])) return "identical";
  return every((at) => log.kinds[at] === Kind.blank || visible.has(log.shapes[at] ?? at))
    ? "similar"
    : "omitted";
}

function describeErrors(distinct: number, shown: number): string {
  if (distinct === 0) return "no error recognised";
  const all = counted(distinct, "distinct error line");
  return shown === distinct
    ? `${all}, all shown`
    : `${formatCount(distinct - shown)} of ${all} did not fit the budget`;
}

function repeatNote(error: Occurrences | undefined): string {
  return error && error.count > 1 ? `  [×${formatCount(error.count)}, last at ${error.last + 1}]` : "";
}

/** Keeps the part of a long line that speaks of an error. */
function cut(line: string, width: number): string {
  if (line.length <= width) return line;
  const trouble = troubleIn(line);
  const start = trouble < width / 2 ? 0 : trouble - Math.floor(width / 4);
  const end = start + width;
  return `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
}
