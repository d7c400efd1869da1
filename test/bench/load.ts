// Holds many loopback clients on `repocite serve` while files are edited. Fails on any error, stale answer or growth.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { usageOf } from "./loop/server.ts";

const EDIT_EVERY_MS = 250;
const SAMPLES = 6;
const MAX_GROWTH = 1.25;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    clients: { type: "string", default: "20" },
    seconds: { type: "string", default: "30" },
    build: { type: "string", default: fileURLToPath(new URL("../..", import.meta.url)) },
  },
});
if (!positionals[0]) {
  console.error("Usage: npm run bench -- load CLONE [--clients 20] [--seconds 30] [--build BUILT_CHECKOUT]");
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "repocite-load-"));
const root = join(scratch, "clone");
execFileSync("git", ["clone", "--quiet", "--shared", resolve(positionals[0]), root]);
const cli = resolve(values.build, "dist/js/cli.js");
const server = spawn(process.execPath, [cli, "serve", "--port", "0", "--json", "--root", root], {
  env: { ...process.env, REPOCITE_CACHE: join(scratch, "cache"), REPOCITE_TOKEN: "" },
  stdio: ["ignore", "pipe", "inherit"],
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
process.on("exit", () => {
  server.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});
const { url } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);

async function call(command, input) {
  const response = await fetch(`${url}/api/${command}`, { method: "POST", body: JSON.stringify(input) });
  if (!response.ok) throw new Error(`${command}: ${response.status} ${await response.text()}`);
  return response.json();
}

const usage = () => usageOf(server.pid);

// The most central files are both the ones that are asked about and the ones that are edited.
const central = [...(await call("map", { budget: 3000 })).text.matchAll(/^(\S+\.\w+)$/gm)].map(
  ([, path]) => path,
);
const paths = central.slice(0, 10);
const outlines = await Promise.all(paths.map((path) => call("outline", { path })));
const symbols = outlines.flatMap(({ path, declarations }) =>
  declarations.slice(0, 5).map(({ name }) => ({ path, name })),
);
const MIX = [
  ({ name }) => ["ask", { query: name }],
  ({ name }) => ["graph", { key: name, direction: "in" }],
  ({ path }) => ["expand", { path, start: 1, end: 1 }],
  ({ name }) => ["ask", { query: `${name} error` }],
  ({ name }) => ["context", { query: `${name} fails with an error` }],
  () => ["impact", {}],
];
const nthCall = (turn) => MIX[turn % MIX.length](symbols[Math.floor(turn / MIX.length) % symbols.length]);
await Promise.all(Array.from({ length: Number(values.clients) }, (_, turn) => call(...nthCall(turn))));
console.error("Indexed and warmed up.");

const samples = [usage()];
const errors: string[] = [];
const latencies: number[] = [];
let turns = 0;
let edits = 0;
let isRunning = true;

async function query() {
  while (isRunning) {
    const startedAt = performance.now();
    await call(...nthCall(turns++)).catch((error) => errors.push(error.message));
    latencies.push(performance.now() - startedAt);
  }
}

/** Each file is edited again only after its last edit was looked for. */
async function edit(path, index) {
  const original = readFileSync(join(root, path), "utf8");
  const comment = [".py", ".rb"].includes(extname(path)) ? "#" : "//";
  // In TypeScript and JavaScript it is a declaration, so that `impact` has something to follow.
  const added = (word) => (/\.[jt]sx?$/.test(path) ? `export const ${word} = 1;` : `${comment} ${word}`);
  const withWord = (word) => `${original}\n${added(word)}\n`;
  await sleep(index * EDIT_EVERY_MS);
  while (isRunning) {
    const word = `edited${edits++}word`;
    writeFileSync(join(root, path), withWord(word));
    const pause = sleep(paths.length * EDIT_EVERY_MS);
    const { hits } = await call("ask", { query: word }).catch((error) => ({
      hits: [{ path: error.message }],
    }));
    if (hits[0]?.path !== path) errors.push(`The edit of ${path} was not seen: ${hits[0]?.path}`);
    await pause;
  }
}

const work = [...Array.from({ length: Number(values.clients) }, query), ...paths.map(edit)];
const step = (Number(values.seconds) * 1000) / SAMPLES;
const sampling = Array.from({ length: SAMPLES }, (_, sample) => sleep((sample + 1) * step));
// A busy server is late with its samples, which must not lengthen the run.
setTimeout(() => {
  isRunning = false;
}, SAMPLES * step);
for (const due of sampling) samples.push(await due.then(usage));
await Promise.all(work);
const idle = usage();

latencies.sort((a, b) => a - b);
const quantile = (share) => latencies[Math.floor(share * latencies.length)].toFixed(0);
const series = (key) => [...samples, idle].map((sample) => sample[key].toFixed(0)).join(", ");
const peak = (part, key) => Math.max(...part.map((sample) => sample[key]));
const halves = [samples.slice(0, SAMPLES / 2 + 1), samples.slice(SAMPLES / 2 + 1)];
const growth = peak(halves[1], "resident") / peak(halves[0], "resident");
console.log(`${values.clients} clients, ${values.seconds} s: ${latencies.length - errors.length} answers, ${edits} edits, ${errors.length} errors
server CPU per answer: ${((1000 * (idle.cpu - samples[0].cpu)) / (latencies.length + edits)).toFixed(1)} ms
latency: median ${quantile(0.5)} ms, 99th percentile ${quantile(0.99)} ms
MB resident, from before to after the load: ${series("resident")}
peak of the second half over that of the first: ${growth.toFixed(2)}`);
for (const error of new Set(errors)) console.error(error);
process.exit(errors.length === 0 && growth <= MAX_GROWTH ? 0 : 1);
