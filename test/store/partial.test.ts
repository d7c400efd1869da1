import { describe, expect, test, vi } from "vitest";
import { commandLineWording } from "../../core/base/wording.ts";
import { backendOf, servedOperations } from "../../core/operations/served.ts";
import { Session } from "../../core/operations/session/session.ts";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";
import { repocite } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { inMemory, lines, onPorts } from "../support/workspace.ts";

const module = (n) =>
  lines(
    `import { step${n + 1} } from "./m${n + 1}";`,
    `export function step${n}(parcel) {`,
    `  return step${n + 1}(parcel);`,
    "}",
  );
const route = (name) =>
  lines('import express from "express";', "const app = express();", `app.get("/${name}", () => 1);`);
const FILES = {
  "repocite.json": '{ "parseUpFront": 5 }',
  "src/north.ts": route("north"),
  "src/south.ts": route("south"),
  ...Object.fromEntries(Array.from({ length: 28 }, (_, n) => [`src/m${n}.ts`, module(n)])),
};

async function opened() {
  const ports = { files: memoryFiles(FILES), cache: memoryCache() };
  return { ...ports, workspace: await onPorts(ports), reopen: () => onPorts(ports) };
}

async function answers(workspace) {
  const { reuse: _reuse, bytesOnDisk: _bytes, ...receipt } = await workspace.status();
  return [
    receipt,
    await workspace.ask("step7"),
    await workspace.ask("*", { kind: "endpoint" }),
    await workspace.context("step7 loses the parcel"),
    await workspace.graph("file:src/m20.ts"),
  ];
}

test("a first ask parses only its candidates, and status tells", async () => {
  const { workspace, reopen } = await opened();
  const { complete, hits } = await workspace.ask("step7");
  expect(complete).toBe(false);
  expect(hits[0]).toMatchObject({ path: "src/m7.ts", line: 2, kind: "function" });
  const { parsedFiles, partial } = await (await reopen()).status();
  expect(parsedFiles).toBe(2);
  expect(partial.filter(({ reason }) => reason === "not-parsed")).toHaveLength(28);
});

test("a first context parses at most maxCandidates, and says within its budget that it is incomplete", async () => {
  const { workspace } = await opened();
  const result = await workspace.context("step7 loses the parcel", { maxCandidates: 3, budget: 256 });
  expect(result).toMatchObject({ complete: false, text: expect.stringContaining("complete: false") });
  expect(result.files[0].path).toBe("src/m7.ts");
  expect(result.tokens).toBeLessThanOrEqual(256);
  expect((await workspace.status()).parsedFiles).toBe(3);
});

test("expand and outline parse the one file that they need", async () => {
  const { workspace } = await opened();
  expect((await workspace.expand("src/m3.ts#step3")).text).toContain("return step4(parcel)");
  expect((await workspace.outline("src/m9.ts")).declarations).toMatchObject([{ name: "step9" }]);
  expect((await workspace.status()).parsedFiles).toBe(2);
});

describe.each(["the same process", "another"])("in %s", (where) => {
  test.each([
    ["index", undefined],
    ["graph", "step3"],
    ["impact", { paths: ["src/m3.ts"] }],
    ["map", undefined],
    ["wiki", undefined],
  ])("%s completes it, and nothing that was derived before lingers", async (command, input) => {
    const { workspace, reopen } = await opened();
    await workspace.context("step7 loses the parcel", { maxCandidates: 2 });
    await workspace.ask("/north");
    expect((await workspace.status()).parsedFiles).toBeLessThan(10);
    const later = where === "another" ? await reopen() : workspace;
    await later[command](input);
    const fresh = await inMemory(FILES);
    await fresh.index();
    expect(await answers(later)).toEqual(await answers(fresh));
  });
});

test("completing reuses what was parsed, and blames an edit only for its own importers", async () => {
  const { workspace, files, reopen } = await opened();
  await workspace.ask("step7");
  files.write("src/m1.ts", `${module(1)}// edited`);
  const { reuse } = await (await reopen()).index();
  expect(reuse).toMatchObject({ rebuiltFiles: 28, affectedImporters: ["src/m0.ts"] });
});

test("what counts is the files left to parse, not those to read", async () => {
  const { workspace, files } = await opened();
  await workspace.index();
  files.write("src/m1.ts", "export function fresh() {}");
  expect((await workspace.ask("step7")).complete).toBe(true);
  for (let n = 10; n < 20; n++) files.write(`src/m${n}.ts`, `${module(n)}// edited`);
  expect((await workspace.ask("step7")).complete).toBe(false);
});

test("without a refresh, a search answers and a command that needs everything refuses", async () => {
  const { workspace } = await opened();
  await workspace.ask("step7");
  expect(await workspace.ask("step20", { refresh: false })).toMatchObject({ complete: false });
  await expect(workspace.graph("step3", { refresh: false })).rejects.toThrow("only partly parsed");
});

test("a search does not replace the index that another process completed meanwhile", async () => {
  const { files, cache, reopen } = await opened();
  let completing: Promise<unknown> | undefined;
  const read = async (path) => {
    completing ??= path.startsWith("src/") ? (await reopen()).index() : undefined;
    await completing;
    return files.read(path);
  };
  expect((await (await onPorts({ files: { ...files, read }, cache })).ask("step7")).complete).toBe(false);
  expect((await (await reopen()).status()).parsedFiles).toBe(30);
});

test("a server answers a search first, and then completes the index unasked", async () => {
  const { files, cache, workspace } = await opened();
  const session = new Session({ connect: () => ({ ports: { files, cache, wasm: packagedWasm } }) });
  const backend = backendOf(session);
  const ask = servedOperations(backend).find(({ name }) => name === "ask");
  expect(await backend.perform(ask, { query: "step7" }, { words: commandLineWording() })).toMatchObject({
    complete: false,
  });
  await vi.waitFor(async () => expect((await workspace.status()).parsedFiles).toBe(30), 30_000);
  await session.close();
});

test("the command line says so in its text", () => {
  const root = makeFolder(FILES);
  repocite(root, ["init"]);
  expect(repocite(root, ["ask", "parcel", "--max-candidates", "4"]).stdout).toContain("complete: false");
  expect(repocite(root, ["status"]).stdout).toContain("26 not-parsed");
});
