import { lstatSync, readFileSync, type Stats } from "node:fs";

/** What is at a path, not following a final symlink. Nothing if it is absent or cannot be seen. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty unless it is a regular file of a few lines. */
export function readSmallFile(path: string): string {
  const stats = entryAt(path);
  return stats?.isFile() && stats.size <= 8192 ? readFileSync(path, "utf8") : "";
}

export function hasErrorCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
