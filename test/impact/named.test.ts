import { describe, expect, test } from "vitest";
import { edited } from "./edited.ts";
import { hiddenOf, named, printed, testOf, testsOf } from "./support.ts";

const pyTest = (body, head = "") => `${head}\ndef test_it():\n    ${body}\n`;
const goTest = (name, body = "") =>
  `package ${name}\nimport "testing"\nfunc TestIt(t *testing.T) { ${body} }\n`;

describe("code that a string names", () => {
  const SHOP = {
    "shop/__init__.py": "",
    "shop/views.py": "def page(request):\n    pass\n\ndef other(request):\n    pass\n",
    "shop/urls.py": "from shop import views\nurlpatterns = [route(views.page)]\n",
    "shop/middleware.py": "class Audit:\n    def process_view(self):\n        pass\n",
    "shop/management/commands/sweep.py": "def handle():\n    pass\n",
    "tests/__init__.py": "",
    "tests/urls.py": 'urlpatterns = [include("shop.urls")]\n',
    "tests/test_views.py":
      '@override_settings(ROOT_URLCONF="tests.urls")\nclass Views:\n    def test_it(self):\n        pass\n',
    "tests/test_audit.py": pyTest('settings(MIDDLEWARE=["shop.middleware.Audit"])'),
    "tests/test_patch.py": pyTest('patch("shop.views.other")'),
    "tests/test_command.py": pyTest('call_command("sweep")'),
    "tests/test_decoys.py": pyTest(
      '"""See "shop.urls"."""\n    getLogger("shop.views")\n    patch("blog.views.other")',
    ),
  };
  test.each([
    ["shop/views.py#page", "tests/test_views.py"],
    ["shop/views.py#other", "tests/test_patch.py"],
    ["shop/middleware.py#process_view", "tests/test_audit.py"],
    ["shop/management/commands/sweep.py", "tests/test_command.py"],
  ])("%s", async (target, expected) => {
    const impact = await named(SHOP, target);
    expect(printed(impact)).toEqual([expected]);
    expect(impact.tests).toMatchObject([{ basis: "possible" }]);
  });

  test("in an application's settings, it is part of every test", async () => {
    const files = { ...SHOP, "shop/settings.py": 'MIDDLEWARE = [\n    "shop.middleware.Audit",\n]\n' };
    expect(hiddenOf(await named(files, "shop/middleware.py"))).toContain(
      "tests/test_patch.py loaded-by-convention shop/settings.py",
    );
  });

  test("an entry point is a boundary, and a setting of a linter is not", async () => {
    const withTable = (table) => ({ ...SHOP, "pyproject.toml": `[${table}]\nshop = "shop.views:other"\n` });
    expect(
      printed(await named(withTable("project.entry-points.pytest11"), "shop/views.py#other")),
    ).toHaveLength(5);
    expect(printed(await named(withTable("tool.linter"), "shop/views.py#other"))).toHaveLength(1);
  });

  test("a module or a class that is gone", async () => {
    expect(testsOf(await edited(SHOP, { "shop/urls.py": null }))).toEqual(["tests/test_views.py"]);
    expect(printed(await edited(SHOP, { "shop/middleware.py": "" }))).toEqual(["tests/test_audit.py"]);
  });

  test("a method whose name is put together", async () => {
    const files = {
      "base.py": 'class Visitor:\n    def visit(self, kind):\n        getattr(self, "visit_" + kind)()\n',
      "html.py":
        "from base import Visitor\nclass Html(Visitor):\n    def visit_link(self):\n        pass\n    def idle(self):\n        pass\n",
      "test_html.py": pyTest('Html().visit("link")', "from html import Html"),
    };
    expect(printed(await named(files, "html.py#visit_link"))).toEqual(["test_html.py"]);
    expect(printed(await named(files, "html.py#idle"))).toEqual([]);
  });

  test("a class by its full name", async () => {
    const files = {
      "src/main/java/shop/Driver.java": "package shop;\nclass Driver { void connect() {} }\n",
      "src/test/java/ATest.java": 'class ATest { @Test void a() { Class.forName("shop.Driver"); } }\n',
      "src/test/java/BTest.java": 'class BTest { @Test void b() { Class.forName("org.h2.Driver"); } }\n',
    };
    expect(printed(await named(files, "src/main/java/shop/Driver.java#connect"))).toEqual([
      "src/test/java/ATest.java",
    ]);
  });
});

describe("Go", () => {
  const MODULE = {
    "go.mod": "module example.com/m\n",
    "page/page.go":
      'package page\nimport "embed"\n\n//go:embed "a b.txt" static\nvar files embed.FS\n\nfunc Read() { files.Open("") }\n',
    "page/a b.txt": "a\n",
    "page/static/css/site.css": "a {}\n",
    "page/page_test.go": goTest("page", "Read()"),
    "parse/testdata/deep/one.golden": "1\n",
    "parse/parse_test.go": goTest("parse"),
  };
  test.each([
    ["page/a b.txt", "page/page_test.go"],
    ["page/static/css/site.css", "page/page_test.go"],
    ["parse/testdata/deep/one.golden", "parse/parse_test.go"],
  ])("%s", async (path, expected) => {
    const impact = await named(MODULE, path);
    expect([testsOf(impact), hiddenOf(impact)]).toEqual([[expected], []]);
  });
});

describe("fixtures", () => {
  const FIXTURES = { "tests/cases/one.json": "{}\n", "tests/test_idle.py": pyTest('glob("other/*.json")') };
  test.each([
    'open("cases/one.json")',
    'glob("cases/*.json")',
    'glob("tests/**/*.json")',
    '(HERE / "cases").glob("*.json")',
    'os.listdir(join(HERE, "cases"))',
    'open(f"cases/{name}.json")',
    'load_fixture("one")',
  ])("found by %s", async (code) => {
    const impact = await named({ ...FIXTURES, "tests/test_cases.py": pyTest(code) }, "tests/cases/one.json");
    expect([testsOf(impact), hiddenOf(impact)]).toEqual([["tests/test_cases.py"], []]);
  });

  test("one that is added, and one that is source code", async () => {
    const reader = 'for (const name of readdirSync("test/fixtures")) test(name, () => {});\n';
    const files = {
      "test/all.test.ts": reader,
      "test/fixtures/a.ts": "",
      "test/idle.test.ts": testOf("idle", "library"),
    };
    for (const path of ["test/fixtures/b.txt", "test/fixtures/a.ts"]) {
      expect(printed(await edited(files, { [path]: "export const b = 1;\n" }))).toEqual(["test/all.test.ts"]);
    }
  });

  test("one that nothing names may be any test's", async () => {
    expect(printed(await named(FIXTURES, "tests/cases/one.json"))).toEqual(["tests/test_idle.py"]);
  });

  test("a document reaches the test that reads it, and not a message that cites it", async () => {
    const files = {
      "README.md": "# A\n",
      "test_readme.py": pyTest('open("README.md")'),
      "test_idle.py": pyTest('fail("see README.md first")'),
    };
    expect(printed(await named(files, "README.md"))).toEqual(["test_readme.py"]);
  });
});

test("a template is traced by its dotted name, through those that include it", async () => {
  const phpTest = (name) =>
    `<?php\nclass ${name}Test extends TestCase { function testIt() { (new Pages())->${name}(); } }\n`;
  const files = {
    "resources/views/books/parts/row.blade.php": "<p>{{ $book }}</p>\n",
    "resources/views/books/show.blade.php": "@include('books.parts.row')\n",
    "app/Pages.php":
      "<?php\nclass Pages {\n  function Book() { view('books.show'); }\n  function User() { view('users.show'); }\n}\n",
    "tests/BookTest.php": phpTest("Book"),
    "tests/UserTest.php": phpTest("User"),
  };
  expect(printed(await named(files, "resources/views/books/parts/row.blade.php"))).toEqual([
    "tests/BookTest.php",
  ]);
});
