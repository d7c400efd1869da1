import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, RepociteError } from "../../core/base/errors.ts";
import { OWN_FOLDER } from "../../core/discover/scan.ts";
import { entryAt, hasErrorCode } from "./entries.ts";

/** Creates `.repocite/`, which ignores itself so that no file of the user's has to change. */
export function initWorkspace(root: string): { created: boolean } {
  const folder = join(root, OWN_FOLDER);
  try {
    const created = unlessPresent(() => mkdirSync(folder));
    if (!entryAt(folder)?.isDirectory()) throw new Error("a file or symlink has that name; remove it first");
    const ignoreFile = join(folder, ".gitignore");
    // A full disk or a kill leaves it empty, and then git would offer the index for committing.
    if (entryAt(ignoreFile)?.size === 0) rmSync(ignoreFile, { force: true });
    // The exclusive flag also refuses to write through a symlink.
    unlessPresent(() => writeFileSync(ignoreFile, "*\n", { flag: "wx" }));
    return { created };
  } catch (error) {
    throw new RepociteError("write-failed", `Cannot create ${folder}: ${messageOf(error)}.`, {
      cause: error,
    });
  }
}

/** Removes `.repocite/` and the index in it, unless it holds more, such as wiki pages that may have been edited. */
export function removeWorkspace(root: string, warn: (message: string) => void): boolean {
  const folder = join(root, OWN_FOLDER);
  if (!entryAt(folder)?.isDirectory()) return false;
  try {
    const others = readdirSync(folder).filter((name) => name !== "index" && name !== ".gitignore");
    if (others.length > 0) warn(`${folder} stays, because it also holds ${others.join(", ")}.`);
    else rmSync(folder, { recursive: true });
    return others.length === 0;
  } catch (error) {
    throw new RepociteError("write-failed", `Cannot remove ${folder}: ${messageOf(error)}.`, {
      cause: error,
    });
  }
}

function unlessPresent(create: () => void): boolean {
  try {
    create();
    return true;
  } catch (error) {
    if (hasErrorCode(error, "EEXIST")) return false;
    throw error;
  }
}
