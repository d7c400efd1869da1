// Measures an agent's loop of editing and asking on Django, through one MCP server, beside another build. Linux only.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fail } from "./clones.ts";
import { EDITS } from "./loop/edits.ts";
import { startServer } from "./loop/server.ts";
import { median, milliseconds, printTable } from "./speed/measure.ts";

const COMMIT = "84322a29";
const HEAVY = { paths: ["django/db/models/query.py"] };
const SETTLE_MS = 2100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    beside: { type: "string" },
    edits: { type: "string", default: "12" },
    long: { type: "string", default: "500" },
  },
});
const [django] = positionals;
if (!django)
  fail("Usage: npm run bench -- loop DJANGO_CLONE [--beside BUILT_CHECKOUT] [--edits 12] [--long 500]");

const cliOf = (checkout: string) => resolve(checkout, "dist/js/cli.js");
const ours = cliOf(fileURLToPath(new URL("../..", import.meta.url)));
const scratch = mkdtempSync(join(tmpdir(), "repocite-loop-"));
const root = join(scratch, "django");
const git = (...args: string[]) => execFileSync("git", args, { cwd: root, stdio: "ignore" });

async function serving<T>(
  cli: string,
  cache: string,
  use: (server) => Promise<T>,
  folder = root,
): Promise<T> {
  git("checkout", "--quiet", "--", ".");
  await sleep(SETTLE_MS);
  const server = await startServer(cli, folder, cache);
  return use(server).finally(server.stop);
}

/** The server's whole cost until its first answer. */
async function firstAnswer(server): Promise<number> {
  await server.cost("ask", { query: "slugify" }, "slugify");
  return server.usage().cpu;
}

async function figuresOf(cli: string): Promise<Record<string, number>> {
  const cache = mkdtempSync(join(scratch, "cache-"));
  const figures = { "First answer, with no index": await serving(cli, cache, firstAnswer) };
  const worktree = join(mkdtempSync(join(scratch, "second-")), "django");
  git("worktree", "add", "--detach", worktree);
  figures["First answer in a second worktree"] = await serving(cli, cache, firstAnswer, worktree);
  git("worktree", "remove", "--force", worktree);

  for (const [name, edit] of Object.entries(EDITS)) {
    await serving(cli, cache, async (server) => {
      const [asks, impacts] = [[], []];
      for (let turn = 0; turn <= Number(values.edits); turn++) {
        edit(root, turn, `asked${turn}word`);
        asks.push(await server.cost("ask", { query: `asked${turn}word` }, `asked${turn}word`));
        impacts.push(await server.cost("impact", {}, edit(root, turn, `traced${turn}word`)));
      }
      figures[`${name}: \`ask\``] = median(asks.slice(1));
      figures[`${name}: the first \`impact\``] = impacts[0];
      figures[`${name}: \`impact\``] = median(impacts.slice(1));
      figures[`${name}: mean \`impact\``] = impacts.slice(1).reduce((a, b) => a + b) / Number(values.edits);
      figures[`${name}: peak MB`] = server.usage().peak;
    });
  }

  await serving(cli, cache, async (server) => {
    await firstAnswer(server);
    let [isDone, longest] = [false, 0];
    server.start("impact", HEAVY).then(() => {
      isDone = true;
    });
    for (; !isDone; await sleep(20)) longest = Math.max(longest, await milliseconds(server.ping));
    figures["Longest wait of a ping, ms"] = longest;
  });
  await serving(cli, cache, async (server) => {
    await firstAnswer(server);
    server.start("impact", HEAVY);
    await sleep(1000);
    server.cancelLatest();
    const before = server.usage().cpu;
    for (let seen = -1; server.usage().cpu - seen > 0.05; await sleep(500)) seen = server.usage().cpu;
    figures["CPU seconds after a cancellation"] = server.usage().cpu - before;
  });
  if (cli === ours && Number(values.long) > 0) await serving(cli, cache, longRun);
  return figures;
}

/** An `ask` after each edit and an `impact` after every fifth, with ten edits to a file. */
async function longRun(server): Promise<void> {
  const [edits, edit] = [Number(values.long), Object.values(EDITS).at(-1)];
  const peaks = [0, 0, 0, 0, 0];
  for (let turn = 0; turn < edits; turn++) {
    const path = edit(root, Math.floor(turn / 10) % 20, `long${turn}word`);
    await server.cost("ask", { query: `long${turn}word` }, path);
    if (turn % 5 === 0) await server.cost("impact", {}, path);
    const fifth = Math.floor((5 * turn) / edits);
    peaks[fifth] = Math.max(peaks[fifth], Math.round(server.usage().resident));
  }
  console.log(`Most MB resident in each fifth of ${edits} edits: ${peaks.join(", ")}\n`);
}

try {
  execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", resolve(django), root]);
  git("checkout", "--quiet", COMMIT);
  const other = values.beside ? await figuresOf(cliOf(values.beside)) : {};
  const rows = Object.entries(await figuresOf(ours)).map(([label, figure]) => [
    label,
    ...[other[label], figure, figure / other[label]].map((it) => (Number.isFinite(it) ? it.toFixed(2) : "")),
  ]);
  printTable(["CPU seconds, or as named", "Other build", "This build", "Share"], rows);
  console.log(`Load at the end: ${loadavg()[0].toFixed(1)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
