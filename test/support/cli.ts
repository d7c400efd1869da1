import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { afterEachFile } from "./cleanup.ts";
import { makeFolder } from "./folder.ts";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = fileURLToPath(new URL("../../dist/js/cli.js", import.meta.url));

interface RunOptions {
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
}

/** Stands in for the user's cache folder, so that no test touches the real one. */
let cacheHome: string | undefined;

afterEachFile(() => {
  cacheHome = undefined;
});

export function run(program: string, args: string[], cwd: string, { env, input }: RunOptions = {}) {
  cacheHome ??= makeFolder();
  const isolated = {
    XDG_CACHE_HOME: cacheHome,
    LOCALAPPDATA: cacheHome,
    REPOCITE_CACHE: undefined,
    NO_COLOR: undefined,
  };
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: 64 * 1024 * 1024,
    env: { ...process.env, ...isolated, ...env },
  });
  if (error) throw error;
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** Runs the built command line in a folder. */
export function repocite(cwd: string, args: string[], options?: RunOptions) {
  return run(process.execPath, [CLI, ...args], cwd, options);
}
