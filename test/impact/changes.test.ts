import { createPatch } from "diff";
import { describe, expect, test } from "vitest";
import { inMemory } from "../support/workspace.ts";
import { changesOf, labelled, MATH, named, PROJECT, stepsOf, stopsOf, testOf, testsOf } from "./support.ts";

/** The impact of replacing some text of one file, given as a diff that is already applied. */
async function replacing(files, path, old, fresh) {
  expect(files[path]).toContain(old);
  const after = files[path].replace(old, fresh);
  return (await inMemory({ ...files, [path]: after })).impact({
    diff: createPatch(path, files[path], after),
  });
}

const ADD = ["test/add.test.ts"];
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

describe("declarations", () => {
  test("a deleted function reaches its former users, also behind a barrel, and no namesake's", async () => {
    const files = {
      ...PROJECT,
      "src/index.ts": 'export { add as plus } from "./math";\nexport * from "./math";\n',
      "src/decoy.ts": "export function add() {}\n",
      "test/plus.test.ts": testOf("plus", "../src"),
      "test/star.test.ts": testOf("add", "../src"),
      "test/decoy.test.ts": testOf("add", "../src/decoy"),
    };
    const impact = await replacing(files, "src/math.ts", MATH.slice(0, MATH.indexOf("\n\n") + 2), "");
    expect(impact.changes).toMatchObject([{ symbol: "add", status: "deleted", lineIn: "old-text" }]);
    expect(testsOf(impact)).toEqual([...ADD, "test/plus.test.ts", "test/star.test.ts"]);
  });

  test("a renamed function is named by both names", async () => {
    const impact = await replacing(PROJECT, "src/math.ts", "function add", "function sum");
    expect(changesOf(impact)).toEqual(["renamed sum", "deleted add"]);
    expect([impact.changes[0].from, testsOf(impact)]).toEqual(["add", ADD]);
  });

  test("a rename is seen although the old name is part of another word", async () => {
    const files = { "a.ts": "export function add(address) {\n  return address;\n}\n" };
    const impact = await replacing(files, "a.ts", "function add", "function sum");
    expect(changesOf(impact)).toEqual(["renamed sum", "deleted add"]);
  });

  test("a change to a statement is one to every variable that it declares", async () => {
    const files = { "a.py": "(first,\n second) = pair(\n 1)\nthird = 3\n" };
    expect(changesOf(await replacing(files, "a.py", "1", "2"))).toEqual([
      "modified first",
      "modified second",
    ]);
  });

  test("a function that is no longer exported reaches its importers", async () => {
    expect(testsOf(await replacing(PROJECT, "src/math.ts", "export function add", "function add"))).toEqual(
      ADD,
    );
  });

  test.each([
    [
      "cart.py",
      "class Cart:\n    def keep(self):\n        pass\n",
      "    def total(self):\n        pass\n",
      "test_%.py",
      "from cart import Cart\ndef test_it():\n    Cart().%()\n",
    ],
    [
      "cart.go",
      "package cart\nfunc keep() {}\n",
      "func total() {}\n",
      "%_test.go",
      "package cart\nfunc Test_%(t *testing.T) { %() }\n",
    ],
  ])("a deletion from %s reaches its former users", async (path, kept, deleted, name, body) => {
    const tests = ["keep", "total"].map((used) => [name.replace("%", used), body.replaceAll("%", used)]);
    const impact = await replacing(
      { [path]: kept + deleted, ...Object.fromEntries(tests) },
      path,
      deleted,
      "",
    );
    expect(labelled(impact)).toEqual([`${name.replace("%", "total")} proven`]);
  });

  test("constants and types reach their users, and a comment reaches nothing", async () => {
    const files = {
      "a.ts": "// About\nexport const LIMIT = 1;\nexport interface Bill {\n  total: number;\n}\n",
      "b.ts":
        'import { LIMIT, type Bill } from "./a";\nexport const cap = () => LIMIT;\nexport function pay(bill: Bill) {}\n',
      "cap.test.ts": testOf("cap", "./b"),
      "pay.test.ts": testOf("pay", "./b"),
    };
    expect(testsOf(await replacing(files, "a.ts", "= 1", "= 2"))).toEqual(["cap.test.ts"]);
    expect(testsOf(await replacing(files, "a.ts", "number", "string"))).toEqual(["pay.test.ts"]);
    expect(testsOf(await replacing(files, "a.ts", "About", "Limits"))).toEqual([]);
  });

  test("module-level code reaches whoever loads the module", async () => {
    const files = {
      ...PROJECT,
      "src/math.ts": `${MATH}console.log(1);\n`,
      "test/far.test.ts": "test('x', () => {});\n",
    };
    const impact = await replacing(files, "src/math.ts", "log(1)", "log(2)");
    expect(changesOf(impact)).toEqual(["modified module-code"]);
    expect(labelled(impact)).toEqual(["test/add.test.ts possible", "test/subtract.test.ts possible"]);
  });

  test("a redirected import or re-export reaches only the users of that name", async () => {
    const files = {
      ...PROJECT,
      "src/fast.ts": MATH,
      "src/index.ts": 'export { add } from "./math";\nexport { subtract } from "./math";\n',
      "src/use.ts":
        'import { add } from "./math";\nexport const twice = (a) => add(a, a);\nexport const one = () => 1;\n',
      "test/barrel-add.test.ts": testOf("add", "../src"),
      "test/barrel-subtract.test.ts": testOf("subtract", "../src"),
      "test/twice.test.ts": testOf("twice", "../src/use"),
      "test/one.test.ts": testOf("one", "../src/use"),
    };
    expect(testsOf(await replacing(files, "src/index.ts", "./math", "./fast"))).toEqual([
      "test/barrel-add.test.ts",
    ]);
    expect(testsOf(await replacing(files, "src/use.ts", "./math", "./fast"))).toEqual(["test/twice.test.ts"]);
    expect(testsOf(await replacing(files, "src/use.ts", "{ add }", "{ add, subtract }"))).toEqual([]);
  });

  test("a removed star export reaches those who took a name through it", async () => {
    const files = {
      "a.ts": "export function a() {}\n",
      "b.ts": "export function b() {}\n",
      "index.ts": 'export * from "./a";\nexport * from "./b";\n',
      "a.test.ts": testOf("a", "./index"),
      "b.test.ts": testOf("b", "./index"),
    };
    expect(testsOf(await replacing(files, "index.ts", 'export * from "./a";\n', ""))).toEqual(["a.test.ts"]);
  });
});

describe("configuration", () => {
  const files = {
    ...PROJECT,
    "tsconfig.json": json({ compilerOptions: { paths: { "@sum": ["./src/math.ts"], "@x/*": ["./src/*"] } } }),
    "package.json": json({
      version: "1.0.0",
      scripts: { test: "vitest", lint: "biome" },
      dependencies: { left: "1" },
    }),
    "vitest.config.ts": "export default { test: { globals: true } };\n",
    "test/sum.test.ts": testOf("add", "@sum"),
    "test/x.test.ts": testOf("add", "@x/math"),
    "test/left.test.ts": testOf("pad", "left"),
    "py/test_other.py": "def test_it():\n    pass\n",
  };
  const ALL = Object.keys(files)
    .filter((path) => path.endsWith(".test.ts"))
    .sort();

  test.each([
    [
      "tsconfig.json",
      "./src/math.ts",
      "./src/gone.ts",
      "modified compilerOptions.paths.@sum",
      ["test/sum.test.ts"],
    ],
    ["package.json", '"left": "1"', '"left": "2"', "modified dependencies.left", ["test/left.test.ts"]],
    ["package.json", '"vitest"', '"jest"', "modified scripts.test", ALL],
    ["package.json", '"biome"', '"eslint"', "modified scripts.lint", []],
    ["package.json", "1.0.0", "1.0.1", "modified version", []],
    ["vitest.config.ts", "true", "false", "modified configuration", ALL],
  ])("in %s, %s becomes %s", async (path, old, fresh, change, tests) => {
    const impact = await replacing(files, path, old, fresh);
    expect([changesOf(impact), testsOf(impact)]).toEqual([[change], tests]);
  });

  test("a package's changed entry reaches its importers", async () => {
    const workspace = {
      "package.json": json({ workspaces: ["lib", "app"] }),
      "lib/package.json": json({ name: "lib", exports: "./a.ts" }),
      "lib/a.ts": MATH,
      "lib/b.ts": MATH,
      "app/package.json": json({ name: "app", dependencies: { lib: "*" } }),
      "app/a.test.ts": testOf("add", "lib"),
      "app/b.test.ts": "test('x', () => {});\n",
    };
    expect(testsOf(await replacing(workspace, "lib/package.json", "a.ts", "b.ts"))).toEqual([
      "app/a.test.ts",
    ]);
    expect(testsOf(await named(workspace, "lib/a.ts#add"))).toEqual(["app/a.test.ts"]);
  });

  test("a data file reaches the code that imports or names it, and prose reaches nothing", async () => {
    const data = {
      "rates.json": "{}\n",
      "README.md": "# Title\n",
      "a.test.ts": 'import rates from "./rates.json";\ntest("a", () => rates);\n',
      "b.test.ts": 'test("b", () => read("./rates.json"));\n',
    };
    expect(labelled(await named(data, "rates.json"))).toEqual(["a.test.ts proven", "b.test.ts possible"]);
    const prose = await named(data, "README.md");
    expect([changesOf(prose), testsOf(prose), stopsOf(prose)]).toEqual([["modified file"], [], []]);
  });
});

describe("tables and routes", () => {
  const files = {
    "schema.sql": "CREATE TABLE bills (\n  id int\n);\nCREATE TABLE users (\n  id int\n);\n",
    "db.ts":
      'export function listBills() {\n  return db.query("SELECT id FROM bills");\n}\nexport function health() {}\n',
    "app.ts": `import express from "express";
import { health, listBills } from "./db";
export const app = express();
app.get("/bills", listBills);
app.post("/bills", (request, response) => {
  response.json(listBills());
});
app.get("/health", health);
`,
    "openapi.yaml": `openapi: 3.0.0
paths:
  /bills:
    get:
      summary: List
  /health:
    get:
      summary: Check
`,
    "db.test.ts": testOf("listBills", "./db"),
    "health.test.ts": testOf("health", "./db"),
  };
  const keys = ({ endpoints }) => endpoints.map(({ key }) => key).sort();

  test("a table reaches its readers, their tests and their routes", async () => {
    const impact = await replacing(files, "schema.sql", "id int", "id bigint");
    expect([changesOf(impact), testsOf(impact)]).toEqual([["modified bills.id"], ["db.test.ts"]]);
    expect(keys(impact)).toEqual(["endpoint:GET /bills", "endpoint:POST /bills"]);
    expect(stepsOf(impact.paths.find(({ to }) => to === "endpoint:POST /bills"))).toEqual([
      "schema.sql:2 changed",
      "db.ts:2 reads",
      "app.ts:6 calls",
      "app.ts:5 handles",
    ]);
  });

  test("an OpenAPI operation reaches its route and the handler's tests", async () => {
    const impact = await replacing(files, "openapi.yaml", "Check", "Probe");
    expect([changesOf(impact), keys(impact)]).toEqual([["modified GET /health"], ["endpoint:GET /health"]]);
    expect(testsOf(impact)).toEqual(["health.test.ts"]);
  });

  test("a changed registration is that route alone", async () => {
    expect(keys(await replacing(files, "app.ts", '"/health"', '"/ping"'))).toEqual(["endpoint:GET /ping"]);
  });

  test("a test that only sends a request is reached through the route", async () => {
    const request = {
      "http.test.ts": 'test("up", async () => {\n  await fetch("http://localhost/health");\n});\n',
    };
    expect(testsOf(await named({ ...files, ...request }, "db.ts#health"))).toEqual([
      "health.test.ts",
      "http.test.ts",
    ]);
  });
});
