import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../core/base/errors.ts";
import type { GitPort, GitResult } from "../../core/ports.ts";
import { entryAt } from "./entries.ts";
import { Lookup } from "./files.ts";
import { plainHead } from "./git-head.ts";
import { inheritedIndex } from "./git-index-file.ts";
import { COMMANDS, disableFilter, FORBIDDEN_OPTION, gitEnvironment, SETTINGS } from "./git-policy.ts";
import { ancestors, isInside, resolveExisting } from "./paths.ts";
import { enclosingRepository, gitFolderOf, sharedGitFolder } from "./root.ts";

/** Git waits forever on a FIFO that stands where it expects a file. */
const TIMEOUT_SECONDS = 120;
const MAX_OUTPUT_BYTES = 500 * 2 ** 20;

const DECIDE_LISTING = [
  "index",
  "config",
  "config.worktree",
  "info/exclude",
  "info/sparse-checkout",
  "worktrees",
];

type Spawn = (settings: readonly string[], args: readonly string[]) => Promise<GitResult>;

/**
 * The one way git is run. It never rejects: a command that is refused or cannot start has no exit code.
 * The index is never refreshed, so `diff --name-only` also names files that were merely touched.
 */
export function nodeGit(root: string): GitPort {
  const repository = enclosingRepository(root);
  const checkoutOf = (directory: string) =>
    directory === "." ? (repository ?? root) : join(root, directory);
  let program: string | undefined;
  /** Queries that run together share a process, but only one that starts after each has asked. */
  const unstarted = new Map<string, Promise<GitResult>>();
  async function runNow(directory: string, args: readonly string[]): Promise<GitResult> {
    try {
      program ??= findGit(repository ?? root);
      const cwd = resolve(new Lookup(root).locate(directory, "directory"));
      return await runHardened(spawner(program, cwd), args);
    } catch (error) {
      return { exitCode: undefined, stdout: "", stderr: messageOf(error) };
    }
  }
  return {
    insideRepository: repository !== undefined && repository !== root,
    head: (directory) => plainHead(checkoutOf(directory)),
    stamp(directory) {
      const checkout = checkoutOf(directory);
      const folders = [gitFolderOf(checkout), sharedGitFolder(checkout) ?? []].flat();
      const own = folders.flatMap((folder) => DECIDE_LISTING.map((name) => join(folder, name)));
      const above = ancestors(root).flatMap((it) =>
        it !== root && isInside(it, checkout) ? join(it, ".gitignore") : [],
      );
      return [...own, ...above]
        .map(entryAt)
        .map((it) => `${it?.ino} ${it?.size} ${it?.ctimeMs}`)
        .join();
    },
    run(directory, args) {
      const key = JSON.stringify([directory, args]);
      const start = () => {
        unstarted.delete(key);
        return runNow(directory, args);
      };
      const result = unstarted.get(key) ?? setImmediate().then(start);
      unstarted.set(key, result);
      return result;
    },
  };
}

async function runHardened(spawn: Spawn, [name = "", ...args]: readonly string[]): Promise<GitResult> {
  const command = COMMANDS.get(name);
  if (!command) throw new Error(`git ${name} is not one of the read-only commands that repocite runs`);
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const forbidden = options.find((option) => FORBIDDEN_OPTION.test(option));
  if (forbidden) throw new Error(`git is never run with ${forbidden}`);

  const filters = command.readsContent?.(options) ? await configuredFilters(spawn) : [];
  return spawn([...SETTINGS, ...filters.flatMap(disableFilter)], [name, ...command.options, ...args]);
}

/** No option turns all filters off, so each must be found and emptied by name. */
async function configuredFilters(spawn: Spawn): Promise<string[]> {
  const { exitCode, stdout, stderr } = await spawn(SETTINGS, ["config", "--list", "--name-only", "-z"]);
  if (exitCode !== 0) throw new Error(stderr);
  const keys = stdout.split("\0").filter((key) => key.startsWith("filter."));
  const names = new Set(keys.map((key) => key.slice("filter.".length, key.lastIndexOf("."))));
  if ([...names].some((name) => /[=\ufffd]/.test(name))) {
    throw new Error("its git configuration has a filter whose name keeps it from being turned off");
  }
  return [...names];
}

function spawner(program: string, cwd: string): Spawn {
  const repository = enclosingRepository(cwd) ?? cwd;
  const index = inheritedIndex(repository);
  const options = {
    cwd,
    env: { ...gitEnvironment(process.env, repository), ...(index && { GIT_INDEX_FILE: index }) },
    timeout: TIMEOUT_SECONDS * 1000,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
    encoding: "buffer",
  } as const;
  return (settings, args) =>
    new Promise((settle) => {
      const all = ["--no-pager", ...settings.flatMap((setting) => ["-c", setting]), ...args];
      const child = execFile(program, all, options, (error, bytes, errorBytes) => {
        const [stdout, stderr] = [bytes.toString(), errorBytes.toString()];
        if (!error) settle({ exitCode: 0, stdout, stderr, ...(args[0] === "cat-file" && { bytes }) });
        else if (typeof error.code === "number") settle({ exitCode: error.code, stdout, stderr });
        else settle({ exitCode: undefined, stdout: "", stderr: describeAbort(error) });
      });
      child.stdin?.end();
    });
}

function describeAbort(error: { code?: unknown; killed?: boolean; signal?: string | null }): string {
  if (error.code) return `git could not be run (${error.code})`;
  return error.killed ? `git gave no answer in ${TIMEOUT_SECONDS} s` : `git was stopped by ${error.signal}`;
}

/**
 * Searches PATH here, because the system's search would run a git that the workspace ships: Windows looks in
 * the current folder first, and npm puts `node_modules/.bin` on PATH. The user's own home is no such risk.
 */
function findGit(workspace: string): string {
  const name = process.platform === "win32" ? "git.exe" : "git";
  const isUsersOwn = isInside(resolveExisting(homedir()), workspace);
  for (const entry of (process.env.PATH ?? "").split(delimiter)) {
    const folder = entry.replaceAll('"', "");
    const program = join(folder, name);
    if (!isAbsolute(folder) || !isExecutable(program)) continue;
    if (isUsersOwn || !isInside(resolveExisting(folder), workspace)) return program;
  }
  throw new Error("git is not installed, or not on PATH");
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
