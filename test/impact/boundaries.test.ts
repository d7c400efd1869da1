import { expect, test } from "vitest";
import { MATH, named, stopsOf, testOf } from "./support.ts";

const CONDITIONS = {
  "package.json": '{"name": "app", "exports": {"browser": "./math.ts", "node": "./other.ts"}}',
  "other.ts": MATH,
  "a.ts": testOf("add", "app"),
};
const STARS = {
  "other.ts": MATH,
  "index.ts": 'export * from "./math";\nexport * from "./other";\n',
  "a.ts": testOf("add", "./index"),
};

test.each([
  ["runtime-module-loading a.ts:1", { "a.ts": "export const load = (name) => import(name);\n" }],
  ["several-package-conditions a.ts:1", CONDITIONS],
  ["ambiguous-star-export a.ts:3", STARS],
  ["unresolved-module a.ts:1", { "a.ts": testOf("add", "./generated/math") }],
  ["unresolved-namespace-use a.ts:2", { "a.ts": 'import * as math from "./math";\nmath[name]();\n' }],
  ["unresolved-namespace-use a.ts:2", { "a.ts": 'import * as math from "./math";\nregister(math);\n' }],
  ["side-effect-import a.ts:1", { "a.ts": 'import "./math";\n' }],
  ["syntax-error a.ts", { "a.ts": 'import { add } from "./math";\nfunction ((( {\n' }],
  ["unsupported-language a.groovy", { "a.groovy": "class A { add(1, 2) }\n" }],
  ["unindexed-file big.ts", { "big.ts": "const a = 1;\n".repeat(200_000) }],
])("%s", async (boundary, files) => {
  expect(stopsOf(await named({ "math.ts": MATH, ...files }, "math.ts#add"))).toEqual([boundary]);
});

test.each([
  ["unsupported-language a.groovy:1", "a.groovy", "class A\n"],
  ["syntax-error a.ts", "a.ts", "function ((( {\n"],
  ["unindexed-file .env", ".env", "A=1\n"],
  ["unrecognised-declaration page.html:1", "page.html", "<p>Hello</p>\n"],
])("a change can itself be one: %s", async (boundary, path, text) => {
  expect(stopsOf(await named({ [path]: text }, path))).toEqual([boundary]);
});

test("what has no bearing on the change is not reported", async () => {
  const files = {
    "math.ts": MATH,
    "other.ts": "export const other = 1;\n",
    "a.ts": 'import "./other";\nimport { x } from "./gone";\nimport * as all from "./other";\nuse(all);\n',
    "broken.ts": "function ((( {\n",
    "a.groovy": "class A\n",
    "load.py": "import importlib\nimportlib.import_module(name)\n",
  };
  expect(stopsOf(await named(files, "math.ts#add"))).toEqual([]);
});

test("the most important come first, and many of one kind are counted", async () => {
  const loaders = Array.from({ length: 15 }, (_, n) => [`load${n}.ts`, "import(name);\n"]);
  const impact = await named(
    { "math.ts": `${MATH}function ((( {\n`, ...Object.fromEntries(loaders) },
    "math.ts#add",
  );
  expect([impact.boundaries[0].reason, impact.boundaries.length, impact.omitted.boundaries]).toEqual([
    "syntax-error",
    11,
    5,
  ]);
});

test("at the traversal limit, the rest is followed by file", async () => {
  const chain = Array.from({ length: 1500 }, (_, n) => `export function f${n}() { f${n + 1}(); }\n`).join("");
  const padded = chain + `// ${"padding ".repeat(12)}\n`.repeat(15_000);
  const impact = await named({ "chain.ts": padded, "a.test.ts": testOf("f0", "./chain") }, "chain.ts#f1499");
  expect(impact.boundaries).toMatchObject([{ reason: "traversal-limit", path: "chain.ts" }]);
  expect(impact.tests).toMatchObject([{ path: "a.test.ts", basis: "possible" }]);
});
