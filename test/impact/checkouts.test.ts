import { chmodSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/cli.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { onDisk } from "../support/workspace.ts";
import { changesOf, MATH, PROJECT, stopsOf, testOf, testsOf, toRun } from "./support.ts";

const NEW_ADD = { "src/math.ts": MATH.replace("a + b", "b + a") };
const ADD = ["test/add.test.ts"];

describe("in a pre-commit hook", () => {
  /** Commits, and returns what the hook printed. */
  function commitWithHook(folder, commitArgs, { before = "", flags = "" } = {}) {
    const hooks = makeFolder();
    const command = `REPOCITE_CACHE=off "${process.execPath}" "${CLI}" impact --staged --format tests ${flags}`;
    writeFiles(hooks, { "pre-commit": `#!/bin/sh\n${before}\n${command} > "${hooks}/out"\n` });
    chmodSync(join(hooks, "pre-commit"), 0o755);
    git(folder, "-c", `core.hooksPath=${hooks}`, "commit", "-qm", "Change", ...commitArgs);
    return readFileSync(join(hooks, "out"), "utf8");
  }

  test("`git commit -a` is seen in its own repository of a folder, and in no other", () => {
    const root = makeFolder();
    const one = initRepo(join(root, "one"), PROJECT);
    initRepo(join(root, "two"), { "b.ts": MATH, "b.test.ts": testOf("add", "./b") });
    writeFiles(one, NEW_ADD);
    expect(commitWithHook(one, ["-a"], { flags: "--root .." })).toBe("test/add.test.ts\n");
  });

  test("`git commit PATH` in a linked worktree is that path, whatever else is staged", () => {
    const worktree = join(makeFolder(), "linked");
    git(makeRepo(PROJECT), "worktree", "add", "-q", worktree);
    writeFiles(worktree, { ...NEW_ADD, "later.test.ts": "test('later', () => {});\n" });
    git(worktree, "add", "later.test.ts");
    expect(commitWithHook(worktree, ["src/math.ts"], { flags: "--traced-only" })).toBe("test/add.test.ts\n");
  });

  test("a relative index is found after the hook has changed folder", () => {
    const root = makeRepo(PROJECT);
    writeFiles(root, NEW_ADD);
    // Git needs the time of the index to notice an edit of the same size that was made in the same second.
    const before = "cp -p .git/index .git/other; export GIT_INDEX_FILE=.git/other; git add -u; cd test";
    expect(commitWithHook(root, ["--allow-empty"], { before })).toBe("add.test.ts\n");
  });
});

describe.each(["--skip-worktree", "--assume-unchanged"])("a file marked %s", (mark) => {
  test("counts when it is edited or deleted, and not otherwise", async () => {
    const root = makeRepo({ ...PROJECT, "-w.ts": "", ".env": "A=1\n" });
    git(root, "update-index", mark, "--", "src/math.ts", "-w.ts", ".env");
    const workspace = await onDisk(root);
    writeFiles(root, PROJECT);
    expect((await workspace.impact()).changes).toEqual([]);
    writeFiles(root, NEW_ADD);
    const edited = await workspace.impact();
    expect([changesOf(edited), toRun(edited), stopsOf(edited)]).toEqual([["modified add"], ADD, []]);
    await expect(workspace.impact({ head: "HEAD" })).rejects.toThrow("differs from HEAD in src/math.ts");
    rmSync(join(root, "src/math.ts"));
    writeFiles(root, { ".env": "A=2\n" });
    const deleted = await workspace.impact();
    expect(changesOf(deleted)).toContain("deleted subtract");
    expect(stopsOf(deleted)).toContain("unindexed-file .env");
  });

  test("adds its edits to those of the branch", async () => {
    const root = makeRepo(PROJECT);
    writeFiles(root, NEW_ADD);
    git(root, "commit", "-qam", "Change");
    git(root, "update-index", mark, "src/math.ts");
    writeFiles(root, { "src/math.ts": `\n${NEW_ADD["src/math.ts"].replace("a - b", "-b + a")}` });
    const impact = await (await onDisk(root)).impact({ base: "HEAD~" });
    expect([changesOf(impact), stopsOf(impact)]).toEqual([["modified add", "modified subtract"], []]);
  });
});

describe.each([["--cone"], ["--cone", "--sparse-index"], ["--no-cone"]])(
  "a sparse checkout (%s %s)",
  (...flags) => {
    async function sparse(folder) {
      const root = makeRepo({ ...PROJECT, "docs/guide.md": "" });
      writeFiles(root, NEW_ADD);
      git(root, "commit", "-qam", "Change");
      git(root, "sparse-checkout", "set", ...flags, folder);
      return onDisk(root);
    }

    test("without the changed file lists the tests that it has", async () => {
      const workspace = await sparse("test");
      expect((await workspace.impact()).changes).toEqual([]);
      for (const input of [{ base: "HEAD~" }, { head: "HEAD" }]) {
        const impact = await workspace.impact(input);
        expect(toRun(impact)).toContain(ADD[0]);
        expect(stopsOf(impact)).toContain("unindexed-file src/math.ts");
      }
    });

    test("without the tests says so, and gives no empty list", async () => {
      const workspace = await sparse("src");
      expect((await workspace.index()).skipped).toEqual([
        { path: "docs", reason: "sparse-checkout" },
        { path: "test", reason: "sparse-checkout" },
      ]);
      expect(stopsOf(await workspace.impact({ head: "HEAD" }))).toEqual(["unindexed-file test"]);
      for (const input of [{ head: "HEAD" }, { paths: "src/math.ts" }])
        await expect(workspace.impact({ ...input, format: "tests" })).rejects.toThrow(
          "git sparse-checkout add",
        );
    });
  },
);

test("a worktree inside the checkout adds neither changes nor tests, also after both were moved", async () => {
  const [root, moved] = [makeRepo(PROJECT), join(makeFolder(), "moved")];
  git(root, "worktree", "add", "-q", "wt");
  for (const folder of [root, join(root, "wt")]) writeFiles(folder, NEW_ADD);
  expect(toRun(await (await onDisk(root)).impact())).toEqual(ADD);
  renameSync(root, moved);
  expect(toRun(await (await onDisk(moved)).impact())).toEqual(ADD);
});

test("a file that stops being executable has changed, and one that starts has not", async () => {
  const root = makeRepo(PROJECT);
  const workspace = await onDisk(root);
  chmodSync(join(root, "src/math.ts"), 0o755);
  expect((await workspace.impact()).changes).toEqual([]);
  git(root, "commit", "-qam", "Executable");
  chmodSync(join(root, "src/math.ts"), 0o644);
  for (const input of [{}, { diff: git(root, "diff") }])
    expect(testsOf(await workspace.impact(input))).toHaveLength(2);
});

describe("a ref that one repository lacks", () => {
  function folderWith(files) {
    const root = makeFolder();
    git(initRepo(join(root, "one"), PROJECT), "tag", "start");
    initRepo(join(root, "two"), files);
    return root;
  }

  test("hides that repository's tests, and its uncommitted work is still traced", async () => {
    const root = folderWith(PROJECT);
    writeFiles(join(root, "two"), NEW_ADD);
    const workspace = await onDisk(root);
    const impact = await workspace.impact({ base: "start" });
    expect(testsOf(impact)).toEqual(["two/test/add.test.ts"]);
    expect(toRun(impact)).toEqual(["two/test/add.test.ts", "two/test/subtract.test.ts"]);
    expect(stopsOf(await workspace.impact({ base: "start", paths: "one" }))).toEqual([]);
    await expect(workspace.impact({ base: "start", paths: "two/src" })).rejects.toThrow(
      "no commit start in two",
    );
  });

  test("is an error where no test can be named", async () => {
    const workspace = await onDisk(folderWith({ "math.ts": MATH }));
    await expect(workspace.impact({ base: "start", format: "tests" })).rejects.toThrow(
      "no commit start in two",
    );
  });
});

describe("a clone that lacks the past", () => {
  function cloneWith(option) {
    const origin = makeRepo(PROJECT);
    writeFiles(origin, NEW_ADD);
    git(origin, "commit", "-qam", "Change");
    git(origin, "config", "uploadpack.allowFilter", "true");
    const clone = join(makeFolder(), "clone");
    git(origin, "clone", "-q", option, `file://${origin}`, clone);
    return clone;
  }

  test.each(["blob:none", "tree:0"])("filtered by %s gets advice that works", async (filter) => {
    const clone = cloneWith(`--filter=${filter}`);
    const workspace = await onDisk(clone);
    const { message } = await workspace.impact({ base: "HEAD~" }).catch((error) => error);
    expect(message).toMatch(/^The clone lacks .* partial/);
    git(clone, ...(/`git (.*)`/.exec(message)?.[1].split(" ") ?? []));
    expect(testsOf(await workspace.impact({ base: "HEAD~" }))).toEqual(ADD);
  });

  test("a shallow one is told to fetch", async () => {
    const workspace = await onDisk(cloneWith("--depth=1"));
    for (const input of [{ base: "HEAD~" }, { head: "HEAD" }])
      await expect(workspace.impact(input)).rejects.toThrow("git fetch --unshallow");
  });
});
