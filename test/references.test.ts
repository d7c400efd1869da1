// The references for programs name all that exists, and nothing else. The library's examples are run against the
// packed package, in runtimes/package.test.ts.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isParsed } from "../core/base/languages.ts";
import { DEFAULT_SETTINGS, readSettings } from "../core/discover/settings.ts";
import { languagesNamed } from "../core/extract/language-of.ts";
import { LANGUAGE_RULES } from "../core/extract/languages/index.ts";
import { servedOperations } from "../core/operations/served.ts";
import { OPERATIONS } from "../core/operations/table.ts";
import { MAPPERS } from "../core/system/database/frameworks/index.ts";
import { ROUTER_FRAMEWORKS } from "../core/system/http/frameworks/routers/table.ts";
import { toolsOf } from "../runtimes/mcp/tools.ts";
import { memoryFiles } from "../runtimes/memory/index.ts";
import { STATUS } from "../runtimes/server/failures.ts";
import { createApp } from "../runtimes/server/index.ts";
import { PROJECT, run } from "./support/cli.ts";
import { makeFolder } from "./support/folder.ts";
import { serve } from "./support/servers.ts";
import { inMemory } from "./support/workspace.ts";

const read = (path: string) => readFileSync(join(PROJECT, path), "utf8");
const codesIn = (text = "") => Array.from(text.matchAll(/`([^`]+)`/g), ([, code]) => code);
const sorted = (items) => [...items].sort();

function section(page: string, title: string): string {
  const sections = read(`docs/${page}.md`).split(/^## /m);
  return sections.find((text) => text.startsWith(`${title}\n`)) ?? "";
}

/** The cells of each row of the tables in a section, without their headings. */
function rows(page: string, title: string): string[][] {
  const tables = section(page, title).match(/^(?:\|.*\n)+/gm) ?? [];
  const lines = tables.flatMap((table) => table.trim().split("\n").slice(2));
  return lines.map((line) => line.split("|").slice(1, -1));
}

const firstCodes = (page: string, title: string) => rows(page, title).map(([first]) => codesIn(first)[0]);
const example = (page: string, language: string) =>
  new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(read(`docs/${page}.md`))[1];

function fieldsOf(path: string, name: string): string[] {
  const [body] = new RegExp(`^export interface ${name}\\b.*?^}`, "ms").exec(read(path));
  return Array.from(body.matchAll(/^ {2}(\w+)\??[:(]/gm), ([, field]) => field);
}

function textsIn(folder: string, ending: string): string[] {
  const names = readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(ending)).map((name) => read(join(folder, name)));
}

describe("the library", () => {
  test("each method, with its arguments and the type of its result", () => {
    const documented = rows("library", "Methods").map((cells) => cells.map(codesIn).map(sorted));
    const results = read("core/api/workspace.ts");
    const real = Object.values(OPERATIONS).map(({ name, input, positional }) => [
      [name],
      positional ? [positional.name] : [],
      sorted(Object.keys(input.shape).filter((argument) => argument !== positional?.name)),
      [new RegExp(`^ {2}${name}: .* result: (\\w+)`, "m").exec(results)[1]],
    ]);
    expect(sorted(documented)).toEqual(sorted(real));
    const options = fieldsOf("core/api/common.ts", "CallOptions");
    expect(options.filter((option) => !section("library", "Methods").includes(`\`${option}`))).toEqual([]);
  });

  test.each([
    [
      "A folder on disk",
      ["runtimes/node/index.ts", "OpenOptions"],
      ["core/api/workspace.ts", "WorkspaceOptions"],
    ],
    ["Your own adapters", ["core/ports.ts", "Ports"]],
    ["Mounting the server", ["runtimes/server/types.ts", "AppOptions"]],
  ])("the options under %s", (title, ...types) => {
    expect(sorted(firstCodes("library", title))).toEqual(
      sorted(types.flatMap(([path, name]) => fieldsOf(path, name))),
    );
  });

  test.each([
    ["repocite", () => import("../runtimes/node/index.ts")],
    ["repocite/core", () => import("../core/index.ts")],
    ["repocite/server", () => import("../runtimes/server/index.ts")],
  ])("what %s exports", async (entry, load) => {
    const row = read("docs/library.md")
      .split("\n")
      .find((line) => line.startsWith(`| \`${entry}\` `));
    expect(sorted(codesIn(row.split("|")[2]))).toEqual(sorted(Object.keys(await load())));
  });
});

test("MCP: each tool, with its arguments, listed or not", () => {
  const documented = rows("mcp", "Tools").map(([tool, , listed, unlisted]) =>
    [tool, listed, unlisted].map(codesIn).map(sorted),
  );
  const real = toolsOf({}, "all").map(({ listing, operation }) => {
    const listed = Object.keys(listing.inputSchema.properties);
    const unlisted = Object.keys(operation.schema.properties).filter((name) => !listed.includes(name));
    return [[listing.name], sorted(listed), sorted(unlisted)];
  });
  expect(sorted(documented)).toEqual(sorted(real));
  const byDefault = toolsOf({}, "default").map(({ listing }) => listing.name);
  expect(sorted(firstCodes("mcp", "Tools").slice(0, byDefault.length))).toEqual(sorted(byDefault));
});

describe("HTTP", () => {
  test("each route, and what is not offered", async () => {
    const { routes } = createApp(await inMemory({}));
    const real = routes.map(({ path }) => path.replace(":name", "COMMAND").replace("*", ""));
    const documented = firstCodes("http", "Routes").map((route) => /\/[^?]*/.exec(route)[0]);
    expect(new Set(documented)).toEqual(new Set(real));

    const served = servedOperations({});
    const withheld = Object.values(OPERATIONS).flatMap(({ name, localOnly }) => {
      if (localOnly === true) return name;
      return localOnly ? [...localOnly, name] : [];
    });
    const [sentence] = /[^.]*are not offered/.exec(section("http", "Routes"));
    expect(sorted(codesIn(sentence))).toEqual(sorted(withheld));
    const [, postOnly] = /for every command but (.*?)\./.exec(section("http", "Routes"));
    expect(codesIn(postOnly)).toEqual(served.filter(({ writes }) => writes).map(({ name }) => name));
  });

  test("each error, under its status", () => {
    const documented = rows("http", "Errors").flatMap(([status, codes]) =>
      codesIn(codes).map((code) => [code, Number(status)]),
    );
    expect(Object.fromEntries(documented)).toEqual(STATUS);
  });

  test("the requests in the first example are answered", async () => {
    const source = "export function connect() {}\n// retry with backoff\nconnect();\n";
    const { url } = await serve(makeFolder({ "db.ts": source }));
    const requests = example("http", "sh").match(/^curl .*/gm);
    const send = (request) =>
      run("bash", ["-c", request.replace("http://127.0.0.1:7343", url)], PROJECT, { env: { no_proxy: "*" } });
    const [ask, graph] = requests.map(send);
    expect(ask.json.hits).toMatchObject([{ path: "db.ts", line: 2 }]);
    expect(graph.stdout).toMatch(/called by\s+db.ts:3/);
  });

  test("the mounted app in the second answers to its host and token", () => {
    const program = `${example("http", "ts").replace("export default", "const app =")}
      for (const authorization of ["", "Bearer opens"]) {
        const response = await app.request("http://tools.example.com/code/openapi.json", { headers: { authorization } });
        console.log(response.status);
      }`;
    const { stdout } = run(process.execPath, ["--input-type=module", "-e", program], PROJECT, {
      env: { TOKEN: "opens", NO_COLOR: "1", FORCE_COLOR: undefined },
    });
    expect(stdout).toBe("401\n200\n");
  });
});

describe("settings", () => {
  test("the example is valid, and has every key at its default", async () => {
    const text = /^```jsonc\n(.*?)^```/ms.exec(section("files", "Settings"))[1];
    expect(await readSettings(memoryFiles({ "repocite.json": text }))).toEqual(DEFAULT_SETTINGS);
    const keysOf = (json: string) => sorted(json.match(/"\w+":/g));
    expect(keysOf(text)).toEqual(keysOf(JSON.stringify({ version: 1, ...DEFAULT_SETTINGS })));
  });

  test("each variable of the environment", () => {
    const variablesIn = (texts: string[]) =>
      sorted(new Set(texts.join().match(/\b(?:REPOCITE|OLLAMA)_(?!TEST_)[A-Z_]+/g)));
    expect(variablesIn(textsIn("docs", ".md"))).toEqual(variablesIn(textsIn("runtimes", ".ts")));
  });
});

describe("what is supported", () => {
  test("the languages that are parsed", () => {
    const cells = ["Code", "Schemas and documents"].flatMap((title) =>
      rows("languages", title).map(([first]) => first),
    );
    const named = cells
      .flatMap((cell) => cell.replace(/scripts of|Jupyter|\(.*\)/g, "").split(/,| and /))
      .flatMap((name) => name.trim() || []);
    expect(sorted(new Set(named.flatMap(languagesNamed).filter(isParsed)))).toEqual(
      sorted(Object.keys(LANGUAGE_RULES)),
    );
    expect(named.filter((name) => languagesNamed(name).length === 0)).toEqual([]);
  });

  test("the frameworks and the mappers", () => {
    const plain = (text: string) => text.toLowerCase().replace(/[^a-z]/g, "");
    const missingFrom = (page, items) =>
      items.filter(({ name }) => !plain(read(`docs/${page}.md`)).includes(plain(name)));
    expect(missingFrom("endpoints", ROUTER_FRAMEWORKS)).toEqual([]);
    expect(missingFrom("system-map", MAPPERS)).toEqual([]);
  });
});
