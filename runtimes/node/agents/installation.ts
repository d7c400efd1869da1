import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { messageOf, RepociteError } from "../../../core/base/errors.ts";
import { isInside, resolveExisting } from "../paths.ts";

/** Where npx, bunx, pnpm dlx, yarn dlx and Deno unpack what they run. */
const RUNNER_CACHE = /[\\/](_npx|bunx-[^\\/]+|dlx|dlx-\d+|deno[\\/]npm)[\\/]/;
/** The stores of pnpm, Bun and Deno, whose folders are named by version. */
const VERSIONED_STORE = /[\\/]node_modules[\\/]\.(pnpm|bun|deno)[\\/]/;

export interface Installation {
  /** A folder with the package in it that will still be there tomorrow. */
  folder: string;
  /** Whether `keepCopy` has to make it so. */
  isCopy: boolean;
}

export function lastingInstallation(running: string): Installation {
  if (isInRunnerCache(running)) {
    // The script names its chunks by their hashes, so it stands for the whole build.
    const build = createHash("sha256").update(readFileSync(join(running, "dist/js/cli.js")));
    build.update(readFileSync(join(running, "package.json")));
    return { folder: join(userDataFolder(), build.digest("hex").slice(0, 12)), isCopy: true };
  }
  const store = VERSIONED_STORE.exec(running);
  const link = store && join(running.slice(0, store.index), "node_modules", basename(running));
  return { folder: link && resolveExisting(link) === running ? link : running, isCopy: false };
}

/** The copy appears whole or not at all. */
export function keepCopy(running: string, folder: string): void {
  if (existsSync(folder)) return;
  let staging: string | undefined;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    staging = mkdtempSync(`${folder}-`);
    for (const name of ["package.json", "dist"]) {
      cpSync(join(running, name), join(staging, name), { recursive: true, dereference: true });
    }
    renameSync(staging, folder);
  } catch (error) {
    if (staging) rmSync(staging, { recursive: true, force: true });
    // Another run may have got there first.
    if (existsSync(folder)) return;
    const message = `repocite is running from a temporary cache, and cannot copy itself to ${folder}`;
    throw new RepociteError("write-failed", `${message}: ${messageOf(error)}.`, { cause: error });
  }
}

function isInRunnerCache(folder: string): boolean {
  const { DENO_DIR } = process.env;
  return RUNNER_CACHE.test(folder) || (!!DENO_DIR && isInside(folder, resolveExisting(DENO_DIR)));
}

export function userDataFolder(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  if (XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME)) return join(XDG_DATA_HOME, "repocite");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "repocite");
  if (process.platform !== "win32") return join(homedir(), ".local", "share", "repocite");
  return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "repocite", "programs");
}
