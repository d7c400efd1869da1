import type { LineRange } from "../../api/index.ts";
import { partitionPoint } from "../../base/binary-search.ts";
import { type Declaration, isType } from "../../extract/facts.ts";

/** A stretch of a file that is scored, and packed, as one. */
export interface Passage extends LineRange {
  /** The index of the declaration that it is or lies in. */
  declaration: number | undefined;
}

/** A longer stretch is cut into even pieces of about `PIECE_LINES`. */
const MAX_LINES = 44;
const PIECE_LINES = 28;
const MAX_FUNCTION_LINES = 150;
/** More lines than this above the first declaration are the file's header. */
const TOP_COMMENT_LINES = 4;
/** A shorter field or constant stays with the lines around it. */
const MIN_VALUE_LINES = 6;

/**
 * Cuts lines 1 to `lastLine` into passages along the declarations: each function is one, and so is each
 * stretch between them. A type is its own lines and its methods apart.
 */
export function cutPassages(declarations: readonly Declaration[], lastLine: number): Passage[] {
  const passages: Passage[] = [];
  const open: { index: number; end: number }[] = [];
  let next = 1;
  const cutUpTo = (end: number) => {
    if (end < next) return;
    const length = end - next + 1;
    const pieces = length > MAX_LINES ? Math.round(length / PIECE_LINES) : 1;
    for (let piece = 0; piece < pieces; piece++) {
      const from = next + Math.floor((length * piece) / pieces);
      const to = next + Math.floor((length * (piece + 1)) / pieces) - 1;
      passages.push({ start: from, end: to, declaration: open.at(-1)?.index });
    }
    next = end + 1;
  };
  const closeBefore = (line: number) => {
    for (let inner = open.at(-1); inner && inner.end < line; inner = open.at(-1)) {
      cutUpTo(inner.end);
      open.pop();
    }
  };

  declarations.forEach((declaration, index) => {
    closeBefore(declaration.start);
    const outer = declarations[open.at(-1)?.index ?? -1];
    if (declaration.start < next || !standsApart(declaration, outer)) return;
    // The few lines above a declaration are its comment, so they go with it.
    const room = next === 1 ? TOP_COMMENT_LINES : commentRoom(declaration);
    const isJustAbove = declaration.start - next <= room && outer?.start !== next;
    if (!isJustAbove) cutUpTo(declaration.start - 1);
    open.push({ index, end: declaration.end });
  });
  closeBefore(Infinity);
  cutUpTo(lastLine);
  return passages;
}

function standsApart({ kind, start, end }: Declaration, outer: Declaration | undefined): boolean {
  // A function's helpers are read with it, unless it is so long that it is really a module.
  if (outer && isCallable(outer) && outer.end - outer.start < MAX_FUNCTION_LINES) return false;
  const isValue = kind === "field" || kind === "constant" || kind === "variable";
  return !isValue || end - start + 1 >= MIN_VALUE_LINES;
}

function commentRoom(declaration: Declaration): number {
  return isType(declaration.kind) ? 8 : 12;
}

export function isCallable({ kind }: Declaration): boolean {
  return kind === "function" || kind === "method";
}

/** The index of the passage that holds a line, or -1. */
export function passageAt(passages: readonly LineRange[], line: number): number {
  const index = partitionPoint(passages, ({ end }) => end < line);
  return index < passages.length ? index : -1;
}
