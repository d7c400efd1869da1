// The briefest forms of some scenarios. The `.long.ts` files beside this one run all of them in full.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_ORPHANS } from "../../core/store/sweep.ts";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";
import { readSections, SECTION } from "../../wasm/encoding.mjs";
import { readBodies } from "../../wasm/split-lexer.mjs";
import { initRepo, makeFolder } from "../support/folder.ts";
import { onDisk, onPorts } from "../support/workspace.ts";
import { storedFiles } from "./answers.ts";
import { damageEachPiece } from "./scenarios/damage.ts";
import { killEveryRun } from "./scenarios/kills.ts";
import { changeBeforeReads } from "./scenarios/races.ts";
import { useHostileFolder } from "./scenarios/untrusted.ts";

test("after a kill inside a write, the next answers are a fresh index's", () => killEveryRun(1));

test("runs that never get to publish leave no growing litter", async () => {
  const [files, cache] = [memoryFiles(), memoryCache()];
  const write = (name, bytes) =>
    name === "manifest" ? Promise.reject(new Error("full")) : cache.write(name, bytes);
  for (let run = 0; run < 2 * MAX_ORPHANS; run++) {
    files.write("notes.txt", `draft${run}`);
    await (await onPorts({ files, cache: { ...cache, write } })).ask("draft");
  }
  expect((await cache.list()).filter(({ name }) => name.endsWith(".db"))).toHaveLength(MAX_ORPHANS + 1);
});

test("a file changes just before it is read", () => changeBeforeReads(1));

test("a damaged derived table is made again", async () => {
  expect(await damageEachPiece({ only: /^derived-imports/, rounds: 1 })).toEqual({ "derived-imports": 6 });
});

test("in a hostile folder, no command runs, reads or reveals what it must not", async () => {
  await useHostileFolder({ isThorough: false });
});

test("no binary has a function so large that optimising it would keep a process from ending", async () => {
  const folder = new URL("../../dist/wasm/", import.meta.url);
  for (const name of readdirSync(folder)) {
    const code = readSections(await packagedWasm.load(name)).filter(({ id }) => id === SECTION.code);
    expect(code, name).toHaveLength(name === "o200k.wasm" ? 0 : 1);
    const sizes = code.flatMap(({ content }) => readBodies(content)).map(({ length }) => length);
    expect(Math.max(0, ...sizes), name).toBeLessThan(120_000);
  }
});

test("the history of a repository goes when the repository does", async () => {
  const [root, cache] = [makeFolder({ "notes.txt": "refund\n" }), makeFolder()];
  const histories = () => storedFiles(cache).filter((path) => path.includes("derived-history"));
  for (const name of ["kept", "gone"]) initRepo(join(root, name), { "a.txt": `refund ${name}\n` });
  const workspace = await onDisk(root, { cache });
  await workspace.context("refund");
  expect(histories()).toHaveLength(2);
  rmSync(join(root, "gone"), { recursive: true });
  await workspace.ask("refund");
  expect(histories()).toHaveLength(1);
});
