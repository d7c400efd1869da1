import { execFileSync } from "node:child_process";
import { renameSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { openCache } from "../../runtimes/node/cache.ts";
import { nodeFiles } from "../../runtimes/node/files.ts";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { ownHome, utf8 } from "./support.ts";

beforeEach(ownHome);

describe.each([
  ["node", (initial) => nodeFiles(makeFolder(initial))],
  ["memory", memoryFiles],
])("%s files", (_, open) => {
  test("list, stat and read", async () => {
    const files = open({ "src/a.ts": "abc" });
    expect(await files.list(".")).toEqual([{ name: "src", kind: "directory" }]);
    expect(await files.stat(["src/a.ts", "src", "gone", "src/a.ts/x"])).toMatchObject([
      { kind: "file", size: 3 },
      { kind: "directory" },
      "missing",
      "missing",
    ]);
    (await files.read("src/a.ts")).fill(0);
    expect(await files.read("src/a.ts")).toEqual(utf8("abc"));
    await expect(files.read("src")).rejects.toThrow("src");
    await expect(files.list("gone")).rejects.toThrow("gone");
  });
});

describe.each([
  ["node", () => openCache(makeFolder(), makeFolder()).cache],
  ["memory", memoryCache],
])("%s cache", (_, open) => {
  test("a blob stays readable after it is replaced and removed", async () => {
    const cache = open();
    expect([await cache.open("a"), await cache.list()]).toEqual([undefined, []]);
    await cache.write("a", utf8("first"));
    const blob = await cache.open("a");
    await cache.write("a", utf8("second"));
    expect(await cache.list()).toEqual([{ name: "a", size: 6, writtenAt: expect.any(Number) }]);
    await cache.remove("a");
    await cache.remove("a");
    expect([blob.size, blob.read(1, 99), await cache.list()]).toEqual([5, utf8("irst"), []]);
    blob.close();
  });
});

test("memory files can be edited, moved and removed", async () => {
  const files = memoryFiles({ "a/x.ts": "1", "b.ts": "" });
  const [before] = await files.stat(["a/x.ts"]);
  files.write("a/x.ts", "2");
  expect((await files.stat(["a/x.ts"]))[0].stamp).not.toBe(before.stamp);
  files.rename("a", "c");
  files.remove("b.ts");
  expect(await files.list(".")).toEqual([{ name: "c", kind: "directory" }]);
  expect(await files.read("c/x.ts")).toEqual(utf8("2"));
});

test("node files reach nothing outside the root, and wait on no FIFO", async () => {
  const [root, outside] = [makeFolder({ "a/b": "" }), makeFolder({ private: "x" })];
  symlinkSync(outside, join(root, "folder"));
  symlinkSync(join(outside, "private"), join(root, "file"));
  execFileSync("mkfifo", [join(root, "pipe")]);
  const files = nodeFiles(root);
  const beside = `../${basename(outside)}/private`;
  const escapes = [
    beside,
    `a/../${beside}`,
    join(outside, "private"),
    "folder/private",
    "folder/",
    "a\0",
    "",
  ];
  expect(await files.stat(escapes)).toEqual(escapes.map(() => "missing"));
  for (const path of [...escapes, "file", "pipe"]) await expect(files.read(path)).rejects.toThrow();
  for (const path of ["..", "folder", outside]) await expect(files.list(path)).rejects.toThrow();
});

test("a file that was seen is not read through a link that has since replaced its folder", async () => {
  const [root, outside] = [makeFolder({ "a/b": "x" }), makeFolder({ b: "y" })];
  const files = nodeFiles(root);
  const [seen] = await files.stat(["a/b"]);
  expect(await files.read("a/b", seen)).toEqual(new TextEncoder().encode("x"));
  renameSync(join(root, "a"), join(root, "moved"));
  symlinkSync(outside, join(root, "a"));
  await expect(files.read("a/b", seen)).rejects.toThrow();
});

test("the stamp changes when an edit keeps the size and the modification time", async () => {
  const root = makeFolder({ a: "1" });
  const path = join(root, "a");
  utimesSync(path, 1000, 1000);
  const [before] = await nodeFiles(root).stat(["a"]);
  const { ctimeMs } = statSync(path);
  await vi.waitUntil(() => {
    writeFiles(root, { a: "2" });
    utimesSync(path, 1000, 1000);
    return statSync(path).ctimeMs > ctimeMs;
  });
  expect((await nodeFiles(root).stat(["a"]))[0].stamp).not.toBe(before.stamp);
});
