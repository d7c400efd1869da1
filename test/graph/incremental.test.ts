import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { lines, onDisk } from "../support/workspace.ts";
import { json } from "./support.ts";

const scripts = [
  "export function f() {}\n",
  "export function g() {}\n",
  ...["./a", "./b.js", "@/a", "lib"].map((from) =>
    lines(`import { f } from "${from}";`, "export function g() { f(); }"),
  ),
  ...["./a", "./b", "lib"].map((from) => `export * from "${from}";\n`),
];
const modules = ["def f(): pass\n", "from .a import f\n", "from pkg import a, f\ndef g(): f(); a.f()\n"];
const packages = [
  "package p\nfunc F() {}\n",
  "package p\nfunc G() { F() }\n",
  "package main\nfunc F() {}\n",
  'package main\nimport "example.com/m/p"\nfunc H() { p.F() }\n',
];
const aliases = (folder) => json({ compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });

/** The contents that each path may have. Paths with the same list may be renamed to each other. */
const CHOICES = {
  "src/a.ts": scripts,
  "src/b.ts": scripts,
  "src/a/index.ts": scripts,
  "lib/a.ts": scripts,
  "lib/b.ts": scripts,
  "src/0.ts": scripts,
  "notes.md": ["# One\n", "# Two\n"],
  "tsconfig.json": [json({ extends: "./base.json" }), aliases("src"), "{ broken"],
  "base.json": [aliases("lib"), aliases("src")],
  "lib/package.json": ["./a.js", "./b.js", { node: "./a.js", default: "./b.js" }].map((exports) =>
    json({ name: "lib", exports }),
  ),
  "one/pkg/__init__.py": modules,
  "one/pkg/a.py": modules,
  "two/pkg/a.py": modules,
  "one/pkg/z.py": modules,
  "run.py": modules,
  "pytest.ini": ["one", "two"].map((root) => `[pytest]\npythonpath = ${root}\n`),
  "p/x.go": packages,
  "p/y.go": packages,
  "main.go": packages,
  "go.mod": ["module example.com/m\n", "module example.com/other\n"],
};
const PATHS = Object.keys(CHOICES);

const step = fc.record({
  action: fc.constantFrom("write", "write", "write", "write", "delete", "rename"),
  path: fc.constantFrom(...PATHS),
  choice: fc.nat(100),
  // The stored table falls behind when the next command has no use for it.
  after: fc.constantFrom("compare", "compare", "index", "ask", "nothing"),
});

const pick = (items, choice) => items[choice % items.length];

function apply(root, present, { action, path, choice }) {
  if (action === "write" || !present.has(path)) {
    writeFiles(root, { [path]: pick(CHOICES[path], choice) });
    present.add(path);
    return;
  }
  present.delete(path);
  if (action === "delete") return rmSync(join(root, path));
  const target = pick(
    PATHS.filter((other) => CHOICES[other] === CHOICES[path]),
    choice,
  );
  renameSync(join(root, path), join(root, target));
  present.add(target);
}

/** Incoming edges and the map come from the stored table; the export does not. */
async function answers(workspace, paths) {
  const all = [await workspace.graph({ export: true }), await workspace.map({ refresh: false })];
  for (const key of ["#f", "#F", ...paths])
    all.push(await workspace.graph(key, { direction: "in", refresh: false }));
  return [...all, (await workspace.status()).partial];
}

async function using(root, cache, use) {
  const workspace = await onDisk(root, { cache, discovery: "filesystem" });
  return use(workspace).finally(() => workspace.close());
}

test("after any edits, renames, deletions and changes of configuration, the graph is a fresh index's", async () => {
  const relations = new Set();
  const start = fc.array(fc.nat(100), { minLength: PATHS.length, maxLength: PATHS.length });
  const property = fc.asyncProperty(
    start,
    fc.array(step, { minLength: 8, maxLength: 12 }),
    async (choices, steps) => {
      const root = makeFolder(
        Object.fromEntries(PATHS.map((path, at) => [path, pick(CHOICES[path], choices[at])])),
      );
      const cache = makeFolder();
      const present = new Set(PATHS);
      await using(root, cache, (workspace) => workspace.index());
      for (const next of steps) {
        apply(root, present, next);
        if (next.after === "index") await using(root, cache, (workspace) => workspace.index());
        if (next.after === "ask") await using(root, cache, (workspace) => workspace.ask("f"));
        if (next.after !== "compare") continue;
        const fresh = await using(root, false, (workspace) => answers(workspace, present));
        expect(await using(root, cache, (workspace) => answers(workspace, present))).toEqual(fresh);
        for (const { relation, basis } of fresh[0].edges) relations.add(`${basis} ${relation}`);
      }
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 10 });
  expect([...relations]).toEqual(
    expect.arrayContaining(["proven calls", "proven imports", "possible imports", "proven reexports"]),
  );
}, 120_000);
