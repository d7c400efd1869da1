import { statSync } from "node:fs";
import { devNull, homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { RepociteError } from "../../../core/base/errors.ts";
import { isInside, resolveExisting } from "../paths.ts";

/** How to start the MCP server. It needs no shell, no PATH and, if it names the root, no particular folder. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Folders of links that last only as long as a shell or a script. */
const PASSING_LINKS =
  /[\\/](fnm_multishells|bun-node[^\\/]*|yarn--[^\\/]*|xfs-[^\\/]*|node_modules)([\\/]|$)/;

/** Every variable that a launch may set. */
export const VARIABLES = ["PATH", "ELECTRON_RUN_AS_NODE"];

export function isScript(word: string): boolean {
  return /[\\/]dist[\\/]js[\\/]cli\.js$/.test(word);
}

/**
 * Names the runtime and the script, since what npm puts on PATH is on Windows a batch file that needs a shell.
 * A global launch names no root, so the server finds it from the folder that the agent starts it in.
 */
export function launchOf(root: string, packageFolder: string, isGlobal: boolean): Launch {
  const script = join(packageFolder, "dist", "js", "cli.js");
  const git = onPath(process.platform === "win32" ? "git.exe" : "git", root)[0];
  const launch = {
    command: lastingRuntime(root),
    args: [...runtimeFlags(packageFolder, isGlobal), script, "mcp", ...(isGlobal ? [] : ["--root", root])],
    env: {
      // Git is the only program that the server runs, and a desktop app's PATH may lack it.
      ...(git && { PATH: dirname(git) }),
      ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: "1" }),
    },
  };
  const expanded = [launch.command, ...launch.args].find((word) => word.includes("${"));
  if (expanded) {
    throw new RepociteError(
      "usage",
      `An agent would take the \${ in ${expanded} for a variable. Rename that folder.`,
    );
  }
  return launch;
}

/** Both runtimes would otherwise obey the workspace's own configuration, which can name code to load. */
function runtimeFlags(packageFolder: string, keepsFolder: boolean): string[] {
  if (process.versions.bun)
    return keepsFolder ? [`--config=${devNull}`, "--no-env-file"] : [`--cwd=${packageFolder}`];
  if (process.versions.deno) return ["run", "-A", "--no-config", "--no-lock"];
  return [];
}

/** A package manager's link outlives an upgrade, while the versioned folder behind it does not. */
function lastingRuntime(root: string): string {
  const real = resolveExisting(process.execPath);
  return onPath(basename(real), root).find((program) => resolveExisting(program) === real) ?? real;
}

/** Leaves out what the workspace itself ships. The user's own home is no such risk. */
function onPath(name: string, root: string): string[] {
  const isUsersOwn = isInside(resolveExisting(homedir()), root);
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => folder.replaceAll('"', ""))
    .filter((folder) => isAbsolute(folder) && !PASSING_LINKS.test(folder))
    .filter((folder) => isUsersOwn || !isInside(resolveExisting(folder), root))
    .map((folder) => join(folder, name))
    .filter(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
