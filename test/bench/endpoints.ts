// Scores the endpoints found in RealWorld applications against the API that they all implement.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { endpointsOf } from "../../core/system/http/index.ts";
import { sessionOf } from "../../core/workspace.ts";
import { openWorkspace } from "../../runtimes/node/index.ts";
import { fail, percent } from "./clones.ts";

interface Application {
  folder: string;
  repo: string;
  commit: string;
  /** The rules were revised after each batch was first tried. */
  batch: number;
  /** What it serves the API under. */
  base: string;
  /** Routes of the API that it does not register, and routes that it adds. */
  lacks?: string[];
  adds?: string[];
}

const USAGE = "Usage: npm run bench -- endpoints DATA_FOLDER CLONES_FOLDER [--only FOLDER,...] [--cache]";

/** Parameters may be named and spelt in any way. */
const plain = (route: string) => route.replace(/\/(:\w+|\{[^/]*\}|<[^/]*>)/g, "/{}");

async function score(
  { folder, repo, commit, base, lacks = [], adds = [] }: Application,
  api: string[],
  clones: string,
) {
  const root = join(clones, folder);
  if (!existsSync(root)) fail(`Clone ${repo} into ${root}, and check out ${commit}.`);
  const head = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).trim();
  if (head !== commit) fail(`${root} is at ${head}. Check out ${commit}.`);

  const workspace = await openWorkspace({ root, ...(!values.cache && { cache: false }) });
  const { endpoints } = await sessionOf(workspace).query({ warn() {} }, true, endpointsOf);
  await workspace.close();
  const own = endpoints.filter(({ inTest }) => !inTest);
  const routeOf = ({ method, path }: (typeof own)[number]) => plain(`${method} ${path}`);
  const found = new Set(own.map(routeOf));
  const published = api
    .filter((route) => !lacks.includes(route))
    .map((route) => route.replace(" ", ` ${base}`));
  const expected = new Set([...published, ...adds].map(plain));
  const linked = new Set(own.filter(({ handlers }) => handlers.length > 0).map(routeOf));
  return {
    expected: expected.size,
    found: found.size,
    linked: [...linked].filter((route) => expected.has(route)).length,
    missed: [...expected].filter((route) => !found.has(route)),
    invented: [...found].filter((route) => !expected.has(route)),
  };
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, cache: { type: "boolean" } },
});
const [data, clones] = positionals;
if (!data || !clones) fail(USAGE);
const truth: { api: string[]; applications: Application[] } = JSON.parse(
  readFileSync(join(data, "realworld.json"), "utf8"),
);
const total = { expected: 0, found: 0, missed: 0, invented: 0, linked: 0 };
for (const application of truth.applications) {
  if (values.only && !values.only.split(",").includes(application.folder)) continue;
  const { expected, found, linked, missed, invented } = await score(application, truth.api, clones);
  console.log(
    `${application.folder}: ${expected - missed.length} of ${expected} found, ${invented.length} invented, ${linked} with a handler`,
  );
  for (const route of missed) console.log(`  missed   ${route}`);
  for (const route of invented) console.log(`  invented ${route}`);
  total.expected += expected;
  total.found += found;
  total.linked += linked;
  total.missed += missed.length;
  total.invented += invented.length;
}
console.log(`Found ${percent(total.expected - total.missed, total.expected)}`);
console.log(`Invented ${percent(total.invented, total.found)}`);
console.log(`With a handler ${percent(total.linked, total.expected - total.missed)}`);
