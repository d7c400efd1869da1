import { describe, expect, test } from "vitest";
import { lines } from "../support/workspace.ts";
import { named, printed } from "./support.ts";

const testUsing = (header, body) => `${header}\ndef test_it():\n    ${body}\n`;

describe("a subclass's hook", () => {
  const hook = (name, above = "") =>
    `from shop.base import Layer\n${above}class ${name}(Layer):\n    def after_call(self):\n        pass\n`;
  const FILES = {
    "shop/__init__.py": "",
    "shop/base.py": lines(
      "from importlib import import_module",
      "class Layer:",
      "    def __call__(self):",
      '        if hasattr(self, "after_call"):',
      "            self.after_call()",
      "def load(name):",
      "    return import_module(name)",
    ),
    "shop/pages/__init__.py": "",
    "shop/pages/layers.py": hook("Pages"),
    "shop/zipping.py": hook("Zipping"),
    "shop/main.py":
      "from shop.pages import layers\nfrom shop.zipping import Zipping\ndef run():\n    Zipping()()\n",
    "tests/test_made.py": testUsing("from shop.pages.layers import Pages", "Pages()()"),
    "tests/test_configured.py": testUsing("", 'serve(LAYERS=["shop.pages.layers.Pages"])'),
    "tests/test_sibling.py": testUsing("from shop.zipping import Zipping", "Zipping()()"),
    "tests/test_main.py": testUsing("from shop.main import run", "run()"),
  };
  const MAKERS = ["tests/test_configured.py", "tests/test_made.py"];
  const selected = async (files) =>
    printed(await named({ ...FILES, ...files }, "shop/pages/layers.py#after_call"));

  test("reaches the tests that make or configure it, and not those of its siblings", async () => {
    expect(await selected({})).toEqual(MAKERS);
  });

  test("is not reached by asking whether a value is of its class", async () => {
    const main = FILES["shop/main.py"].replace("Zipping()()", "isinstance(Zipping(), (layers.Pages, int))");
    expect(await selected({ "shop/main.py": main })).toEqual(MAKERS);
  });

  test("reaches the tests that load a module which makes and keeps an object", async () => {
    const main = `${FILES["shop/main.py"]}keep(layers.Pages())\n`;
    expect(await selected({ "shop/main.py": main })).toContain("tests/test_main.py");
  });

  test.each([
    ["a decorator", { "shop/pages/layers.py": hook("Pages", "@register\n") }],
    [
      "a metaclass",
      { "shop/base.py": FILES["shop/base.py"].replace("Layer:", "Layer(metaclass=Registry):") },
    ],
    ["its base", { "shop/all.py": "from shop.base import Layer\nALL = Layer.__subclasses__()\n" }],
    ["a loaded module", { "shop/find.py": "def find(module):\n    return module.Pages()\n" }],
  ])("is followed to its callers if the class may be found through %s", async (_, files) => {
    expect(await selected(files)).toContain("tests/test_main.py");
  });
});

describe("a module that only tests import", () => {
  const files = (loader, folder) => ({
    "shop/core/__init__.py": "",
    "shop/core/load.py": `from importlib import import_module\n${loader}\ndef load(name):\n    import_module(name)\n`,
    [`shop/${folder}/feeds.py`]: "def render():\n    pass\n",
    "tests/test_feeds.py": testUsing(`from shop.${folder.replace("/", ".")}.feeds import render`, "render()"),
    "tests/test_load.py": testUsing("from shop.core.load import load", "load(NAME)"),
  });

  test.each([
    ["", "news", false],
    ["", "core/news", true],
    ["", "core", false],
    ["PACKAGE = __package__", "core", true],
    ['PACKAGE = "shop.news"', "news", true],
  ])("beside the loader %j, in %s, is a plugin: %s", async (loader, folder, isPlugin) => {
    const impact = await named(files(loader, folder), `shop/${folder}/feeds.py#render`);
    expect(printed(impact)).toEqual(["tests/test_feeds.py", ...(isPlugin ? ["tests/test_load.py"] : [])]);
  });
});

test.each([
  ["", ["test_names.py"]],
  ["HOOKS.append(inner)", ["test_made.py", "test_names.py"]],
])("a decorator that only wraps a method does not call it: %j", async (statement, expected) => {
  const files = {
    "app.py": lines(
      "from functools import wraps",
      "HOOKS = []",
      "def checked(f):",
      "    @wraps(f)",
      "    def inner(self):",
      "        return f(self)",
      `    ${statement}`,
      "    return inner",
      "class App:",
      "    @checked",
      "    def put(self):",
      "        pass",
    ),
    "test_made.py": testUsing("from app import App", "App()"),
    "test_names.py":
      'from app import App\n@mark.parametrize("name", ["put"])\ndef test_it(name):\n    getattr(App(), name)()\n',
  };
  expect(printed(await named(files, "app.py#put"))).toEqual(expected);
});

test("reading a property does not reach its setter", async () => {
  const files = {
    "app.py": lines(
      "class App:",
      "    @property",
      "    def debug(self):",
      "        return 1",
      "    @debug.setter",
      "    def debug(self, value):",
      "        pass",
    ),
    "test_reads.py": testUsing("from app import App", "assert App().debug == 1"),
    "test_sets.py": testUsing("from app import App", "App().debug, other = 1, 2"),
  };
  expect(printed(await named(files, "app.py:7"))).toEqual(["test_sets.py"]);
});

test("an example's route is requested by its own tests, not by those of the library", async () => {
  const request = 'def test_it(client):\n    client.get("/bills")\n';
  const files = {
    "pyproject.toml": '[project]\nname = "lib"\n',
    "lib.py": "",
    "tests/test_lib.py": request,
    "examples/shop/pyproject.toml": '[project]\nname = "shop"\n',
    "examples/shop/app.py":
      'from flask import Flask\napp = Flask("x")\n@app.get("/bills")\ndef bills():\n    pass\n',
    "examples/shop/tests/test_shop.py": request,
  };
  expect(printed(await named(files, "examples/shop/app.py#bills"))).toEqual([
    "examples/shop/tests/test_shop.py",
  ]);
});

test("a decorator that overrides a library's reaches what it decorates, not all that make its object", async () => {
  const files = {
    "cli.py": lines(
      "import click",
      "class Group(click.Group):",
      "    def command(self):",
      "        def decorate(f):",
      "            return super(Group, self).command()(f)",
      "        return decorate",
      "def make() -> click.Group:",
      "    return Group()",
    ),
    "test_makes.py": testUsing("from cli import make", "make()"),
    "test_decorates.py": testUsing("from cli import make", "@make().command()\n    def run():\n        pass"),
  };
  expect(printed(await named(files, "cli.py:5"))).toEqual(["test_decorates.py"]);
});

test("a call of super means an unrelated class only where a third inherits from both", async () => {
  const mixin = (name) => `class ${name}:\n    def save(self):\n        super().save()\n`;
  const files = {
    "store.py": `class Store:\n    def save(self):\n        pass\n${mixin("Logged")}${mixin("Alone")}class Both(Logged, Store):\n    pass\n`,
    "test_both.py": testUsing("from store import Both", "Both().save()"),
    "test_alone.py": testUsing("from store import Alone", "Alone().save()"),
  };
  expect(printed(await named(files, "store.py:3"))).toEqual(["test_both.py"]);
});

test("a class of tests does not lead to a method that only reads its attribute", async () => {
  const files = {
    "db.py": "def connect():\n    pass\n",
    "test_db.py":
      "from db import connect\nclass TestDb:\n    name = 1\n    def test_it(self):\n        connect()\nclass Backend:\n    def label(self):\n        return TestDb.name\n",
    "test_label.py": testUsing("from test_db import Backend", "Backend().label()"),
  };
  expect(printed(await named(files, "db.py#connect"))).toEqual(["test_db.py"]);
});

test("the tests of the changed Django app come before others that are as likely", async () => {
  const uses = testUsing("from blog.views import feed", "serve(feed)");
  const files = {
    "blog/apps.py": "",
    "blog/views.py": "def feed():\n    pass\n",
    "tests/admin_tests/test_it.py": uses,
    "tests/blog_tests/test_it.py": uses,
  };
  expect((await named(files, "blog/views.py#feed")).tests[0].path).toBe("tests/blog_tests/test_it.py");
});

test("a mixin's method is called by the base whose method it replaces", async () => {
  const files = {
    "web.py":
      "class Static:\n    def respond(self):\n        pass\nclass Handler:\n    def respond(self):\n        pass\n    def run(self):\n        self.respond()\nclass Both(Static, Handler):\n    pass\n",
    "test_both.py": testUsing("from web import Both", "Both().run()"),
    "test_plain.py": testUsing("from web import Handler", "Handler().run()"),
  };
  expect(printed(await named(files, "web.py:3"))).toEqual(["test_both.py"]);
});
