import { appendFileSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { openWorkspace } from "../../../runtimes/node/index.ts";
import { startServer } from "../loop/server.ts";
import { median } from "../speed/measure.ts";
import type { Task } from "./generate.ts";
import { CLI, git, type Measured, measure, megabytesIn, typical } from "./process.ts";
import { Dice } from "./words.ts";

export interface Subject {
  root: string;
  /** Where its indexes are kept. */
  scratch: string;
  paths: string[];
  tasks: Task[];
  report(label: string, figure: string): void;
}

const RUNS = 3;
const EDITS = 1000;
const BRANCH_FILES = 500;
/** A file that changed more recently than this is read by every query. */
const SETTLE_MS = 2100;

const cost = ({ cpu, wall, peakMegabytes }: Measured) =>
  `${cpu.toFixed(2)} s (${wall.toFixed(1)} wall), ${peakMegabytes.toFixed(0)} MB`;
const taskAt = (tasks: Task[], turn: number) => tasks[turn % tasks.length] as Task;

function emptyCache({ scratch }: Subject, name: string): string {
  rmSync(join(scratch, name), { recursive: true, force: true });
  return join(scratch, name);
}

export function fullIndex(subject: Subject): void {
  const cache = emptyCache(subject, "full");
  const run = measure(subject.root, cache, "index");
  const { indexedFiles, parsedFiles, repos } = JSON.parse(run.stdout);
  subject.report("Files; parsed; repositories", `${indexedFiles}; ${parsedFiles}; ${repos.length}`);
  subject.report("Full index", cost(run));
  subject.report("Size on disk", `${megabytesIn(cache).toFixed(1)} MB`);
}

export function firstAnswer(subject: Subject): void {
  const run = measure(subject.root, emptyCache(subject, "first"), "context", taskAt(subject.tasks, 1).query);
  subject.report(
    "First `context`, with no index",
    `${cost(run)}${JSON.parse(run.stdout).complete ? "" : ", partial"}`,
  );
}

export function oneShots({ root, scratch, tasks, report }: Subject): void {
  const time = (args: (task: Task) => string[], step = 1) =>
    cost(typical(RUNS, (turn) => measure(root, join(scratch, "full"), ...args(taskAt(tasks, step * turn)))));
  report(
    "One-shot `ask`",
    time(({ words }) => ["ask", words]),
  );
  report(
    "One-shot `context`",
    time(({ query }) => ["context", query]),
  );
  const first = measure(root, join(scratch, "full"), "graph", taskAt(tasks, 0).words, "--direction", "in");
  report("First `graph`, which links the workspace", cost(first));
  report(
    "One-shot `graph`",
    time(({ words }) => ["graph", words, "--direction", "in"], 2),
  );
}

/** `expand` of one line is the least that a query can do, so its cost is the start-up and the freshness check. */
export async function oneEdit({ root, scratch, paths, report }: Subject): Promise<void> {
  const path = paths[paths.length >> 1] ?? "";
  const check = () => measure(root, join(scratch, "full"), "expand", `${path}:1`);
  report("Freshness check alone", cost(typical(RUNS, check)));
  const edited = typical(RUNS, (turn) => {
    appendFileSync(join(root, path), `// Edit ${turn} of ${Date.now()}\n`);
    return check();
  });
  report("The same after one edit", cost(edited));
  git(root, "checkout", "--", path);

  // Only a command that needs the imports brings their table up to date.
  const importers = () => measure(root, join(scratch, "full"), "graph", path, "--relation", "imports");
  const added = (turn: number) => join(root, `${path}.added${turn}.ts`);
  const after = (change: (turn: number) => void) =>
    typical(RUNS, (turn) => {
      change(turn);
      return importers();
    });
  importers();
  report("A file's imports", cost(after(() => {})));
  const edit = (turn: number) => appendFileSync(join(root, path), `// Edit ${turn} of ${Date.now()}\n`);
  report("The same after one edit", cost(after(edit)));
  report("The same after one new file", cost(after((turn) => appendFileSync(added(turn), `// ${turn}\n`))));
  git(root, "clean", "--force");
  git(root, "checkout", "--", path);
  await setTimeout(SETTLE_MS);
  importers();
}

/** Each task meets the partial index as `firstAnswer` left it, without what the tasks before it had parsed. */
export async function accuracy(subject: Subject): Promise<void> {
  const { root, scratch, tasks, report } = subject;
  for (const index of ["first", "full"]) {
    const found = { context: 0, ask: 0 };
    let partial = 0;
    const cache = emptyCache(subject, "trial");
    cpSync(join(scratch, index), cache, { recursive: true });
    const workspace = await openWorkspace({ root, cache });
    const restore = () =>
      cpSync(join(scratch, index), cache, { recursive: true, filter: isManifestOrMissing });
    for (const { query, words, path } of tasks) {
      const isAmong = (places: { path: string }[]) =>
        Number([...new Set(places.map((it) => it.path))].slice(0, 5).includes(path));
      restore();
      const { files, complete } = await workspace.context(query, { refresh: false });
      found.context += isAmong(files);
      restore();
      found.ask += isAmong((await workspace.ask(words, { refresh: false })).hits);
      partial += Number(!complete);
    }
    await workspace.close();
    const shares = [found.context, found.ask].map((count) => (count / tasks.length).toFixed(2)).join("; ");
    if (index === "full" || partial > 0)
      report(`Acc@5 of \`context\`; \`ask\`, ${partial > 0 ? "partial" : "full"} index`, shares);
  }
}

function isManifestOrMissing(source: string, target: string): boolean {
  return source.endsWith("manifest") || statSync(target, { throwIfNoEntry: false })?.isFile() !== true;
}

export async function manyEdits(subject: Subject): Promise<void> {
  const { root, scratch, paths, tasks, report } = subject;
  const worn = emptyCache(subject, "worn");
  cpSync(join(scratch, "full"), worn, { recursive: true });
  const workspace = await openWorkspace({ root, cache: worn });
  const dice = new Dice(EDITS);
  for (let edit = 0; edit < EDITS; edit++) {
    const path = dice.pick(paths);
    appendFileSync(join(root, path), `export const ${dice.madeUpWord()}${edit} = ${edit};\n`);
    await workspace.expand(`${path}:1`);
  }
  await setTimeout(SETTLE_MS);
  await workspace.index();
  await workspace.close();

  const fresh = emptyCache(subject, "fresh");
  measure(root, fresh, "index");
  const ratio = (of: (cache: string) => number) => (of(worn) / of(fresh)).toFixed(2);
  const time = (args: (task: Task) => string[]) => (cache: string) =>
    typical(3 * RUNS, (turn) => measure(root, cache, ...args(taskAt(tasks, turn)))).cpu;
  const ratios = [
    megabytesIn,
    time(({ words }) => ["ask", words]),
    time(({ query }) => ["context", query]),
  ].map(ratio);
  report("After 1,000 edits, over a fresh index: size; `ask`; `context`", ratios.join("; "));
  git(root, "checkout", "--", ".");
}

export function branchSwitch({ root, scratch, paths, report }: Subject): void {
  const rebuilt = () =>
    JSON.parse(measure(root, join(scratch, "full"), "index", "--quick").stdout).reuse.rebuiltFiles;
  const commit = (edited: string[]) => {
    for (const path of edited) appendFileSync(join(root, path), `// Edited at ${Date.now()}\n`);
    git(root, "commit", "--all", "--message=Edit");
    return rebuilt();
  };
  git(root, "checkout", "-B", "feature");
  const leaving = commit(paths.slice(0, BRANCH_FILES));
  for (const path of paths.slice(-3)) commit([path]);
  git(root, "checkout", "-");
  report("Files parsed on leaving a branch; on going back after three commits", `${leaving}; ${rebuilt()}`);
}

/** It edits one TypeScript file, and puts it back. */
export async function servedEdit({ root, scratch, paths, tasks, report }: Subject): Promise<void> {
  const path = paths[paths.length >> 1] ?? "";
  const original = readFileSync(join(root, path));
  const cache = join(scratch, "full");
  const edit = (word: string) => appendFileSync(join(root, path), `\nexport const ${word} = 1;\n`);
  const server = await startServer(CLI, root, cache);
  try {
    const costs = { plain: [], edited: [] };
    for (let turn = 0; turn < 3 * RUNS; turn++) {
      edit(`served${turn}word`);
      costs.edited.push(await server.cost("ask", { query: `served${turn}word` }, path));
      costs.plain.push(await server.cost("ask", { query: taskAt(tasks, turn).words }, ""));
    }
    const seconds = [costs.plain, costs.edited].map((it) => `${median(it).toFixed(2)} s`);
    report(
      "A server's `ask`; after one edit; its peak",
      `${seconds.join("; ")}; ${server.usage().peak.toFixed(0)} MB`,
    );
    await server.stop();
    const oneShot = typical(RUNS, (turn) => {
      edit(`alone${turn}word`);
      return measure(root, cache, "ask", `alone${turn}word`);
    });
    report("One-shot `ask` after one edit", cost(oneShot));
  } finally {
    writeFileSync(join(root, path), original);
  }
}
