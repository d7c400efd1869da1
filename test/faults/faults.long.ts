import { expect, test } from "vitest";
import { PROJECT } from "../support/cli.ts";
import { damageEachPiece } from "./scenarios/damage.ts";
import { failFromEachStep, limitFileSize, writeOutOnFullDisk } from "./scenarios/disks.ts";
import { interrupt, killAtRandom, killEveryRun, killWhileWritingOut } from "./scenarios/kills.ts";
import { changeBeforeReads, editDuringRuns, raceOnOneCache } from "./scenarios/races.ts";
import { replay } from "./scenarios/replay.ts";

const STEPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

test("200 kills", async () => {
  const stages = await killAtRandom(200, 1);
  console.table(stages);
  for (const piece of ["a new segment", "a merged segment", "the manifest", "a table"]) {
    expect(stages[`writing ${piece}`], piece).toBeGreaterThan(0);
  }
  expect(stages.sweeping).toBeGreaterThan(0);
});

test("30 runs in a row are killed", () => killEveryRun(30));
test.each(["export", "wiki"])("%s is killed at each write", killWhileWritingOut);
test("Ctrl-C, 20 times", () => interrupt(20));
test("4 writers race beside 3 readers, 20 times", () => raceOnOneCache(20, 4));
test("files are edited during 20 rounds of commands", () => editDuringRuns(20));
test("100 files change just before they are read", () => changeBeforeReads(100));
test("files cannot grow", () => limitFileSize([0, 1, 16]));
test.each(["ENOSPC", "EROFS"])("%s strikes at each step", (code) => failFromEachStep(code, STEPS));
test("export, wiki and init find the disk full", writeOutOnFullDisk);

test("every piece is damaged in every way", async () => {
  const counts = await damageEachPiece({ rounds: 4, isLarge: true });
  console.table(counts);
  const kinds = ["manifest", "files", "text", "structure", "derived-imports", "derived-history"];
  expect(Object.keys(counts)).toEqual(expect.arrayContaining(kinds));
});

test("100 real commits are replayed", async () => {
  console.table(await replay(process.env.REPOCITE_TEST_CLONE ?? PROJECT, 100));
});
