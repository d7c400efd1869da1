// Measures what an embedding model costs on a clone: the first build beside the index, and a query. It needs GNU time.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fail } from "./clones.ts";
import { startServer } from "./loop/server.ts";
import { costOf, median, printTable } from "./speed/measure.ts";

const CLI = fileURLToPath(new URL("../../dist/js/cli.js", import.meta.url));
const QUESTIONS = [
  "Where do we stop people from guessing passwords over and over?",
  "How does it decide which language to show to a visitor?",
  "What cleans up the things that nobody needs any more?",
  "Where is the message put together that we send after signing up?",
  "How do we keep someone from seeing what belongs to another person?",
];

const [model, ...clones] = process.argv.slice(2);
if (clones.length === 0) fail("Usage: npm run bench -- meaning INSTALLED_MODEL CLONE...");

const rows = [];
for (const root of clones.map((clone) => resolve(clone))) {
  const scratch = mkdtempSync(join(tmpdir(), "repocite-meaning-"));
  const cache = join(scratch, "cache");
  const { PATH, HOME, REPOCITE_MODELS } = process.env;
  const run = (...words: string[]) =>
    costOf({ root, scratch, env: { PATH, HOME, REPOCITE_MODELS, REPOCITE_CACHE: cache } }, [
      process.execPath,
      CLI,
      ...words,
    ]);
  const ask = (query: string, name: string) => run("context", query, "--semantic-model", name);
  const [index, build] = [run("index"), ask(QUESTIONS[0], model)];
  const alone = ["none", model].map((name) => median(QUESTIONS.map((query) => ask(query, name).cpu)));
  const server = await startServer(CLI, root, cache);
  const served = [[], []];
  for (const query of [...QUESTIONS, ...QUESTIONS, ...QUESTIONS])
    for (const [at, semanticModel] of ["none", model].entries())
      served[at].push(await server.cost("context", { query, semanticModel }, ""));
  await server.stop();
  rmSync(scratch, { recursive: true, force: true });
  const pair = (seconds: number[]) => seconds.map((it) => it.toFixed(2)).join("; ");
  rows.push([
    basename(root),
    index.cpu.toFixed(1),
    `${build.cpu.toFixed(0)}, ${build.memory.toFixed(0)} MB`,
    pair(alone),
    pair(served.map(median)),
  ]);
}
printTable(["CPU seconds", "Index", "First build", "Command, without; with", "Server, without; with"], rows);
