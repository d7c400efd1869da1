import type { LineRange } from "../../api/index.ts";
import { RepociteError } from "../../base/errors.ts";
import { addTo } from "../../base/groups.ts";
import { isWithin } from "../../base/paths.ts";
import { notIndexed, numberedRange, symbolRanges } from "../../context/expand.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Edit, Edits } from "./edit.ts";

export interface Target extends Partial<LineRange> {
  path: string;
  symbol?: string;
}

/** The files, folders, lines and declarations that a user names as changed. */
export async function namedEdits(snapshot: Snapshot, targets: readonly Target[], from: string) {
  const parts = new Map<string, (LineRange | undefined)[]>();
  for (const target of targets) {
    const file = snapshot.fileAt(target.path);
    const ranges = file && (await rangesOf(snapshot, file, target));
    const paths = file ? [file.path] : await pathsAt(snapshot, target.path, from);
    for (const path of paths) for (const range of ranges ?? [undefined]) addTo(parts, path, range);
  }
  const edits = Array.from(parts, ([path, ranges]): Edit => {
    const lines = ranges.every((range) => range !== undefined) ? ranges : undefined;
    return { path, status: "modified", lines: lines?.sort((a, b) => a.start - b.start) };
  });
  return { edits, boundaries: [], drifted: [] } satisfies Edits;
}

async function rangesOf(snapshot: Snapshot, file: IndexedFile, target: Target) {
  if (target.symbol !== undefined) return symbolRanges(snapshot, file, target.symbol);
  if (target.start === undefined) return undefined;
  const lines = await snapshot.lines(file);
  if (!lines) throw new RepociteError("source-changed", `${file.path} has changed since it was indexed.`);
  return numberedRange(target, lines.length);
}

/** The indexed files of a folder. A file that exists but is not indexed stays, to become a boundary. */
async function pathsAt(snapshot: Snapshot, path: string, from: string): Promise<string[]> {
  const inside = snapshot.files.filter((file) => isWithin(file.path, path));
  if (inside.length > 0) return inside.map((file) => file.path);
  const [stat] = await snapshot.services.ports.files.stat([path]);
  const isSkipped = snapshot.catalog.skipped.some((entry) => isWithin(path, entry.path));
  if (stat !== "missing" || isSkipped) return [path];
  throw notIndexed(snapshot, path, from);
}
