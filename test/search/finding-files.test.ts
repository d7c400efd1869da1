import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repocite } from "../support/cli.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { cite, inMemory, lines, onDisk } from "../support/workspace.ts";

const defines = (name: string) => `export function ${name}() {}\n`;

test("git decides what is source, not a list of folder names", async () => {
  const paths = ["lib/vendor/a.ts", "src/build/a.ts", "src/deploy/a.ts"];
  const workspace = await onDisk(
    makeRepo(Object.fromEntries(paths.map((path) => [path, defines("needle")]))),
  );
  expect((await cite(workspace, "needle")).sort()).toEqual(paths.map((path) => `${path}:1`));
});

test("ignore files mean the same with git and without it", async () => {
  const files = {
    ".gitignore": "\ufeffsecret-notes.txt\n",
    "pkg/.gitignore": "gen/\n",
    "secret-notes.txt": "needle",
    "pkg/gen/a.ts": "needle",
    "gen/a.ts": "needle",
  };
  expect(await cite(await onDisk(makeRepo(files)), "needle")).toEqual(["gen/a.ts:1"]);
  const withoutGit = await inMemory(files);
  expect(await cite(withoutGit, "needle")).toEqual(["gen/a.ts:1"]);
  expect((await withoutGit.index()).discovery).toBe("filesystem");
});

test("a worktree is left out from the root, and answers for itself from inside", () => {
  const root = makeRepo({ "a.ts": defines("needle") });
  git(root, "worktree", "add", "--quiet", "wt2");
  appendFileSync(join(root, ".git/info/exclude"), "wt2\n");
  writeFiles(root, { "wt2/a.ts": `\n${defines("needle")}` });
  repocite(root, ["init"]);
  expect(repocite(root, ["ask", "needle", "--json"]).json.hits).toMatchObject([{ path: "a.ts", line: 1 }]);
  expect(repocite(join(root, "wt2"), ["ask", "needle", "--json"]).json).toMatchObject({
    root: join(root, "wt2"),
    hits: [{ path: "a.ts", line: 2 }],
  });
});

test("a submodule and an untracked clone are repositories, and an ignored clone is left out", async () => {
  const root = makeRepo({ ".gitignore": "ignored/\n" });
  git(root, "submodule", "add", "--quiet", makeRepo({ "a.ts": defines("needle") }), "module");
  initRepo(join(root, "clone"), { "a.ts": defines("needle") });
  initRepo(join(root, "ignored"), { "a.ts": defines("needle") });
  const workspace = await onDisk(root);
  expect((await workspace.ask("needle")).hits.map((hit) => hit.repo)).toEqual(["clone", "module"]);
  expect(await cite(workspace, "needle", { repo: "module" })).toEqual(["module/a.ts:1"]);
});

test("a name outside ASCII is cited as it is", () => {
  const root = makeRepo({ "src/中文 目录/é.ts": defines("needle") });
  expect(repocite(root, ["ask", "needle"]).stdout).toContain("src/中文 目录/é.ts:1 ");
});

const source = "// note\r\n\r\nexport function needle() {}\r\n";
const withComment = (...bytes: number[]) =>
  Buffer.concat([Buffer.from("// "), Buffer.from(bytes), Buffer.from(source.slice(7))]);

test.each([
  ["UTF-16 LE", Buffer.from(`\ufeff${source}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\ufeff${source}`, "utf16le").swap16()],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${source}`)],
  ["Latin-1", withComment(0x63, 0x61, 0x66, 0xe9)],
  ["Shift-JIS", withComment(0x95, 0x5c, 0x8e, 0xa6, 0x94, 0x5c)],
])("%s with CRLF has its symbols on the right lines", async (_name, bytes) => {
  const workspace = await inMemory({ "a.ts": bytes });
  expect((await workspace.ask("needle")).hits).toMatchObject([{ line: 3, symbol: "needle" }]);
  expect((await workspace.expand("a.ts")).text).not.toMatch(/[\r\ufeff]|\\u000d/);
});

test("a #! line or an extension in capitals gives the language", async () => {
  const workspace = await inMemory({
    "bin/deploy": lines("#!/usr/bin/env python3", "def needle(): pass"),
    "OLD.PY": lines("def needle(): pass"),
  });
  expect((await workspace.ask("needle")).hits.map((hit) => hit.kind)).toEqual(["function", "function"]);
});

test("a bundle on one line is reported, and gives no hit", async () => {
  const bundle = Array.from({ length: 3000 }, (_, n) => `function needle${n}(a){return a+${n}}`).join(";");
  const workspace = await inMemory({ "public/bundle.js": bundle });
  expect((await workspace.index()).skipped).toEqual([{ path: "public/bundle.js", reason: "generated" }]);
  expect(await cite(workspace, "needle7")).toEqual([]);
});

test("a broken repository is reported and serves nothing old, while the others answer", async () => {
  const root = makeFolder();
  for (const name of ["good", "bad"]) initRepo(join(root, name), { "a.ts": defines("needle") });
  const workspace = await onDisk(root, { cache: makeFolder() });
  expect(await cite(workspace, "needle")).toHaveLength(2);
  writeFiles(root, { "bad/.git/index": "not an index" });
  expect(await workspace.ask("needle")).toMatchObject({
    hits: [{ repo: "good" }],
    warnings: [expect.stringContaining("bad")],
  });
});

test("without git a repository answers nothing, until a walk is asked for", () => {
  const root = makeRepo({ "a.ts": defines("needle") });
  repocite(root, ["index"]);
  const env = { PATH: makeFolder() };
  const refused = repocite(root, ["ask", "needle", "--json"], { env });
  expect([refused.status, refused.json.error.code]).toEqual([1, "git-unavailable"]);
  expect(repocite(root, ["ask", "needle", "--no-refresh"], { env }).status).toBe(1);
  expect(repocite(root, ["index", "--json"], { env }).json).toMatchObject({
    discovery: "unavailable",
    indexedFiles: 0,
  });
  expect(repocite(root, ["ask", "needle", "--discovery", "filesystem"], { env }).stdout).toContain("a.ts:1");
});

test.each([
  ["json", "a.ipynb"],
  ["template", "a.erb"],
  ["shell", "a.fish"],
  ["terraform", "a.hcl"],
])("the language filter %s takes in %s", async (lang, path) => {
  const workspace = await inMemory({ [path]: "refund\n", "a.txt": "refund\n" });
  expect((await workspace.ask("refund", { lang })).hits.map((hit) => hit.path)).toEqual([path]);
});
