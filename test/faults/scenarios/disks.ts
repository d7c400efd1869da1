import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { git, makeFolder } from "../../support/folder.ts";
import {
  commandLineAnswers,
  draftsIn,
  expectRecovery,
  freshAnswers,
  libraryAnswers,
  serverAnswers,
  storedFiles,
} from "../answers.ts";
import { execute, type Launch, startServer } from "../processes.ts";
import { Project } from "../project.ts";

/** The answers are a fresh index's, but for a warning that names the cause. Returns whether there was one. */
async function expectAnswersDespite(cause: string, answers, root: string): Promise<boolean> {
  const warnings = Object.values(answers).flatMap((answer) => answer.warnings ?? []);
  for (const warning of warnings) expect(warning).toMatch(new RegExp(`could not be stored.*${cause}`));
  for (const answer of Object.values(answers)) delete answer.warnings;
  expect(answers).toEqual(await freshAnswers(root));
  return warnings.length > 0;
}

/** The system refuses to let any file grow past each limit in turn, first with no index and then with an old one. */
export async function limitFileSize(limits: number[]): Promise<void> {
  for (const fileSizeLimit of limits) {
    const project = new Project(9);
    const { root, cache } = project;
    for (const state of ["no index", "an old index"]) {
      const answers = await commandLineAnswers({ root, cache, fileSizeLimit });
      expect(await expectAnswersDespite("EFBIG", answers, root), state).toBe(true);
      expect(draftsIn(cache)).toEqual([]);
      await expectRecovery(project);
      project.rewrite(1);
    }
  }
}

/** The disk fills up, or turns read-only, at each step of a refresh in turn. */
export async function failFromEachStep(fail: "ENOSPC" | "EROFS", steps: number[]): Promise<void> {
  const project = new Project(10);
  const { root, cache } = project;
  await libraryAnswers(project);
  for (const failFrom of steps) {
    project.rewrite(1);
    const stored = storedFiles(cache);
    const options: Launch = { root, cache, fault: { under: cache, fail, failFrom } };
    const { url, child } = await startServer(options);
    const warned = await expectAnswersDespite(fail, await serverAnswers(url), root);
    child.kill("SIGKILL");
    if (failFrom === 1) {
      expect(warned).toBe(true);
      // An injected EROFS stops a write before it creates anything.
      expect(storedFiles(cache)).toEqual(stored);
    }
    await expectRecovery(project);
  }
}

/** Commands whose whole job is to write say why they failed, and succeed once there is room. */
export async function writeOutOnFullDisk(): Promise<void> {
  const project = new Project(11, 4);
  const { root, cache } = project;
  const out = makeFolder();
  const commands = [["export", join(out, "export")], ["wiki", "--out", join(out, "wiki")], ["init"]];
  for (const command of commands) {
    const full = await execute([...command, "--json"], { root, cache, fileSizeLimit: 0 });
    expect(full.code).toBe(1);
    expect(JSON.parse(full.stdout).error).toEqual({
      code: "write-failed",
      message: expect.stringContaining("EFBIG"),
    });
    // A query may come between, and must not leave an index that git offers for committing.
    if (command[0] === "init") await execute(["ask", "refund"], project);
    if (command[0] === "init") expect(git(root, "status", "--porcelain")).toBe("");
    expect(await execute(command, project)).toMatchObject({ code: 0 });
  }
  expect(readFileSync(join(root, ".repocite/.gitignore"), "utf8")).toBe("*\n");
}
