import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { binderOf } from "../../core/link/bind/index.ts";
import { importTableOf } from "../../core/link/import-table.ts";
import { defineDerived, jsonCodec } from "../../core/store/derived.ts";
import { defineKept } from "../../core/store/kept.ts";
import { perFile } from "../../core/system/reading/per-file.ts";
import { sessionOf } from "../../core/workspace.ts";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { lines, onDisk } from "../support/workspace.ts";

const shop = ({ total = "return 1", make = "return Cart()", rest = "" } = {}) =>
  lines(
    ...["class Cart:", "    def total(self):", `        ${total}`],
    ...["class Bag:", "    def total(self):", "        return 2"],
    ...["def make():", `    ${make}`, rest],
  );
const other = (body: string, above = "") =>
  lines(above, "def run(thing):", "    from shop import make", `    ${body}`);

const FILES = {
  "shop.py": shop(),
  "main.py": lines("from shop import make", "def pay():", "    return make().total()"),
  "other.py": other("return client.make"),
  "notes.md": "Otters\n",
};

const query = (workspace, answer) => sessionOf(workspace).query({ warn() {} }, true, answer);
const pathsOf = (snapshot, ids) => Array.from(ids, (id) => snapshot.file(id).path).sort();
const nameOf = (snapshot, site) => `${snapshot.declarationAt(site).container}`;

const targets = ({ binder, snapshot }) =>
  binder.outgoing(snapshot.fileAt("main.py")).map(({ to }) => `${to.file.path} ${to.declaration}`);
const users = ({ binder, snapshot }) =>
  binder.incoming(snapshot.fileAt("shop.py"), 4).map(({ from, line }) => `${from.file.path}:${line}`);

/** A computation, an edit that it must outlast, and one that it must not. */
const CASES = {
  "a file's text": [
    ({ snapshot }) => snapshot.read(snapshot.fileAt("notes.md")),
    { "other.py": "" },
    { "notes.md": "Seals\n" },
  ],
  "a term that a file gains": [
    ({ snapshot }) => pathsOf(snapshot, snapshot.text.postings("otters").files),
    { "notes.md": "\nOtters\n" },
    { "other.py": "# otters\n" },
  ],
  "a term that a file loses": [
    ({ snapshot }) => pathsOf(snapshot, snapshot.text.postings("otters").files),
    { "other.py": "" },
    { "notes.md": "Seals\n" },
  ],
  "terms by prefix": [
    ({ snapshot }) => snapshot.text.termsStartingWith("ott"),
    { "other.py": "# seal\n" },
    { "other.py": "# ottoman\n" },
  ],
  "a file's importers": [
    ({ snapshot, imports }) => pathsOf(snapshot, imports.importersOf(snapshot.fileAt("main.py").id)),
    { "other.py": "import shop\n" },
    { "other.py": "import main\n" },
  ],
  "what a function of another file returns": [
    targets,
    { "shop.py": shop({ make: "print(Bag())\n    return Cart()", rest: "def more(): pass" }) },
    { "shop.py": shop({ make: "return Bag()" }) },
  ],
  "a member that another file lacks": [
    targets,
    { "shop.py": shop({ total: "step = 1\n        return 1" }) },
    { "shop.py": shop().replace("total", "sum") },
  ],
  "a search that finds nothing in a file": [
    users,
    { "other.py": other("print(1)\n    return client.make", "# above") },
    { "other.py": other("return make()") },
  ],
  "a search that finds a line in a file": [
    users,
    { "notes.md": "make\n" },
    { "main.py": `\n${FILES["main.py"]}` },
  ],
};

describe.each(Object.entries(CASES))("what was worked out from %s", (_, [compute, harmless, harmful]) => {
  const open = async (snapshot) => ({
    snapshot,
    binder: await binderOf(snapshot),
    imports: await importTableOf(snapshot),
  });

  /** `valueIn` calls `counted` only when it has no value that holds. */
  async function check(valueIn, workspaceAt) {
    let runs = 0;
    const counted = (linked) => {
      runs++;
      return compute(linked);
    };
    const root = makeFolder(FILES);
    const next = workspaceAt(root);
    const valueAfter = async (change) => {
      writeFiles(root, change);
      return query(await next(), async (snapshot) => {
        // This fills every cache on the way, which must not hide what was read.
        const expected = await compute(await open(snapshot));
        expect(await valueIn(snapshot, counted)).toEqual(expected);
        return expected;
      });
    };
    const first = await valueAfter({});
    await valueAfter(harmless);
    expect(runs).toBe(1);
    expect(await valueAfter(harmful)).not.toEqual(first);
    expect(runs).toBe(2);
  }

  test("is kept in memory until that changes", () => {
    const keep = defineKept();
    const valueIn = async (snapshot, counted) => {
      const linked = await open(snapshot);
      return keep(snapshot, "", () => counted(linked));
    };
    return check(valueIn, (root) => {
      const workspace = onDisk(root);
      return () => workspace;
    });
  });

  test("is stored until that changes", () => {
    const cache = makeFolder();
    const valueIn = (snapshot, counted) =>
      defineDerived({ name: "sample", codec: jsonCodec(), build: async (it) => counted(await open(it)) }).of(
        snapshot,
      );
    return check(valueIn, (root) => () => onDisk(root, { cache }));
  });
});

test("an edit has only the parts worked out again that looked at the file, and the whole only if one differs", async () => {
  const [worked, builds] = [[], []];
  const partOf = perFile("sample", ({ binder, snapshot }, file) => {
    worked.push(file.path);
    const called = binder.outgoing(file).filter(({ reference }) => reference.line === 3);
    return called.map(({ to }) => nameOf(snapshot, to));
  });
  const derived = defineDerived({
    name: "sample",
    codec: jsonCodec(),
    async build(snapshot) {
      builds.push("built");
      return snapshot.filesMatching(/^(?:main|alone)\.py$/).map(await partOf(snapshot));
    },
  });
  const [root, cache] = [makeFolder({ ...FILES, "alone.py": "x = 1\n" }), makeFolder()];
  const after = async (change) => {
    writeFiles(root, change);
    const value = await query(await onDisk(root, { cache }), derived.of);
    return {
      value: value.flat().filter((name) => name !== "undefined"),
      worked: worked.splice(0),
      builds: builds.splice(0).length,
    };
  };
  expect(await after({})).toEqual({ value: ["Cart"], worked: ["alone.py", "main.py"], builds: 1 });
  expect(await after({ "alone.py": "x = 2\n" })).toEqual({
    value: ["Cart"],
    worked: ["alone.py"],
    builds: 0,
  });
  expect(await after({ "new.py": "" })).toEqual({ value: ["Cart"], worked: [], builds: 0 });
  const bag = { "shop.py": shop({ make: "return Bag()" }) };
  expect(await after(bag)).toEqual({ value: ["Bag"], worked: ["main.py"], builds: 1 });
});

test("a kept result does not hold on to the snapshot in which it had derived data built", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const derived = defineDerived({
    name: "uses",
    codec: jsonCodec(),
    build: async (snapshot) => targets({ snapshot, binder: await binderOf(snapshot) }),
  });
  const keep = defineKept();
  const root = makeFolder(FILES);
  const workspace = await onDisk(root);
  const first = await query(workspace, async (snapshot) => {
    expect(await keep(snapshot, "uses", () => derived.of(snapshot))).not.toEqual([]);
    return new WeakRef(snapshot);
  });
  writeFiles(root, { "shop.py": shop({ make: "return Bag()" }) });
  await query(workspace, derived.of);
  await expect.poll(() => collect() ?? first.deref() === undefined, { timeout: 2000 }).toBe(true);
});
