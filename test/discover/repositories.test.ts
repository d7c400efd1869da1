import { renameSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { repositoryState } from "../../core/discover/repository-state.ts";
import { nodeGit } from "../../runtimes/node/git.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { emptyFiles, inventoryOf, MODES, ownHome } from "./support.ts";

beforeEach(ownHome);

describe.each(MODES)("in %s mode", (mode) => {
  test("a submodule and an untracked clone are repositories; an ignored clone is left out", async () => {
    const root = makeRepo({ ".gitignore": "ignored/\n*.tmp\n" });
    git(root, "submodule", "add", "-q", makeRepo(emptyFiles("s.ts")), "libs/sub");
    initRepo(join(root, "clone"), emptyFiles("c.tmp"));
    initRepo(join(root, "ignored"), emptyFiles("i.ts"));
    const { repoOf, repoPaths } = await inventoryOf(root, mode);
    expect(repoPaths).toEqual([".", "clone", "libs/sub"]);
    expect(repoOf).toEqual({
      ".gitignore": ".",
      ".gitmodules": ".",
      "clone/c.tmp": "clone",
      "libs/sub/s.ts": "libs/sub",
    });
  });

  test("a submodule that is not checked out is no repository and no failure", async () => {
    const root = makeRepo();
    git(root, "submodule", "add", "-q", makeRepo(emptyFiles("s.ts")), "sub");
    git(root, "submodule", "deinit", "--force", "sub");
    expect(await inventoryOf(root, mode)).toMatchObject({ repoPaths: ["."], complete: true, skipped: [] });
  });

  test("an excluded worktree is left out from the root, and answers from inside", async () => {
    const root = makeRepo(emptyFiles("a.ts"));
    git(root, "worktree", "add", "-q", "wt2");
    writeFiles(root, { ".git/info/exclude": "wt2/\n", "wt2/b.ts": "" });
    expect((await inventoryOf(root, mode)).paths).toEqual(["a.ts"]);
    expect((await inventoryOf(join(root, "wt2"), mode)).paths).toEqual(["a.ts", "b.ts"]);
  });

  test("a worktree inside a checkout is skipped, unless it is another repository's or is asked for", async () => {
    const root = makeRepo(emptyFiles("a.ts"));
    git(root, "worktree", "add", "-q", "trees/one");
    git(root, "worktree", "add", "-q", "trees/one/inner");
    git(makeRepo(emptyFiles("b.ts")), "worktree", "add", "-q", join(root, "other/one"));
    git(root, "submodule", "add", "-q", makeRepo(emptyFiles("s.ts")), "worktrees/sub");
    expect(await inventoryOf(root, mode)).toMatchObject({
      complete: true,
      paths: [".gitmodules", "a.ts", "other/one/b.ts", "worktrees/sub/s.ts"],
      skipped: [{ path: "trees/one", reason: "linked-worktree" }],
    });
    expect(await inventoryOf(join(root, "trees/one"), mode)).toMatchObject({
      paths: ["a.ts"],
      skipped: [{ path: "inner", reason: "linked-worktree" }],
    });
    expect((await inventoryOf(join(root, "trees"), mode)).paths).toEqual(["one/a.ts"]);
    writeFiles(root, { ".repociteignore": "!/trees/one/\n" });
    expect((await inventoryOf(root, mode)).paths).toContain("trees/one/a.ts");
  });

  test("it is still skipped after the checkout was moved", async () => {
    const [root, moved] = [makeRepo(emptyFiles("a.ts")), join(makeFolder(), "moved")];
    git(root, "worktree", "add", "-q", "wt");
    renameSync(root, moved);
    expect(await inventoryOf(moved, mode)).toMatchObject({
      complete: true,
      reasons: { wt: "linked-worktree" },
    });
  });

  test.each([".git", ".bare", "sibling"])(
    "worktrees beside each other are all listed (%s)",
    async (place) => {
      const root = makeFolder(place === ".bare" ? { ".git": "gitdir: ./.bare\n" } : {});
      git(
        root,
        "clone",
        "-q",
        ...(place === "sibling" ? [] : ["--bare"]),
        makeRepo(emptyFiles("a.ts")),
        place,
      );
      for (const name of ["one", "two"]) git(join(root, place), "worktree", "add", "-q", join(root, name));
      expect((await inventoryOf(root, mode)).paths).toEqual(expect.arrayContaining(["one/a.ts", "two/a.ts"]));
    },
  );

  test("a folder holds many repositories and loose files", async () => {
    const root = makeFolder(emptyFiles("notes.md"));
    const names = Array.from({ length: 8 }, (_, index) => `team/r${index}`);
    for (const name of names) initRepo(join(root, name), emptyFiles("a.ts"));
    const inventory = await inventoryOf(root, mode);
    expect(inventory.discovery).toBe(mode === "auto" ? "git" : "filesystem");
    expect(inventory.repoPaths).toEqual(names);
    expect(inventory.files.map((file) => file.repo)).toEqual([".", ...names]);
  });

  test("a root inside a repository lists only itself, as repository '.'", async () => {
    const repo = makeRepo(emptyFiles("top.ts", "pkg/a.ts"));
    expect(await inventoryOf(join(repo, "pkg"), mode)).toMatchObject({ paths: ["a.ts"], repoPaths: ["."] });
  });
});

test("the enclosing repository's rules apply to a root inside it, unless they ignore the root", async () => {
  const repo = makeRepo({
    ".gitignore": "*.log\ndownloads/\n",
    ...emptyFiles("pkg/a.log", "downloads/x/a.ts"),
  });
  expect(await inventoryOf(join(repo, "pkg"))).toMatchObject({ discovery: "git", paths: [] });
  expect(await inventoryOf(join(repo, "downloads/x"))).toMatchObject({
    discovery: "filesystem",
    paths: ["a.ts"],
  });
});

test("a worktree is skipped from a root that is only part of the checkout", async () => {
  const repo = makeRepo(emptyFiles("pkg/a.ts"));
  git(repo, "worktree", "add", "-q", "pkg/wt");
  expect(await inventoryOf(join(repo, "pkg"))).toMatchObject({
    paths: ["a.ts"],
    reasons: { wt: "linked-worktree" },
  });
});

test("the head is git's own on a loose branch, a packed one, a detached commit and in a worktree", async () => {
  const root = initRepo(makeFolder());
  const worktree = join(makeFolder(), "linked");
  const steps = [
    ["checkout", "-b", "fix/é"],
    ["checkout", "-b", "team/fix-1.2"],
    ["pack-refs", "--all"],
    ["commit", "--allow-empty", "--message=Loose again"],
    ["checkout", "--detach", "main"],
    ["worktree", "add", worktree, "team/fix-1.2"],
  ];
  for (const step of steps) {
    git(root, "commit", "--allow-empty", "--message=Next");
    git(root, ...step);
    const folder = step.includes(worktree) ? worktree : root;
    expect((await inventoryOf(folder)).repos).toEqual([
      { path: ".", head: git(folder, "rev-parse", "HEAD") },
    ]);
  }
});

test("a repository has its head, or none before the first commit", async () => {
  const root = makeFolder(emptyFiles("new/a.ts"));
  const head = git(initRepo(join(root, "old")), "rev-parse", "HEAD");
  git(join(root, "new"), "init", "-q");
  expect((await inventoryOf(root)).repos).toEqual([{ path: "new" }, { path: "old", head }]);
});

describe("when git fails", () => {
  test("one broken repository does not stop the others", async () => {
    const root = makeFolder();
    for (const name of ["bad", "good"]) initRepo(join(root, name), emptyFiles("a.ts"));
    writeFiles(root, { "bad/.git/index": "not an index" });
    const inventory = await inventoryOf(root);
    expect(inventory).toMatchObject({ discovery: "git", complete: false, paths: ["good/a.ts"] });
    expect(inventory.repos[0]).toEqual({ path: "bad", error: expect.stringContaining("index") });
    expect(inventory.warnings).toEqual([expect.stringMatching(/bad: .*index.*discovery mode "filesystem"/)]);
  });

  test("a broken .git does not make the repository above answer", async () => {
    const repo = makeRepo(emptyFiles("pkg/a.ts"));
    writeFiles(repo, { "pkg/.git/HEAD": "broken" });
    expect(await inventoryOf(join(repo, "pkg"))).toMatchObject({ discovery: "unavailable", paths: [] });
  });

  test("without git nothing is listed until the walk is asked for", async () => {
    const root = makeRepo(emptyFiles("a.ts"));
    vi.stubEnv("PATH", makeFolder());
    const inventory = await inventoryOf(root);
    expect(inventory).toMatchObject({ discovery: "unavailable", complete: false, paths: [] });
    expect(inventory.warnings).toEqual([expect.stringContaining("git is not installed")]);
    expect(await inventoryOf(root, "filesystem")).toMatchObject({ complete: true, paths: ["a.ts"] });
  });
});

describe("repositoryState", () => {
  test.each([
    ["nothing", {}, false],
    ["a file written again as it was", { "pkg/a.ts": "1" }, false],
    ["an ignored file", { "pkg/a.log": "" }, false],
    ["the index's folder", { "pkg/.repocite/index/x": "" }, false],
    ["an edit outside the workspace", { "top.ts": "2" }, false],
    ["an edit", { "pkg/a.ts": "2" }, true],
    ["an untracked file", { "pkg/new/b.ts": "" }, true],
  ])("after %s", async (_, edits, dirty) => {
    const repo = makeRepo({ ".gitignore": "*.log\n", "top.ts": "1", "pkg/a.ts": "1" });
    git(repo, "config", "status.showUntrackedFiles", "no");
    writeFiles(repo, edits);
    const state = await repositoryState(nodeGit(join(repo, "pkg")), ".");
    expect(state).toEqual({ head: git(repo, "rev-parse", "HEAD"), dirty });
  });

  test("names the cause of a failure", async () => {
    const root = makeFolder({ ".git": "gitdir: gone" });
    expect((await repositoryState(nodeGit(root), ".")).error).toMatch(
      /not a git repository|not point to a valid repository/,
    );
  });
});
