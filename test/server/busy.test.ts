import { expect, test } from "vitest";
import { createWorkspace } from "../../core/workspace.ts";
import { nodeFiles } from "../../runtimes/node/files.ts";
import { nodeGit } from "../../runtimes/node/git.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { makeRepo, writeFiles } from "../support/folder.ts";
import { callTool, manyFiles, mcpOnStdio } from "../support/servers.ts";

const sums = (first: string | number, second: string | number) =>
  `export function first() {\n  return ${first};\n}\nexport function second() {\n  return ${second};\n}\n`;

test("a file that is saved again during every call is answered for as it was when the call began", async () => {
  const root = makeRepo({ "a.ts": sums(1, 2), "b.ts": sums(1, 2) });
  const git = nodeGit(root);
  let saves = 0;
  const run = (folder, args) => {
    if (args[0] === "diff")
      writeFiles(root, { "a.ts": `\n${sums(1, 10 + ++saves)}`, "b.ts": sums(1, 10 + saves) });
    return git.run(folder, args);
  };
  const workspace = createWorkspace(nodeHost(root, false, { git: { ...git, run } }));
  await workspace.index({});
  writeFiles(root, { "a.ts": sums(5, 2) });
  const { changes, warnings } = await workspace.impact({});
  expect(changes).toEqual([{ path: "a.ts", symbol: "first", line: 1, status: "modified", kind: "function" }]);
  expect({ saves, warnings }).toEqual({ saves: 1, warnings: undefined });
});

test("a cancelled call reads no further, and leaves nothing half done", async () => {
  const callers = Array.from({ length: 60 }, (_, n) => [
    `c${n}.test.ts`,
    'import { first } from "./a";\ntest("x", () => first());\n',
  ]);
  const root = makeRepo({ "a.ts": sums(1, 2), ...Object.fromEntries(callers) });
  const [files, stop] = [nodeFiles(root), new AbortController()];
  let readsAfter = -1;
  let isArmed = false;
  const read = (path, seen) => {
    // The freshness check passes what it has seen of a file, and a query does not.
    if (isArmed && !seen && path.endsWith(".ts")) {
      stop.abort();
      readsAfter++;
    }
    return files.read(path, seen);
  };
  const workspace = createWorkspace(nodeHost(root, false, { files: { ...files, read } }));
  await workspace.index({});
  isArmed = true;
  await expect(workspace.impact({ paths: ["a.ts"], signal: stop.signal })).rejects.toMatchObject({
    code: "cancelled",
  });
  expect(readsAfter).toBe(0);
  isArmed = false;
  expect((await workspace.impact({ paths: ["a.ts"] })).tests).toHaveLength(60);
});

test("queries that wait for a costly one go together on the latest files, and searches do not wait", async () => {
  const root = makeRepo({ "a.ts": sums(1, 2) });
  const git = nodeGit(root);
  let [isHeld, release] = [false, () => {}];
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const run = async (folder, args) => {
    isHeld ||= args[0] === "diff";
    if (args[0] === "diff") await released;
    return git.run(folder, args);
  };
  const workspace = createWorkspace(nodeHost(root, false, { git: { ...git, run } }));
  const costly = workspace.impact({});
  await expect.poll(() => isHeld).toBe(true);

  const stop = new AbortController();
  const waiting = [];
  for (const [name, signal] of [["b"], ["c"], ["d", stop.signal]]) {
    writeFiles(root, { [`${name}.ts`]: `import { first } from "./a";\nfirst("${name}word");\n` });
    waiting.push(workspace.graph({ key: "first", direction: "in", signal }));
    expect((await workspace.ask({ query: `${name}word` })).hits).toHaveLength(1);
  }
  stop.abort();
  await expect(waiting.pop()).rejects.toMatchObject({ code: "cancelled" });
  release();
  await costly;
  for (const { edges } of await Promise.all(waiting))
    expect(edges.flatMap(({ relation, path }) => (relation === "calls" ? path : []))).toEqual([
      "b.ts",
      "c.ts",
      "d.ts",
    ]);
});

test("a server answers pings while a call runs, and goes on after a cancellation", async () => {
  const client = await mcpOnStdio(makeRepo(manyFiles(150)));
  await callTool(client, "ask", { query: "step0x0" });
  let [pings, isDone] = [0, false];
  const running = callTool(client, "impact", { paths: ["."] }).finally(() => {
    isDone = true;
  });
  for (; !isDone; pings++) await client.ping();
  expect((await running).isError).toBe(false);
  expect(pings).toBeGreaterThan(20);

  const stop = new AbortController();
  const cancelled = callTool(client, "graph", { export: true }, { signal: stop.signal });
  await client.ping();
  stop.abort();
  await expect(cancelled).rejects.toThrow();
  expect((await callTool(client, "graph", { key: "step1x1" })).text).toContain("src/m1.js");
});
