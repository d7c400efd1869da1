import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../runtimes/build/project.mjs";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

/** The paths into this project that stand alone between backticks. `a/{b,c}` gives `a/b` and `a/c`. */
function pathsIn(text: string): string[] {
  return Array.from(text.matchAll(/`((?:core|runtimes|web|wasm|test|docs|\.ci)\/[^`\s]*)`/g)).flatMap(
    ([, path]) => {
      const [, before, choices, after] = /^(.*)\{(.*)\}(.*)$/.exec(path) ?? [];
      return choices ? choices.split(",").map((choice) => before + choice + after) : path;
    },
  );
}

test("every source path that the docs name exists", () => {
  const named = PAGES.flatMap((page) =>
    pathsIn(readFileSync(join(ROOT, page), "utf8")).map((path) => ({ page, path })),
  );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter(({ path }) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("so does every file that a page for contributors names by the end of its path", () => {
  const files = ["core", "runtimes", "web", "wasm", "test/odd"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map(
      (name) => `/${name.replaceAll("\\", "/")}`,
    ),
  );
  const named = PAGES.filter((page) => /CONTRIBUTING|internals/.test(page))
    .flatMap((page) =>
      Array.from(
        readFileSync(join(ROOT, page), "utf8").matchAll(/`([\w./-]+\.(?:tsx?|mjs))`/g),
        ([, name]) => name,
      ),
    )
    .filter((name) => !existsSync(join(ROOT, name)));
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((name) => !files.some((file) => file.endsWith(`/${name}`)))).toEqual([]);
});
