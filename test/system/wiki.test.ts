import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, makeFolder, writeFiles } from "../support/folder.ts";
import { inMemory, onDisk } from "../support/workspace.ts";
import { makeShop } from "./shop.ts";

test("the overview describes each repository and who depends on whom, and nothing is written", async () => {
  const root = makeShop();
  const { overview, pages, written } = await (await onDisk(root)).wiki();
  expect(written).toBeUndefined();
  expect(readdirSync(root)).toEqual(["billing", "web"]);
  expect(overview.repositories[0]).toMatchObject({
    summary: { text: "Keeps the bills of every customer.", line: 5 },
    languages: [{ language: "javascript", files: 3 }, { language: "sql" }],
    entryPoints: [{ name: "npm run start", line: 3 }, { path: "billing/src/server.js" }],
    centralFiles: [{ symbols: ["router"] }, { symbols: ["findBill"] }],
    endpoints: [{ route: "/api/v1/bills" }, { handlers: [{ name: "showBill" }] }],
    tables: [
      {
        name: "bills",
        defined: true,
        readers: [{ name: "findBill" }],
        writers: [{ line: 8 }, { name: "clearBills" }],
      },
    ],
    packages: [{ role: "provided" }, { name: "express", role: "runtime" }],
    environment: [{ name: "PORT" }],
  });
  expect(overview.links.map(({ from, to, through }) => `${from} ${through} ${to}`)).toEqual([
    "web package billing",
    "web endpoint billing",
  ]);
  expect(pages.map(({ name }) => name)).toEqual(["index.md", "billing.md", "web.md"]);
  expect(pages[0].markdown).toContain('r1 -->|"1 package, 2 endpoints"| r0');
  expect(pages[1].markdown).toContain("Read by `findBill` `billing/src/service.js:2`");
});

test("pages say which repositories are dirty or stale", async () => {
  const root = makeShop();
  const workspace = await onDisk(root, { cache: makeFolder() });
  await workspace.index();
  git(join(root, "billing"), "commit", "--allow-empty", "--message=Later");
  writeFiles(root, { "web/new.txt": "new" });
  const { pages } = await workspace.wiki({ refresh: false });
  expect(pages.map(({ markdown }) => markdown.match(/STALE|dirty/g))).toEqual([
    ["STALE", "dirty"],
    ["STALE"],
    ["dirty"],
  ]);
});

test("after init, pages are written with links that open, and only our outdated ones are removed", async () => {
  const root = makeShop();
  const workspace = await onDisk(root);
  await workspace.init();
  const { folder } = (await workspace.wiki()).written;
  expect(folder).toBe(join(root, ".repocite", "wiki"));
  const targets = readdirSync(folder).flatMap((name) =>
    Array.from(readFileSync(join(folder, name), "utf8").matchAll(/\]\(([^)#]+)/g), ([, target]) =>
      decodeURIComponent(target),
    ),
  );
  expect(targets).toContain("../../billing/src/service.js");
  expect(targets.filter((target) => !existsSync(join(folder, target)))).toEqual([]);

  writeFiles(folder, { "notes.md": "mine" });
  rmSync(join(root, "web"), { recursive: true });
  expect((await workspace.wiki()).written.removed).toEqual(["web.md"]);
  expect(readdirSync(folder)).toEqual(["billing.md", "index.md", "notes.md"]);
  expect((await workspace.wiki({ write: false })).written).toBeUndefined();
});

test("a file of the user's is never overwritten, nor a symlink followed", async () => {
  const root = makeFolder({ "a.py": "" });
  const workspace = await onDisk(root);
  const [out, elsewhere] = [makeFolder({ "index.md": "mine" }), makeFolder()];
  await expect(workspace.wiki({ out })).rejects.toThrow(/index\.md is there already/);
  expect(readdirSync(out)).toEqual(["index.md"]);
  expect(readFileSync(join(out, "index.md"), "utf8")).toBe("mine");

  rmSync(join(out, "index.md"));
  symlinkSync(join(elsewhere, "target.md"), join(out, "index.md"));
  await expect(workspace.wiki({ out })).rejects.toThrow(/not a page of ours/);
  symlinkSync(elsewhere, join(root, "docs"));
  await expect(workspace.wiki({ out: join(root, "docs", "wiki") })).rejects.toThrow(/symlink/);
  await workspace.init();
  symlinkSync(elsewhere, join(root, ".repocite", "wiki"));
  await expect(workspace.wiki()).rejects.toThrow(/symlink/);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("a workspace that is not on disk has no folder to name", async () => {
  await expect((await inMemory({ "a.py": "" })).wiki({ out: "wiki" })).rejects.toThrow(
    /not a folder on disk/,
  );
});

test("a repository's text stays text", async () => {
  const { pages } = await (
    await inMemory({
      "README.md": "We _love a < b & c | d at https://a.invalid today\n",
      "package.json": JSON.stringify({ name: "a`<b>\n# c" }),
      "x|y/a.py": "",
      "z/b.py": "",
      "z2/b.py": "",
    })
  ).wiki();
  const { markdown } = pages[1];
  expect(markdown).toContain(String.raw`We \_love a \< b \& c \| d at https\://a.invalid today`);
  expect(markdown).toContain("`` a`<b>\\n# c ``");
  expect(markdown).toContain("| `x\\|y` | 1 |");
});

test("a lone repository's pages have no diagram, markup or request that says nothing", async () => {
  const workspace = await inMemory({
    "README.md": "It is a _very_ small and __fast__ store, with `snake_case_names` in `__init__.py`.\n",
    "a.js": "export const load = (url) => fetch(`$" + "{url}`);\n",
  });
  const { overview, pages } = await workspace.wiki();
  expect(overview.repositories[0]).toMatchObject({
    summary: { text: "It is a very small and fast store, with snake_case_names in __init__.py." },
    requests: [],
  });
  expect(pages[0].markdown).not.toContain("mermaid");
});
