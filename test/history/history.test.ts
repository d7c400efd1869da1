import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { loadHistory } from "../../core/history/index.ts";
import { Session } from "../../core/operations/session/session.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";

let edits = 0;

function commit(repo, message, ...paths) {
  writeFiles(repo, Object.fromEntries(paths.map((path) => [path, `edit ${edits++}\n`])));
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--allow-empty-message", `--message=${message}`);
}

/** All that history says, by path, as a new process would see it; and the git commands that it took. */
async function observe(root, cache, words = "timeouts") {
  const session = new Session(nodeHost(root, cache));
  const answer = await session.query({ session, from: ".", warn() {} }, true, async (snapshot) => {
    const port = snapshot.services.ports.git;
    const run = port.run;
    const commands = [];
    port.run = (folder, args) => {
      commands.push(args);
      return run(folder, args);
    };
    const history = await loadHistory(snapshot);
    const byPath = (values) =>
      Object.fromEntries(Array.from(values, ([id, n]) => [snapshot.file(id).path, n]));
    const said = {
      recency: byPath(snapshot.files.map(({ id }) => [id, history.recency(id)])),
      touched: byPath(history.touchedBy(new Map(words.split(" ").map((word) => [word, 1])))),
      together: byPath(snapshot.files.map(({ id }) => [id, byPath(history.coChanged(id))])),
    };
    return { ...said, said, commands };
  });
  await session.close();
  return answer;
}

function clone(origin, ...options) {
  const folder = makeFolder();
  git(origin, "config", "uploadpack.allowFilter", "true");
  git(folder, "clone", "--quiet", ...options, pathToFileURL(origin).href, ".");
  return folder;
}

test("recency, messages and co-changes follow their formulas, and sweeps are left out", async () => {
  const repo = makeRepo();
  commit(repo, "Fix the readTimeout", "pool.txt", "中文 é.txt");
  commit(repo, "", "pool.txt");
  commit(repo, "Reformat timeouts", "pool.txt", ...Array.from({ length: 30 }, (_, n) => `sweep/${n}.txt`));
  commit(repo, "Add a page\n\nSigned-off-by: Timeout <t@example.invalid>", "page.txt");
  const { recency, touched, together } = await observe(repo, false);
  expect(recency["page.txt"]).toBe(1);
  expect(recency["pool.txt"]).toBeCloseTo(2 ** (-1 / 300) + 2 ** (-2 / 300), 10);
  expect(recency["sweep/0.txt"]).toBe(0);
  expect(touched).toEqual({
    "pool.txt": Math.log1p(1 / Math.SQRT2),
    "中文 é.txt": Math.log1p(1 / Math.SQRT2),
  });
  expect(together["pool.txt"]).toEqual({ "中文 é.txt": 0.5 });
  expect(together["中文 é.txt"]).toEqual({ "pool.txt": 1 });
});

test("wherever HEAD moves, only new commits are read and the answer is that of a fresh build", async () => {
  const [repo, cache] = [makeRepo(), makeFolder()];
  commit(repo, "Add a timeout", "a.txt", "b.txt");
  commit(repo, "Raise the timeout of the pool", "b.txt");
  await observe(repo, cache);
  expect((await observe(repo, cache)).commands).toEqual([]);

  const moves = [
    [1, () => commit(repo, "Retry on timeout", "c.txt", "a.txt")],
    [0, () => git(repo, "checkout", "--quiet", "-b", "side", "HEAD~2")],
    [1, () => commit(repo, "Log timeouts", "d.txt")],
    [1, () => git(repo, "commit", "--quiet", "--amend", "--message=Log nothing")],
    [2, () => git(repo, "merge", "--quiet", "--no-edit", "main")],
  ] as const;
  for (const [newCommits, move] of moves) {
    move();
    const { said, commands } = await observe(repo, cache);
    expect(said).toEqual((await observe(repo, false)).said);
    const read = commands.filter(([name]) => name === "log").flat();
    expect(read.filter((arg) => /^[\da-f]{40}$/.test(arg))).toHaveLength(newCommits);
  }
});

test("a subfolder, a folder of many, and no repository at all", async () => {
  const folder = makeFolder({ "loose.txt": "x" });
  commit(initRepo(join(folder, "api")), "Add a timeout", "src/a.txt", "a.txt");
  commit(initRepo(join(folder, "web")), "Shorten timeouts", "a.txt");
  const many = await observe(folder, false);
  expect(Object.keys(many.touched).sort()).toEqual(["api/a.txt", "api/src/a.txt", "web/a.txt"]);
  expect(many.recency["loose.txt"]).toBe(0);
  expect((await observe(join(folder, "api/src"), false)).recency).toEqual({ "a.txt": 1 });
  expect(await observe(makeFolder({ "a.txt": "x" }), false)).toMatchObject({ touched: {}, commands: [] });
});

test("a secret in a message is not stored", async () => {
  const [repo, cache] = [makeRepo(), makeFolder()];
  commit(repo, "Use postgres://app:zebracrossing42@db/main for kangaroo", "a.txt");
  await observe(repo, cache);
  const tables = readdirSync(cache, { recursive: true, encoding: "utf8" }).filter((name) =>
    /history/.test(name),
  );
  const stored = tables.map((name) => readFileSync(join(cache, name), "latin1")).join();
  expect(stored).toContain("kangaroo");
  expect(stored).not.toContain("zebra");
});

test("partial clones fetch nothing, and a shallow one gains history when it is deepened", async () => {
  const origin = makeRepo();
  commit(origin, "Add a timeout", "x/a.txt");
  commit(origin, "Other", "x/a.txt", "x/b.txt");
  commit(origin, "More", "x/c.txt");
  const full = await observe(origin, false);
  for (const [filter, touched] of [
    ["blob:none", full.touched],
    ["tree:0", {}],
  ]) {
    const partial = clone(origin, `--filter=${filter}`);
    const objects = git(partial, "count-objects", "-v");
    expect((await observe(partial, false)).touched).toEqual(touched);
    expect(git(partial, "count-objects", "-v")).toBe(objects);
  }

  for (const subfolder of [".", "x"]) {
    const [shallow, cache] = [clone(origin, "--depth=1"), makeFolder()];
    expect((await observe(join(shallow, subfolder), cache)).touched).toEqual({});
    git(shallow, "fetch", "--quiet", "--unshallow");
    const deepened = await observe(join(shallow, subfolder), cache);
    expect(deepened.said).toEqual((await observe(join(origin, subfolder), false)).said);
  }
});
