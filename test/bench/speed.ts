// Measures repocite and its peers in one run. It needs GNU time, ripgrep, Node 22 and a C++ compiler.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { costOf, median, type Place, printTable } from "./speed/measure.ts";
import { serverTimes, yardsticks } from "./speed/server.ts";
import { colbymchenry, optave, ourTools, PEERS_STAY_LOCAL, type Tool } from "./speed/tools.ts";

const CASES = {
  django: {
    commit: "84322a29",
    edited: "django/utils/text.py",
    addition: "\ndef added_N():\n    return slugify('N')\n",
    symbol: "slugify",
    task: "slugify should strip leading and trailing dashes and underscores",
  },
  hono: {
    commit: "28a9c128",
    edited: "src/utils/url.ts",
    addition: "\nexport const addedN = () => mergePath('N')\n",
    symbol: "mergePath",
    task: "mergePath drops the trailing slash of a base path",
  },
  gin: {
    commit: "d3ffc998",
    edited: "path.go",
    addition: '\nfunc addedN() string { return cleanPath("N") }\n',
    symbol: "cleanPath",
    task: "cleanPath keeps repeated slashes when a request is redirected",
  },
};
type Case = (typeof CASES)[keyof typeof CASES];

/** Each figure with its decimals. */
const FIGURES = {
  cold: ["Cold index", 1],
  wall: ["Cold index, wall", 1],
  memory: ["Peak memory, MB", 0],
  disk: ["Size on disk, MB", 1],
  unchanged: ["Index, nothing changed", 2],
  quick: ["The same with `--quick`", 2],
  edit: ["Index after one edit", 2],
  callers: ["One-shot callers", 2],
  context: ["One-shot context", 2],
} as const;
const PEERS = ["optave", "colbymchenry"];
/** A file that changed this recently is read again by every query, which is not the case being measured. */
const SETTLE_MS = 2100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    node22: { type: "string" },
    tools: { type: "string", default: "optave,colbymchenry,Node,Bun,Deno" },
    rg: { type: "string", default: "rg" },
    peers: { type: "string", default: join(tmpdir(), "repocite-peers") },
    only: { type: "string", default: Object.keys(CASES).join() },
    runs: { type: "string", default: "5" },
  },
});
const [clones] = positionals;
const isChosen = (name: string) => values.tools.split(",").includes(name);
if (!clones || (isChosen("optave") && !values.node22)) {
  console.error(
    "Usage: npm run bench -- speed CLONES --node22 NODE [--rg RG] [--peers DIR] [--only gin] [--tools Node,Bun] [--runs 5]",
  );
  process.exit(2);
}

const ours = ourTools(fileURLToPath(new URL("../..", import.meta.url))).filter(({ name }) => isChosen(name));
const tools = [
  ...(isChosen("optave") ? [optave(values.peers, resolve(values.node22 ?? ""))] : []),
  ...(isChosen("colbymchenry") ? [colbymchenry(values.peers)] : []),
  ...ours,
];
const load = () => loadavg()[0]?.toFixed(1);
console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}\n`);

for (const [name, sample] of Object.entries(CASES)) {
  if (!values.only.split(",").includes(name)) continue;
  const scratch = mkdtempSync(join(tmpdir(), "repocite-speed-"));
  const root = join(scratch, name);
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone can triple the time that Node takes to start.
  const env = {
    ...PEERS_STAY_LOCAL,
    PATH: process.env.PATH,
    HOME: scratch,
    DENO_NO_UPDATE_CHECK: "1",
    REPOCITE_CACHE: join(scratch, "cache"),
  };
  try {
    execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", resolve(clones, name), root]);
    execFileSync("git", ["checkout", "--quiet", sample.commit], { cwd: root });
    console.log(`## ${name} at ${sample.commit}, load ${load()}\n`);
    await compareCommands({ root, scratch, env }, sample);
    if (ours.length > 0) await compareServers({ root, scratch, env }, sample);
    console.log(`Load at the end: ${load()}\n`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function compareCommands(place: Place, sample: Case): Promise<void> {
  const columns = [];
  for (const tool of tools) {
    columns.push(await figuresOf(place, sample, tool));
    console.error(tool.name, JSON.stringify(columns.at(-1)), `load ${load()}`);
  }
  const rows = Object.entries(FIGURES).map(([key, [label, decimals]]) => {
    const figures: number[] = columns.map((column) => column[key]);
    const of = (name: string) => figures[tools.findIndex((tool) => tool.name === name)];
    const shares = PEERS.map((peer) => of("Node") / of(peer));
    const shown = figures.map((figure) => figure?.toFixed(decimals) ?? "");
    return [label, ...shown, ...shares.map((share) => (Number.isNaN(share) ? "" : share.toFixed(2)))];
  });
  printTable(["", ...tools.map((tool) => tool.name), ...PEERS.map((peer) => `Share of ${peer}`)], rows);
}

async function figuresOf(place: Place, { edited, addition, symbol, task }: Case, tool: Tool) {
  const folder = join(place.root, tool.folder);
  const run = (words: string[], expected?: string) => costOf(place, [...tool.program, ...words], expected);
  const typical = (once: (turn: number) => { cpu: number }) =>
    median(Array.from({ length: Number(values.runs) }, (_, turn) => once(turn).cpu));

  for (const stale of [folder, join(place.root, ".codegraph")])
    rmSync(stale, { recursive: true, force: true });
  execFileSync("git", ["reset", "--quiet", "--hard"], { cwd: place.root });
  await sleep(SETTLE_MS);
  const { cpu: cold, wall, memory } = run(tool.cold);
  const disk = sizeOf(folder) / 1e6;
  const unchanged = typical(() => run(tool.update));
  const quick = tool.quick ? typical(() => run(tool.quick ?? [])) : unchanged;
  const callers = typical(() => run(tool.callers(symbol), symbol));
  const words = tool.context?.(task);
  const context = words && typical(() => run(words, symbol));
  const edit = typical((turn) => {
    appendFileSync(join(place.root, edited), addition.replaceAll("N", String(turn)));
    return run(tool.update);
  });
  return { cold, wall, memory, disk, unchanged, quick, edit, callers, context };
}

async function compareServers(place: Place, { symbol }: Case): Promise<void> {
  rmSync(join(place.root, ".codegraph"), { recursive: true, force: true });
  const rows = [];
  for (const tool of ours) {
    const { ask, graph, context, check } = await serverTimes(place, tool);
    const { scan, listing } = await yardsticks(place, values.rg, symbol);
    rows.push([tool.name, ...[ask, graph, context, scan, check, listing].map((time) => time.toFixed(1))]);
  }
  printTable(["Server, ms", "ask", "graph", "context", "ripgrep", "Freshness check", "List and lstat"], rows);
}

function sizeOf(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return entries.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
