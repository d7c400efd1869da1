import { describe, expect, test } from "vitest";
import { edited } from "./edited.ts";
import { hiddenOf, MATH, named, PROJECT, printed, stopsOf, testOf, testsOf } from "./support.ts";

const IDLE = 'test("idles", () => {});\n';
const PY_IDLE = "def test_idle():\n    pass\n";

const WORKSPACE = {
  "package.json": '{"workspaces": ["packages/*"]}',
  "packages/core/package.json": '{"name": "core", "main": "math.ts"}',
  "packages/core/math.ts": MATH,
  "packages/core/rates.yml": "vat: 20\n",
  "packages/core/a.test.ts": IDLE,
  "packages/app/package.json": '{"name": "app"}',
  "packages/app/a.test.ts": testOf("subtract", "core"),
  "packages/other/package.json": '{"name": "other"}',
  "packages/other/a.test.ts": IDLE,
};

describe("what a boundary hides", () => {
  test("the tests of its project and of those that depend on it, if its user is not known", async () => {
    expect(hiddenOf(await named(WORKSPACE, "packages/core/rates.yml"))).toEqual([
      "packages/app/a.test.ts unrecognised-declaration packages/core/rates.yml",
      "packages/core/a.test.ts unrecognised-declaration packages/core/rates.yml",
    ]);
  });

  test.each([
    [
      "unresolved-namespace-use",
      'import * as math from "./math";\nexport const run = (name) => math[name]();\n',
    ],
    ["unresolved-module", 'import { add } from "./generated/math";\nexport const run = () => add();\n'],
    ["syntax-error", 'import * as math from "./math";\nexport const run = () => 1;\nfunction ((( {\n'],
    ["runtime-module-loading", "export const run = (name) => import(name);\n"],
  ])("only what its file reaches, for %s", async (reason, user) => {
    const files = {
      "math.ts": MATH,
      "user.ts": user,
      "user.test.ts": testOf("run", "./user"),
      "idle.test.ts": IDLE,
    };
    expect(hiddenOf(await named(files, "math.ts#add"))).toEqual([`user.test.ts ${reason} user.ts`]);
  });

  test("a boundary past the limit of the list is listed if it hides a test", async () => {
    const loaders = Array.from({ length: 14 }, (_, n) => [
      `load${n + 10}.ts`,
      'import * as math from "./math";\nexport const run = (name) => math[name]();\n',
    ]);
    const files = { "math.ts": MATH, ...Object.fromEntries(loaders), "a.test.ts": testOf("run", "./load23") };
    const impact = await named(files, "math.ts#add");
    expect(hiddenOf(impact)).toEqual(["a.test.ts unresolved-namespace-use load23.ts"]);
    expect([impact.boundaries.length, impact.omitted.boundaries]).toEqual([11, 3]);
  });

  test("a boundary behind a boundary counts too", async () => {
    const files = {
      "math.ts": MATH,
      "one.ts": 'import * as math from "./math";\nexport const first = (name) => math[name]();\n',
      "two.ts": 'import * as one from "./one";\nexport const second = (name) => one[name]();\n',
      "two.test.ts": testOf("second", "./two"),
    };
    expect(hiddenOf(await named(files, "math.ts#add"))).toEqual([
      "two.test.ts unresolved-namespace-use one.ts",
    ]);
  });

  test("a file that is too large hides what imports it, and the search ends", async () => {
    const files = {
      ...PROJECT,
      "src/big.ts": "const a = 1;\n".repeat(200_000),
      "src/user.ts": 'import { a } from "./big";\nexport const run = () => a;\n',
      "test/user.test.ts": testOf("run", "../src/user"),
    };
    const impact = await named(files, "src/math.ts#add");
    expect(hiddenOf(impact)).toEqual(["test/user.test.ts unindexed-file src/big.ts"]);
  });

  test("tests in a language that is not parsed", async () => {
    const files = {
      "lib/cart.jl": "module Cart\nend\n",
      "test/cart_test.jl": "",
      "test/helper.jl": "",
    };
    expect(printed(await named(files, "lib/cart.jl"))).toEqual(["test/cart_test.jl"]);
  });

  test.each([
    "README.md",
    "docs/guide.md",
    "docs/shot.png",
    "LICENSE",
    ".github/workflows/ci.yml",
    ".gitignore",
  ])("nothing, for %s", async (path) => {
    const impact = await named({ ...PROJECT, [path]: "add\n" }, path);
    expect([printed(impact), stopsOf(impact)]).toEqual([[], []]);
  });
});

test.each([
  ["package-lock.json", "a.test.ts"],
  ["pnpm-lock.yaml", "a.test.ts"],
  ["yarn.lock", "a.test.ts"],
  ["uv.lock", "test_a.py"],
  ["poetry.lock", "test_a.py"],
  ["go.sum", "a_test.go"],
  ["Cargo.lock", "src/lib.rs"],
  ["Gemfile.lock", "spec/a_spec.rb"],
  ["composer.lock", "tests/ATest.php"],
])("%s alone hides the tests of its language", async (lockfile, expected) => {
  const files = {
    [lockfile]: "{}\n",
    "a.test.ts": IDLE,
    "test_a.py": PY_IDLE,
    "a_test.go": 'package a\nimport "testing"\nfunc TestA(t *testing.T) {}\n',
    "src/lib.rs": "#[test]\nfn works() {}\n",
    "spec/a_spec.rb": 'describe "a" do\n  it "works" do\n  end\nend\n',
    "tests/ATest.php": "<?php\nclass ATest extends TestCase { function testA() {} }\n",
  };
  expect(hiddenOf(await named(files, lockfile))).toEqual([`${expected} changed-lockfile ${lockfile}`]);
});

test("the lockfile of a workspace is that of all its packages", async () => {
  expect(printed(await named({ ...WORKSPACE, "yarn.lock": "" }, "yarn.lock"))).toHaveLength(3);
});

describe("a computed load", () => {
  const PLUGIN = { "plugins/csv.rb": "def write_rows\nend\n" };
  test.each([
    ['Dir["plugins/*.rb"].each { |file| require file }', true],
    ['require "plugins/#{name}"', true],
    ["require name", true],
    ['require File.join(ENV["ROOT"], name)', true],
    ['require(name || "default")', true],
    ['Dir["tasks/*.rb"].each do |file|\n  require file\nend', false],
    ['require "themes/#{name}"', false],
    ['load Gem.bin_path("plugins", "csv")', false],
    ['stub = File.expand_path("bundle", __dir__)\nload(stub)', false],
  ])("%s", async (code, bears) => {
    const impact = await named({ ...PLUGIN, "boot.rb": `${code}\n` }, "plugins/csv.rb");
    expect(impact.boundaries.some(({ reason }) => reason === "runtime-module-loading")).toBe(bears);
  });
});

test("a Ruby file that only declares users of the change does not affect its loader", async () => {
  const files = {
    "lib/cart.rb": "class Cart\nend\n",
    "spec/support/carts.rb": "module Carts\n  def full_cart\n    Cart.new\n  end\nend\n",
    "spec/helper.rb": 'Dir["spec/support/*.rb"].each { |file| require file }\n',
    "spec/idle_spec.rb": 'require_relative "helper"\ndescribe "a" do\n  it "works" do\n  end\nend\n',
  };
  expect(printed(await named(files, "lib/cart.rb"))).toEqual([]);
});

describe("tests that run the program from outside", () => {
  const BROWSER = 'import { test } from "@playwright/test";\ntest("opens", async ({ page }) => {});\n';

  test("a component that only a browser reaches, also from a package of tests", async () => {
    const files = {
      "web/package.json": "{}",
      "web/Button.tsx": "export const Button = () => <button />;\n",
      "web/e2e/home.spec.ts": BROWSER,
      "web/idle.test.ts": IDLE,
      "e2e/package.json": "{}",
      "e2e/shop.spec.ts": BROWSER,
      "admin/package.json": "{}",
      "admin/Page.tsx": "export const Page = () => <p />;\n",
      "admin/e2e/page.spec.ts": BROWSER,
    };
    expect(hiddenOf(await named(files, "web/Button.tsx"))).toEqual([
      "e2e/shop.spec.ts browser-test web/Button.tsx",
      "web/e2e/home.spec.ts browser-test web/Button.tsx",
    ]);
    expect(printed(await named(files, "web/idle.test.ts"))).toEqual(["web/idle.test.ts"]);
  });

  test("a process that a test's helper starts", async () => {
    const files = {
      "tool/__init__.py": "",
      "tool/report.py": "def render():\n    pass\n",
      "tests/helper.py": 'import subprocess\n\ndef run(*args):\n    subprocess.run(["mytool", *args])\n',
      "tests/test_cli.py": "from helper import run\n\ndef test_cli():\n    run()\n",
      "tests/test_talk.py": 'def test_talk():\n    # subprocess.run(tool)\n    say("os.system(tool)")\n',
      "tests/test_git.py": 'import subprocess\n\ndef test_git():\n    subprocess.run(["git", "init"])\n',
    };
    expect(hiddenOf(await named(files, "tool/report.py"))).toEqual([
      "tests/test_cli.py subprocess-test tool/report.py",
    ]);
  });

  test("a script that a test names is traced", async () => {
    const files = {
      ...PROJECT,
      "bin/sum.js": 'import { add } from "../src/math";\nconsole.log(add(1, 2));\n',
      "test/sum.test.ts": 'test("sums", () => {\n  shell("node bin/sum.js 1");\n});\n',
    };
    expect(testsOf(await named(files, "src/math.ts#add"))).toEqual(["test/add.test.ts", "test/sum.test.ts"]);
  });

  test("a route that a test asks for by name", async () => {
    const files = {
      "app.py":
        'from flask import Flask\napp = Flask(__name__)\n\n@app.get("/bills")\ndef bills():\n    pass\n',
      "tests/test_named.py": "def test_named(client, url):\n    client.get(url)\n",
      "tests/test_other.py": 'def test_other(client):\n    client.get("/other")\n',
    };
    expect(hiddenOf(await named(files, "app.py#bills"))).toEqual([
      "tests/test_named.py unmatched-request app.py",
    ]);
  });
});

describe("code that a framework finds", () => {
  const SPEC = {
    Gemfile: "",
    "config/application.rb": "",
    "spec/a_spec.rb": 'describe "a" do\n  it "works" do\n  end\nend\n',
  };
  test.each([
    ["config/initializers/money.rb", "Money.rounding = :up\n", SPEC],
    ["db/migrate/1_add.rb", "class Add\nend\n", SPEC],
    ["app/policies/bill_policy.rb", "class BillPolicy\n  def show?\n  end\nend\n", SPEC],
    ["shop/settings.py", "INSTALLED_APPS = []\n", { "tests/test_a.py": PY_IDLE }],
    [
      "shop/admin.py",
      "from django.contrib import admin\nclass Bills(admin.ModelAdmin):\n    pass\n",
      { "test_a.py": PY_IDLE },
    ],
    [
      "Beans.java",
      "@Configuration\nclass Beans {}\n",
      { "AppTest.java": "class AppTest { @Test void a() {} }\n" },
    ],
  ])("%s", async (path, text, others) => {
    const { untracedTests, boundaries } = await named({ ...others, [path]: text }, path);
    expect(boundaries[untracedTests[0].boundary]).toMatchObject({ path, reason: "loaded-by-convention" });
  });

  test.each([
    ["config/initializers/money.rb", "Money.rounding = :up\n", null],
    ["app/jobs/sweep_job.rb", "class SweepJob\n  def perform\n  end\nend\n", "class SweepJob\nend\n"],
  ])("what is removed from %s", async (path, before, after) => {
    expect(printed(await edited({ ...SPEC, [path]: before }, { [path]: after }))).toEqual(["spec/a_spec.rb"]);
  });

  test("the manifest of a project whose tests lie beside it", async () => {
    const impact = await named(
      { ...WORKSPACE, "packages/core/tsconfig.json": '{"compilerOptions": {"strict": true}}' },
      "packages/core/tsconfig.json",
    );
    expect(printed(impact)).toEqual(["packages/app/a.test.ts", "packages/core/a.test.ts"]);
  });

  test("a file that only returns data, which no unit test of the front end can load", async () => {
    const files = {
      "lang/en/errors.php": "<?php\nreturn ['gone' => 'Gone'];\n",
      "tests/LangTest.php": "<?php\nclass LangTest extends TestCase { function testA() {} }\n",
      "resources/js/menu.test.ts": IDLE,
    };
    expect(printed(await named(files, "lang/en/errors.php"))).toEqual(["tests/LangTest.php"]);
  });

  test("a function that nothing uses is not such code", async () => {
    expect(printed(await named({ "a.py": "def idle():\n    pass\n", "test_a.py": PY_IDLE }, "a.py"))).toEqual(
      [],
    );
  });
});

test("a build file that runs the program, and a saved page that has its words, hide no test", async () => {
  const result = await named(
    {
      "go.mod": "module shop\n",
      Makefile: "run:\n\tgo run main.go\n",
      "main.go": 'package main\nimport "shop/tax"\nfunc main() { tax.Rate() }\n',
      "tax/tax.go": "package tax\nfunc Rate() {}\n",
      "html/html_test.go": 'package html\nimport "testing"\nfunc TestParse(t *testing.T) {}\n',
      "html/testdata/page.html": '<main><a href="Makefile">{{ main }}</a></main>\n',
    },
    "tax/tax.go#Rate",
  );
  expect([...result.tests, ...result.untracedTests]).toEqual([]);
});
