import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterEachFile } from "./cleanup.ts";
import { CLI, PROJECT } from "./cli.ts";
import { makeFolder } from "./folder.ts";

const binary = (name: string) => join(PROJECT, "test/runtimes/node_modules/.bin", name);

export const RUNTIMES = {
  node: [process.execPath],
  bun: [binary("bun")],
  deno: [binary("deno"), "run", "-A"],
};

/** How the official client is made to speak each generation of the protocol. */
export const ERAS = {
  "with a handshake": {},
  "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
};

const children: ChildProcess[] = [];
const clients: Client[] = [];

afterEachFile(async () => {
  await Promise.all(clients.splice(0).map((client) => client.close()));
  for (const child of children.splice(0)) child.kill("SIGKILL");
});

function environment(env = {}) {
  const quiet = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  return { ...process.env, ...quiet, REPOCITE_TOKEN: "", REPOCITE_CACHE: makeFolder(), ...env };
}

/** Starts the built command line. It is killed after the test file, if it is still running. */
export function start(root: string, args: string[], { runtime = "node", env = {} } = {}) {
  const [program, ...flags] = RUNTIMES[runtime];
  const child = spawn(program, [...flags, CLI, ...args], { cwd: root, env: environment(env) });
  children.push(child);
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const exited = once(child, "exit").then(([code]) => ({ code, stderr }));
  return { child, exited, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
}

/** `repocite serve` on a free loopback port. */
export async function serve(root: string, args: string[] = [], options = {}) {
  const started = start(root, ["serve", "--port", "0", "--json", ...args], options);
  const { value } = await started.lines.next();
  const url: string | undefined = value && JSON.parse(value).url;
  if (!url) throw new Error(`The server did not start: ${value} ${(await started.exited).stderr}`);
  return { ...started, url };
}

export async function post(url: string, command: string, input = {}, headers = {}) {
  const response = await fetch(`${url}/api/${command}`, {
    method: "POST",
    body: JSON.stringify(input),
    headers,
  });
  return { status: response.status, body: await response.json() };
}

async function connect(transport, options) {
  const client = new Client({ name: "test", version: "0" }, options);
  clients.push(client);
  await client.connect(transport);
  return client;
}

export function mcpOnStdio(root: string, args: string[] = [], options = {}, env = {}) {
  const command = {
    command: process.execPath,
    args: [CLI, "mcp", ...args],
    cwd: root,
    env: environment(env),
  };
  return connect(new StdioClientTransport(command), options);
}

export function mcpOnHttp(url: string, options = {}, headers = {}) {
  return connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
    options,
  );
}

/** A tool's answer, apart from the notes that follow it. */
export async function callTool(client: Client, command: string, input = {}, options = {}) {
  const { content, isError } = await client.callTool(
    { name: `repocite_${command}`, arguments: input },
    options,
  );
  const [text, notes] = content.map((block) => block.text);
  return { text, notes, isError: isError ?? false };
}

/** Enough source that indexing it takes several steps. */
export function manyFiles(count: number, word = "step") {
  const source = (file: number) =>
    Array.from(
      { length: 40 },
      (_, n) => `export function ${word}${file}x${n}(a) { return a + ${n}; }\n`,
    ).join("");
  return Object.fromEntries(Array.from({ length: count }, (_, file) => [`src/m${file}.js`, source(file)]));
}
