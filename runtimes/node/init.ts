import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { AgentName } from "../../core/api/receipt.ts";
import { OWN_FOLDER } from "../../core/discover/scan.ts";
import { messageOf, RepociteError } from "../../core/errors.ts";
import { entryAt, hasErrorCode } from "./entries.ts";
import { PACKAGE_FOLDER } from "./package-folder.ts";

/** Every command loads this file, so what only agents need is loaded when one is named. */
export async function initialise(
  root: string,
  agents: readonly AgentName[],
  warn: (message: string) => void,
) {
  if (agents.length === 0) return { ...initWorkspace(root), files: [] };
  const { initForAgents } = await import("./agents/index.ts");
  const packageFolder = resolve(fileURLToPath(PACKAGE_FOLDER));
  return initForAgents(root, packageFolder, agents, warn);
}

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

function unlessPresent(create: () => void): boolean {
  try {
    create();
    return true;
  } catch (error) {
    if (hasErrorCode(error, "EEXIST")) return false;
    throw error;
  }
}
