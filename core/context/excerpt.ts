import type { Excerpt, LineRange } from "../api/index.ts";
import { citation, printable, printableName } from "../printable.ts";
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

export function renderExcerpt(excerpt: Excerpt, from: string): string {
  return `${excerptHeader(excerpt, from)}\n${printable(excerpt.text)}\n`;
}
