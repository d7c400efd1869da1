import { describe, expect, test } from "vitest";
import { git, makeRepo } from "../support/folder.ts";
import { lines, onDisk } from "../support/workspace.ts";
import { named, stepsOf, testOf, testsOf } from "./support.ts";

const PLAIN = 'test("works", () => {});\n';
const manifest = (fields) => JSON.stringify(fields);

async function deleted(files, path) {
  const root = makeRepo(files);
  git(root, "rm", path);
  return (await onDisk(root)).impact({});
}

describe("what a JavaScript runner loads", () => {
  const CLOCK = "export function freeze() {}\nexport function thaw() {}\n";
  const HOOK = 'import { freeze } from "./clock";\nbeforeEach(() => {\n  freeze();\n});\n';
  const DEFAULT =
    'import { freeze } from "./clock";\nexport default async function prepare() {\n  freeze();\n}\n';
  const vitest = (settings) =>
    `import { defineConfig } from "vitest/config";\nexport default defineConfig({ test: ${settings} });\n`;

  test.each([
    ["vitest's setupFiles", { "vitest.config.ts": vitest('{ setupFiles: ["./boot.ts"] }') }, HOOK],
    ["vitest's globalSetup", { "vite.config.ts": vitest('{ globalSetup: "boot" }') }, DEFAULT],
    [
      "a path that is worked out",
      {
        "vitest.config.mts": vitest('{ setupFiles: [fileURLToPath(new URL("./boot.ts", import.meta.url))] }'),
      },
      HOOK,
    ],
    [
      "settings that are merged from another file",
      {
        "shared.ts": vitest('{ setupFiles: path.resolve(__dirname, "boot.ts") }'),
        "vitest.config.ts":
          'import shared from "./shared";\nexport default mergeConfig(shared, { test: { globals: true } });\n',
      },
      HOOK,
    ],
    [
      "Jest's settings in package.json",
      { "package.json": manifest({ jest: { setupFiles: ["<rootDir>/boot.ts"] } }) },
      HOOK,
    ],
    [
      "a configuration that is cast to a type",
      { "jest.config.ts": 'export default { setupFiles: ["./boot.ts"] } as Config;\n' },
      HOOK,
    ],
    ["Jest's globalSetup", { "jest.config.js": 'module.exports = { globalSetup: "./boot" };\n' }, DEFAULT],
    [
      "a typed Jest configuration in a wrapper",
      {
        "jest.config.ts":
          'const own: Config = { setupFilesAfterEnv: ["./boot.ts"] };\nexport default withNext(own);\n',
      },
      'import { freeze } from "./clock";\nglobalThis.freeze = freeze;\n',
    ],
    [
      "a preset of the project's own",
      {
        "jest.config.json": manifest({ preset: "./base.js" }),
        "base.js": 'module.exports = { setupFiles: ["<rootDir>/boot.ts"] };\n',
      },
      HOOK,
    ],
    ["mocha's settings", { ".mocharc.yml": "require:\n  - boot.ts\n" }, HOOK],
    [
      "mocha's root hooks, from a script",
      { "package.json": manifest({ scripts: { test: "nyc mocha --require ./boot.ts 'src/*.test.ts'" } }) },
      'import { freeze } from "./clock";\nexport const mochaHooks = {\n  beforeEach() {\n    freeze();\n  },\n};\n',
    ],
    [
      "Node's --import",
      { "package.json": manifest({ scripts: { test: "node --import ./boot.ts --test" } }) },
      HOOK,
    ],
    [
      "Bun's preload",
      {
        "package.json": manifest({ scripts: { test: "bun test" } }),
        "bunfig.toml": '[test]\npreload = ["./boot.ts"]\n',
      },
      HOOK,
    ],
  ])("%s leads to the tests that it serves, as does the code that it calls", async (_, settings, boot) => {
    const own = { ...settings, "boot.ts": boot, "clock.ts": CLOCK, "src/a.test.ts": PLAIN };
    const files = Object.fromEntries(Object.entries(own).map(([path, text]) => [`app/${path}`, text]));
    const all = { ...files, "other/b.test.ts": PLAIN };
    expect(testsOf(await named(all, "app/boot.ts"))).toEqual(["app/src/a.test.ts"]);
    expect(testsOf(await named(all, "app/clock.ts#freeze"))).toEqual(["app/src/a.test.ts"]);
    expect(testsOf(await named(all, "app/clock.ts#thaw"))).toEqual([]);
  });

  test("a project's set-up serves only the tests that the project takes", async () => {
    const projects =
      '[{ test: { include: ["dom/**/?(*.)+(spec|test).ts"], setupFiles: "boot.ts" } }, "packages/*"]';
    const files = {
      "vitest.config.ts": vitest(`{ projects: ${projects} }`),
      "boot.ts": "beforeEach(() => {});\n",
      "dom/a.spec.ts": PLAIN,
      "packages/x/package.json": "{}",
      "packages/x/b.test.ts": PLAIN,
    };
    expect(testsOf(await named(files, "boot.ts"))).toEqual(["dom/a.spec.ts"]);
  });

  test("where the set-up files are computed, those that are named so count", async () => {
    const files = {
      "jest.config.js": "module.exports = { setupFiles: find() };\n",
      "clock.ts": CLOCK,
      "dbSetup.ts": HOOK,
      "a.test.ts": PLAIN,
    };
    expect(testsOf(await named(files, "clock.ts#freeze"))).toEqual(["a.test.ts"]);
    expect(
      testsOf(await named({ ...files, "jest.config.js": "module.exports = {};\n" }, "clock.ts#freeze")),
    ).toEqual([]);
  });

  test("a configuration leads from the plugins that it calls, but not from the files that it only names", async () => {
    const files = {
      "vite.config.ts":
        'import { freeze } from "./clock";\nexport default { plugins: [freeze()], build: { lib: { entry: "src/main.ts" } }, test: {} };\n',
      "clock.ts": CLOCK,
      "src/main.ts": "export function start() {}\n",
      "a.test.ts": PLAIN,
    };
    expect(testsOf(await named(files, "clock.ts#freeze"))).toEqual(["a.test.ts"]);
    expect(testsOf(await named(files, "src/main.ts"))).toEqual([]);
  });

  test("a deleted set-up file reaches the tests that still load it", async () => {
    const files = {
      "jest.config.json": manifest({ setupFiles: ["./boot"] }),
      "boot.js": "start();\n",
      "a.test.js": PLAIN,
    };
    expect(testsOf(await deleted(files, "boot.js"))).toEqual(["a.test.js"]);
  });

  test("the target of a mapping leads to the tests that load a matching module", async () => {
    const files = {
      "jest.config.js": String.raw`module.exports = { moduleNameMapper: { "\\.(css|svg)$": "<rootDir>/stub.js" } };`,
      "stub.js": "module.exports = {};\n",
      "card.js": 'import "./card.css";\nexport function card() {}\n',
      "card.test.js": testOf("card", "./card"),
      "discs.js": 'import "./discss";\nexport function disc() {}\n',
      "discs.test.js": testOf("disc", "./discs"),
    };
    expect(testsOf(await named(files, "stub.js"))).toEqual(["card.test.js"]);
  });
});

describe("__mocks__", () => {
  const FILES = {
    "package.json": manifest({ devDependencies: { jest: "30" } }),
    "lib/mail.js": 'import post from "postie";\nexport function send() {\n  post();\n}\n',
    "lib/__mocks__/mail.js": 'import { stamp } from "../stamp";\nexport function send() {\n  stamp();\n}\n',
    "lib/stamp.js": "export function stamp() {}\n",
    "__mocks__/postie.js": "export default function post() {}\n",
    "mocked.test.js": `jest.mock("./lib/mail");\n${PLAIN}`,
    "factory.test.js": `jest.mock("./lib/mail", () => ({}));\n${PLAIN}`,
    "namesake.test.js": `jest.mock("./other/mail");\n${PLAIN}`,
    "other/mail.js": "export function send() {}\n",
    "real.test.js": testOf("send", "./lib/mail"),
  };

  test("a module's mock, and what it calls, lead to the tests that ask for it", async () => {
    expect(testsOf(await named(FILES, "lib/__mocks__/mail.js"))).toEqual(["mocked.test.js"]);
    expect(testsOf(await named(FILES, "lib/stamp.js#stamp"))).toEqual(["mocked.test.js"]);
    expect(testsOf(await deleted(FILES, "lib/__mocks__/mail.js"))).toEqual(["mocked.test.js"]);
  });

  test("Jest gives a package's mock to every test that loads the package, and vitest to those that ask", async () => {
    expect(testsOf(await named(FILES, "__mocks__/postie.js"))).toEqual(["real.test.js"]);
    const files = {
      ...FILES,
      "package.json": manifest({ devDependencies: { vitest: "4" } }),
      "asks.test.js": `vi.mock(import("postie"));\n${PLAIN}`,
    };
    expect(testsOf(await named(files, "__mocks__/postie.js"))).toEqual(["asks.test.js"]);
  });
});

describe("Ruby", () => {
  const spec = (body) => `describe "it" do\n  it "works" do\n    ${body}\n  end\nend\n`;
  const FILES = {
    ".rspec": "--color\n--require spec_helper\n",
    "lib/stock.rb": "module Stock\n  def self.clear; end\n  def self.code; end\n  def self.count; end\nend\n",
    "spec/spec_helper.rb": 'Dir[File.join(__dir__, "support", "**", "*.rb")].each { |file| require file }\n',
    "spec/support/cleaning.rb": "RSpec.configure do |config|\n  config.before { Stock.clear }\nend\n",
    "spec/support/signing.rb": "module Signing\n  def sign_in; end\nend\n",
    "spec/support/counted.rb": 'RSpec.shared_examples "counted" do\n  it("counts") { Stock.count }\nend\n',
    "spec/factories/parts.rb": lines(
      "FactoryBot.define do",
      "  factory :bolt, aliases: [:fastener] do",
      "    code { Stock.code }",
      "  end",
      "  factory :nut do",
      "    size { 3 }",
      "  end",
      "  factory :spare do",
      "    size { 4 }",
      "  end",
      "end",
    ),
    "spec/factories/kits.rb": "FactoryBot.define do\n  factory :kit do\n    fastener\n  end\nend\n",
    "spec/bolt_spec.rb": spec("create(:bolt)"),
    "spec/kit_spec.rb": spec("FactoryBot.build_list(:kit, 2)"),
    "spec/nut_spec.rb": spec("build :nut\n    sign_in"),
    "spec/shelf_spec.rb": 'describe "a shelf" do\n  it_behaves_like "counted"\nend\n',
  };
  const ALL = ["spec/bolt_spec.rb", "spec/kit_spec.rb", "spec/nut_spec.rb", "spec/shelf_spec.rb"];

  test("what .rspec requires, and what that loads by a glob, serve every spec", async () => {
    expect(testsOf(await named(FILES, "spec/spec_helper.rb"))).toEqual(ALL);
    expect(testsOf(await named(FILES, "lib/stock.rb#clear"))).toEqual(ALL);
    expect(testsOf(await named(FILES, "spec/support/signing.rb:2"))).toEqual(["spec/nut_spec.rb"]);
  });

  test("a factory leads to the specs that name it, or one that is associated with it", async () => {
    const impact = await named(FILES, "lib/stock.rb#code");
    expect(testsOf(impact)).toEqual(["spec/bolt_spec.rb", "spec/kit_spec.rb"]);
    expect(stepsOf(impact.paths[0])).toEqual([
      "lib/stock.rb:3 changed",
      "spec/factories/parts.rb:3 calls",
      "spec/bolt_spec.rb:3 references",
    ]);
    expect(testsOf(await named(FILES, "spec/factories/kits.rb"))).toEqual(["spec/kit_spec.rb"]);
  });

  test("a factory that no spec names leads to all, and a computed name may mean any", async () => {
    expect(testsOf(await named(FILES, "spec/factories/parts.rb:9"))).toEqual(ALL);
    const files = { ...FILES, "spec/each_spec.rb": spec("kinds.each { |kind| create(kind) }") };
    expect(testsOf(await named(files, "spec/factories/parts.rb:6"))).toEqual([
      "spec/each_spec.rb",
      "spec/nut_spec.rb",
    ]);
  });

  test("shared examples lead to the specs that use them, and are no test themselves", async () => {
    expect(testsOf(await named(FILES, "lib/stock.rb#count"))).toEqual(["spec/shelf_spec.rb"]);
    expect(testsOf(await named(FILES, "spec/support/counted.rb"))).toEqual(["spec/shelf_spec.rb"]);
  });

  test("Rails' fixtures and what test_helper adds to every test lead to the tests", async () => {
    const files = {
      Gemfile: "",
      "bin/rails": "",
      "lib/stock.rb": FILES["lib/stock.rb"],
      "test/test_helper.rb":
        "module ActiveSupport\n  class TestCase\n    setup { Stock.clear }\n  end\nend\n",
      "test/fixtures/parts.yml": "bolt:\n  size: 3\n",
      "test/visit_test.rb":
        'require "test_helper"\nclass VisitTest < ActionDispatch::IntegrationTest\n  test "works" do\n  end\nend\n',
    };
    expect(testsOf(await named(files, "test/fixtures/parts.yml"))).toEqual(["test/visit_test.rb"]);
    expect(testsOf(await named(files, "lib/stock.rb#clear"))).toEqual(["test/visit_test.rb"]);
  });
});

test.each([
  ["pytest_plugins", { "conftest.py": 'pytest_plugins = ["kit.plugin"]\n' }],
  ["-p", { "tox.ini": "[pytest]\naddopts =\n    -q\n    -p kit.plugin\n" }],
  ["an entry point", { "pyproject.toml": '[project.entry-points.pytest11]\nkit = "kit.plugin"\n' }],
])(
  "a pytest plugin that is named by %s leads to the tests of its hooks and fixtures",
  async (_, settings) => {
    const files = {
      ...settings,
      "kit/__init__.py": "",
      "kit/db.py": "def connect():\n    pass\ndef reset():\n    pass\n",
      "kit/plugin.py":
        "import pytest\nfrom kit import db\n@pytest.fixture\ndef session():\n    db.connect()\ndef pytest_runtest_setup(item):\n    db.reset()\n",
      "tests/test_uses.py": "def test_it(session):\n    pass\n",
      "tests/test_plain.py": "def test_it():\n    pass\n",
    };
    expect(testsOf(await named(files, "kit/db.py#connect"))).toEqual(["tests/test_uses.py"]);
    expect(testsOf(await named(files, "kit/db.py#reset"))).toEqual([
      "tests/test_plain.py",
      "tests/test_uses.py",
    ]);
  },
);

test("PHPUnit's bootstrap leads to its suite, and a Laravel factory to the users of its model's", async () => {
  const phpTest = (name, body) =>
    `<?php\nclass ${name} extends TestCase {\nfunction testIt() { ${body} }\n}\n`;
  const files = {
    "phpunit.xml.dist":
      '<phpunit bootstrap="boot.php"><testsuite name="a"><directory>tests</directory></testsuite></phpunit>',
    "boot.php": "<?php\nClock::freeze();\n",
    "src/Clock.php": "<?php\nclass Clock {\nstatic function freeze() {}\n}\n",
    "database/factories/PartFactory.php":
      "<?php\nclass PartFactory extends Factory {\nfunction definition() { return []; }\n}\n",
    "tests/PartTest.php": phpTest("PartTest", "Part::factory()->create();"),
    "tests/KitTest.php": phpTest("KitTest", "Kit::factory()->create();"),
  };
  expect(testsOf(await named(files, "src/Clock.php#freeze"))).toEqual([
    "tests/KitTest.php",
    "tests/PartTest.php",
  ]);
  expect(testsOf(await named(files, "database/factories/PartFactory.php:3"))).toEqual(["tests/PartTest.php"]);
});
