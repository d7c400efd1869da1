import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openWorkspace } from "../../runtimes/node/index.ts";
import { post } from "../support/servers.ts";
import { execute, type Launch } from "./processes.ts";

const QUESTIONS = {
  ask: { input: { query: "refund invoice", limit: 100 }, args: ["refund invoice", "--limit", "100"] },
  graph: { input: { export: true }, args: ["--export"] },
  context: { input: { query: "the ledger refunds a tariff" }, args: ["the ledger refunds a tariff"] },
};

type Place = Pick<Launch, "root" | "cache">;

async function answersFrom(answer: (command: string, question) => Promise<object>) {
  const answers = {};
  for (const [command, question] of Object.entries(QUESTIONS))
    answers[command] = await answer(command, question);
  return JSON.parse(JSON.stringify(answers));
}

export function answersOf(workspace) {
  return answersFrom((command, { input }) => workspace[command](input));
}

export async function inLibrary<T>(root: string, cache: string | false, use: (workspace) => Promise<T>) {
  const workspace = await openWorkspace({ root, cache });
  try {
    return await use(workspace);
  } finally {
    await workspace.close();
  }
}

export const freshAnswers = (root: string) => inLibrary(root, false, answersOf);
export const libraryAnswers = ({ root, cache }: Place) => inLibrary(root, cache, answersOf);

export function commandLineAnswers(options: Launch) {
  return answersFrom(async (command, { args }) => {
    const { code, stdout, stderr } = await execute([command, ...args, "--json"], options);
    expect(code, stdout + stderr).toBe(0);
    return JSON.parse(stdout);
  });
}

export function serverAnswers(url: string) {
  return answersFrom(async (command, { input }) => (await post(url, command, input)).body);
}

/** The next answers are a fresh index's, and they have left an index that needs no more work. */
export async function expectRecovery(place: Place, next = libraryAnswers): Promise<void> {
  expect(await next(place)).toEqual(await freshAnswers(place.root));
  const { reuse } = await inLibrary(place.root, place.cache, (workspace) => workspace.index({ quick: true }));
  expect(reuse).toMatchObject({ status: "warm", rebuiltFiles: 0 });
}

/** The paths of all that the cache holds for its one workspace. */
export function storedFiles(cache: string): string[] {
  const folders = existsSync(cache) ? readdirSync(cache).map((name) => join(cache, name)) : [];
  return folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))).sort();
}

export function draftsIn(cache: string): string[] {
  return storedFiles(cache).filter((path) => path.endsWith(".tmp"));
}

export function linesOf(path: string): string[] {
  return existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
}
