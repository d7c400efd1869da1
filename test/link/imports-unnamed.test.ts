import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { blank, callsTo, json, resolveIn } from "../graph/support.ts";
import { edited } from "../impact/edited.ts";
import { labelled, named, stopsOf, testOf, testsOf } from "../impact/support.ts";
import { makeRepo } from "../support/folder.ts";
import { inMemory, lines, onDisk } from "../support/workspace.ts";

describe("a bundler's glob", () => {
  const files = {
    ...blank(
      ...["a.ts", "a.test.ts", "b.js", "c.vue", ".hidden.ts", "deep/d.ts", "deep/index.ts"].map(
        (name) => `app/src/pages/${name}`,
      ),
      "app/src/spare/pages/a.ts",
      "src/pages/a.ts",
    ),
    "app/package.json": json({ imports: { "#pages/*": "./src/pages/*" }, dependencies: { dayjs: "1" } }),
    "app/tsconfig.json": json({ compilerOptions: { paths: { "~pages/*": ["./src/pages/*"] } } }),
  };
  const hole = (name: string) => `\${${name}}`;

  test.each([
    ['import.meta.glob("./pages/*.ts")', "a.test.ts a.ts"],
    [
      'import.meta.glob<Page>(["./pages/**/*.ts", "./pages/*.vue", "!**/*.test.ts", "!./pages/deep/i*"])',
      "a.ts c.vue deep/d.ts",
    ],
    ['import.meta.glob("/src/pages/?.{ts,js}", { eager: true })', "a.ts b.js"],
    ['import.meta.glob("~pages/*.(js|vue)")', "b.js c.vue"],
    ['import.meta.glob("@/pages/*.js")', "b.js"],
    ['import.meta.glob("#pages/*.js")', "b.js"],
    ['import.meta.glob("./*.js", { base: "./pages" })', "b.js"],
    ['import.meta.glob("./pages/*n.ts", { exhaustive: true })', ".hidden.ts"],
    ['import.meta.glob("./pages/!(a*).js")', "a.test.ts? a.ts? b.js? c.vue? deep/d.ts? deep/index.ts?"],
    ['import.meta.glob("./none/*.ts")', ""],
    ['import.meta.glob("@unknown/*.ts")', "module:@unknown/*.ts?"],
    ['import.meta.glob("/pages/*.vue")', "c.vue"],
    [
      `new Worker(new URL(\`./pages/deep/${hole("name")}.ts\`, import.meta.url))`,
      "deep/d.ts? deep/index.ts?",
    ],
    ['require.context("./pages", false, /\\.(js|vue)$/)', "b.js c.vue"],
    ['require.context("./pages/", true, /^\\.\\/.*\\/[A-D]\\.tsx?$/i)', "deep/d.ts"],
    ['require.context("./pages", false, /b$/)', "b.js"],
    ['import.meta.glob("./[op]ages/*.js")', "b.js"],
    ['require.context("./pages/deep")', "deep/d.ts deep/index.ts"],
    ['require.context("./pages", false, /^(?!.*test)(.+)+\\.ts$/)', "a.test.ts? a.ts?"],
    ['import.meta.webpackContext("./pages", { recursive: false, regExp: /\\.vue$/ })', "c.vue"],
    [`import(\`./pages/${hole("name")}.vue\`)`, "c.vue?"],
    [`import(\`~pages/${hole("name")}/d.js\`)`, "deep/d.ts?"],
    ['require("./pages/de" + rest)', "deep/d.ts? deep/index.ts?"],
  ])("%s", async (code, expected) => {
    const found = await resolveIn(
      { ...files, "app/src/main.ts": `export const all = ${code};` },
      "app/src/main.ts",
    );
    const short = found.map((it) => it.replace("app/src/pages/", "").replace(" (computed-specifier)", "?"));
    expect(short.sort().join(" ")).toBe(expected);
  });

  const project = {
    "src/rules/tax.ts": 'import { rate } from "../rate";\nexport default function tax() { return rate(); }\n',
    "src/rules/passed.ts": 'export * from "../fee";\n',
    "src/rules/object.ts": 'import { cap } from "../cap";\nexport default { limit: () => cap() };\n',
    "src/rules/notes.md": "# Notes\n",
    "src/rate.ts": "export function rate() {}\nexport function unused() {}\n",
    "src/fee.ts": "export function fee() {}\n",
    "src/cap.ts": "export function cap() {}\n",
    "src/all.ts":
      'const rules = import.meta.glob("./rules/*");\nexport function count() {\n  return rules;\n}\n',
    "src/all.test.ts": testOf("count", "./all"),
    "old/rules/tax.ts": "export default function tax() {}\n",
    "old/all.ts": 'export function count() {\n  return import.meta.glob("./rules/*");\n}\n',
    "old/all.test.ts": testOf("count", "./all"),
  };

  test.each([
    "src/rules/tax.ts",
    "src/rate.ts#rate",
    "src/fee.ts#fee",
    "src/cap.ts#cap",
    "src/rules/notes.md",
  ])("leads from %s to the tests of the code that holds it", async (changed) =>
    expect(labelled(await named(project, changed))).toEqual(["src/all.test.ts possible"]),
  );

  test("does not lead from what no matching file uses", async () => {
    expect(testsOf(await named(project, "src/rate.ts#unused"))).toEqual([]);
  });

  test("is affected by a file that comes or goes", async () => {
    expect(testsOf(await edited(project, { "src/rules/new.ts": "// To do\n" }))).toEqual(["src/all.test.ts"]);
    for (const gone of ["src/rules/tax.ts", "src/rules/notes.md"]) {
      const root = makeRepo(project);
      rmSync(join(root, gone));
      expect(testsOf(await (await onDisk(root)).impact({}))).toEqual(["src/all.test.ts"]);
    }
  });

  test.each([
    ["./rules/", []],
    ["dayjs/locale/", []],
    ["./generated/", ["runtime-module-loading app/src/main.ts:1"]],
  ])("a template under %s is a boundary only if it may load anything", async (start, stops) => {
    const main = `export const load = (name) => import(\`${start}${hole("name")}\`);`;
    const more = {
      "app/src/rules/a.ts": "",
      "app/src/main.ts": main,
      "app/src/x.ts": "export function x() {}",
    };
    expect(stopsOf(await named({ ...files, ...more }, "app/src/x.ts"))).toEqual(stops);
  });
});

describe("a script that is started by its path", () => {
  const files = {
    ...blank("src/job.ts", "src/spare/job.ts", "src/spare/index.ts", "public/sw.js", "other/public/sw.js"),
    "package.json": "{}",
  };

  test.each([
    ['new Worker(new URL("./job.ts", import.meta.url), { type: "module" })', "src/job.ts"],
    ['new SharedWorker(new URL("job.js", import.meta.url))', "src/job.ts"],
    ['const file = path.join(__dirname, "..", "src", "job.js"); new threads.Worker(file)', "src/job.ts"],
    ['const here = dirname(fileURLToPath(import.meta.url)); fork(here + "/job")', "src/job.ts"],
    ['cp.fork(require.resolve("./job"))', "src/job.ts"],
    ['new Worker(new URL("@/job.ts", import.meta.url))', "src/job.ts"],
    ['new Worker(new URL("/src/job.ts", import.meta.url))', "src/job.ts (assumed-root)"],
    ['import.meta.resolve("./job.js")', "src/job.ts"],
    ['spawn(process.execPath, ["--no-warnings", resolve(import.meta.dirname, "job.ts")])', "src/job.ts"],
    ['new Piscina({ filename: resolve(__dirname, "job.js") })', "src/job.ts"],
    ['import Job from "./job?worker&inline"', "src/job.ts"],
    ['import address from "./job.ts?url"', "src/job.ts"],
    ['navigator.serviceWorker.register("/sw.js")', "public/sw.js (assumed-root)"],
    ['fork("./src/job.js")', "src/job.ts (assumed-root)"],
    ['new Worker(join(__dirname, "gone.js"))', "module:./gone.js (module-not-found)"],
    ['new Worker(__filename); new Worker("mail"); app.register("./job.ts"); Promise.resolve("./job.ts")', ""],
    [
      'new URL("./spare", import.meta.url); new URL("./logo.png", import.meta.url); new URL("./job.ts", base)',
      "",
    ],
    ["let a = b; let b = a + a; new Worker(a)", ""],
  ])("%s", async (code, expected) => {
    expect([...new Set(await resolveIn({ ...files, "src/main.ts": code }, "src/main.ts"))].join()).toBe(
      expected,
    );
  });

  test("gives none of its exports to the importer", async () => {
    const workspace = await inMemory({
      "job.ts": "export default function job() {}",
      "started.ts": 'import Job from "./job?worker";\nnew Job();',
      "called.ts": 'import job from "./job";\njob();',
    });
    expect(await callsTo(workspace, "function:job.ts#job")).toEqual(["called.ts:2"]);
  });

  test.each([
    [
      "self.onmessage = () => {\n  crunch();\n};",
      'export function start() {\n  new Worker(new URL("./job.ts", import.meta.url));\n}',
    ],
    [
      'parentPort.on("message", crunch);',
      'import Job from "./job?worker";\nexport function start() {\n  new Job();\n}',
    ],
    ["crunch();", 'const JOB = require.resolve("./job");\nexport function start() {\n  fork(JOB);\n}'],
    [
      "export default function run() {\n  crunch();\n}",
      'export function start() {\n  new Piscina({ filename: __dirname + "/job.js" });\n}',
    ],
  ])("leads from what it runs to the tests that start it: %s", async (job, main) => {
    const inFolder = (folder: string) => ({
      [`${folder}/math.ts`]: "export function crunch() {}\n",
      [`${folder}/job.ts`]: `import { crunch } from "./math";\n${job}\n`,
      [`${folder}/main.ts`]: `${main}\nexport function idle() {}\n`,
      [`${folder}/start.test.ts`]: testOf("start", "./main"),
    });
    const project = { ...inFolder("src"), ...inFolder("spare") };
    for (const changed of ["src/math.ts#crunch", "src/job.ts"])
      expect(testsOf(await named(project, changed))).toEqual(["src/start.test.ts"]);
  });
});

describe("a folder on sys.path", () => {
  const files = blank("tools/lib/tide.py", "spare/lib/tide.py");
  const imported = async (more: Record<string, string>, path = "checks/unit/test_a.py") =>
    (await resolveIn({ ...files, ...more }, path)).join();

  test.each([
    'sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", os.pardir, "tools", "lib"))',
    'sys.path.append(dirname(dirname(dirname(abspath(__file__)))) + "/tools/lib")',
    'ROOT = Path(__file__).resolve().parents[2]\nsys.path.extend([str(ROOT / "tools" / "lib")])',
    'root = pathlib.Path(__file__).parent\nroot = root.parent.parent\nsys.path += [f"{root}/tools/lib"]',
    'site.addsitedir(Path(__file__).parent.joinpath("../../tools", "lib").as_posix())',
    'sys.path[:0] = [os.path.split(__file__)[0] + "/../../tools/lib"]',
    'sys.path = [join(dirname(__file__), "../../tools/lib"), *sys.path]',
    'for name in ("bin", "lib"):\n    if name not in sys.path:\n        sys.path.insert(0, join(dirname(__file__), "../../tools", name))',
    'sys.path.insert(0, os.path.abspath("../../tools/lib"))',
    'sys.path.append("tools/lib")',
  ])("%s", async (code) => {
    expect(await imported({ "checks/unit/test_a.py": `${code}\nimport tide\n` })).toBe("tools/lib/tide.py");
  });

  const adding = (how: string, folder: string) =>
    `sys.path.${how}str(Path(__file__).parent / "${folder}"))\n`;

  test("from a conftest.py serves only the files below it", async () => {
    const more = {
      "checks/conftest.py": adding("insert(0, ", "../tools/lib"),
      "checks/unit/test_a.py": "import tide",
      "others/test_a.py": "import tide",
    };
    expect(await imported(more)).toBe("tools/lib/tide.py");
    expect(await imported(more, "others/test_a.py")).toBe("module:tide");
  });

  test.each([
    [
      `${adding("insert(0, ", "spare/lib")}${adding("insert(0, ", "tools/lib")}import tide`,
      "tools/lib/tide.py",
    ],
    [`${adding("append(", "tools/lib")}import tide`, "tide.py"],
    [`import tide\n${adding("insert(0, ", "tools/lib")}`, "tide.py"],
    ['paths.insert(0, str(Path(__file__).parent / "tools/lib"))\nimport tide', "tide.py"],
  ])("is searched in Python's order: %s", async (code, expected) => {
    expect(await imported({ "tide.py": "", "run.py": code }, "run.py")).toBe(expected);
  });

  test.each([
    ["pytest.ini", "[pytest]\r\npythonpath =\r\n    .\r\n    tools/lib\r\naddopts = spare/lib\r\n"],
    ["tox.ini", "[pytest]\npythonpath = tools/lib # not spare/lib\n"],
    ["pytest.toml", '[pytest]\npythonpath = ["tools/lib"]\n'],
    ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = ". tools/lib"\n'],
  ])("may come from pythonpath in %s", async (name, text) => {
    expect(await imported({ [name]: text, "checks/unit/test_a.py": "import tide" })).toBe(
      "tools/lib/tide.py",
    );
  });

  test("leads from a function to its test", async () => {
    const testWith = (folder: string) =>
      `${adding("insert(0, ", folder)}import tide\ndef test_high():\n    tide.high()\n`;
    const project = {
      "tools/lib/tide.py": "def high(): ...",
      "spare/lib/tide.py": "def high(): ...",
      "checks/test_tools.py": testWith("../tools/lib"),
      "checks/test_spare.py": testWith("../spare/lib"),
    };
    expect(labelled(await named(project, "tools/lib/tide.py#high"))).toEqual(["checks/test_tools.py proven"]);
  });
});

describe("a dependency behind a type alias", () => {
  test.each([
    "Caller = Annotated[User, Depends(current)]",
    "Caller: TypeAlias = Annotated[User, Depends(current)]",
    "type Caller = Annotated[User, Depends(current)]",
    "Base = t.Annotated[User, Security(current, scopes=[])]\ntype Caller = Base | None",
    "needs = Depends(current)\nCaller = Annotated[User, needs]",
    "class Loaded(User):\n    def __init__(self): current()\nCaller = Annotated[Loaded, Depends()]",
  ])("%s", async (alias) => {
    const user = lines("class User:", "    def greet(self): ...", "def current(): ...");
    const project = {
      "deps.py": lines("from fastapi import Depends, Security", user, alias),
      "spare.py": lines(user, "Caller = Annotated[User, Depends(current)]"),
      "app.py": lines(
        "from fastapi import FastAPI",
        "import spare",
        "from deps import Caller, User",
        "app = FastAPI()",
        '@app.get("/mine")',
        "def mine(who: Caller): who.greet()",
        '@app.get("/spare")',
        "def other(who: spare.Caller, plain: User): ...",
      ),
      "test_mine.py": lines("def test_mine(client):", '    client.get("/mine")'),
      "test_spare.py": lines("def test_spare(client):", '    client.get("/spare")'),
    };
    const impact = await named(project, "deps.py#current");
    expect(impact.endpoints.map(({ key }) => key)).toEqual(["endpoint:GET /mine"]);
    expect(testsOf(impact)).toEqual(["test_mine.py"]);
    expect(await callsTo(await inMemory(project), "function:deps.py#User.greet")).toEqual(["app.py:6"]);
  });
});

test.each([
  [
    "main.js",
    'fork(__dirname + "/job.js", ["MODE"]);\n',
    "main.test.js",
    'import "./main.js";\ntest("loads", () => {});\n',
  ],
  ["main.py", 'sys.path.append("MODE")\n', "test_main.py", "import main\ndef test_loads(): ...\n"],
])(
  "an edit to such a line of %s is one to code that runs on import",
  async (path, text, testPath, testText) => {
    const files = { [path]: text, [testPath]: testText, "job.js": "" };
    expect(testsOf(await edited(files, { [path]: text.replace("MODE", "other") }))).toEqual([testPath]);
  },
);
