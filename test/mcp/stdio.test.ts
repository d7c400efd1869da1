import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { callTool, ERAS, manyFiles, mcpOnStdio, start } from "../support/servers.ts";

const FILES = {
  "src/db.ts": "export function connect() {\n  return 1;\n}\n",
  "src/app.ts": 'import { connect } from "./db";\nconnect();\n',
};

describe.each(Object.entries(ERAS))("a client %s", (_era, options) => {
  test("lists the tools briefly, and is answered from files saved just before", async () => {
    const root = makeRepo(FILES);
    const client = await mcpOnStdio(root, [], options);
    const listing = await client.listTools();
    expect(listing.tools.map(({ name }) => name.replace("repocite_", "")).sort()).toEqual([
      "ask",
      "context",
      "expand",
      "graph",
      "impact",
      "map",
      "refs",
    ]);
    expect(Buffer.byteLength(JSON.stringify(listing) + client.getInstructions())).toBeLessThan(8000);
    for (const { annotations, description } of listing.tools) {
      expect(annotations).toMatchObject({ readOnlyHint: true, destructiveHint: false, openWorldHint: false });
      expect(description).toMatch(/use it|start here|before/i);
    }

    expect(await callTool(client, "graph", { key: "connect", depth: null })).toEqual({
      text: expect.stringContaining("src/app.ts:2"),
      notes: `root: ${root}`,
      isError: false,
    });
    for (const word of ["walrus", "badger", "falcon"]) {
      writeFiles(root, { "src/db.ts": `export const ${word} = 1;\n` });
      expect((await callTool(client, "ask", { query: word })).text).toContain("src/db.ts:1");
    }
  });
});

test("a bad argument is a tool error that says how to fix it", async () => {
  const client = await mcpOnStdio(makeFolder(FILES));
  const cases = [
    ["ask", { qeury: "x" }, "Did you mean query?"],
    ["ask", {}, "repocite_ask takes: query (required), repo"],
    ["ask", { query: "x", root: "/" }, "Unknown argument root"],
    ["context", { query: "x", budget: 5 }, "budget must be a whole number from 256 to 100,000"],
    ["graph", { key: "x", direction: "up" }, "one of: in, out, both"],
    ["expand", { path: "../elsewhere.ts" }, "outside"],
  ];
  for (const [tool, input, advice] of cases) {
    expect(await callTool(client, tool, input)).toMatchObject({
      isError: true,
      text: expect.stringContaining(advice),
    });
  }
  await expect(callTool(client, "aks")).rejects.toThrow("Did you mean repocite_ask?");
  await expect(callTool(client, "index")).rejects.toThrow("Unknown tool");
});

test("--tools all adds the rest but nothing local, and results are bounded", async () => {
  const root = makeFolder({ ...manyFiles(30), "a.png": new Uint8Array(9), "b.png": new Uint8Array(8) });
  const client = await mcpOnStdio(root, ["--tools", "all"]);
  const { tools } = await client.listTools();
  const added = tools.filter(({ name }) => !/_(ask|context|expand|graph|impact|map|refs)$/.test(name));
  expect(added.map(({ name }) => name.replace("repocite_", "")).sort()).toEqual([
    "compact",
    "index",
    "json",
    "status",
    "unused",
    "wiki",
  ]);
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "repocite_index",
  ]);

  const { text: receipt } = await callTool(client, "index");
  expect(receipt).toMatch(/skipped +2 binary/);
  expect(receipt).not.toContain("a.png");
  const { text } = await callTool(client, "graph", { export: true, format: "dot" });
  expect(text.length).toBeLessThan(49_000);
  expect(text).toMatch(/\nCut short: [\d,]+ more characters/);
});

test("indexing reports progress, and a cancelled call leaves another its answer", async () => {
  const client = await mcpOnStdio(makeFolder(manyFiles(300)));
  const stop = new AbortController();
  const reports = [];
  const cancelled = callTool(
    client,
    "ask",
    { query: "step1x1" },
    { signal: stop.signal, onprogress: () => stop.abort() },
  );
  const kept = callTool(
    client,
    "ask",
    { query: "step7x7" },
    { onprogress: (report) => reports.push(report) },
  );
  await expect(cancelled).rejects.toThrow();
  expect((await kept).text).toContain("src/m7.js:8");
  expect(reports[0]).toMatchObject({ total: 300, message: expect.stringContaining("of 300 files") });
});

describe("on the wire", () => {
  const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
  const params = {
    protocolVersion: "2024-11-05",
    capabilities: {},
    clientInfo: { name: "old", version: "0" },
  };
  const OPENING =
    line({ id: 1, method: "initialize", params }) + line({ method: "notifications/initialized" });
  const call = { name: "repocite_ask", arguments: { query: "step1x1" }, _meta: { progressToken: 1 } };

  test("the handshake comes before the index, which is then built unasked", async () => {
    const cache = makeFolder();
    const hasIndex = () => readdirSync(cache, { recursive: true }).some((name) => name.endsWith("manifest"));
    const { child, lines } = start(makeFolder(manyFiles(300)), ["mcp"], { env: { REPOCITE_CACHE: cache } });
    child.stdin.write(`not json\n${OPENING}`);
    const { result } = JSON.parse((await lines.next()).value);
    expect(hasIndex()).toBe(false);
    expect(result).toMatchObject({ protocolVersion: "2024-11-05", serverInfo: { name: "repocite" } });
    await expect.poll(hasIndex, { timeout: 100_000 }).toBe(true);
  });

  test.each([
    ["node", "closes stdin"],
    ["node", "dies"],
    ["bun", "closes stdin"],
    ["deno", "closes stdin"],
  ])("on %s, a client that %s during indexing ends the server", async (runtime, how) => {
    const cache = makeFolder();
    const { child, lines, exited } = start(makeFolder(manyFiles(2000)), ["mcp"], {
      runtime,
      env: { REPOCITE_CACHE: cache },
    });
    child.stdin.write(OPENING + line({ id: 2, method: "tools/call", params: call }));
    const seen = [(await lines.next()).value, (await lines.next()).value];
    expect(JSON.parse(seen[1]).method).toBe("notifications/progress");

    if (how === "dies") child.stdout.destroy();
    child.stdin.end();
    if (how !== "dies") for await (const text of lines) seen.push(text);
    expect((await exited).code).toBe(0);
    for (const text of seen) expect(JSON.parse(text).jsonrpc).toBe("2.0");
    // It left at once, and did not first finish the index.
    expect(readdirSync(cache, { recursive: true }).filter((name) => name.endsWith("manifest"))).toEqual([]);
  });
});
