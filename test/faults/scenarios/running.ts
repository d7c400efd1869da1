import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { makeFolder, writeFiles } from "../../support/folder.ts";
import { fixturesIn, readMarks } from "../../support/samples.ts";
import { manyFiles } from "../../support/servers.ts";
import { expectRecovery, freshAnswers, serverAnswers } from "../answers.ts";
import { execute, launch, MCP_OPENING, outcomeOf, rpc, startServer } from "../processes.ts";
import { Project } from "../project.ts";

const PARSE_REPEATEDLY = fileURLToPath(new URL("../parse-repeatedly.mjs", import.meta.url));

/** A file of every language. */
const SAMPLES = Object.fromEntries(
  fixturesIn("outlines").map(({ name, text }) => [name.replace(/\.txt$/, ""), readMarks(text).text]),
);

const EXIT_WITHIN_MS = 2000;
const MB = 2 ** 20;

/** Runs a process to its end, which must be a clean one, and says how long it lingered after its last output. */
async function lingering(child) {
  let lastOutputAt = 0;
  child.stdout.on("data", () => {
    lastOutputAt = performance.now();
  });
  const { stdout, ...ending } = await outcomeOf(child);
  expect(ending).toEqual({ code: 0, signal: null, stderr: "" });
  return { stdout, lingeredMs: Math.round(performance.now() - lastOutputAt) };
}

export async function parseRepeatedly(node: string, rounds: number) {
  // Node 24 lets the young generation double for a long time, up to 128 MB, which would pass for a leak.
  const env = { NODE_OPTIONS: "--max-semi-space-size=16" };
  const options = { node, root: makeFolder(SAMPLES), cache: "off", script: PARSE_REPEATEDLY, env };
  const { stdout, lingeredMs } = await lingering(launch([String(rounds), ...Object.keys(SAMPLES)], options));
  const { outlines, memory } = JSON.parse(stdout);
  expect(outlines).toHaveLength(1);
  for (const { path, declarations } of outlines[0]) expect(declarations.length, path).toBeGreaterThan(0);

  // The least in each stretch is what a collection leaves. The first quarter is for warming up.
  const [, early, , late] = [0, 1, 2, 3].map((quarter) =>
    Math.round(Math.min(...memory.slice((quarter * rounds) / 4, ((quarter + 1) * rounds) / 4)) / MB),
  );
  expect(late).toBeLessThan(1.15 * early);
  expect(lingeredMs).toBeLessThan(EXIT_WITHIN_MS);
  return { earlyMb: early, lateMb: late, peakMb: Math.round(Math.max(...memory) / MB), lingeredMs };
}

/** V8 optimises a hot grammar in the background, and a process cannot end, or may run out of memory, meanwhile. */
export async function exitAfterGrammars(node: string, copies: number) {
  const root = makeFolder();
  for (let copy = 0; copy < copies; copy++) {
    const distinct = Object.entries(SAMPLES).map(([name, text]) => [name, text + "\n".repeat(copy)]);
    writeFiles(join(root, `copy${copy}`), Object.fromEntries(distinct));
  }
  const lingered: Record<string, number> = {};
  for (const command of [["index"], ["wiki"]]) {
    lingered[command[0]] = (await lingering(launch(command, { node, root, cache: "off" }))).lingeredMs;
  }
  const server = launch(["mcp"], { node, root, cache: "off" });
  const call = { name: "repocite_graph", arguments: { key: "Shop.swift" } };
  server.stdin.write(MCP_OPENING + rpc({ id: 1, method: "tools/call", params: call }));
  server.stdout.on("data", (chunk) => String(chunk).includes('"id":1') && server.stdin.end());
  lingered.mcp = (await lingering(server)).lingeredMs;
  expect(Math.max(...Object.values(lingered)), JSON.stringify(lingered)).toBeLessThan(EXIT_WITHIN_MS);
  return lingered;
}

export async function serveDuringKilledReindex(node: string): Promise<void> {
  const project = new Project(13);
  const { root, cache } = project;
  const options = { node, root, cache };
  const servers = [await startServer(options), await startServer(options)];
  const expected = await freshAnswers(root);
  const askTwentyOne = async ({ url }) => {
    for (let round = 0; round < 7; round++) expect(await serverAnswers(url)).toEqual(expected);
  };
  await Promise.all(servers.map(askTwentyOne));
  const reindex = async () => {
    for (const killAtWrite of [1, 2, 3]) {
      const fault = { under: cache, killAtWrite };
      expect((await execute(["index", "--force"], { ...options, fault })).signal).toBe("SIGKILL");
    }
  };
  let isReindexing = true;
  const killed = reindex().finally(() => {
    isReindexing = false;
  });
  while (isReindexing) await Promise.all(servers.map(askTwentyOne));
  await killed;
  for (const { child } of servers) child.kill();
  await expectRecovery(project);
}

/** The client leaves while worker threads are indexing. Returns how long the server took to follow. */
export async function leaveMcpServer(node: string, how: "closes stdin" | "dies"): Promise<number> {
  const child = launch(["mcp"], { node, root: makeFolder(manyFiles(2000)), cache: makeFolder() });
  let stdout = "";
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  const call = { name: "repocite_ask", arguments: { query: "step1x1" }, _meta: { progressToken: 1 } };
  child.stdin.write(MCP_OPENING + rpc({ id: 1, method: "tools/call", params: call }));
  while (!stdout.includes("notifications/progress")) await sleep(10);

  const exited = once(child, "exit");
  const leftAt = performance.now();
  if (how === "dies") for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  child.stdin.end();
  expect(await exited).toEqual([0, null]);
  const tookMs = Math.round(performance.now() - leftAt);
  expect(tookMs).toBeLessThan(EXIT_WITHIN_MS);
  for (const line of stdout.trimEnd().split("\n")) expect(JSON.parse(line).jsonrpc).toBe("2.0");
  // Nothing is left of its process group.
  expect(() => process.kill(-child.pid, 0)).toThrow("ESRCH");
  return tookMs;
}
