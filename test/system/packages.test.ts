import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initRepo, makeFolder } from "../support/folder.ts";
import { inMemory, onDisk } from "../support/workspace.ts";
import { MANIFESTS } from "./manifests.ts";

test.each(MANIFESTS)("the packages of %s", async (path, text, expected) => {
  const { edges } = await (await inMemory({ [path]: text })).graph("repo:.", { direction: "out" });
  const found = edges.filter(({ to }) => to.startsWith("package:")).sort((a, b) => a.line - b.line);
  expect(found.map(({ relation, to, line }) => `${relation} ${to.slice(8)} ${line}`).join(", ")).toBe(
    expected,
  );
});

test("a package leads from the repository that needs it to the one that provides it", async () => {
  const root = makeFolder();
  initRepo(join(root, "lib"), { "pyproject.toml": '[project]\nname = "shop_core"\n' });
  initRepo(join(root, "app"), { "requirements.txt": "flask\nShop.Core==1\n" });
  const workspace = await onDisk(root);
  const edgesTo = async (key) =>
    (await workspace.graph(key, { direction: "in" })).edges.map(
      ({ from, relation, path, line }) => `${from} ${relation} ${path}:${line}`,
    );
  expect(await edgesTo("shop_core")).toEqual([
    "repo:app depends app/requirements.txt:2",
    "repo:lib defines lib/pyproject.toml:2",
  ]);
  expect(await edgesTo("repo:lib")).toEqual(["repo:app depends app/requirements.txt:2"]);
  expect((await workspace.ask("shop-core")).hits[0]).toMatchObject({
    kind: "package",
    path: "lib/pyproject.toml",
  });
  expect((await workspace.ask("core", { kind: "package", repo: "app" })).hits).toMatchObject([
    { line: 2, repo: "app" },
  ]);
});

test("a malformed manifest or document is listed as partial and stops nothing", async () => {
  const workspace = await inMemory({
    "a/Cargo.toml": "[package",
    "b/composer.json": "{",
    "c/pom.xml": "<project>",
    "d/Bills.xml": "<!-- mybatis --><mapper namespace='a'>",
    "e/openapi.json": '{"openapi": "3.0.0", "paths": {"/a": ',
    Gemfile: "gem 'rails'",
  });
  const { partial } = await workspace.index();
  expect(partial.map(({ path, reason }) => `${path[0]} ${reason}`)).toEqual([
    "a malformed-manifest",
    "b malformed-manifest",
    "c malformed-manifest",
    "d malformed-document",
    "e malformed-document",
  ]);
  expect((await workspace.graph("rails")).matches).toEqual(["package:rubygems:rails"]);
});

test("status reads manifests and documents, and stores nothing of them", async () => {
  const root = makeFolder({ "package.json": "{}", "openapi.json": '{"openapi": "3.0.0", "paths": {"/a": ' });
  const cache = makeFolder({});
  await (await onDisk(root, { cache })).index();
  const stored = () => readdirSync(cache, { recursive: true }).sort();
  for (const name of stored().filter((it) => it.includes("derived-")))
    rmSync(join(cache, name), { force: true });
  const before = stored();
  const { partial } = await (await onDisk(root, { cache })).status({});
  expect(partial.map(({ path }) => path)).toEqual(["openapi.json"]);
  expect(stored()).toEqual(before);
});
