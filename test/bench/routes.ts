// Scores the endpoints found in production applications against each one's own OpenAPI document.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { endpointsOf } from "../../core/system/http/index.ts";
import { sessionOf } from "../../core/workspace.ts";
import { openWorkspace } from "../../runtimes/node/index.ts";
import { cloneOf, fail, percent, rowsIn } from "./clones.ts";

interface Application {
  repo: string;
  commit: string;
  framework: string;
  /** The folder to index, and those in it to leave out. */
  root?: string;
  omit?: string[];
  document: string;
  /** As `GET /bills/{}`. Without them they are read from the document, and put under `base`. */
  routes?: string[];
  base?: string;
  /** Routes of the document that the code does not serve. */
  stale?: string[];
  batch?: number;
}

const USAGE = "Usage: npm run bench -- routes ROWS_FILE CLONES_FOLDER [--only PATTERN] [--batch N] [--list]";

/** Parameters may be named and spelt in any way. */
function plain(route: string): string {
  const parameters = /\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|(?<=[/.-]):\w+[?*+]?|\*\w*/g;
  return route
    .replace(parameters, "{}")
    .replace(/(?<=[^ ])\/$/, "")
    .toLowerCase();
}

function documented({ document, base = "" }: Application, clone: string): string[] {
  const text = readFileSync(join(clone, document), "utf8");
  const { paths } = document.endsWith(".json")
    ? JSON.parse(text)
    : parse(text, { uniqueKeys: false, logLevel: "silent", maxAliasCount: -1 });
  return Object.entries<object>(paths).flatMap(([path, item]) =>
    Object.keys(item)
      .filter((method) => /^(get|post|put|patch|delete|head|options)$/.test(method))
      .map((method) => `${method} ${base}${path.replace(/\?.*/, "")}`),
  );
}

async function score(application: Application, clones: string) {
  const { root = ".", omit = [], stale = [] } = application;
  const clone = cloneOf(application, clones);
  const workspace = await openWorkspace({ root: join(clone, root) });
  const { endpoints } = await sessionOf(workspace).query({ warn() {} }, true, endpointsOf);
  await workspace.close();

  const expected = new Set((application.routes ?? documented(application, clone)).map(plain));
  for (const route of stale) expected.delete(plain(route));
  const own = endpoints
    .filter(
      ({ file, inTest }) => !inTest && !omit.some((folder) => join(root, file).startsWith(`${folder}/`)),
    )
    .map((endpoint) => ({ ...endpoint, route: plain(`${endpoint.method} ${endpoint.path}`) }));
  const handled = new Set(own.filter(({ handlers }) => handlers.length > 0).map(({ route }) => route));
  const forAnyMethod = (route: string) => route.replace(/^\w+/, "any");
  const missed = [...expected].filter((route) => !handled.has(route) && !handled.has(forAnyMethod(route)));
  const described = new Set([...expected].flatMap((route) => [route, forAnyMethod(route)]));
  const proven = own.filter(({ basis }) => basis === "proven");
  return { expected: expected.size, missed, proven, extra: own.filter(({ route }) => !described.has(route)) };
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, batch: { type: "string" }, list: { type: "boolean" } },
});
const [rows, clones] = positionals;
if (!rows || !clones) fail(USAGE);
const applications = rowsIn<Application>(rows).filter(
  ({ repo, batch }) =>
    new RegExp(values.only ?? "", "i").test(repo) && (!values.batch || batch === Number(values.batch)),
);
let recalls = 0;
for (const application of applications) {
  const { expected, missed, proven, extra } = await score(application, clones);
  const undescribed = extra.filter(({ basis }) => basis === "proven").length;
  recalls += 1 - missed.length / expected;
  console.log(
    `${application.repo} (${application.framework}): found ${percent(expected - missed.length, expected)}; ` +
      `${proven.length} proven, of which the document lacks ${undescribed}`,
  );
  if (!values.list) continue;
  for (const route of missed) console.log(`  missed ${route}`);
  for (const { method, path, basis, file, line, handlers } of extra)
    console.log(
      `  extra  ${method} ${path} ${basis}${handlers.length ? "" : ", no handler"} ${file}:${line}`,
    );
}
console.log(
  `Mean recall ${((100 * recalls) / applications.length).toFixed(1)}% over ${applications.length} applications`,
);
