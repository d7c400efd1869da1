import { readdirSync, readFileSync, renameSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { nodeFiles } from "../../runtimes/node/files.ts";
import { git, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { cite, inMemory, onDisk, onPorts } from "../support/workspace.ts";

const FILES = { "a.ts": "export const alpha = 1;\n", "b.py": "def beta(): pass\n", "notes.txt": "gamma\n" };

test("the receipt follows an index from cold to warm, incremental and rebuilt", async () => {
  const root = makeRepo(FILES);
  const cache = makeFolder();
  const reuse = async (input = {}) => (await (await onDisk(root, { cache })).index(input)).reuse;

  expect(await reuse()).toMatchObject({
    status: "cold",
    storage: "saved",
    hasBaseline: false,
    rebuiltFiles: 3,
  });
  expect(await reuse()).toMatchObject({ status: "warm", storage: "unchanged", readFiles: 3, reusedFiles: 3 });
  writeFiles(root, { "a.ts": "export const delta = 1;\n" });
  expect(await reuse()).toMatchObject({ status: "incremental", rebuiltFiles: 1, changedFiles: ["a.ts"] });
  renameSync(join(root, "b.py"), join(root, "c.py"));
  expect(await reuse()).toMatchObject({
    status: "incremental",
    rebuiltFiles: 0,
    changedFiles: ["b.py", "c.py"],
  });
  expect(await reuse({ force: true })).toMatchObject({ status: "rebuilt", rebuiltFiles: 3, reusedFiles: 0 });
});

test("`index` notices an edit that no stamp shows, whether or not the size changes", async () => {
  const root = makeFolder(FILES);
  const files = nodeFiles(root);
  const frozen = { stamp: "same", changedAt: 0 };
  const stat = async (paths) =>
    (await files.stat(paths)).map((found) => (typeof found === "string" ? found : { ...found, ...frozen }));
  const workspace = await onPorts({ files: { ...files, stat } });
  await workspace.index();
  expect((await workspace.index()).reuse).toMatchObject({ readFiles: 3, changedFiles: [] });
  writeFiles(root, { "a.ts": FILES["a.ts"].replace("alpha", "omega"), "notes.txt": "gamma\nand more\n" });
  expect((await workspace.index({ quick: true })).reuse).toMatchObject({ readFiles: 0, changedFiles: [] });
  expect((await workspace.index()).reuse).toMatchObject({
    readFiles: 3,
    changedFiles: ["a.ts", "notes.txt"],
  });
});

test("every file is indexed or has a reason", async () => {
  const root = makeRepo({
    ...FILES,
    ".env": "TOKEN=1",
    "logo.png": new Uint8Array([137, 80, 0, 0]),
    "package-lock.json": "{}",
    "huge.txt": "word\n".repeat(500_000),
    "broken.ts": "export function ( {",
    "tool.jl": "return 1",
  });
  symlinkSync("a.ts", join(root, "link.ts"));
  const receipt = await (await onDisk(root)).index();
  expect(receipt).toMatchObject({
    inventoryFiles: 10,
    indexedFiles: 5,
    parsedFiles: 3,
    reuse: { status: "disabled" },
  });
  expect(receipt.skipped.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    ".env secret",
    "huge.txt oversized",
    "link.ts symlink",
    "logo.png binary",
    "package-lock.json generated",
  ]);
  expect(receipt.partial).toEqual([
    { path: "broken.ts", reason: "syntax-error" },
    { path: "tool.jl", reason: "unsupported-language" },
  ]);
});

test("the fingerprint depends on content and policy, not on place or adapter", async () => {
  const fingerprint = async (files) => (await (await inMemory(files)).index()).fingerprint;
  expect((await (await onDisk(makeRepo(FILES))).index()).fingerprint).toBe(await fingerprint(FILES));
  expect(await fingerprint({ ...FILES, "notes.txt": "other" })).not.toBe(await fingerprint(FILES));
});

test("status tells stale from dirty, and refreshes nothing", async () => {
  const root = makeRepo(FILES);
  const workspace = await onDisk(root, { cache: makeFolder() });
  expect(await workspace.status()).toMatchObject({
    indexedFiles: 0,
    reuse: { hasBaseline: false, reason: "no-index" },
  });
  const { fingerprint } = await workspace.index();
  expect((await workspace.status()).repos).toEqual([
    { path: ".", head: git(root, "rev-parse", "HEAD"), stale: false, dirty: false },
  ]);
  writeFiles(root, { "a.ts": "changed" });
  expect(await workspace.status()).toMatchObject({ fingerprint, repos: [{ stale: false, dirty: true }] });
  git(root, "commit", "--all", "--message=Edit");
  expect(await workspace.status()).toMatchObject({ fingerprint, repos: [{ stale: true, dirty: false }] });
  await workspace.ask("changed");
  git(root, "commit", "--allow-empty", "--message=Nothing");
  await workspace.ask("changed");
  expect((await workspace.status()).repos).toMatchObject([{ stale: false }]);
});

test("a query notices an edit that keeps the size and the modification time", async () => {
  const root = makeFolder({ "a.txt": "before" });
  const path = join(root, "a.txt");
  utimesSync(path, 1e9, 1e9);
  // Until a file is this old, its stamp is not trusted and it would be read again regardless.
  await setTimeout(2100);
  const workspace = await onDisk(root);
  await workspace.index();
  writeFiles(root, { "a.txt": "afters" });
  utimesSync(path, 1e9, 1e9);
  expect(await cite(workspace, "afters")).toEqual(["a.txt:1"]);
});

test("a query reads only the files whose stamps changed", async () => {
  const files = memoryFiles(FILES);
  const read: string[] = [];
  const settled = async (paths) =>
    (await files.stat(paths)).map((stat) => (typeof stat === "string" ? stat : { ...stat, changedAt: 0 }));
  const spied = (path) => files.read(path).finally(() => read.push(path));
  const workspace = await onPorts({ files: { ...files, stat: settled, read: spied } });
  await workspace.index();
  files.write("b.py", "def other(): pass\n");
  read.length = 0;
  await workspace.ask("unicorn");
  expect(read).toEqual(["b.py"]);
});

test("without a refresh, the stored index answers and a changed file is left out with a warning", async () => {
  const files = memoryFiles(FILES);
  const workspace = await onPorts({ files, cache: memoryCache() });
  await expect(workspace.ask("alpha", { refresh: false })).rejects.toMatchObject({ code: "no-index" });
  await workspace.index();
  files.write("a.ts", "// moved\nexport const alpha = 1;\n");
  expect(await workspace.ask("alpha", { refresh: false })).toMatchObject({
    hits: [],
    warnings: [expect.stringContaining("a.ts")],
  });
  expect(await cite(workspace, "alpha")).toEqual(["a.ts:2"]);
});

test("going back to the previous contents rebuilds nothing", async () => {
  const files = memoryFiles(FILES);
  const workspace = await onPorts({ files, cache: memoryCache() });
  await workspace.index();
  for (const path of Object.keys(FILES)) files.write(path, `// another ${path}`);
  await workspace.index();
  for (const [path, content] of Object.entries(FILES)) files.write(path, content);
  expect((await workspace.index()).reuse).toMatchObject({ status: "incremental", rebuiltFiles: 0 });
});

test("an index that lay unused for too long is built again, once", async () => {
  const root = makeRepo(FILES);
  const cache = makeFolder();
  await (await onDisk(root, { cache })).index();
  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  utimesSync(join(cache, readdirSync(cache)[0]), longAgo, longAgo);
  const workspace = await onDisk(root, { cache });
  expect((await workspace.index()).reuse).toMatchObject({ status: "rebuilt", reason: "expired-cache" });
  expect((await workspace.index()).reuse.status).toBe("warm");
  expect((await (await onDisk(root, { cache })).index()).reuse.status).toBe("warm");
});

test("the index holds neither a secret nor a line of source", async () => {
  const token = `ghp_${"Zq8xK2mV7pL4nB9cR3tY6wD1fH5jS0aG8eU2"}`;
  const root = makeRepo({
    "a.ts": `const key = "${token}";\nfunction f() { return left + right * 2; }\n`,
    ".env": "PASS=hunterhunter",
  });
  const cache = makeFolder();
  const workspace = await onDisk(root, { cache });
  expect((await workspace.expand("a.ts")).text).not.toContain(token);
  const stored = readdirSync(cache, { recursive: true, encoding: "utf8" })
    .map((name) => join(cache, name))
    .flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "latin1").toLowerCase() : []))
    .join();
  expect(stored).toContain("right");
  for (const text of [token.slice(4).toLowerCase(), "hunterhunter", "left + right"])
    expect(stored).not.toContain(text);
});
