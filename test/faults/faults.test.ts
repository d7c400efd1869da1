// The briefest forms of some scenarios. The `.long.ts` files beside this one run all of them in full.
import { expect, test } from "vitest";
import { MAX_ORPHANS } from "../../core/store/sweep.ts";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { onPorts } from "../support/workspace.ts";
import { damageEachPiece } from "./scenarios/damage.ts";
import { killEveryRun } from "./scenarios/kills.ts";
import { changeBeforeReads } from "./scenarios/races.ts";
import { useHostileFolder } from "./scenarios/untrusted.ts";

test("after kills inside writes, the next answers are a fresh index's", () => killEveryRun(2));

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

test("files change just before they are read", () => changeBeforeReads(2));

test("a damaged derived table is made again", async () => {
  expect(await damageEachPiece({ only: /^derived-imports/, rounds: 1 })).toEqual({ "derived-imports": 6 });
});

test("in a hostile folder, no command runs, reads or reveals what it must not", async () => {
  await useHostileFolder({ isThorough: false });
});
