import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { MAX_ORPHANS } from "../../../core/store/sweep.ts";
import { ballast, makeFolder, writeFiles } from "../../support/folder.ts";
import { manyFiles } from "../../support/servers.ts";
import {
  commandLineAnswers,
  draftsIn,
  expectRecovery,
  inLibrary,
  libraryAnswers,
  linesOf,
  storedFiles,
} from "../answers.ts";
import { execute, launch, MCP_OPENING, outcomeOf } from "../processes.ts";
import { Project } from "../project.ts";

const COMMANDS = [
  ["index"],
  ["index", "--force"],
  ["ask", "refund"],
  ["context", "refund the invoice"],
  ["graph", "run1"],
  ["impact", "--format", "agent"],
  ["mcp"],
];
/** No run of these small projects takes more steps, and a server takes them all within the time. */
const MOST_STEPS = 12;
const SERVER_LIFE_MS = 3000;

/** A refresh of a small project writes one segment for each layer, so any further one is the outcome of a merge. */
function stageOf(steps: string[]): string {
  const [action, name] = steps.at(-1).split(" ");
  if (action === "remove") return "sweeping";
  const kind = /^[a-z]+/.exec(name)[0];
  const isSegment = kind === "text" || kind === "structure";
  const isMerged = isSegment && steps.filter((step) => step.startsWith(`write ${kind}`)).length > 1;
  const piece = isMerged
    ? "a merged segment"
    : isSegment
      ? "a new segment"
      : kind === "manifest"
        ? "the manifest"
        : "a table";
  return `${action === "write" ? "writing" : "renaming"} ${piece}`;
}

async function runUntilKilled(project: Project, moment: { killAt?: number; afterMs?: number }) {
  const { root, cache, dice } = project;
  const trace = join(makeFolder(), "trace");
  const command = dice.pick(COMMANDS);
  const child = launch(command, { root, cache, fault: { under: cache, trace, killAt: moment.killAt } });
  child.stdin.write(MCP_OPENING);
  const afterMs = moment.afterMs ?? (command[0] === "mcp" ? SERVER_LIFE_MS : undefined);
  const timer = afterMs === undefined ? undefined : setTimeout(() => child.kill("SIGKILL"), afterMs);
  const { code, signal, stderr } = await outcomeOf(child);
  clearTimeout(timer);
  if (signal !== "SIGKILL") expect(code, stderr).toBe(0);
  const steps = linesOf(trace);
  return { wasKilled: signal === "SIGKILL" && steps.length >= (moment.killAt ?? 0), steps };
}

/** Kills commands until `count` have died, each third by the clock and the rest at a file operation. Says where. */
export async function killAtRandom(count: number, seed: number): Promise<Record<string, number>> {
  const project = new Project(seed);
  const { cache, dice } = project;
  const startedAt = performance.now();
  await execute(["index"], project);
  const runMs = performance.now() - startedAt;

  const stages: Record<string, number> = {};
  for (let kills = 0; kills < count; ) {
    project.edit();
    if (dice.below(20) === 0) rmSync(cache, { recursive: true });
    const byClock = kills % 3 === 2;
    const moment = byClock ? { afterMs: dice.below(runMs) } : { killAt: 1 + dice.below(MOST_STEPS) };
    const { wasKilled, steps } = await runUntilKilled(project, moment);
    if (!wasKilled) continue;

    const stage = byClock ? "by the clock" : stageOf(steps);
    stages[stage] = (stages[stage] ?? 0) + 1;
    if (/^(?:writing|renaming)/.test(stage)) expect(draftsIn(cache), stage).toHaveLength(1);
    await expectRecovery(project, ++kills % 10 === 0 ? commandLineAnswers : libraryAnswers);
  }
  project.rewrite(1);
  await libraryAnswers(project);
  expect(draftsIn(cache)).toEqual([]);
  return stages;
}

/** No run gets as far as publishing, and each has other contents to store. */
export async function killEveryRun(count: number): Promise<void> {
  const project = new Project(3, 6);
  const { root, cache } = project;
  await libraryAnswers(project);
  const before = storedFiles(cache).length;
  // Each run stores its two segments, and dies while writing the next piece.
  const fault = { under: cache, killAtWrite: 3 };
  for (let run = 0; run < count; run++) {
    project.rewrite(1);
    expect((await execute(["ask", "refund"], { root, cache, fault })).signal).toBe("SIGKILL");
    expect(storedFiles(cache).length).toBeLessThanOrEqual(before + MAX_ORPHANS + 3);
    expect(draftsIn(cache)).toHaveLength(1);
  }
  await expectRecovery(project);
  expect(draftsIn(cache)).toEqual([]);
}

/** Kills `export` or `wiki` at each of its writes in turn, with an edit between, until a run gets through. */
export async function killWhileWritingOut(command: "export" | "wiki"): Promise<void> {
  const project = new Project(4, 6);
  const { root, cache } = project;
  const out = join(makeFolder(), "out");
  const args = command === "export" ? ["export", out] : ["wiki", "--out", out];
  let killAtWrite = 1;
  for (; ; killAtWrite++) {
    project.rewrite(1);
    const { code, signal, stderr } = await execute(args, { root, cache, fault: { under: out, killAtWrite } });
    if (signal === "SIGKILL") expect(readdirSync(out).length).toBeLessThanOrEqual(killAtWrite + 1);
    else expect(code, stderr).toBe(0);
    if (code === 0) break;
  }
  expect(killAtWrite).toBeGreaterThan(1);
  const clean = join(makeFolder(), "out");
  await inLibrary(root, cache, (it) => (command === "export" ? it.export(clean) : it.wiki({ out: clean })));
  expect(readdirSync(out)).toEqual(readdirSync(clean));
}

/** Ctrl-C reaches the whole process group, so git dies too. The project is large enough for worker threads. */
export async function interrupt(count: number): Promise<void> {
  const project = new Project(5);
  const { root, cache, dice } = project;
  writeFiles(join(root, "bulk"), { ...manyFiles(200), ...ballast() });
  const startedAt = performance.now();
  await execute(["index"], project);
  const runMs = performance.now() - startedAt;

  for (let interrupted = 0; interrupted < count; ) {
    rmSync(cache, { recursive: true, force: true });
    const command = dice.pick([["index"], ["context", "refund"], ["mcp"], ["serve", "--port", "0"]]);
    const child = launch(command, project);
    child.stdin.write(MCP_OPENING);
    const outcome = outcomeOf(child);
    if (await Promise.race([outcome, sleep(dice.below(runMs))])) continue;
    process.kill(-child.pid, "SIGINT");
    const { code, signal, stderr } = await outcome;
    expect(signal ?? code, stderr).toBeOneOf(["SIGINT", 0]);
    expect(stderr).not.toMatch(/error|^\s+at /im);
    await expectRecovery(project);
    interrupted++;
  }
}
