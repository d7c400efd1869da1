import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { Workspace } from "../../core/index.ts";
import { openCache } from "../../runtimes/node/cache.ts";
import { nodeFiles } from "../../runtimes/node/files.ts";
import { git, initRepo, makeFolder, writeFiles } from "../support/folder.ts";
import { cite, lines, onDisk, onPorts } from "../support/workspace.ts";

const FILES = {
  ...Object.fromEntries(
    Array.from({ length: 12 }, (_, n) => [
      `src/step${n}.js`,
      `export const step${n} = () => refund(${n});\n`,
    ]),
  ),
  "src/app.js": lines(
    'import express from "express";',
    'import { step1 } from "./step1.js";',
    'express().get("/refunds", step1);',
  ),
};
const COUNT = Object.keys(FILES).length;
/** Small enough beside `FILES` to stay in their segments. */
const PRIVATE = {
  "src/zanzibar.js":
    'import express from "express";\nexpress().get("/zanzibar", function zanzibar(refunding) {});\n',
};

beforeEach(() => void vi.stubEnv("REPOCITE_CACHE", makeFolder()));
afterEach(() => void vi.unstubAllEnvs());

const open = (root: string) => onDisk(root, { cache: undefined });
const built = async (root: string, input = {}) => (await (await open(root)).index(input)).reuse.rebuiltFiles;
const indexOf = (root: string) => openCache(root).location;

function addWorktree(repository: string, folder = join(makeFolder(), "wt")): string {
  git(repository, "worktree", "add", "--quiet", "--detach", folder);
  return folder;
}

function checkouts() {
  const main = initRepo(makeFolder(), FILES);
  return { main, linked: addWorktree(main) };
}

function answersOf(workspace: Workspace) {
  return Promise.all([
    workspace.ask("zanzibar"),
    workspace.ask("refunds"),
    workspace.graph({ key: "zanzibax" }),
    workspace.graph({ export: true }),
    workspace.context({ query: "refund zanzibar", explain: true }),
  ]);
}

async function expectFreshAnswers(root: string): Promise<void> {
  expect(await answersOf(await open(root))).toEqual(await answersOf(await onDisk(root)));
}

function textUnder(folder: string): string {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "latin1")).join();
}

test("each worktree starts from another's index, which may then be deleted", async () => {
  const { main, linked } = checkouts();
  const nested = addWorktree(main, join(main, ".claude/worktrees/x"));
  expect(await built(linked)).toBe(COUNT);
  const workspace = await open(main);
  const { reuse } = await workspace.index();
  expect(reuse).toMatchObject({ status: "cold", rebuiltFiles: 0, readFiles: COUNT, changedFiles: [] });

  rmSync(indexOf(linked), { recursive: true });
  git(main, "worktree", "remove", linked);
  expect(await cite(workspace, "step7")).toEqual(["src/step7.js:1"]);
  expect((await (await open(main)).index()).reuse.status).toBe("warm");
  expect(await built(nested)).toBe(0);
  rmSync(indexOf(nested), { recursive: true });
  expect(await built(nested, { force: true })).toBe(COUNT);
});

test("a subfolder in a bare repository's worktree takes the index of the same commit", async () => {
  const bare = join(makeFolder(), "shop.git");
  git(makeFolder(), "clone", "--quiet", "--bare", initRepo(makeFolder(), FILES), bare);
  const [same, ahead, fresh] = [1, 2, 3].map(() => join(addWorktree(bare), "src"));
  writeFiles(ahead, { "step1.js": "export const step1 = 1;\n", "step2.js": "" });
  git(ahead, "commit", "--quiet", "--all", "--message=Simplify");
  await built(same);
  expect(await built(ahead)).toBe(2);
  await expectFreshAnswers(ahead);
  // Now it is the most recently used, and lacks two of the contents.
  await built(ahead, { force: true });
  expect(await built(fresh)).toBe(0);
});

describe.each([
  ["the user's cache folder", () => {}],
  [".repocite", (root: string) => mkdirSync(join(root, ".repocite"))],
])("with the indexes in %s", (_name, prepare) => {
  test("what only the other worktree has is in no answer, no export and no file of this one", async () => {
    const { main, linked } = checkouts();
    for (const root of [main, linked]) prepare(root);
    writeFiles(main, PRIVATE);
    git(main, "add", "src");
    git(main, "commit", "--quiet", "--message=Serve zanzibar");
    await answersOf(await open(main));
    expect(textUnder(indexOf(main))).toContain("zanzibar");

    expect(await built(linked)).toBe(0);
    expect(textUnder(linked)).not.toContain("zanzibar");
    await expectFreshAnswers(linked);
    const dir = join(makeFolder(), "export");
    await (await open(linked)).export({ dir });
    expect(textUnder(dir)).toContain("step7");
    expect(textUnder(dir)).not.toContain("zanzibar");
  });

  test("derived data and history of the same commit come along", async () => {
    const { main, linked } = checkouts();
    for (const root of [main, linked]) prepare(root);
    await answersOf(await open(main));
    await (await open(linked)).ask("step7");
    const tablesOf = (root: string) =>
      readdirSync(indexOf(root)).filter((name) => /^derived-(?!note)/.test(name));
    expect(tablesOf(main).join()).toMatch(/history.*imports/);
    expect(tablesOf(linked)).toEqual(tablesOf(main));
  });
});

test.each(["manifest", "text-", "derived-imports"])("a lender's damaged %s is not taken", async (prefix) => {
  const { main, linked } = checkouts();
  await built(main);
  const name = readdirSync(indexOf(main)).find((it) => it.startsWith(prefix));
  const bytes = readFileSync(join(indexOf(main), name));
  writeFiles(indexOf(main), {
    [name]: bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte)),
  });
  expect(await built(linked)).toBe(prefix === "derived-imports" ? 0 : COUNT);
  await expectFreshAnswers(linked);
});

test("a lender may be swept while the files are read", async () => {
  const { main, linked } = checkouts();
  await built(main);
  const files = nodeFiles(linked);
  const read: typeof files.read = (path, seen) => {
    if (path.endsWith(".js")) rmSync(indexOf(main), { recursive: true, force: true });
    return files.read(path, seen);
  };
  const workspace = await onPorts({ files: { ...files, read }, cache: openCache(linked).cache });
  expect((await workspace.index()).reuse).toMatchObject({ rebuiltFiles: 0, storage: "saved" });
  expect(await built(linked)).toBe(0);
});

test("an index that was put in a worktree, or that is not private to the user, is not taken", async () => {
  const { main, linked } = checkouts();
  const third = addWorktree(main);
  for (const root of [main, third]) mkdirSync(join(root, ".repocite"));
  await built(main);
  cpSync(indexOf(main), indexOf(third), { recursive: true });
  chmodSync(indexOf(third), 0o700);
  const builtAnew = () => {
    rmSync(indexOf(linked), { recursive: true, force: true });
    return built(linked);
  };
  expect(await builtAnew()).toBe(0);

  const { cache } = openCache(linked);
  expect(cache.siblings()).toHaveLength(2);
  const asOther = vi.spyOn(process, "getuid").mockReturnValue(process.getuid() + 1);
  const lenders = cache.siblings();
  asOther.mockRestore();
  expect(lenders).toEqual([]);

  chmodSync(indexOf(main), 0o777);
  expect(await builtAnew()).toBe(COUNT);
});

test("a checkout that only claims to belong to a repository is lent nothing", async () => {
  const { main, linked } = checkouts();
  for (const root of [main, linked]) await built(root);
  const gitFolder = join(main, ".git");
  const ownEntry = (root: string) => ({
    ".git": "gitdir: entry\n",
    "entry/commondir": gitFolder,
    "entry/gitdir": join(root, ".git"),
  });
  const forgeries: ((root: string) => void)[] = [
    (root) => writeFiles(root, { ".git": `gitdir: ${gitFolder}/worktrees/wt\n` }),
    (root) => writeFiles(root, { ".git": `gitdir: ${gitFolder}\n` }),
    (root) => writeFiles(root, { ".git/commondir": gitFolder }),
    (root) =>
      writeFiles(root, {
        ".git/worktrees/a/gitdir": join(linked, ".git"),
        ".git/worktrees/b/gitdir": gitFolder,
      }),
    (root) => writeFiles(root, ownEntry(root)),
    (root) => symlinkSync(gitFolder, join(root, ".git")),
    (root) => {
      mkdirSync(join(root, ".git"));
      symlinkSync(join(gitFolder, "worktrees"), join(root, ".git/worktrees"));
    },
  ];
  for (const forge of forgeries) {
    const root = makeFolder();
    forge(root);
    expect(openCache(root).cache.siblings(), String(forge)).toEqual([]);
  }
  expect(openCache(addWorktree(main)).cache.siblings()).toHaveLength(2);
});
