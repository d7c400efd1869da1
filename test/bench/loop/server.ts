import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** CPU seconds, with those of the processes that it has waited for, and megabytes of a running process on Linux. */
export function usageOf(pid: number) {
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (name: string) => (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) * 1024) / 1e6;
  const cpu = ticks.reduce((sum, count) => sum + Number(count), 0) / 100;
  return { cpu, resident: megabytes("VmRSS"), peak: megabytes("VmHWM") };
}

/** An MCP server on standard input and output, spoken to line by line so that the client costs nothing. */
export async function startServer(cli: string, root: string, cache: string) {
  const { PATH, HOME, REPOCITE_MODELS } = process.env;
  const env = { PATH, HOME, REPOCITE_MODELS, REPOCITE_CACHE: cache };
  const child = spawn(process.execPath, [cli, "mcp"], { cwd: root, env, stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map();
  let lastId = 0;
  createInterface(child.stdout).on("line", (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = (method: string, params?: object) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params });
    });
  const start = (tool: string, input: object) =>
    request("tools/call", { name: `repocite_${tool}`, arguments: input });
  const usage = () => usageOf(child.pid);

  const clientInfo = { name: "benchmark", version: "0" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  return {
    usage,
    start,
    ping: () => request("ping"),
    cancelLatest: () => send({ method: "notifications/cancelled", params: { requestId: lastId } }),
    /** The CPU seconds of one call. One that fails, or lacks the `expected` text, has measured nothing. */
    async cost(tool: string, input: object, expected: string): Promise<number> {
      const before = usage().cpu;
      const { result } = await start(tool, input);
      if (result.isError || !result.content[0].text.includes(expected))
        throw new Error(JSON.stringify(result));
      return usage().cpu - before;
    },
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}
