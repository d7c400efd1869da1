import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { initWorkspace } from "../../runtimes/node/own-folder.ts";
import { toWorkspacePath } from "../../runtimes/node/paths.ts";
import { findRoot, samePlaceInWorktree } from "../../runtimes/node/root.ts";
import { git, initRepo, makeFolder, makeRepo } from "../support/folder.ts";

describe("findRoot", () => {
  test("prefers --root, then .repocite/, then the repository, then the folder", () => {
    const top = makeFolder({ "repo/src/a.ts": "" });
    const cwd = join(top, "repo/src");
    expect(findRoot(cwd)).toBe(cwd);
    initRepo(join(top, "repo"));
    expect(findRoot(cwd)).toBe(join(top, "repo"));
    initWorkspace(top);
    expect(findRoot(cwd)).toBe(top);
    expect(findRoot(cwd, "..")).toBe(join(top, "repo"));
  });

  test("stays inside a linked worktree, but not inside a submodule", () => {
    const root = makeRepo({ "src/a.ts": "" });
    initWorkspace(root);
    git(root, "worktree", "add", "-q", "wt2");
    git(root, "submodule", "add", "-q", makeRepo(), "sub");
    expect(findRoot(join(root, "wt2/src"))).toBe(join(root, "wt2"));
    expect(findRoot(join(root, "sub"))).toBe(root);
    expect(samePlaceInWorktree(join(root, "wt2"), join(root, "src"))).toBe(join(root, "wt2/src"));
    expect(samePlaceInWorktree(join(root, "wt2"), makeRepo())).toBeUndefined();
    expect(samePlaceInWorktree(join(root, "sub"), root)).toBeUndefined();
  });

  test.each([
    ["gone", "does not exist"],
    ["file", "is not a folder"],
    ["", "is empty"],
  ])("refuses the root %j", (root, cause) => {
    const refusal = expect.objectContaining({
      code: "invalid-root",
      message: expect.stringContaining(cause),
    });
    expect(() => findRoot(makeFolder({ file: "" }), root)).toThrow(refusal);
  });
});

test("a workspace reached through a symlink has its real root, and takes paths by either name", () => {
  const root = makeFolder({ "src/a.ts": "" });
  const link = join(makeFolder(), "link");
  symlinkSync(root, link);
  expect(findRoot(link)).toBe(root);
  expect(toWorkspacePath(root, root, join(link, "src/deleted.ts"))).toBe("src/deleted.ts");
});

describe("toWorkspacePath", () => {
  const PLACES = { linux: ["/ws", "/ws/src"], win32: ["C:\\Work\\ws", "c:\\work\\ws\\src"] };

  test.each([
    ["linux", "a.ts", "src/a.ts"],
    ["linux", "..", "."],
    ["linux", "../..lib/", "..lib"],
    ["linux", "/ws/lib/../b.ts", "b.ts"],
    ["linux", ".\\db\\a.ts", "src/db/a.ts"],
    ["win32", "db\\a.ts", "src/db/a.ts"],
    ["win32", "../Lib/a.ts", "Lib/a.ts"],
    ["win32", "c:/WORK/ws/Lib/a.ts", "Lib/a.ts"],
    ["win32", "\\Work\\ws", "."],
    ["win32", "\\\\?\\C:\\Work\\ws\\a.ts", "a.ts"],
  ])("on %s, %s is %s", (platform, argument, path) => {
    expect(toWorkspacePath(...PLACES[platform], argument, platform)).toBe(path);
  });

  test.each([
    ["linux", "../.."],
    ["linux", "/ws2/a.ts"],
    ["linux", "/WS/a.ts"],
    ["linux", "C:\\ws\\a.ts"],
    ["win32", "D:\\Work\\ws\\a.ts"],
    ["win32", "..\\..\\ws2"],
    ["win32", "\\\\server\\share\\a.ts"],
  ])("on %s, %s is outside", (platform, argument) => {
    const convert = () => toWorkspacePath(...PLACES[platform], argument, platform);
    expect(convert).toThrow(expect.objectContaining({ code: "usage" }));
  });
});
