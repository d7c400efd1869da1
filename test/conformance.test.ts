// One workspace and one list of calls, through every front end. The library's answers are the reference.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { namedWording } from "../core/base/wording.ts";
import type { Workspace } from "../core/index.ts";
import { plainView } from "../core/operations/operation.ts";
import { servedOperations } from "../core/operations/served.ts";
import { OPERATIONS } from "../core/operations/table.ts";
import { toolName } from "../runtimes/mcp/tools.ts";
import { PROJECT, repocite } from "./support/cli.ts";
import { git, initRepo, makeFolder, writeFiles } from "./support/folder.ts";
import { callTool, mcpOnHttp, mcpOnStdio, post, serve } from "./support/servers.ts";
import { startWorker } from "./support/workerd.ts";
import { lines, onDisk } from "./support/workspace.ts";

const BILLING = {
  "package.json": '{ "name": "billing", "dependencies": { "express": "5" } }',
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  "src/db.ts": lines(
    `const password = "${["hV7q", "Zp2L", "x9Rt", "4mKd"].join("")}";`,
    "export function connect(retries: number) {",
    "  return { retries, password };",
    "}",
  ),
  "src/invoice.ts": lines(
    'import { connect } from "@/db";',
    "export function charge() {",
    "  return connect(3);",
    "}",
  ),
  "src/中文 目录/é.ts": "\ufeff// 采购订单 retries\r\nexport const order = 1;\r\n",
  "src/routes.ts": lines(
    'import express from "express";',
    'import { charge } from "./invoice";',
    "const app = express();",
    'app.get("/bills", charge);',
  ),
  "src/empty.ts": "",
  "test/invoice.test.ts": lines(
    'import { charge } from "../src/invoice";',
    'test("charges", () => charge());',
  ),
  "logo.png": new Uint8Array(16),
};
const WORKER = { "jobs/queue.py": lines("def drain(retries):", "    return retries", "", "drain(2)") };

const CALLS: [command: string, input: object][] = [
  ["ask", { query: "retries" }],
  ["ask", { query: "订单", repo: "billing", limit: 1 }],
  ["graph", { key: "connect", direction: "in", depth: 2 }],
  ["refs", { key: "connect" }],
  ["refs", { key: "retries", limit: 3 }],
  ["graph", { export: true, format: "mermaid" }],
  ["context", { query: "flaky timeout when we connect", budget: 900, explain: true }],
  ["expand", { path: "billing/src/db.ts:1-4" }],
  ["expand", { path: "billing/src/empty.ts" }],
  ["ask", { query: "retr(y|ies)\\)", regex: true }],
  ["graph", { key: "GET /bills", to: "connect" }],
  ["outline", { path: "billing/src/中文 目录/é.ts", source: true }],
  ["map", { budget: 400 }],
  ["impact", { paths: ["billing/src/db.ts#connect"] }],
  ["unused", {}],
  ["diagram", {}],
  ["wiki", {}],
  ["graph", { key: "GET /bills" }],
  ["graph", { key: "package:npm:express" }],
  ["compact", { text: `${"ok\n".repeat(900)}Error: refused\n`, budget: 256 }],
  ["json", { text: '[ { "a": 1, "b": 2 }, { "a": 3, "b": 4 } ]' }],
];
const REFUSED: [command: string, input: object, code: string][] = [
  ["expand", { path: "billing/src/gone.ts" }, "not-indexed"],
  ["ask", { query: "x", repo: "nowhere" }, "usage"],
];
/** Their receipts tell of the run and of the store, which differ. */
const RECEIPTS = ["index", "status"];

const TOKEN = "conformance";
const AUTH = { authorization: `Bearer ${TOKEN}` };
const root = makeFolder();
const env = { REPOCITE_CACHE: makeFolder() };
let library: Workspace;
let edge: Awaited<ReturnType<typeof startWorker>>;

const withoutRoot = ({ root: _, ...answer }) => answer;
const reference = async (command, input) => JSON.parse(JSON.stringify(await library[command](input)));
const lasting = ({ fingerprint, indexedFiles, skipped, partial }) => ({
  fingerprint,
  indexedFiles,
  skipped,
  partial,
});

beforeAll(async () => {
  const billing = initRepo(join(root, "billing"), BILLING);
  initRepo(join(root, "worker"), WORKER);
  writeFiles(billing, { "src/invoice.ts": `${BILLING["src/invoice.ts"]}// once\n` });
  git(billing, "commit", "--all", "--message=Fix the flaky timeout");
  library = await onDisk(root);
  edge = await startWorker(PROJECT, { REPOCITE_TOKEN: TOKEN, REPOCITE_TOOLS: "all" });
  await edge.upload((await library.export(makeFolder())).dir);
});

afterAll(() => edge?.stop());

test("the calls cover every served command, and their answers say something", async () => {
  const covered = new Set([...CALLS.map(([command]) => command), ...RECEIPTS]);
  expect([...covered].sort()).toEqual(
    servedOperations({})
      .map(({ name }) => name)
      .sort(),
  );
  const answers = JSON.stringify(
    await Promise.all(CALLS.map(([command, input]) => reference(command, input))),
  );
  expect(answers).toContain("function:billing/src/invoice.ts#charge");
  expect(answers).toContain('"tests":[{"path":"billing/test/invoice.test.ts"');
  expect(answers).toContain("endpoint:GET /bills");
  expect(answers).not.toContain("hV7q");
});

test("history bears on the answers, so an export that lost it would differ", async () => {
  const input = { query: "flaky timeout when we connect", explain: true };
  const withoutGit = await onDisk(root, { discovery: "filesystem" });
  expect((await withoutGit.context(input)).files).not.toEqual((await library.context(input)).files);
});

function commandLine(command, input, ...more) {
  const flags = Object.entries(input).map(([key, value]) =>
    value === true ? `--${key}` : `--${key}=${value}`,
  );
  return repocite(root, [command, ...flags, ...more], { env });
}

const overHttp = (url) => async (command, input) => (await post(url, command, input, AUTH)).body;
const served = async (runtime) =>
  (await serve(root, ["--token", TOKEN, "--tools", "all"], { runtime, env })).url;

describe.each([
  ["the command line", async () => (command, input) => commandLine(command, input, "--json").json],
  ["HTTP on Node", async () => overHttp(await served("node"))],
  ["HTTP on Bun", async () => overHttp(await served("bun"))],
  ["HTTP on Deno", async () => overHttp(await served("deno"))],
  ["HTTP on workerd", async () => overHttp(edge.url)],
])("%s", (_name, open) => {
  test("gives the library's data", async () => {
    const call = await open();
    for (const [command, input] of CALLS) {
      expect(withoutRoot(await call(command, input)), command).toEqual(
        withoutRoot(await reference(command, input)),
      );
    }
    for (const [command, input, code] of REFUSED) {
      const { message } = await library[command](input).catch((error) => error);
      expect(await call(command, input)).toEqual({ error: { code, message } });
    }
    expect(lasting(await call("status", {}))).toEqual(lasting(await library.index()));
  });
});

describe.each([
  ["MCP on stdio", () => mcpOnStdio(root, ["--tools", "all"], {}, env)],
  ["MCP on HTTP", async () => mcpOnHttp(await served("node"), {}, AUTH)],
  ["MCP on workerd", () => mcpOnHttp(edge.url, {}, AUTH)],
])("%s", (_name, open) => {
  test("gives the command line's text", async () => {
    const client = await open();
    for (const [command, input] of CALLS.filter(([command]) => !["outline", "diagram"].includes(command))) {
      const text = OPERATIONS[command].render(
        await library[command](
          /^(?:context|expand)$/.test(command) ? { ...input, lineNumbers: true } : input,
        ),
        plainView(".", namedWording(toolName)),
      );
      expect(await callTool(client, command, input), command).toMatchObject({ text, isError: false });
    }
    const [command, input] = CALLS[0];
    expect((await callTool(client, command, input)).text).toBe(commandLine(command, input).stdout);
    for (const [command, input] of REFUSED) {
      const { message } = await library[command](input).catch((error) => error);
      expect(await callTool(client, command, input)).toMatchObject({
        text: expect.stringContaining(message),
        isError: true,
      });
    }
  });
});
