import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { VERSIONS } from "../../core/store/versions.ts";
import { versionsIn } from "../../runtimes/build/versions.mjs";
import { PROJECT } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";

const copy = makeFolder();

beforeAll(() => {
  for (const part of ["core", "wasm", "package.json", "package-lock.json", "tsconfig.json"])
    cpSync(join(PROJECT, part), join(copy, part), { recursive: true });
});

const withStatement = (text) => `${text}\nconsole.log("changed");\n`;
const raising = (name) => (text) => {
  const lock = JSON.parse(text);
  lock.packages[`node_modules/${name}`].version = "99.0.0";
  return JSON.stringify(lock);
};

test.each([
  ["comments and line ends", "core/store/run.ts", (text) => `// New\n${text}`.replaceAll("\n", "\r\n"), []],
  ["ranking", "core/search/bm25.ts", withStatement, []],
  ["a language's rules", "core/extract/languages/go.ts", withStatement, ["index", "derived"]],
  ["a grammar", "package-lock.json", raising("tree-sitter-wasms"), ["index", "derived"]],
  ["masking", "core/discover/secrets.ts", withStatement, ["index", "derived", "history"]],
  ["a framework's reader", "core/system/http/frameworks/rails/index.ts", withStatement, ["derived"]],
  ["the stemmer", "package-lock.json", raising("stemmer"), ["history"]],
  ["how vectors are rounded", "core/context/meaning/vector.ts", withStatement, ["vectors"]],
])("a change to %s gives new versions to just what it bears on", async (_, path, change, expected) => {
  const before = readFileSync(join(copy, path), "utf8");
  writeFileSync(join(copy, path), change(before));
  const versions = await versionsIn(copy);
  writeFileSync(join(copy, path), before);
  expect(Object.keys(versions).filter((kind) => versions[kind] !== VERSIONS[kind])).toEqual(expected);
});
