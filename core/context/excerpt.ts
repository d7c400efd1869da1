import type { Excerpt, LineRange } from "../api/index.ts";
import { citation, printable, printableName } from "../base/printable.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { receiptOf } from "./receipt.ts";

export function cutExcerpt(
  snapshot: Snapshot,
  file: IndexedFile,
  lines: readonly string[],
  { start, end }: LineRange,
  why: string,
): Excerpt {
  const text = lines.slice(start - 1, end).join("\n");
  const receipt = receiptOf(snapshot.services.hasher, file.path, lines, { start, end });
  return { path: file.path, start, end, text, receipt, why };
}

function excerptHeader({ path, start, end, why, receipt }: Excerpt, from: string): string {
  const reason = why ? ` ${printableName(why)}` : "";
  return `== ${citation(from, path, start, end)}${reason} [${receipt}]`;
}

/** How excerpts are printed. */
export interface Layout {
  /** The folder that citations are relative to. */
  from: string;
  lineNumbers?: boolean | undefined;
}

export function renderExcerpt(excerpt: Excerpt, { from, lineNumbers }: Layout): string {
  const lines = printable(excerpt.text).split("\n");
  // Nobody cites an empty line, and its number would cost a token.
  const shown = lineNumbers ? lines.map((line, at) => line && `${excerpt.start + at}\t${line}`) : lines;
  return `${excerptHeader(excerpt, from)}\n${shown.join("\n")}\n`;
}
