import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT as PROJECT } from "../runtimes/build/project.mjs";
import { COMMANDS } from "../runtimes/cli/commands.ts";
import { flagsOf, GLOBAL_OPTIONS } from "../runtimes/cli/flags.ts";

/** The way of the data. A folder may import from earlier steps and from `core/ports.ts`. */
const FLOW = [
  "base",
  "discover",
  "extract",
  "api",
  "store",
  "manifests",
  "link",
  "nodes",
  "system",
  "graph",
  "search",
  "history",
  "context",
  "shrink",
  "impact",
  "wiki",
  "diagram",
  "unused",
  "operations",
];
const FACADES = ["core/index.ts", "core/workspace.ts"];

function sourcesIn(folder: string) {
  return readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(?:tsx?|mjs)$/.test(path) && !path.includes("node_modules"))
    .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
    .map((path) => ({ path, text: readFileSync(join(PROJECT, path), "utf8") }));
}

function specifiersIn(text: string): string[] {
  const statements = text.matchAll(/(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"]+)"/gm);
  return Array.from(statements, ([, specifier]) => specifier);
}

const sources = sourcesIn("core");
const imports = sources.flatMap(({ path, text }) =>
  specifiersIn(text).map((specifier) => ({ path, specifier })),
);

/** One cycle for each import that leads back to a file on the way to it. */
function cyclesAmong(files: { path: string; text: string }[]): string[] {
  const unvisited = new Map(files.map(({ path, text }) => [path, text]));
  const visit = (path: string, way: string[]): string[] => {
    if (way.includes(path)) return [[...way.slice(way.indexOf(path)), path].join(" > ")];
    const relative = specifiersIn(unvisited.get(path) ?? "").filter((specifier) => specifier.startsWith("."));
    unvisited.delete(path);
    return [...new Set(relative)].flatMap((specifier) =>
      visit(posix.join(path, "..", specifier), [...way, path]),
    );
  };
  return files.flatMap(({ path }) => visit(path, []));
}

function stepOf(path: string): number {
  if (FACADES.includes(path)) return FLOW.length;
  const [top, folder, ...rest] = path.split("/");
  if (top !== "core") return Infinity;
  return rest.length === 0 ? 0 : FLOW.indexOf(folder);
}

test("every folder of the core has a place in the flow", () => {
  const folders = readdirSync(join(PROJECT, "core"), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(FLOW).toEqual(expect.arrayContaining(folders.map((folder) => folder.name)));
});

test("a folder imports only from those before it", () => {
  const relative = imports.filter(({ specifier }) => specifier.startsWith("."));
  expect(relative.length).toBeGreaterThan(100);
  expect(
    relative.filter(({ path, specifier }) => stepOf(posix.join(path, "..", specifier)) > stepOf(path)),
  ).toEqual([]);
});

test("no files import each other in a cycle, even for types alone", () => {
  const ring = [
    { path: "x/a.ts", text: 'import type {\n  B,\n} from "./b.tsx";\nimport "./d.ts";' },
    { path: "x/b.tsx", text: 'export * from "../y/c.ts";\nimport { d } from "./d.ts";' },
    { path: "y/c.ts", text: 'const load = () => import("../x/a.ts");' },
    { path: "x/d.ts", text: "" },
  ];
  expect(cyclesAmong(ring)).toEqual(["x/a.ts > x/b.tsx > y/c.ts > x/a.ts"]);

  expect(cyclesAmong(["core", "runtimes", "web"].flatMap(sourcesIn))).toEqual([]);
});

test("only link/ and extract/ see the kinds of expressions: other folders ask link/flow", () => {
  const seesKinds = (text: string) =>
    /\b(?:expressions|Expression|expressionAt)\b/.test(text.replace(/^\s*(?:\/\/|\/?\*).*/gm, ""));
  const offending = [
    "code.expressions[expr].kind",
    "const { expressions } = code;",
    'import type { Expression } from "../extract/code.ts";',
    "flow.code(file).expressionAt(expr)",
  ];
  const allowed = ["flow.memberAt(value)", "  /** Regular expressions. */"];
  expect([...offending, ...allowed].filter(seesKinds)).toEqual(offending);

  const outside = sources.filter(({ path }) => !/^core\/(?:link|extract)\//.test(path));
  expect(outside.filter(({ text }) => seesKinds(text)).map(({ path }) => path)).toEqual([]);
});

test("the core imports only declared libraries, and so no runtime's modules", () => {
  const { devDependencies } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
  const isLibrary = (specifier) =>
    Object.keys(devDependencies).some((name) => `${specifier}/`.startsWith(`${name}/`));
  expect(imports.filter(({ specifier }) => !specifier.startsWith(".") && !isLibrary(specifier))).toEqual([]);
});

test("no message in the core spells a flag or a command itself: core/base/wording.ts does, for each front end", () => {
  const flags = [GLOBAL_OPTIONS, ...COMMANDS.map(({ input }) => input)].flatMap(flagsOf);
  const flag = `[ (\`](?:${flags.map(({ spelling }) => spelling).join("|")})(?![\\w=-])`;
  const spelt = new RegExp(`${flag}|repocite (?:${COMMANDS.map(({ name }) => name).join("|")})\\b`);
  expect(["raise --limit.", "(--json)", "see `repocite status`"].filter((text) => !spelt.test(text))).toEqual(
    [],
  );

  // These messages are for whoever deploys an export, which only the command line can make.
  const exempt = ["core/store/export-format.ts"];
  const isComment = (line) => /^\s*(?:\/\/|\/?\*|example:)/.test(line);
  const stringsIn = (line) =>
    Array.from(line.matchAll(/(["'`])((?:\\.|(?!\1)[^\\])*)\1/g), (match) =>
      match[2].replace(/`git .*?`/g, ""),
    );
  const found = sources
    .filter(({ path }) => !exempt.includes(path))
    .flatMap(({ path, text }) => text.split("\n").map((line) => ({ path, line })))
    .filter(({ line }) => !isComment(line) && stringsIn(line).some((text) => spelt.test(text)));
  expect(found).toEqual([]);
});
