import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { askRegistered } from "../agents/connect.ts";
import { entryOf } from "../agents/support.ts";
import { PROJECT, repocite, run } from "../support/cli.ts";
import { ballast, git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { EXAMPLES, TYPED_PROGRAM } from "./embedding.ts";

const env = {
  PATH: join(PROJECT, "test/runtimes/node_modules/.bin") + delimiter + process.env.PATH,
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
};

/** Large enough that each runtime has to start workers. */
const workspace = makeRepo({
  "src/retry.ts": "export function retryWithBackoff(task) {\n  return task();\n}\n",
  "src/retry.py": "def retry_later(task):\n    return task()\n",
  "src/Retry.kt": "fun retryOnce() = 1\n",
  ...Object.fromEntries(
    Array.from({ length: 40 }, (_, file) => [
      `gen/m${file}.go`,
      `package gen\n${`func Task${file}() int { return 1 }\n`.repeat(400)}`,
    ]),
  ),
  ...ballast(),
});
const COMMANDS = [
  ["index"],
  ["ask", "retry"],
  ["context", "retry a task with backoff"],
  ["expand", "src/retry.py#retry_later"],
];

function succeed(program: string, args: string[], cwd: string, extraEnv = {}) {
  const result = run(program, args, cwd, { env: { ...env, ...extraEnv } });
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return result;
}

function answersOf(launch: (args: string[], env: object) => { json: Record<string, unknown> }) {
  const REPOCITE_CACHE = makeFolder();
  return COMMANDS.map((command) => {
    const { bytesOnDisk: _varies, ...answer } = launch([...command, "--root", workspace, "--json"], {
      REPOCITE_CACHE,
    }).json;
    return answer;
  });
}

/** The project as a fresh clone has it, uncommitted edits included. */
function copyOfProject(): string {
  const copy = makeFolder();
  for (const path of git(PROJECT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  )) {
    if (path && existsSync(join(PROJECT, path))) cpSync(join(PROJECT, path), join(copy, path));
  }
  return initRepo(copy);
}

function installed(source: string): string {
  const folder = makeFolder({ "package.json": '{"type": "module"}' });
  succeed("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], folder);
  return folder;
}

const expected = answersOf((args, extraEnv) => repocite(PROJECT, args, { env: extraEnv }));
const LAUNCHERS = [
  ["npx", "--no", "--", "repocite"],
  ["bunx", "--bun", "repocite"],
  ["deno", "run", "-A", "--node-modules-dir=manual", "npm:repocite"],
];

describe.each(["the tarball", "a git URL"])("installed from %s", (source) => {
  let folder: string;

  beforeAll(() => {
    if (source === "a git URL") {
      folder = installed(`git+${pathToFileURL(copyOfProject())}`);
    } else {
      const packed = makeFolder();
      succeed("npm", ["pack", "--pack-destination", packed], PROJECT);
      folder = installed(join(packed, readdirSync(packed)[0]));
    }
  });

  test.each(LAUNCHERS)("%s gives the same answers", (program, ...prefix) => {
    expect(expected[0]).toMatchObject({ parsedFiles: 43, partial: [] });
    expect(answersOf((args, extraEnv) => succeed(program, [...prefix, ...args], folder, extraEnv))).toEqual(
      expected,
    );
  });

  test("it is small, runs no install script and carries its licences", () => {
    const modules = join(folder, "node_modules");
    const sizes = readdirSync(modules, { recursive: true, encoding: "utf8" }).map(
      (path) => statSync(join(modules, path)).size,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60e6);
    const read = (path) => readFileSync(join(modules, "repocite", path), "utf8");
    expect(
      Object.keys(JSON.parse(read("package.json")).scripts).filter((name) => name.endsWith("install")),
    ).toEqual([]);
    for (const name of ["sql.js", "web-tree-sitter", "comlink", "gpt-tokenizer", "tree-sitter-kotlin"]) {
      expect(read("dist/THIRD-PARTY-LICENSES.txt")).toContain(name);
    }
  });

  test("an agent can start the server that it registers", async () => {
    const root = makeRepo({ "retry.ts": "export function retryLater() {}\n" });
    succeed("npx", ["--no", "--", "repocite", "init", "--agent", "claude", "--root", root], folder);
    expect(entryOf(root, "claude").args[0]).toBe(join(folder, "node_modules/repocite/dist/js/cli.js"));
    expect(await askRegistered(root, "claude", "retryLater")).toMatch(/^retry.ts:1 /);
  });

  // Both installs hold the same files, so the slower checks run on one.
  if (source !== "the tarball") return;

  test.each([["node"], ["bun"], ["deno", "run", "-A"]])(
    "the library's examples run on %s",
    (program, ...flags) => {
      const small = makeRepo({ "src/retry.ts": "export function retryWithBackoff() {}\n" });
      const printed = EXAMPLES.map((code) => {
        writeFiles(folder, { "example.js": code });
        return succeed(program, [...flags, join(folder, "example.js")], small).stdout;
      });
      expect(printed).toEqual(["src/retry.ts:1\n", "main.ts:2 proven\n", "src/retry.ts\n"]);
    },
  );

  test.each(["nodenext", "preserve"])("its types check strictly, with --module %s", (module) => {
    writeFiles(folder, { "use.ts": TYPED_PROGRAM });
    const compiler = join(PROJECT, "node_modules/typescript/bin/tsc");
    const flags = ["--noEmit", "--strict", "--exactOptionalPropertyTypes", "--skipLibCheck", "false"];
    succeed("node", [compiler, ...flags, "--module", module, "use.ts"], folder);
  });

  test("the core and the server bundle for a browser, with no module left out", async () => {
    const contents = 'export * from "repocite/core"; export * from "repocite/server";';
    const { metafile } = await build({
      stdin: { contents, resolveDir: folder },
      bundle: true,
      platform: "browser",
      format: "esm",
      write: false,
      metafile: true,
    });
    const [bundle] = Object.values(metafile.outputs);
    expect(bundle.exports).toEqual(expect.arrayContaining(["openWorkspace", "createApp"]));
    expect(bundle.imports).toEqual([]);
  });
});

test("a fresh clone sets itself up for npm start, and for Deno's task", () => {
  const clone = copyOfProject();
  const args = ["ask", "retryWithBackoff", "--root", workspace];
  expect(succeed("npm", ["start", "--silent", "--", ...args], clone).stdout).toMatch(/^src\/retry.ts:1 /);
  expect(succeed("deno", ["task", "--quiet", "start", ...args], clone).stdout).toMatch(/^src\/retry.ts:1 /);
});
