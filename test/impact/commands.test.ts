import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT, repocite, run } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { inMemory } from "../support/workspace.ts";

const json = (fields) => JSON.stringify(fields);
const IT = 'it("works", () => {});\n';
const UNITTEST = "import unittest\nclass A(unittest.TestCase):\n    def test_it(self):\n        pass\n";
const JUNIT = "package shop;\nclass CartTest {\n@Test void works() {}\n}\n";
const PHP = "<?php\nclass CartTest extends TestCase {\nfunction testIt() {}\n}\n";
const RUST = "#[test]\nfn works() {}\n";

/** The commands for a change to each of `tests`. */
async function commandsOf(settings, tests) {
  const workspace = await inMemory({ ...settings, ...tests });
  const impact = await workspace.impact({ paths: Object.keys(tests), format: "commands", tracedOnly: true });
  expect(impact.testsWithoutRunner).toEqual([]);
  return impact.commands?.map(({ command }) => command).sort();
}

test.each([
  [
    "Jest, with its script's environment and a second configuration",
    {
      "package.json": json({
        scripts: { test: "cross-env TZ=UTC jest --coverage", e2e: "jest --config test/jest-e2e.json" },
      }),
      "test/jest-e2e.json": json({ testRegex: ".e2e-spec.js$" }),
    },
    { "(a)+.test.js": IT, "test/b.e2e-spec.js": IT },
    [
      "env TZ=UTC npx jest --runTestsByPath '(a)+.test.js'",
      "npx jest --config test/jest-e2e.json --runTestsByPath test/b.e2e-spec.js",
    ],
  ],
  ["Bats", {}, { "test/cart.bats": '@test "works" {\n  true\n}\n' }, ["bats test/cart.bats"]],
  [
    "Dart, and Flutter with its integration tests apart",
    {
      "core/pubspec.yaml": "name: core",
      "app/pubspec.yaml": "name: app\ndependencies:\n  flutter:\n    sdk: flutter",
    },
    {
      "core/test/a_test.dart": "void main() { test('works', () {}); }",
      "app/test/b_test.dart": "void main() { group('b', () { testWidgets('works', (tester) async {}); }); }",
      "app/integration_test/c_test.dart": "void main() { testWidgets('works', (tester) async {}); }",
    },
    [
      "(cd ./app && flutter test integration_test/c_test.dart)",
      "(cd ./app && flutter test test/b_test.dart)",
      "(cd ./core && dart test test/a_test.dart)",
    ],
  ],
  [
    "sbt, by project",
    { "build.sbt": 'lazy val engine = (project in file("core"))' },
    {
      "core/src/test/scala/CartSpec.scala":
        'package shop\nclass CartSpec extends AnyFlatSpec { it should "pay" in { } }',
      "src/test/scala/Till.scala": 'class Till extends munit.FunSuite { test("pays") { } }',
    },
    ["sbt 'engine/testOnly shop.CartSpec'", "sbt 'testOnly Till'"],
  ],
  [
    "vitest, Playwright and Cypress side by side",
    {
      "vitest.config.ts": "export default {};",
      "playwright.config.ts": 'export default { testDir: "e2e" };',
      "cypress.config.ts": "export default { e2e: {} };",
    },
    { "a.spec.ts": IT, "e2e/[b].spec.ts": IT, "cypress/e2e/c,d.cy.ts": IT },
    [
      "npx cypress run --spec 'cypress/e2e/c?d.cy.ts'",
      String.raw`npx playwright test '[/]e2e/\[b\]\.spec\.ts$'`,
      "npx vitest run a.spec.ts",
    ],
  ],
  [
    "the runner that a file names",
    { "package.json": json({ devDependencies: { vitest: "4" } }) },
    { "a.test.js": `import { it } from "bun:test";\n${IT}`, "b.test.js": 'Deno.test("works", () => {});\n' },
    ["bun test ./a.test.js", "deno test b.test.js"],
  ],
  [
    "mocha in a package of a workspace",
    { "my app/package.json": json({ scripts: { test: "mocha -r tsx --grep slow --recursive" } }) },
    { "my app/test/deep/a.js": IT },
    ["(cd './my app' && npx mocha -r tsx test/deep/a.js)"],
  ],
  [
    "pytest",
    { "pytest.ini": "" },
    { "-x/test_a.py": UNITTEST, "tests/[b]/test_b.py": UNITTEST, "tests/test_c.py": UNITTEST },
    ["python -m pytest ./-x/test_a.py tests"],
  ],
  [
    "a plain script",
    { "package.json": json({ scripts: { test: "node test.js" } }) },
    { "test.js": "check();\n" },
    ["node test.js"],
  ],
  [
    "vitest, for a file that it only sometimes leaves out",
    {
      "vitest.config.js":
        'export default { test: { exclude: [...(process.env.FAST ? ["a.test.js"] : [])] } };',
    },
    { "a.test.js": IT },
    ["npx vitest run a.test.js"],
  ],
  [
    "unittest",
    { "tests/__init__.py": "" },
    { "tests/test_a.py": UNITTEST },
    ["python -m unittest tests.test_a"],
  ],
  [
    "Django",
    { "site/manage.py": "import django\n" },
    { "site/shop/tests.py": UNITTEST },
    ["(cd ./site && python manage.py test shop.tests)"],
  ],
  [
    "Django's own runner",
    { "tests/runtests.py": "import django\n" },
    { "tests/shop/test_a.py": UNITTEST },
    ["python tests/runtests.py shop.test_a"],
  ],
  [
    "Go, with build tags",
    { "go.mod": "module shop\n" },
    {
      "a_test.go": "package shop\nfunc TestA(t *testing.T) {}\n",
      "db/b_test.go": "//go:build linux && slow && !race\n\npackage db\nfunc (s *Suite) TestB() {}\n",
    },
    ["go test -run '^(TestA)$' .", "go test -tags=slow ./db"],
  ],
  [
    "Cargo's targets and features",
    {
      "Cargo.toml": '[workspace]\nmembers = ["shop"]\n',
      "shop/Cargo.toml": '[package]\nname = "shop"\n[features]\nnet = []\nunstable = []\n',
      "shop/src/lib.rs":
        '#[cfg(feature = "net")]\nmod net;\nmod cart;\n#[cfg(all(feature = "unstable", not(nightly)))]\ncompile_error!("no");\n',
      "shop/tests/all/main.rs": "mod part;\n",
    },
    {
      "shop/src/net.rs": `${RUST}#[cfg(feature = "unstable")]\nfn later() {}\n`,
      "shop/src/cart.rs": "/// ```\n/// 1;\n/// ```\nfn a() {}\n",
      "shop/src/main.rs": RUST,
      "shop/tests/all/part.rs": RUST,
    },
    [
      "(cd ./shop && cargo test --bin=shop --lib --test=all --features=net)",
      "(cd ./shop && cargo test --doc)",
    ],
  ],
  [
    "Maven",
    {
      "pom.xml": "<project><modules><module>core</module></modules></project>",
      "core/pom.xml": "<project/>",
    },
    { "core/src/test/java/shop/CartTest.java": JUNIT },
    [
      "mvn test -pl core -am -Dtest=shop.CartTest -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false",
    ],
  ],
  [
    "Gradle",
    { "settings.gradle": "", gradlew: "" },
    { "core/src/test/java/shop/CartTest.java": JUNIT },
    ["./gradlew -p core test --tests 'shop.CartTest*'"],
  ],
  [
    "dotnet",
    { "Shop.Tests.csproj": "<Project/>" },
    { "Cart.cs": "namespace Shop;\nclass CartFacts {\n[Fact] void Works() {}\n}\n" },
    ["dotnet test Shop.Tests.csproj --filter 'FullyQualifiedName~CartFacts'"],
  ],
  [
    "a PHPUnit that takes one path",
    { "composer.json": json({ "require-dev": { "phpunit/phpunit": "^9.6 || ^11" } }) },
    { "tests/ATest.php": PHP, "tests/BTest.php": PHP },
    ["vendor/bin/phpunit tests/ATest.php", "vendor/bin/phpunit tests/BTest.php"],
  ],
  [
    "the same with a suite",
    { "phpunit.xml": "<phpunit><testsuite><directory>tests</directory></testsuite></phpunit>" },
    { "tests/CartTest.php": PHP, "tests/BTest.php": PHP.replace("Cart", "B"), "other/CartTest.php": PHP },
    [String.raw`phpunit --filter '/\b(BTest|CartTest)::/'`, "phpunit other/CartTest.php"],
  ],
  [
    "Pest",
    { "composer.json": json({ "require-dev": { "pestphp/pest": "^3.0" } }) },
    { "tests/ATest.php": PHP, "tests/BTest.php": PHP },
    ["vendor/bin/pest tests/ATest.php tests/BTest.php"],
  ],
  [
    "RSpec and Rails",
    { Gemfile: "", "bin/rails": "" },
    {
      "spec/a_spec.rb": 'it "works" do\nend\n',
      "test/a/[b]_test.rb": "class B < Test\n  def test_it; end\nend\n",
    },
    ["bin/rails test test/a", "bundle exec rspec spec/a_spec.rb"],
  ],
  [
    "Mix, in an umbrella",
    { "mix.exs": "", "apps/shop/mix.exs": "" },
    { "apps/shop/test/a_test.exs": 'defmodule ATest do\n  test "works" do\n  end\nend\n' },
    ["(cd ./apps/shop && mix test test/a_test.exs)"],
  ],
  [
    "Busted",
    { ".busted": "" },
    { "spec/a_spec.lua": 'it("works", function() end)' },
    ["busted spec/a_spec.lua"],
  ],
  [
    "plenary",
    { Makefile: 'test:\n\tnvim -u tests/init.lua -c "PlenaryBustedDirectory tests"\n' },
    { "tests/a_spec.lua": 'it("works", function() end)' },
    [
      String.raw`nvim --headless --noplugin -u tests/init.lua -c 'PlenaryBustedDirectory tests/a_spec.lua { minimal_init = '\''tests/init.lua'\'' }'`,
    ],
  ],
  [
    "Swift",
    { "Package.swift": "" },
    { "Tests/ShopTests/CartTests.swift": "class CartTests: XCTestCase {\nfunc testIt() {}\n}\n" },
    [String.raw`swift test --filter '\.(CartTests)\b'`],
  ],
  [
    "CTest",
    { "CMakeLists.txt": "enable_testing()\n" },
    { "tests/test_a.c": "int main(void) {}\n" },
    [
      "(cmake -S . -B build && cmake --build build && ctest --test-dir build --no-tests=error --output-on-failure)",
    ],
  ],
])("the commands of %s", async (_, settings, tests, expected) => {
  expect(await commandsOf(settings, tests)).toEqual(expected);
});

test("a very long list is split into commands that a shell takes", async () => {
  const paths = Array.from({ length: 400 }, (_, n) => `${"long".repeat(50)}/${n}.test.js`);
  const commands = await commandsOf(
    { "jest.config.json": "{}" },
    Object.fromEntries(paths.map((path) => [path, IT])),
  );
  expect(commands).toHaveLength(2);
  expect(commands?.flatMap((command) => command.split(" ").slice(3)).sort()).toEqual(paths.sort());
});

const ODD_NAMES = ["plain", "a b", "it's", "-dash", "$(exit 1)", "[id]", "new\nline", "fails"];

test.each([
  ["vitest", { devDependencies: { vitest: "4" } }],
  ["node:test", {}],
])("%s runs the tests of the printed script and no others, whatever their names", (library, fields) => {
  const body = (name, check) => `import { writeFileSync } from "node:fs";
import { test } from "${library}";
import { add } from "./sums.js";
test("works", () => {
  writeFileSync(process.env.RAN + "/" + ${json(name)}, "");
  ${check}
});\n`;
  const tests = ODD_NAMES.map((name) => [
    `app/${name}.test.js`,
    body(name, name === "fails" ? "add().x;" : "add();"),
  ]);
  const root = makeFolder({
    "app/package.json": json({ type: "module", ...fields }),
    "app/sums.js": "export function add() {}\n",
    "app/other.test.js": body("other", ""),
    "docs/index.md": "",
    ...Object.fromEntries(tests),
  });
  const from = join(root, "docs");
  const { stdout } = repocite(from, ["impact", "../app/sums.js", "--root", root, "--format", "commands"]);
  symlinkSync(join(PROJECT, "node_modules"), join(root, "app/node_modules"));
  const ran = makeFolder();
  const statuses = stdout
    .trimEnd()
    .split("\n")
    .map((line) => run("sh", ["-c", line], from, { env: { RAN: ran } }).status);
  expect(readdirSync(ran).sort()).toEqual(ODD_NAMES.toSorted());
  expect(statuses.filter((status) => status !== 0)).toEqual([1]);
});

test("a test with no known runner is named, and fails the script", () => {
  const root = makeFolder({ "a.test.js": IT });
  const { stdout, stderr } = repocite(root, ["impact", "a.test.js", "--format", "commands"]);
  expect(stderr).toContain("No runner is known for these tests, so run them yourself\n  a.test.js\n");
  expect(run("sh", ["-c", stdout], root)).toMatchObject({
    status: 1,
    stderr: "Not run: 1 test file with no known runner.\n",
  });
});
