import type { Expansion, LineRange } from "../api/index.ts";
import { RepociteError } from "../base/errors.ts";
import { basename, isWithin } from "../base/paths.ts";
import { citation, counted, printableName } from "../base/printable.ts";
import { didYouMean } from "../base/suggest.ts";
import { qualifiedName } from "../extract/facts.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { cutExcerpt, type Layout, renderExcerpt } from "./excerpt.ts";
import { fitsIn, loadTokenCounter, mostThatFit } from "./tokens.ts";

export interface Target extends Partial<LineRange> {
  path: string;
  symbol?: string;
}

export interface ExpandRequest extends Layout {
  /** Each is asked for in turn, and may throw. */
  targets: readonly (() => Target)[];
  budget: number;
}

interface Opened extends Target {
  file: IndexedFile;
  lines: string[];
  ranges: LineRange[];
}

const MAX_OMISSIONS_PRINTED = 5;

/** Where the budget is short, the longest targets lose their last lines. One bad target of several costs only itself. */
export async function expand(snapshot: Snapshot, request: ExpandRequest): Promise<Expansion> {
  const { budget, from } = request;
  const opened: Opened[] = [];
  const errors: RepociteError[] = [];
  for (const target of request.targets) {
    try {
      opened.push(await open(snapshot, target(), from));
    } catch (error) {
      if (!(error instanceof RepociteError) || !/^(?:usage|not-indexed)$/.test(error.code)) throw error;
      errors.push(error);
    }
  }
  const [first] = opened;
  if (!first) throw errors[0];
  const failures = errors.map(({ message }) => message);
  const countTokens = await loadTokenCounter(snapshot.services.ports.wasm);

  const showing = (lineCount: number) => {
    const parts = opened.map(({ path, symbol = "", file, lines, ranges }) => {
      const { shown, omitted } = splitRanges(ranges, lineCount);
      const excerpts = shown.map((range) => cutExcerpt(snapshot, file, lines, range, symbol));
      const body = excerpts.map((excerpt) => renderExcerpt(excerpt, request)).join("");
      const text = body + describeOmitted(path, request, omitted) || `${citation(from, path)} is empty.\n`;
      return {
        text,
        excerpts,
        omitted: omitted.map((range) => (opened.length > 1 ? { path, ...range } : range)),
      };
    });
    const notes = failures.map((message) => `Not shown: ${printableName(message)}\n`);
    return { parts, text: [...parts.map(({ text }) => text), ...notes].join("") };
  };
  const fits = (lineCount: number) => fitsIn(budget, showing(lineCount).text, countTokens);
  const longest = Math.max(
    ...opened.map(({ ranges }) => ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0)),
  );
  const { text, parts } = showing(fits(longest) ? longest : mostThatFit(longest, fits));
  const tokens = countTokens(text);
  if (tokens > budget) {
    throw new RepociteError(
      "usage",
      `A budget of ${budget} tokens cannot even hold the ${request.targets.length > 1 ? "paths" : "path"}.`,
    );
  }
  const start = first.ranges[0]?.start ?? 1;
  return {
    path: first.path,
    start,
    end: parts[0]?.excerpts.at(-1)?.end ?? start - 1,
    text,
    tokens,
    budget,
    excerpts: parts.flatMap(({ excerpts }) => excerpts),
    omitted: parts.flatMap(({ omitted }) => omitted),
    ...(failures.length > 0 && { failures }),
  };
}

async function open(snapshot: Snapshot, target: Target, from: string): Promise<Opened> {
  const { path, symbol } = target;
  const file = snapshot.fileAt(path);
  if (!file) throw notIndexed(snapshot, path, from);
  const lines = await snapshot.lines(file);
  if (!lines) throw new RepociteError("source-changed", `${path} has changed since it was indexed.`);
  const ranges =
    symbol === undefined ? numberedRange(target, lines.length) : symbolRanges(snapshot, file, symbol);
  return { ...target, file, lines, ranges };
}

export function numberedRange({ path, start, end }: Target, lineCount: number): LineRange[] {
  if (start !== undefined && end !== undefined && end < start) {
    throw new RepociteError("usage", `The range ${start}-${end} ends before it starts.`);
  }
  if (start !== undefined && start > lineCount) {
    throw new RepociteError(
      "usage",
      `${path} has ${counted(lineCount, "line")}, so there is no line ${start}.`,
    );
  }
  return lineCount === 0 ? [] : [{ start: start ?? 1, end: Math.min(end ?? lineCount, lineCount) }];
}

export function symbolRanges(snapshot: Snapshot, file: IndexedFile, symbol: string): LineRange[] {
  const declarations = snapshot.declarations(file);
  const exact = declarations.filter((declaration) => qualifiedName(declaration) === symbol);
  const found =
    exact.length > 0 ? exact : declarations.filter((item) => qualifiedName(item).endsWith(`.${symbol}`));
  if (found.length === 0) {
    const problem = snapshot.problem(file);
    const names = declarations.flatMap((declaration) => [declaration.name, qualifiedName(declaration)]);
    const hint = didYouMean(symbol, names) || (problem ? ` Its structure is incomplete (${problem}).` : "");
    throw new RepociteError("usage", `${file.path} declares no ${symbol}.${hint}`);
  }
  const ranges: LineRange[] = [];
  for (const { start, end } of found) {
    const last = ranges.at(-1);
    if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  }
  return ranges;
}

/** The first `lineCount` lines of the ranges, and the rest. */
function splitRanges(ranges: readonly LineRange[], lineCount: number) {
  const shown: LineRange[] = [];
  const omitted: LineRange[] = [];
  let left = lineCount;
  for (const { start, end } of ranges) {
    const taken = Math.min(left, end - start + 1);
    if (taken > 0) shown.push({ start, end: start + taken - 1 });
    if (start + taken <= end) omitted.push({ start: start + taken, end });
    left -= taken;
  }
  return { shown, omitted };
}

function describeOmitted(
  path: string,
  { from, budget }: ExpandRequest,
  omitted: readonly LineRange[],
): string {
  const [first, ...others] = omitted;
  if (!first) return "";
  const listed = others.slice(0, MAX_OMISSIONS_PRINTED).map(({ start, end }) => `, ${start}-${end}`);
  const unlisted = others.length > listed.length ? ` and ${others.length - listed.length} more` : "";
  return `Omitted to fit ${budget} tokens: ${citation(from, path, first.start, first.end)}${listed.join("")}${unlisted}\n`;
}

export function notIndexed(snapshot: Snapshot, path: string, from: string): RepociteError {
  const { skipped, files } = snapshot.catalog;
  const reason =
    skipped.find((entry) => isWithin(path, entry.path))?.reason ??
    files.find((file) => file.path === path)?.skip;
  if (reason)
    return new RepociteError("not-indexed", `${path} is not indexed (${reason}), so it cannot be shown.`);
  if (snapshot.files.some((file) => isWithin(file.path, path))) {
    return new RepociteError("usage", `${path} is a folder. Name a file in it.`);
  }
  const namesake = snapshot.files.find((file) => basename(file.path) === basename(path));
  const hint = namesake
    ? ` Did you mean ${citation(from, namesake.path)}?`
    : didYouMean(
        citation(from, path),
        snapshot.files.map((file) => citation(from, file.path)),
      );
  return new RepociteError("not-indexed", `${path} is not in the index: it is missing or ignored.${hint}`);
}
