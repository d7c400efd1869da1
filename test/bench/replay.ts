// Replays the last commits of a clone through one open workspace, and compares every kind of answer with a fresh index's.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { replay } from "../support/replay.ts";
import { fail } from "./clones.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "100" }, every: { type: "string", default: "1" } },
});
if (positionals.length === 0) fail("Usage: npm run bench -- replay CLONE... [--commits 100] [--every 1]");

for (const source of positionals) {
  const scratch = mkdtempSync(join(tmpdir(), "repocite-replay-"));
  try {
    const { differences, compared } = await replay({
      source: resolve(source),
      scratch,
      last: "HEAD",
      commits: Number(values.commits),
      compareEvery: Number(values.every),
    });
    console.log(`${source}: ${differences.length} of ${compared} answers differ`);
    for (const { step, question } of differences) console.log(`  ${JSON.stringify(question)} after ${step}`);
    if (differences.length > 0) process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
