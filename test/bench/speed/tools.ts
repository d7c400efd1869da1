import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

/** A program, and its words for each job. */
export interface Tool {
  name: string;
  program: string[];
  /** Where it keeps its index, from the root. */
  folder: string;
  cold: string[];
  update: string[];
  /** Absent if `update` already trusts sizes and times. */
  quick?: string[];
  callers(symbol: string): string[];
  /** Absent if it takes no task in prose. */
  context?(task: string): string[];
}

/** The switches that the peers document for telemetry, update checks, downloads and daemons. */
export const PEERS_STAY_LOCAL = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
  NO_UPDATE_CHECK: "1",
};

/** Ours on each runtime, Node first. */
export function ourTools(project: string): Tool[] {
  const inRuntimes = (path: string) => join(project, "test/runtimes/node_modules", path);
  const runtimes = {
    Node: [process.execPath],
    Bun: [inRuntimes("bun/bin/bun.exe")],
    Deno: [inRuntimes("deno/deno"), "run", "-A", "--no-config", "--no-lock"],
  };
  return Object.entries(runtimes).map(([name, runtime]) => ({
    name,
    program: [...runtime, join(project, "dist/js/cli.js")],
    folder: "../cache",
    cold: ["index"],
    update: ["index"],
    quick: ["index", "--quick"],
    callers: (symbol) => ["graph", symbol, "--direction", "in"],
    context: (task) => ["context", task],
  }));
}

function npm(folder: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const options = { cwd: folder, env: { ...process.env, ...PEERS_STAY_LOCAL, ...env } };
  execFileSync("npm", args, { ...options, stdio: ["ignore", 2, 2] });
}

/** Installs a package into `folder`, unless an earlier run did, and returns where it lies. */
function installed(folder: string, name: string, version: string): string {
  const path = resolve(folder, "node_modules", name);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, "package.json"))) writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, [
    "install",
    "--save-exact",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    `${name}@${version}`,
  ]);
  return path;
}

/** The peer that the targets are shares of. It is started as npm's link to it would start it. */
export function colbymchenry(folder: string): Tool {
  return {
    name: "colbymchenry",
    program: [process.execPath, join(installed(folder, "@colbymchenry/codegraph", "1.6.1"), "npm-shim.js")],
    folder: ".codegraph",
    cold: ["init"],
    update: ["sync"],
    callers: (symbol) => ["callers", symbol],
    context: (task) => ["explore", task],
  };
}

/** It needs Node 22, whose headers its SQLite is compiled against. */
export function optave(folder: string, node22: string): Tool {
  const path = installed(folder, "@optave/codegraph", "3.11.2");
  if (!existsSync(join(folder, "node_modules/better-sqlite3/build/Release/better_sqlite3.node"))) {
    const bin = dirname(realpathSync(node22));
    npm(folder, ["rebuild", "better-sqlite3"], {
      PATH: bin + delimiter + process.env.PATH,
      npm_config_build_from_source: "true",
      npm_config_nodedir: dirname(bin),
    });
  }
  return {
    name: "optave",
    program: [node22, join(path, "dist/cli.js")],
    folder: ".codegraph",
    cold: ["build"],
    update: ["build"],
    callers: (symbol) => ["query", symbol],
  };
}
