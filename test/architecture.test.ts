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
  "operations",
];
const FACADES = ["core/index.ts", "core/workspace.ts"];

const sources = readdirSync(join(PROJECT, "core"), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => `core/${path.replaceAll("\\", "/")}`)
  .map((path) => ({ path, text: readFileSync(join(PROJECT, path), "utf8") }));

const imports = sources.flatMap(({ path, text }) =>
  Array.from(
    text.matchAll(/(?:^(?:import|export|\}).* from |\bawait import\(|[ [(]import\()"([^"]+)"/gm),
    ([, specifier]) => ({ path, specifier }),
  ),
);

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
