import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binderOf } from "../../core/link/bind/index.ts";
import { importTableOf } from "../../core/link/import-table.ts";
import { openModules } from "../../core/link/modules.ts";
import { defineDerived, jsonCodec } from "../../core/store/derived.ts";
import { sessionOf } from "../../core/workspace.ts";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { onDisk } from "../support/workspace.ts";

const FILES = {
  "a.ts": 'import "./b";\nimport "./later";\nexport const walrus = 1;\n',
  "b.ts": "export const seal = 2;\n",
  "notes.md": "Otters\n",
  "shop/__init__.py": "",
  "go.mod": "module example.com/m\n",
  "main.go": 'package main\nimport "example.com/m/tax"\nfunc main() { tax.Rate() }\n',
  ...Object.fromEntries(["a", "b", "c"].map((name) => [`tax/${name}.go`, "package tax\n"])),
  "main.py": "import shop\n",
};

const pathsOf = (snapshot, ids) => Array.from(ids, (id) => snapshot.file(id).path).sort();
const namesIn = (snapshot, path) => snapshot.declarations(snapshot.fileAt(path)).map(({ name }) => name);
const NAMES = defineDerived({ name: "names", codec: jsonCodec(), build: async (it) => namesIn(it, "b.ts") });

/** A build, a change that it must outlast, and one that it must not. Undefined removes a file. */
const CASES = {
  "a file's text": [(it) => it.read(it.fileAt("notes.md")), { "b.ts": "" }, { "notes.md": "Seals\n" }],
  "a file's facts": [(it) => namesIn(it, "b.ts"), { "a.ts": undefined }, { "b.ts": "export const c = 1;" }],
  "a memo that was filled before": [(it) => it.memo(namesInB), { "0.ts": "" }, { "b.ts": "" }],
  "a missing path": [(it) => it.fileAt("c.ts")?.path ?? "none", { "d.ts": "" }, { "c.ts": "" }],
  "the list of files": [(it) => it.files.length, { "b.ts": "" }, { "c.ts": "" }],
  "paths by pattern": [(it) => it.filesMatching(/\.MD$/i).length, { "c.ts": "" }, { "more.md": "" }],
  "paths by text": [(it) => it.filesMatching("shop/").length, { "shop.py": "" }, { "shop/a.py": "" }],
  "a term's files": [
    (it) => pathsOf(it, it.text.postings("otters").files),
    { "notes.md": "\nOtters\n" },
    { "b.ts": "// otters\n" },
  ],
  "a term's lines": [
    (it) => it.text.postings("otters").linesAt(0),
    { "b.ts": "" },
    { "notes.md": "\nOtters\n" },
  ],
  "a term's lines in one of its files": [
    (it) => it.text.postings("const").linesIn(it.fileAt("b.ts").id),
    { "a.ts": "const moved = 1;\n" },
    { "b.ts": "\nexport const seal = 2;\n" },
  ],
  "a term's counts": [
    (it) => it.text.postings("otters").counts,
    { "b.ts": "" },
    { "notes.md": "Otters otters\n" },
  ],
  "terms by prefix": [(it) => it.text.termsStartingWith("ott"), { "c.md": "Seal" }, { "c.md": "Ottoman" }],
  "a file's importers": [
    async (it) => pathsOf(it, (await importTableOf(it)).importersOf(it.fileAt("b.ts").id)),
    { "c.ts": 'import "./a";' },
    { "c.ts": 'import "./b";' },
  ],
  "a resolved import": [
    async (it) => (await openModules(it)).resolutionOf(it.fileAt("a.ts"), 1).status,
    { "package.json": "{}" },
    { "later/index.ts": "" },
  ],
  "a submodule": [
    async (it) => {
      const [modules, main] = [await openModules(it), it.fileAt("main.py")];
      return modules.submodule(main, modules.resolutionOf(main, 0).modules[0], "tax").status;
    },
    { "shop/pay.py": "" },
    { "shop/tax.py": "" },
  ],
  "a name in an imported package": [
    async (it) => {
      const [binder, main] = [await binderOf(it), it.fileAt("main.go")];
      return binder.code(main).references.flatMap((reference) => binder.bind(main, reference)).length;
    },
    { "tax/b.go": "package tax\nfunc Other() {}\n" },
    { "tax/c.go": "package tax\nfunc Rate() {}\n" },
  ],
  "other derived data": [(it) => NAMES.of(it), { "b.ts": "export const seal = 3;" }, { "b.ts": "" }],
};

function namesInB(snapshot) {
  return namesIn(snapshot, "b.ts");
}

test.each(Object.entries(CASES))("what was built from %s is kept until that changes", async (_, steps) => {
  const [build, harmless, harmful] = steps;
  let builds = 0;
  const derived = defineDerived({
    name: "sample",
    codec: jsonCodec(),
    async build(snapshot) {
      builds++;
      return build(snapshot);
    },
  });
  const [root, cache] = [makeFolder(FILES), makeFolder()];
  const valueAfter = async (change) => {
    for (const [path, text] of Object.entries(change))
      if (text === undefined) rmSync(join(root, path));
      else writeFiles(root, { [path]: text });
    return sessionOf(await onDisk(root, { cache })).query({ warn() {} }, true, async (snapshot) => {
      const expected = await build(snapshot);
      expect(await derived.of(snapshot)).toEqual(expected);
      return expected;
    });
  };
  const first = await valueAfter({});
  await valueAfter(harmless);
  expect(builds).toBe(1);
  expect(await valueAfter(harmful)).not.toEqual(first);
  expect(builds).toBe(2);
});
