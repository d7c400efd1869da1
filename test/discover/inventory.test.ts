import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { discover } from "../../core/discover/inventory.ts";
import { DEFAULT_SETTINGS } from "../../core/discover/settings.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { emptyFiles, inventoryOf, MODES, ownHome, summarise, utf16 } from "./support.ts";

beforeEach(ownHome);

describe.each(MODES)("in %s mode", (mode) => {
  test("tracked code is listed whatever its folder is called", async () => {
    const paths = ["lib/vendor/c.ts", "src/build/a.ts", "src/deploy/b.ts"];
    expect((await inventoryOf(makeRepo(emptyFiles(...paths)), mode)).paths).toEqual(paths);
  });

  test("nested ignore files apply, also with a BOM and CRLF", async () => {
    const root = makeRepo({ ".gitignore": "\ufeff*.log\r\n", "pkg/.gitignore": "gen/\n" });
    writeFiles(root, emptyFiles("a.log", "gen/kept.ts", "pkg/gen/out.ts", "pkg/new.ts"));
    const { paths } = await inventoryOf(root, mode);
    expect(paths).toEqual([".gitignore", "gen/kept.ts", "pkg/.gitignore", "pkg/new.ts"]);
  });

  test("odd names come back as they are", async () => {
    const paths = ["--help", ":(top)x", "a\nb.ts", "back\\slash/x.ts", "e\u001b[2J.ts", "src/中文 目录/é.ts"];
    expect((await inventoryOf(makeRepo(emptyFiles(...paths)), mode)).paths).toEqual(paths);
  });

  test("a name that is not UTF-8 is unreadable", async () => {
    const root = makeRepo();
    writeFileSync(Buffer.from(`${root}/caf\xe9.txt`, "latin1"), "text");
    expect((await inventoryOf(root, mode)).reasons).toEqual({ "caf\ufffd.txt": "unreadable" });
  });

  test(".repociteignore excludes at any level, even when git ignores it or it is UTF-16", async () => {
    const root = makeRepo({
      ".gitignore": ".repociteignore\nout/\n",
      ".repociteignore": utf16("\ufeffdocs/\r\n*.snap\r\nlibs/inner/b.ts\r\n!out/\r\n"),
      "pkg/.repociteignore": "!keep.snap\n/local.ts\n",
      ...emptyFiles("docs/a.md", "a.snap", "out/x.js", "pkg/keep.snap", "pkg/local.ts", "pkg/sub/local.ts"),
    });
    initRepo(join(root, "libs/inner"), emptyFiles("a.ts", "b.ts", "c.snap"));
    initRepo(join(root, "docs/site"), emptyFiles("a.ts"));
    const { paths, repoPaths } = await inventoryOf(root, mode);
    expect(paths.filter((path) => !path.endsWith("ignore"))).toEqual([
      "libs/inner/a.ts",
      "pkg/keep.snap",
      "pkg/sub/local.ts",
    ]);
    expect(repoPaths).toEqual([".", "libs/inner"]);
  });

  test("a .repociteignore that allows one kind of file reaches nested repositories", async () => {
    const root = makeRepo({ ".repociteignore": "*\n!*/\n!*.ts\n", ...emptyFiles("a.ts", "a.md") });
    initRepo(join(root, "inner"), emptyFiles("b.ts", "b.md"));
    expect((await inventoryOf(root, mode)).paths).toEqual(["a.ts", "inner/b.ts"]);
  });

  test("the index's own folder is never listed, even when committed", async () => {
    const root = makeRepo(emptyFiles(".repocite/index/x", "pkg/.repocite/y", "a.ts"));
    expect(await inventoryOf(root, mode)).toMatchObject({ paths: ["a.ts"], skipped: [] });
  });

  test("symlinks are reported and never followed, and deleted files are gone", async () => {
    const outside = makeFolder(emptyFiles("a.ts"));
    const root = makeRepo(emptyFiles("deleted.ts", "kept.ts", "moved/a.ts"));
    rmSync(join(root, "deleted.ts"));
    rmSync(join(root, "moved"), { recursive: true });
    symlinkSync(outside, join(root, "moved"));
    symlinkSync(join(outside, "a.ts"), join(root, "link.ts"));
    const { paths, reasons } = await inventoryOf(root, mode);
    expect(paths).toEqual(["kept.ts"]);
    expect(reasons).toEqual({ "link.ts": "symlink", moved: "symlink" });
  });

  test("a FIFO in a file's place is unreadable", async () => {
    const root = makeRepo(emptyFiles("pipe"));
    rmSync(join(root, "pipe"));
    execFileSync("mkfifo", [join(root, "pipe")]);
    expect((await inventoryOf(root, mode)).reasons).toEqual({ pipe: "unreadable" });
  });

  test.each([
    [{ files: 2 }, { "c/d/e.ts": "source-limit", "repocite.json": "source-limit" }, false],
    [{ textBytes: 150 }, { "b.ts": "source-limit" }, false],
    [{ fileBytes: 99 }, { "b.ts": "oversized" }, true],
    [{ depth: 1 }, { [mode === "auto" ? "c/d/e.ts" : "c/d"]: "source-limit" }, false],
  ])("the limit %j is reported", async (limits, reasons, complete) => {
    const files = { "a.ts": "a".repeat(60), "b.ts": "b".repeat(100), "c/d/e.ts": "" };
    const inventory = await inventoryOf(
      makeRepo({ ...files, "repocite.json": JSON.stringify({ limits }) }),
      mode,
    );
    expect(inventory.reasons).toEqual(reasons);
    expect(inventory.complete).toBe(complete);
    expect(inventory.warnings).toEqual([expect.stringContaining(`limits.${Object.keys(limits)[0]}`)]);
  });
});

describe("without a repository", () => {
  const walk = async (files) => summarise(await discover({ files }, DEFAULT_SETTINGS, "auto"));

  test("dependency folders are left out with a reason, unless .repociteignore keeps them", async () => {
    const inventory = await walk(
      memoryFiles({
        ".repociteignore": "!mine/node_modules/\n",
        ...emptyFiles("node_modules/a/x.js", "env/pyvenv.cfg", "env/x.py", "go/go.mod", "go/vendor/x.go"),
        ...emptyFiles("lib/vendor/x.js", "mine/node_modules/x.js"),
      }),
    );
    expect(inventory).toMatchObject({ discovery: "filesystem", complete: true, repos: [] });
    expect(inventory.paths).toEqual([
      ".repociteignore",
      "go/go.mod",
      "lib/vendor/x.js",
      "mine/node_modules/x.js",
    ]);
    expect(inventory.reasons).toEqual({
      env: "excluded-directory",
      "go/vendor": "excluded-directory",
      node_modules: "excluded-directory",
    });
  });

  test("an ignored folder is never opened, and one that cannot be opened is reported", async () => {
    const files = memoryFiles({ ".gitignore": "out\n", ...emptyFiles("out/a.js", "locked/b.js") });
    const list = (folder) => (folder === "." ? files.list(folder) : Promise.reject(new Error("denied")));
    const inventory = await walk({ ...files, list });
    expect(inventory.reasons).toEqual({ locked: "unreadable" });
    expect(inventory.complete).toBe(false);
  });

  test("a pattern that could take years to match is reported, and the others apply", async () => {
    const deep = `${"a/".repeat(50)}x.ts`;
    const inventory = await walk(memoryFiles({ ".gitignore": `${"a/**/".repeat(20)}b\n.*\n`, [deep]: "" }));
    expect(inventory.paths).toEqual([deep]);
    expect(inventory.warnings).toEqual([expect.stringContaining(".gitignore:1 was not applied")]);
  });
});

test("git lists a tracked file that a rule ignores, and a conflicted file once", async () => {
  const root = makeRepo({ "a.log": "1" });
  git(root, "checkout", "-qb", "other");
  writeFiles(root, { "a.log": "2" });
  git(root, "commit", "-qam", "Two");
  git(root, "checkout", "-q", "main");
  writeFiles(root, { "a.log": "3", ".git/info/exclude": "*.log\n" });
  git(root, "commit", "-qam", "Three");
  expect(() => git(root, "merge", "other")).toThrow();
  expect((await inventoryOf(root)).paths).toEqual(["a.log"]);
});

test("a .gitignore that git cannot read is named, and the walk reads it", async () => {
  const root = makeRepo({ ".gitignore": utf16("\ufeff*.log\r\n"), "a.log": "" });
  expect((await inventoryOf(root)).warnings).toEqual([expect.stringContaining(".gitignore is UTF-16")]);
  expect((await inventoryOf(root, "filesystem")).paths).toEqual([".gitignore"]);
});
