// Sums the recorded comparison with ripgrep. Given clones, it also runs the same commands again.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { groupBy } from "../../core/base/groups.ts";
import { cloneOf, fail } from "./clones.ts";

const TOOLS = ["ripgrep", "repocite"] as const;

type Attempt = { right: boolean; calls: { command: string; tokens: number }[] };
type Task = { batch: number; repo: string; commit: string; kind: string } & Record<
  (typeof TOOLS)[number],
  Attempt
>;

const CLI = fileURLToPath(new URL("../../dist/js/cli.js", import.meta.url));
/** Excerpts have line numbers, as over MCP. */
const REPOCITE = `repocite() { case "$1" in context|expand) set -- "$@" --line-numbers;; esac; "$NODE" "$CLI" "$@"; }`;

const { positionals } = parseArgs({ allowPositionals: true });
const [data = fail("Usage: npm run bench -- ripgrep TASKS_FILE [CLONES_FOLDER]"), clones] = positionals;
const tasks: Task[] = JSON.parse(readFileSync(data, "utf8"));

function rerun(task: Task, command: string, folder: string): number {
  const { stdout } = spawnSync("bash", ["-c", `${REPOCITE}; { ${command}\n} 2>&1`], {
    cwd: cloneOf(task, folder),
    env: { ...process.env, NODE: process.execPath, CLI },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });
  return countTokens(stdout, { disallowedSpecial: new Set() });
}

for (const task of clones ? tasks : []) {
  for (const call of TOOLS.flatMap((tool) => task[tool].calls))
    call.tokens = rerun(task, call.command, clones);
}

for (const [batch, inBatch] of groupBy(tasks, (task) => task.batch)) {
  console.log(
    `\n| Batch ${batch} | ${TOOLS.map((tool) => `${tool}: right | calls | tokens`).join(" | ")} | Share |`,
  );
  console.log(`|${" --- |".repeat(8)}`);
  for (const [kind, group] of [...groupBy(inBatch, (task) => task.kind), ["all", inBatch] as const]) {
    const [theirs, ours] = TOOLS.map((tool) => {
      const calls = group.flatMap((task) => task[tool].calls);
      const right = group.filter((task) => task[tool].right).length;
      return [
        `${right} of ${group.length}`,
        calls.length,
        calls.reduce((sum, { tokens }) => sum + tokens, 0),
      ] as const;
    });
    console.log(`| ${kind} | ${[...theirs, ...ours].join(" | ")} | ${(ours[2] / theirs[2]).toFixed(2)} |`);
  }
}
