import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { inMemory, onDisk } from "../support/workspace.ts";
import { edited } from "./edited.ts";
import { changesOf, MATH, named, PROJECT, stopsOf, testOf, testsOf } from "./support.ts";

const NEW_ADD = { "src/math.ts": MATH.replace("a + b", "b + a") };
const NEW_SUBTRACT = { "src/math.ts": MATH.replace("a - b", "-b + a") };
const ADD = ["test/add.test.ts"];

describe("git", () => {
  test("uncommitted work includes untracked files, and not files that were only touched", async () => {
    const untracked = { "test/new.test.ts": "test('new', () => {});\n" };
    const impact = await edited(PROJECT, { ...PROJECT, ...NEW_ADD, ...untracked });
    expect(impact).toMatchObject({ status: "draft", execution: "not-run" });
    expect(changesOf(impact)).toEqual(["modified add", "added new"]);
    expect(testsOf(impact)).toEqual([...ADD, "test/new.test.ts"]);
  });

  test("a branch is compared with where it forked, not with the tip of its base", async () => {
    const root = makeRepo(PROJECT);
    git(root, "branch", "work");
    writeFiles(root, NEW_SUBTRACT);
    git(root, "commit", "-qam", "On main");
    git(root, "checkout", "-q", "work");
    writeFiles(root, NEW_ADD);
    git(root, "commit", "-qam", "On the branch");
    const workspace = await onDisk(root);
    expect(testsOf(await workspace.impact({ base: "main" }))).toEqual(ADD);
    expect(testsOf(await workspace.impact({ base: "main", head: "work" }))).toEqual(ADD);
    expect(testsOf(await workspace.impact({ head: "HEAD" }))).toEqual(ADD);
    expect((await workspace.impact()).changes).toEqual([]);
    await expect(workspace.impact({ head: "main" })).rejects.toMatchObject({
      code: "repository-snapshot-mismatch",
      message: expect.stringMatching(/src\/math\.ts.*Check out main/),
    });
    await expect(workspace.impact({ base: "nowhere" })).rejects.toThrow("no commit nowhere");
    await expect(workspace.impact({ base: "--stat" })).rejects.toThrow("must name a branch");
  });

  test("staged work is refused once the answer rests on a file that differs", async () => {
    const root = makeRepo({ ...PROJECT, "src/other.ts": "", "README.md": "", "tsconfig.json": "{}" });
    writeFiles(root, NEW_ADD);
    git(root, "add", ".");
    const workspace = await onDisk(root);
    writeFiles(root, { "src/other.ts": "export const x = 1;\n", "README.md": "Words\n" });
    const impact = await workspace.impact({ staged: true });
    expect(testsOf(impact)).toEqual(ADD);
    expect(stopsOf(impact)).toEqual(["repository-snapshot-mismatch src/other.ts"]);
    for (const path of ["src/math.ts", "test/add.test.ts", "tsconfig.json"]) {
      writeFiles(root, { [path]: `\n${git(root, "show", `:${path}`)}\n` });
      await expect(workspace.impact({ staged: true })).rejects.toThrow(`the staged state in ${path}`);
      git(root, "checkout", "--", path);
    }
  });

  test("the user's settings do not alter the result", async () => {
    const root = makeRepo({ ...PROJECT, ".gitattributes": "*.ts -diff\n" });
    const settings = {
      "diff.noprefix": "true",
      "diff.context": "9",
      "color.ui": "always",
      "diff.renames": "copies",
    };
    for (const [key, value] of Object.entries(settings)) git(root, "config", key, value);
    writeFiles(root, NEW_ADD);
    expect(changesOf(await (await onDisk(root)).impact())).toEqual(["modified add"]);
  });

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Latin-1", (text) => Buffer.from(text.replaceAll("return", "/* é */ return"), "latin1")],
  ])("a file with %s is compared line by line", async (_, encode) => {
    const after = encode(NEW_ADD["src/math.ts"].replace("add(a", "add( a"));
    const impact = await edited({ ...PROJECT, "src/math.ts": encode(MATH) }, { "src/math.ts": after });
    expect([changesOf(impact), stopsOf(impact)]).toEqual([["modified add"], []]);
  });

  test("every repository of a folder is asked, and one that lacks the ref says so", async () => {
    const root = makeFolder();
    for (const name of ["one", "two"]) initRepo(join(root, name), PROJECT);
    git(join(root, "one"), "tag", "start");
    writeFiles(join(root, "one"), NEW_ADD);
    writeFiles(join(root, "two"), NEW_SUBTRACT);
    const workspace = await onDisk(root);
    expect(testsOf(await workspace.impact())).toEqual(["one/test/add.test.ts", "two/test/subtract.test.ts"]);
    expect(stopsOf(await workspace.impact({ base: "start" }))).toEqual(["repository-not-compared two"]);
    const diff = `${git(join(root, "two"), "diff")}\n`;
    expect(testsOf(await workspace.impact({ diff, from: "two" }))).toEqual(["two/test/subtract.test.ts"]);
    expect(testsOf(await workspace.impact({ diff }))).toEqual(["two/test/subtract.test.ts"]);
  });

  test("a workspace that is part of a repository has its own paths", async () => {
    const root = makeFolder();
    writeFiles(join(root, "app"), PROJECT);
    initRepo(root, { "other.ts": "" });
    writeFiles(join(root, "app"), NEW_ADD);
    const workspace = await onDisk(join(root, "app"));
    expect(testsOf(await workspace.impact())).toEqual(ADD);
    expect(testsOf(await workspace.impact({ diff: git(root, "diff") }))).toEqual(ADD);
  });

  test("before the first commit, everything is new", async () => {
    const root = makeFolder(PROJECT);
    git(root, "init", "-q");
    git(root, "add", "src");
    expect(testsOf(await (await onDisk(root)).impact())).toHaveLength(2);
  });

  test("a deleted or moved file reaches those who still import it", async () => {
    const root = makeRepo({ ...PROJECT, "test/other.test.ts": testOf("x", "./math") });
    const workspace = await onDisk(root);
    renameSync(join(root, "src/math.ts"), join(root, "src/sums.ts"));
    git(root, "add", "--all");
    const moved = await workspace.impact();
    expect(moved.changes).toMatchObject([{ path: "src/sums.ts", status: "renamed", from: "src/math.ts" }]);
    expect(testsOf(moved)).toEqual([...ADD, "test/subtract.test.ts"]);
    rmSync(join(root, "src/sums.ts"));
    const deleted = await workspace.impact();
    expect(changesOf(deleted)).toEqual(["deleted add", "deleted subtract", "deleted file"]);
    expect(testsOf(deleted)).toEqual(testsOf(moved));
  });
});

describe("a diff", () => {
  const HUNK = "@@ -1,3 +1,3 @@\n export function add(a, b) {\n-  return a + b;\n+  return b + a;\n }\n";
  const DIFF = `diff --git a/src/math.ts b/src/math.ts\n--- a/src/math.ts\n+++ b/src/math.ts\n${HUNK}`;

  test.each([
    ["from git", DIFF],
    ["with CRLF", DIFF.replaceAll("\n", "\r\n")],
    ["with no prefixes", `--- src/math.ts\n+++ src/math.ts\n${HUNK}`],
    ["with Windows paths", `--- a\\src\\math.ts\n+++ b\\src\\math.ts\n${HUNK}`],
    ["of two folders", `--- old/src/math.ts\t2020-01-01\n+++ new/src/math.ts\t2020-01-02\n${HUNK}`],
    ["whose lines have shifted", DIFF.replace("-1,3 +1,3", "-3,3 +3,3")],
    ["in a mail", `From: A\nSubject: Swap\n\n---\n src/math.ts | 2 +-\n\n${DIFF}-- \n2.40.0\n`],
  ])("%s works without git, applied or not", async (_, diff) => {
    for (const files of [PROJECT, { ...PROJECT, ...NEW_ADD }]) {
      const impact = await (await inMemory(files)).impact({ diff });
      expect([changesOf(impact), testsOf(impact), stopsOf(impact)]).toEqual([["modified add"], ADD, []]);
    }
  });

  test("a name that git quotes in octal is cited by its real name", async () => {
    const path = "src/中文 目录/é.ts";
    const root = makeRepo({ [path]: MATH, "a.test.ts": testOf("add", "./src/中文 目录/é") });
    writeFiles(root, { [path]: NEW_ADD["src/math.ts"] });
    const diff = git(root, "diff");
    expect(diff).toContain("\\344\\270\\255");
    const workspace = await onDisk(root);
    for (const impact of [await workspace.impact({ diff }), await workspace.impact()]) {
      expect(impact.changes).toMatchObject([{ path, symbol: "add", line: 1 }]);
      expect(testsOf(impact)).toEqual(["a.test.ts"]);
    }
  });

  test("one that fits neither side counts the whole file, and says so", async () => {
    const impact = await (await inMemory(PROJECT)).impact({
      diff: DIFF.replace("function add", "function sum"),
    });
    expect([testsOf(impact).length, stopsOf(impact)]).toEqual([2, ["patch-mismatch src/math.ts"]]);
  });

  test("what is no diff is refused, and an empty one changes nothing", async () => {
    const workspace = await inMemory(PROJECT);
    await expect(workspace.impact({ diff: "changes.patch" })).rejects.toThrow("names no file");
    await expect(workspace.impact({ diff: DIFF.replace("-1,3", "-1,9") })).rejects.toThrow("cannot be read");
    expect((await workspace.impact({ diff: "" })).changes).toEqual([]);
  });
});

describe("named code", () => {
  test.each(["src/math.ts:2", "src/math.ts:1-4", "src/math.ts#add", "src\\math.ts:2"])("%s", async (path) => {
    expect(testsOf(await named(PROJECT, path))).toEqual(ADD);
  });

  test("a file or folder is changed throughout", async () => {
    for (const path of ["src/math.ts", "src"]) expect(testsOf(await named(PROJECT, path))).toHaveLength(2);
  });

  test("a wrong name, or no name without git, says what to do", async () => {
    await expect(named(PROJECT, "src/math.ts#ad")).rejects.toThrow("Did you mean add?");
    await expect(named(PROJECT, "src/math.ts:99")).rejects.toThrow("no line 99");
    await expect(named(PROJECT, "src/maths.ts")).rejects.toThrow("Did you mean src/math.ts?");
    await expect(named(PROJECT)).rejects.toThrow("no git repository");
    await expect((await onDisk(makeFolder(PROJECT))).impact()).rejects.toThrow("no git repository");
  });
});
