import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterEachFile } from "../support/cleanup.ts";
import { CLI } from "../support/cli.ts";

const INTERPOSE = fileURLToPath(new URL("interpose.cjs", import.meta.url));

/** The Node that runs the tests, and those that REPOCITE_TEST_NODES lists as PATH would. */
export const NODES = [process.execPath, ...(process.env.REPOCITE_TEST_NODES?.split(delimiter) ?? [])];

export interface Launch {
  root: string;
  cache: string;
  node?: string;
  /** A program to run in place of the command line. */
  script?: string;
  /** The plan for `interpose.cjs`. */
  fault?: object;
  /** In blocks of 512 bytes. Unlike a file's mode, this limit also binds root. */
  fileSizeLimit?: number;
  env?: Record<string, string>;
}

const running = new Set<ChildProcess>();

afterEachFile(() => {
  for (const child of running) child.kill("SIGKILL");
});

/** Starts a process in a group of its own, as a shell does, so that a signal can reach its git children too. */
export function launch(args: string[], options: Launch) {
  const { root, cache, node = process.execPath, script = CLI, fault, fileSizeLimit, env } = options;
  const command = [node, ...(fault ? ["--require", INTERPOSE] : []), script, ...args];
  const limited = ["sh", "-c", `ulimit -f ${fileSizeLimit} && exec "$@"`, "sh"];
  const [program, ...rest] = fileSizeLimit === undefined ? command : [...limited, ...command];
  const child = spawn(program, rest, {
    cwd: root,
    detached: true,
    env: { ...process.env, REPOCITE_TOKEN: "", REPOCITE_CACHE: cache, FAULT: JSON.stringify(fault), ...env },
  });
  running.add(child);
  child.stdin.on("error", () => {});
  child.once("exit", () => running.delete(child));
  return child;
}

export async function outcomeOf(child: ChildProcess) {
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code, signal, stdout, stderr };
}

export function execute(args: string[], options: Launch, input = "") {
  const child = launch(args, options);
  child.stdin.end(input);
  return outcomeOf(child);
}

/** The first line that a process prints. The rest stays to be read. */
export async function firstLine(child: ChildProcess): Promise<string> {
  const [chunk] = await once(child.stdout, "data");
  return String(chunk).split("\n")[0];
}

/** `repocite serve` on a free loopback port. */
export async function startServer(options: Launch) {
  const child = launch(["serve", "--port", "0", "--json"], options);
  return { child, url: JSON.parse(await firstLine(child)).url };
}

export function rpc(message: object): string {
  return `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
}

export const MCP_OPENING =
  rpc({
    id: 0,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } },
  }) + rpc({ method: "notifications/initialized" });
