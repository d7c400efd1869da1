// Measures time, memory and accuracy on generated workspaces of several sizes, or on a folder of real repositories.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { generate, LEAST_FILES } from "./scale/generate.ts";
import * as parts from "./scale/parts.ts";
import { commitAll } from "./scale/process.ts";

const PARTS = {
  index: parts.fullIndex,
  first: parts.firstAnswer,
  queries: parts.oneShots,
  accuracy: parts.accuracy,
  served: parts.servedEdit,
  edit: parts.oneEdit,
  branch: parts.branchSwitch,
  edits: parts.manyEdits,
};
type Part = keyof typeof PARTS;

const USAGE = `Usage: npm run bench -- scale SCRATCH_FOLDER [--files 5000,50000,100000 | --real FOLDER] [--parts ${Object.keys(PARTS)}]
A part that is left out keeps its index from the last run.`;
/** Real repositories have no known answers, and nothing is committed in them. */
const REAL_PARTS: Part[] = ["index", "first", "queries", "served"];
const REAL_TASKS = [
  { words: "createArticle", query: "Following a user twice returns an error", path: "" },
  { words: "token expired", query: "The request times out when the connection pool is exhausted", path: "" },
  { words: "slugify", query: "The slug does not change when the title of an article is updated", path: "" },
];

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

/** Writes the workspace unless an earlier run did. */
async function workspaceOf(size: number, scratch: string) {
  const root = join(scratch, "workspace");
  const done = join(scratch, "generated");
  const isNew = !existsSync(done);
  if (isNew) rmSync(root, { recursive: true, force: true });
  const { tasks, files } = generate(size);
  const all = [...files];
  let lines = 0;
  for (const [path, text] of all) {
    lines += text.split("\n").length - 1;
    if (!isNew) continue;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  if (isNew) {
    commitAll(root, all);
    writeFileSync(done, "");
    await setTimeout(2100);
  }
  return { root, paths: all.map(([path]) => path), tasks, lines };
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: "string", default: "5000,50000,100000" },
    real: { type: "string" },
    parts: { type: "string" },
  },
});
const folder = resolve(positionals[0] ?? fail(USAGE));
const sizes = values.files.split(",").map(Number);
const chosen = (values.parts?.split(",").filter(Boolean) ?? Object.keys(PARTS)) as Part[];
if (!chosen.every((part) => Object.hasOwn(PARTS, part))) fail(USAGE);
if (!sizes.every((size) => Number.isInteger(size) && size >= LEAST_FILES))
  fail(`The tasks need at least ${LEAST_FILES} files.`);

const reporter = (name: string | number) => (label: string, figure: string) =>
  console.log(`| ${name} | ${label} | ${figure} |`);
console.log("| Workspace | What | CPU time and peak memory, or as named |\n| --- | --- | --- |");
if (values.real) {
  const subject = {
    root: resolve(values.real),
    scratch: join(folder, "real"),
    paths: readdirSync(values.real, { recursive: true, encoding: "utf8" })
      .filter((path) => /\/src\/.*[^d]\.ts$/.test(path))
      .sort(),
    tasks: REAL_TASKS,
    report: reporter("real"),
  };
  for (const part of chosen) if (REAL_PARTS.includes(part)) await PARTS[part](subject);
} else {
  for (const size of sizes) {
    const scratch = join(folder, String(size));
    const { lines, ...workspace } = await workspaceOf(size, scratch);
    const report = reporter(size);
    report("Lines", String(lines));
    // A thousand freshness checks of a large workspace take many minutes, so they have to be asked for.
    const isDue = (part: Part) =>
      part !== "edits" || values.parts !== undefined || size === Math.min(...sizes);
    for (const part of chosen.filter(isDue)) await PARTS[part]({ ...workspace, scratch, report });
  }
}
