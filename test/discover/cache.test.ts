import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { openCache } from "../../runtimes/node/cache.ts";
import { initWorkspace } from "../../runtimes/node/own-folder.ts";
import { git, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { ownHome, utf8 } from "./support.ts";

beforeEach(ownHome);

const modeOf = (path) => statSync(path).mode & 0o777;

describe("the private cache", () => {
  test("appears at the first write, outside the workspace and for the user alone", async () => {
    const root = makeFolder();
    const { cache, location } = openCache(root);
    await Promise.all([cache.open("a"), cache.list(), cache.remove("a")]);
    expect(readdirSync(homedir())).toEqual([]);
    await cache.write("a", utf8("x"));
    expect(location.startsWith(homedir())).toBe(true);
    expect([join(location, ".."), location, join(location, "a")].map(modeOf)).toEqual([0o700, 0o700, 0o600]);
    expect(readdirSync(root)).toEqual([]);
  });

  test("the option outranks .repocite/, which outranks REPOCITE_CACHE unless that is off", () => {
    const [root, byOption, byVariable] = [makeFolder(), makeFolder(), makeFolder()];
    vi.stubEnv("REPOCITE_CACHE", byVariable);
    expect(openCache(root).location).toContain(byVariable);
    initWorkspace(root);
    expect(openCache(root).location).toBe(join(root, ".repocite/index"));
    expect(openCache(root, byOption).location).toContain(byOption);
    expect(openCache(root, false)).toEqual({ status: "disabled" });
    vi.stubEnv("REPOCITE_CACHE", "off");
    expect(openCache(root)).toEqual({ status: "disabled" });
  });

  test.each([
    ["is a symlink", (path) => symlinkSync(makeFolder(), path)],
    ["is not a folder", (path) => writeFiles(join(path, ".."), { cache: "" })],
    ["is shared", (path) => chmodSync(mkdirSync(path, { recursive: true }), 0o777)],
  ])("refuses a folder that %s, also if that comes about later", async (cause, arrange) => {
    const [root, path] = [makeFolder(), join(makeFolder(), "cache")];
    const { cache } = openCache(root, path);
    arrange(path);
    expect(openCache(root, path)).toEqual({ status: "unavailable", reason: expect.stringContaining(cause) });
    await expect(cache.write("a", utf8("x"))).rejects.toThrow(cause);
  });

  test("refuses a folder inside the workspace, also by way of a symlink", () => {
    const [root, other] = [makeFolder(), makeFolder()];
    symlinkSync(root, join(other, "link"));
    for (const path of [root, join(root, "a/b"), join(other, "link/cache")]) {
      expect(openCache(root, path).reason).toContain("inside the workspace");
    }
  });

  test("shows what a killed writer left, and takes no path for a name", async () => {
    const { cache, location } = openCache(makeFolder(), makeFolder());
    await cache.write("a", utf8("x"));
    writeFiles(location, { "a.1-x.tmp": "" });
    expect((await cache.list()).map((blob) => blob.name).sort()).toEqual(["a", "a.1-x.tmp"]);
    await expect(cache.open("../a")).rejects.toThrow("not a valid blob name");
  });
});

describe("pruning", () => {
  async function store(base, daysAgo = 0) {
    const opened = openCache(makeFolder(), base);
    await opened.cache.write("a", new Uint8Array(100));
    const usedAt = Date.now() / 1000 - daysAgo * 86_400;
    utimesSync(opened.location, usedAt, usedAt);
    return opened;
  }

  test.each([
    ["WORKSPACES", "3"],
    ["BYTES", "300"],
    ["DAYS", "2.5"],
  ])("by %s drops the least recently used workspace, and nothing of the user's", async (limit, value) => {
    const base = makeFolder({ "mine/a": "" });
    const stores = [await store(base, 4), await store(base, 3), await store(base, 2)];
    (await stores[0].cache.open("a")).close();
    vi.stubEnv(`REPOCITE_CACHE_MAX_${limit}`, value);
    stores.push(await store(base));
    expect(stores.map(({ location }) => existsSync(location))).toEqual([true, false, true, true]);
    expect(existsSync(join(base, "mine/a"))).toBe(true);
  });

  test("is paid for once an hour", async () => {
    const base = makeFolder();
    const [current, expired] = [await store(base), await store(base, 31)];
    await current.cache.write("b", utf8("x"));
    expect(existsSync(expired.location)).toBe(true);
    utimesSync(join(current.location, ".pruned"), 1000, 1000);
    await current.cache.write("b", utf8("x"));
    expect(existsSync(expired.location)).toBe(false);
  });

  test("a limit that is no number is named", () => {
    vi.stubEnv("REPOCITE_CACHE_MAX_DAYS", "soon");
    expect(openCache(makeFolder()).reason).toContain("REPOCITE_CACHE_MAX_DAYS");
  });
});

describe(".repocite/", () => {
  test("is created once, and git ignores it by itself", async () => {
    const root = makeRepo();
    expect([initWorkspace(root), initWorkspace(root)]).toEqual([{ created: true }, { created: false }]);
    await openCache(root).cache.write("a", utf8("x"));
    expect(git(root, "status", "--porcelain")).toBe("");
  });

  test("a copy has another owner", () => {
    const [root, copy] = [makeFolder(), makeFolder()];
    initWorkspace(root);
    cpSync(root, copy, { recursive: true });
    expect(openCache(root).cache.owner).toBe(openCache(root).cache.owner);
    expect(openCache(copy).cache.owner).not.toBe(openCache(root).cache.owner);
  });

  test("no symlink shipped there is followed", async () => {
    const outside = makeFolder({ file: "private" });
    const shipping = (path, target) => {
      const root = makeFolder();
      mkdirSync(join(root, path, ".."), { recursive: true });
      symlinkSync(target, join(root, path));
      return root;
    };
    expect(() => initWorkspace(shipping(".repocite", outside))).toThrow("symlink");
    expect(openCache(shipping(".repocite", outside)).location).toContain(homedir());
    expect(openCache(shipping(".repocite/index", outside)).status).toBe("unavailable");
    initWorkspace(shipping(".repocite/.gitignore", join(outside, "new")));

    const { cache } = openCache(shipping(".repocite/index/a", join(outside, "file")));
    expect(await cache.open("a")).toBeUndefined();
    await cache.write("a", utf8("x"));
    expect([readdirSync(outside), readFileSync(join(outside, "file"), "utf8")]).toEqual([
      ["file"],
      "private",
    ]);
  });
});
