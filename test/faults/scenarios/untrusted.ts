import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { COMMANDS } from "../../../runtimes/cli/commands.ts";
import { git, makeFolder } from "../../support/folder.ts";
import { callTool, mcpOnStdio, post } from "../../support/servers.ts";
import { inLibrary, linesOf } from "../answers.ts";
import {
  FORGED_LINE,
  FORMER_WORD,
  hostileFolder,
  ODD_NAMES,
  OUTSIDE_WORD,
  SECRET,
} from "../hostile-folder.ts";
import { execute, startServer } from "../processes.ts";

type Folder = Awaited<ReturnType<typeof hostileFolder>>;
/** A command's arguments, and what it reads from standard input. */
type Use = [args: string[], input?: string];

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]/;

function expectSafe(output: string, label: string): void {
  expect.soft(output, label).not.toMatch(CONTROLS);
  expect.soft(output, label).not.toMatch(new RegExp(`^${FORGED_LINE}`, "m"));
  expect.soft(output.toLowerCase(), label).not.toMatch(new RegExp(`${SECRET.slice(0, 16)}|${OUTSIDE_WORD}`));
}

/** One use of each command that answers and ends. */
function mainUses({ log }: Folder, out: string): Use[] {
  return [
    [["ask", "refund", "--limit", "100"]],
    [["index"]],
    [["status"]],
    [["context", "-", "--explain"], log],
    [["graph", "pay", "--depth", "3"]],
    [["refs", "pay"]],
    [["impact", "--format", "agent"]],
    [["map"]],
    [["unused"]],
    [["diagram"]],
    [["expand", "--", "--output=made.js"]],
    [["outline", "pay.js", "--source"]],
    [["wiki", "--out", join(out, "wiki")]],
    [["compact"], log],
    [["json"], '{ "a": "\\u001b[2J\u009b" }'],
    [["export", join(out, "export")]],
    [["init", "--agent", "claude"]],
    [["completions", "bash"]],
  ];
}

function otherUses({ diff, sourceDiff, log }: Folder): Use[] {
  const formats = (args: string[], names: string[]) =>
    names.map((name): Use => [[...args, "--format", name]]);
  return [
    ...formats(["graph", "--export"], ["json", "mermaid", "dot"]),
    ...formats(["impact"], ["text", "markdown", "tests"]),
    ...ODD_NAMES.flatMap((name) =>
      ["expand", "outline", "impact", "graph", "map"].map((it): Use => [[it, "--", name]]),
    ),
    [["impact", "--staged"]],
    [["impact", "--base", "HEAD~1"]],
    [["impact", "--diff", "-"], diff],
    [["context", "-"], sourceDiff],
    [["context", "-"], log.replace("refund", "nothing")],
    [["compact"], sourceDiff],
    [["ask", "voices"]],
    [["ask", "shop", "--discovery", "filesystem"]],
    [["wiki"]],
    [["wiki", "--no-write"]],
  ];
}

function refusedUses({ outside }: Folder): Use[] {
  const paths = ["link.js", "linked/lib.js", "../outside/lib.js", join(outside, "lib.js"), ".env"];
  return [
    ...paths.flatMap((path) => ["expand", "outline"].map((command): Use => [[command, path]])),
    [["impact", "--base=--output=made"]],
    [["wiki", "--out", "linked"]],
    [["init", "--agent", "codex"]],
    [["ask", "refund", "--repo", "none"]],
  ];
}

async function askServers({ root, diff, log }: Folder, options): Promise<void> {
  const calls = [
    ["ask", { query: "refund" }],
    ["context", { query: log }],
    ["graph", { key: "pay" }],
    ["impact", { diff }],
    ["expand", { path: ODD_NAMES[0] }],
    ["expand", { path: "link.js" }],
  ] as const;
  const client = await mcpOnStdio(root, ["--tools", "all"]);
  const { url, child } = await startServer(options);
  for (const [command, input] of calls) {
    const { text, notes } = await callTool(client, command, input);
    expectSafe(`${text}\n${notes}`, `${command} over MCP`);
    const json = JSON.stringify((await post(url, command, input)).body);
    expect.soft(json, `${command} over HTTP`).not.toMatch(new RegExp(`${SECRET}|${OUTSIDE_WORD}`));
  }
  child.kill();
  await client.close();
}

function contentsUnder(folder: string): [path: string, text: string][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [path, readFileSync(path, "latin1").toLowerCase()]);
}

/** Runs every command in a folder that is full of traps. Returns how many runs that took. */
export async function useHostileFolder({ isThorough }: { isThorough: boolean }): Promise<number> {
  const folder = await hostileFolder();
  const { root, outside, marks } = folder;
  const out = makeFolder();
  const opened = join(makeFolder(), "opened");
  const options = { root, cache: makeFolder(), fault: { opened } };
  const stateOutside = () => [statSync(outside).mtimeMs, contentsUnder(outside)];
  const before = stateOutside();

  const main = mainUses(folder, out);
  const covered = [...main.map(([[name]]) => name), "mcp", "serve"];
  expect(covered.sort()).toEqual(COMMANDS.map(({ name }) => name).sort());
  const refused = isThorough ? refusedUses(folder) : [];
  const uses = [...main, ...(isThorough ? otherUses(folder) : []), ...refused];
  const flags = isThorough ? [[], ["--json"]] : [[]];
  for (const use of uses) {
    const [[name, ...args], input] = use;
    for (const flag of flags) {
      const { code, stdout, stderr } = await execute([name, ...flag, ...args], options, input);
      const label = JSON.stringify([name, ...flag, ...args]);
      expect.soft(code === 0, `${label}: ${stdout}${stderr}`).toBe(!refused.includes(use));
      expectSafe(stdout + stderr, label);
    }
  }
  if (isThorough) await askServers(folder, options);

  expect(linesOf(marks)).toEqual([]);
  expect(linesOf(opened)).toContain(JSON.stringify(join(root, "pay.js")));
  expect(linesOf(opened).filter((path) => path.includes(outside))).toEqual([]);
  expect(stateOutside()).toEqual(before);
  expect(readdirSync(root).filter((name) => name.startsWith("made"))).toEqual([]);
  await expectNothingKept(root, out);

  // The traps do work, on a git that is run without care.
  for (const repo of [root, join(root, "sub")]) expect(() => git(repo, "diff", "HEAD")).toThrow();
  expect(linesOf(marks)).not.toEqual([]);
  return uses.length * flags.length;
}

async function expectNothingKept(root: string, out: string): Promise<void> {
  const holders = (folder: string, word: string) =>
    contentsUnder(folder).flatMap(([path, text]) => (text.includes(word) ? path : []));
  const own = join(root, ".repocite");
  expect(readdirSync(join(own, "index")).filter((name) => name.startsWith("impact-"))).not.toEqual([]);
  for (const folder of [own, out]) expect(holders(folder, SECRET.slice(0, 16))).toEqual([]);
  for (const [path] of contentsUnder(join(out, "wiki"))) expectSafe(readFileSync(path, "utf8"), path);

  expect(holders(own, FORMER_WORD).filter((path) => path.endsWith(".db"))).not.toEqual([]);
  for (const word of [FORMER_WORD, OUTSIDE_WORD]) expect(holders(out, word)).toEqual([]);
  await inLibrary(root, undefined, (workspace) => workspace.index({ force: true }));
  expect(holders(own, FORMER_WORD).filter((path) => !path.includes("/impact-"))).toEqual([]);
}
