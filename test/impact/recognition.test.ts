import fc from "fast-check";
import { expect, test } from "vitest";
import { regexMatcher } from "../../core/impact/runners/regex.ts";
import { lines } from "../support/workspace.ts";
import { edited } from "./edited.ts";
import { named, testsOf } from "./support.ts";

test("Python files are tests when pytest or unittest would run something in them", async () => {
  const suite = (method) =>
    `import unittest\nfrom sums import add\nclass Sums(unittest.TestCase):\n    def ${method}(self):\n        add()\n`;
  const files = {
    "sums.py": "def add():\n    pass\n",
    "tests/testdata_loader/test_x.py": "from sums import add\ndef test_it():\n    add()\n",
    "tests/test_single.py": suite("runTest"),
    "tests/testolder.py": suite("test_it"),
    "tests/models.py": "from sums import add\nclass Row(Model):\n    def test_field(self):\n        add()\n",
    "tests/by_hand.py": suite("test_it"),
    "tests/base.py": suite("test_shared"),
    "tests/test_heir.py": "from tests import base\nclass Heir(base.Sums):\n    pass\n",
    "tests/testutils.py": "from sums import add\ndef test_client():\n    return add()\n",
    "tests/test_helpers.py": "from sums import add\ndef prepare():\n    add()\n",
    "shop/management/commands/test.py":
      "from sums import add\nclass Command(BaseCommand):\n    def handle(self):\n        add()\n",
  };
  expect(testsOf(await named(files, "sums.py#add"))).toEqual([
    "tests/by_hand.py",
    "tests/test_heir.py",
    "tests/test_single.py",
    "tests/testdata_loader/test_x.py",
    "tests/testolder.py",
  ]);
});

const CHECK = 'import { add } from "../sums.js";\nsharedSuite(() => add());\n';
const SUMS = { "sums.js": "export function add() {}\n", "lib/sums.js": CHECK };

test.each([
  [
    "Jest's defaults",
    { "package.json": '{ "devDependencies": { "jest": "30" } }' },
    ["__tests__/x.js", "lib/spec.js"],
  ],
  ["no configuration", {}, ["__tests__/x.js", "lib/spec.js"]],
  [
    "testMatch",
    { "jest.config.js": 'module.exports = { testMatch: ["<rootDir>/lib/*.check.js"] };' },
    ["lib/a.check.js"],
  ],
  [
    "testRegex",
    { "package.json": String.raw`{ "jest": { "testRegex": "/(qa|checks)/[^/]+\\.js$" } }` },
    ["qa/a.js"],
  ],
  ["include", { "vitest.config.js": 'export default { test: { include: ["qa/**"] } };' }, ["qa/a.js"]],
  ["mocha's spec", { ".mocharc.json": '{ "spec": "qa" }' }, ["qa/a.js"]],
])("JavaScript tests are found by %s", async (_, settings, taken) => {
  const files = { ...SUMS, ...settings, ...Object.fromEntries(taken.map((path) => [path, CHECK])) };
  expect(testsOf(await named(files, "sums.js#add"))).toEqual(taken);
});

test("a test that the configuration leaves out stays listed, but no shared suite, sample or helper is", async () => {
  const files = {
    ...SUMS,
    "package.json": '{ "jest": { "testPathIgnorePatterns": ["/slow/"] } }',
    "slow/a.test.js": CHECK,
    "slow/test.js": CHECK,
    "slow/shared.test.js": CHECK,
    "b.test.js": 'import "./slow/shared.test.js";\n',
    "__tests__/helper.js": 'import { add } from "../sums.js";\nexport const help = () => add();\nhelp();\n',
    "__tests__/uses.js": 'import { help } from "./helper.js";\nit("works", help);\n',
  };
  expect(testsOf(await named(files, "sums.js#add"))).toEqual([
    "__tests__/uses.js",
    "b.test.js",
    "slow/a.test.js",
  ]);
});

test("pytest's own patterns name files and functions", async () => {
  const check = "from sums import add\ndef should_add():\n    add()\n";
  const files = {
    "pyproject.toml":
      '[tool.pytest.ini_options]\npython_files = "check_*.py"\npython_functions = ["should_"]\n',
    "sums.py": "def add():\n    pass\n",
    "qa/check_sums.py": check,
    "qa/other.py": check,
  };
  expect((await named(files, "sums.py#add")).tests).toMatchObject([
    { path: "qa/check_sums.py", cases: [{ name: "should_add" }] },
  ]);
});

test("vitest's tests inside a source file count when they reach the change", async () => {
  const files = {
    "vitest.config.js": 'export default { test: { includeSource: ["src/*.js"] } };',
    "src/sums.js": lines(
      "export function add() {}",
      "export function sub() {}",
      "if (import.meta.vitest) {",
      '  it("adds", () => add());',
      "}",
    ),
  };
  expect(testsOf(await named(files, "src/sums.js#add"))).toEqual(["src/sums.js"]);
  expect(testsOf(await named(files, "src/sums.js#sub"))).toEqual([]);
});

test("Go passes over folders that start with an underscore or a dot, unless they are modules", async () => {
  const body = 'package a\nimport "example.com/sums"\nfunc TestAdd(t *testing.T) { sums.Add() }\n';
  const folders = ["_old", ".old", "testdata/a", "testdata_loader", "_examples/a"];
  const files = {
    "go.mod": "module example.com/sums\n",
    "_examples/a/go.mod":
      "module example.com/a\nrequire example.com/sums v0.0.0\nreplace example.com/sums => ../..\n",
    "sums.go": "package sums\nfunc Add() {}\n",
    ...Object.fromEntries(folders.map((folder) => [`${folder}/a_test.go`, body])),
  };
  expect(testsOf(await named(files, "sums.go#Add"))).toEqual([
    "_examples/a/a_test.go",
    "testdata_loader/a_test.go",
  ]);
});

const documented = (info, code) => lines(`/// \`\`\`${info}`, `/// ${code}`, "/// ```", "pub fn item() {}");
const CRATE = {
  "Cargo.toml": '[package]\nname = "sums"\n',
  "README.md": "```rust\nsums::Tally.total();\n```\n",
  "src/lib.rs": lines(
    '#![doc = include_str!("../README.md")]',
    "pub mod runs; pub mod ignored; pub mod prose; pub mod other;",
    "fn carry() {}",
    "pub fn add() { carry() }",
    "pub struct Tally;",
    "impl Tally {",
    "    pub fn total(&self) {}",
    "    pub fn new() {}",
    "}",
  ),
  "src/runs.rs": documented("", "sums::add(sums::Tally::new());"),
  "src/ignored.rs": documented("ignore", "sums::add();"),
  "src/prose.rs": documented("text", "sums::add();"),
  "src/other.rs": documented("no_run", "1.add(Other::total());"),
  "src/main.rs": documented("", "sums::add();"),
};

test("a doctest is affected by the items that it uses", async () => {
  expect((await named(CRATE, "src/lib.rs#carry")).tests).toMatchObject([
    { path: "src/runs.rs", basis: "possible", cases: [{ name: "doctest at line 1", line: 1 }] },
  ]);
  expect(testsOf(await named(CRATE, "src/lib.rs#new"))).toEqual(["src/runs.rs"]);
  expect(testsOf(await named(CRATE, "src/lib.rs#total"))).toEqual(["src/lib.rs"]);
});

test("an edit to a doctest, or to the document that holds it, selects it", async () => {
  expect(testsOf(await edited(CRATE, { "src/runs.rs": documented("", "sums::add(1);") }))).toEqual([
    "src/runs.rs",
  ]);
  expect(testsOf(await named(CRATE, "README.md"))).toEqual(["src/lib.rs"]);
});

test("a runner's regular expression matches as JavaScript's does, and never backtracks", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    ".",
    "\\.",
    "[^a]",
    "(a|b/)",
    "(?:ab)*",
    "a+",
    "b?",
    "a{1,2}",
    "(^|/)",
    "|",
  );
  const source = fc.tuple(
    fc.constantFrom("", "^"),
    fc.array(piece, { maxLength: 6 }),
    fc.constantFrom("", "$"),
  );
  const text = fc.string({ unit: fc.constantFrom("a", "b", ".", "/"), minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(source, text, (parts, path) => {
      const pattern = parts.flat().join("");
      expect(regexMatcher(pattern)?.(path)).toBe(new RegExp(pattern).test(path));
    }),
    { numRuns: 1000, seed: 1 },
  );
  expect(regexMatcher("^(a+)+$")?.(`${"a".repeat(5000)}!`)).toBe(false);
  expect(regexMatcher("(a{999}){999}")).toBeUndefined();
});
