import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { discover } from "../../core/discover/inventory.ts";
import { DEFAULT_SETTINGS } from "../../core/discover/settings.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { git, makeFolder, makeRepo } from "../support/folder.ts";
import { emptyFiles, ownHome, summarise } from "./support.ts";

beforeEach(ownHome);

const FOLDERS = ["", "a/", "B/", "a/b/", "a/é/", "a/b/a/", "B/a/", "[x]/"];
const NAMES = ["c", "C", "c.ts", "é.ts", "x y", "#h", "!n", "ab"];
const TREE = emptyFiles(...FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name)));

const segment = fc.constantFrom(
  ...["a", "b", "B", "c", "é", "*", "**", "?", "??", "*.ts", "?.ts", "a*", "[a-c]", "[!a]", "[x]", "\\[x]"],
  ...["x y", "x\\ y", "\\#h", "#h", "\\!n", "[[:upper:]]"],
);
const pattern = fc
  .tuple(
    fc.constantFrom("", "", "/", "!", "!", "!/"),
    fc.array(segment, { minLength: 1, maxLength: 3, size: "xsmall" }),
    fc.constantFrom("", "", "/", " ", "\r"),
  )
  .map(([start, segments, end]) => start + segments.join("/") + end);
const ignoreFiles = fc.dictionary(
  fc.constantFrom(".gitignore", "a/.gitignore", "a/b/.gitignore", "B/.gitignore"),
  fc.array(pattern, { minLength: 1, maxLength: 6 }).map((lines) => `${lines.join("\n")}\n`),
  { minKeys: 2 },
);

const emptyRepository = makeRepo();

async function expectAgreement(rules) {
  const files = { ...TREE, ...rules };
  const listing = [`--git-dir=${emptyRepository}/.git`, "ls-files", "-z", "--others", "--exclude-standard"];
  const expected = git(makeFolder(files), "-c", "core.ignoreCase=false", ...listing)
    .split("\0")
    .slice(0, -1);
  const inventory = await discover({ files: memoryFiles(files) }, DEFAULT_SETTINGS, "auto");
  expect(summarise(inventory).paths).toEqual(expected.sort());
}

test.each([
  { ".gitignore": "b/\n", "a/.gitignore": "!b/\n" },
  { ".gitignore": "b\nc\n", "a/.gitignore": "!b\n", "a/b/.gitignore": "!/c\n" },
  { ".gitignore": "a/\n", "a/.gitignore": "!c\n" },
  { ".gitignore": "\ufeffc\n?.ts\n" },
])("the walk agrees with git on %j", expectAgreement);

test("the walk agrees with git on random ignore files", async () => {
  await fc.assert(fc.asyncProperty(ignoreFiles, expectAgreement), { seed: 1, numRuns: 150 });
});
