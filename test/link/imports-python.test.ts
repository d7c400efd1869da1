import { expect, test } from "vitest";
import { blank, callsTo, importsOf, resolveIn } from "../graph/support.ts";
import { inMemory, lines } from "../support/workspace.ts";

test("relative imports name modules, packages and submodules", async () => {
  const files = {
    ...blank("app/__init__.py", "app/db.py", "app/web/__init__.py", "app/web/forms.py", "app/web/native.pyi"),
    "app/web/views.py": lines(
      "from .forms import A",
      "from .. import db, VERSION",
      "from .native import b",
      "from .....x import y",
    ),
  };
  expect(await resolveIn(files, "app/web/views.py")).toEqual([
    "app/web/forms.py",
    "app/__init__.py",
    "app/db.py",
    "app/web/native.pyi",
    "module:.....x (module-not-found)",
  ]);
});

test.each(["py", "src"])("a call lands on the definition behind __init__.py, under %s/", async (root) => {
  const workspace = await inMemory({
    [`${root}/shop/__init__.py`]: "from .prices import total as sum_up\n",
    [`${root}/shop/prices.py`]: "def total(): pass\n",
    "decoy/prices.py": "def total(): pass\n",
    "tests/test_shop.py": lines("from shop import sum_up", "sum_up()"),
  });
  expect(await callsTo(workspace, `function:${root}/shop/prices.py#total`)).toEqual(["tests/test_shop.py:2"]);
  expect(await callsTo(workspace, "function:decoy/prices.py#total")).toEqual([]);
});

test.each([
  ["pyproject.toml", '[tool.setuptools.packages.find]\nwhere = ["code"]\n'],
  ["pyproject.toml", '[tool.poetry]\npackages = [{ include = "ns", from = "code" }]\n'],
  ["pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["code/ns"]\n'],
  ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = "code"\n'],
  ["setup.py", 'setup(package_dir={"": "code"})\n'],
  ["setup.cfg", "[options]\r\npackage_dir =\r\n    = code\r\n"],
  ["pytest.ini", "[pytest]\npythonpath = . code\n"],
])("%s declares a source root: %j", async (name, content) => {
  const files = {
    [name]: content,
    ...blank("code/ns/a.py", "other/ns/a.py"),
    "tools/run.py": "import ns.a\n",
  };
  expect(await resolveIn(files, "tools/run.py")).toEqual(["code/ns/a.py"]);
});

test("a namespace package spans roots, and others may add to it", async () => {
  const files = {
    ...blank("a/pyproject.toml", "a/src/acme/one/__init__.py", "b/pyproject.toml", "b/src/acme/two.py"),
    "a/run.py": lines("import acme.one", "from acme import two", "import acme.three"),
  };
  expect(await resolveIn(files, "a/run.py")).toEqual([
    "a/src/acme/one/__init__.py",
    "b/src/acme/two.py",
    "module:acme.three",
  ]);
});

test("a script sees its neighbours, and a module in a package does not", async () => {
  const workspace = await inMemory({
    ...blank("scripts/util.py", "app/__init__.py", "app/redis.py", "app/json.py", "redis/Dockerfile"),
    "scripts/run.py": lines("import util", "import app.gone"),
    "app/main.py": lines("import redis", "import json", "import util"),
  });
  expect(await importsOf(workspace, "scripts/run.py")).toEqual([
    "scripts/util.py",
    "module:app.gone (module-not-found)",
  ]);
  expect(await importsOf(workspace, "app/main.py")).toEqual(["module:redis", "module:json", "module:util"]);
});

test("the nearest root wins, and equal ones are all kept", async () => {
  const workspace = await inMemory({
    ...blank("one/app/__init__.py", "two/app/__init__.py"),
    "one/tests/test_app.py": "import app\n",
    "tools/run.py": "import app\n",
  });
  expect(await importsOf(workspace, "one/tests/test_app.py")).toEqual(["one/app/__init__.py"]);
  expect(await importsOf(workspace, "tools/run.py")).toEqual([
    "one/app/__init__.py (several-roots)",
    "two/app/__init__.py (several-roots)",
  ]);
});

test("a test's sample package does not stand in for an installed one", async () => {
  const files = {
    ...blank("tests/stubs/celery/__init__.py", "app/__init__.py"),
    "app/tasks.py": "import celery\n",
  };
  expect(await resolveIn(files, "app/tasks.py")).toEqual(["module:celery"]);
});

test.each([
  ["pyproject.toml", '[tool.setuptools.package-dir]\n"acme.shop" = "code"\n'],
  ["setup.py", 'setup(package_dir={"acme.shop": "code"})\n'],
  ["setup.cfg", "[options]\npackage_dir =\n    acme.shop = code\n"],
])("%s gives a package a folder of another name", async (name, text) => {
  const files = {
    ...blank("code/__init__.py", "code/bill.py", "decoy/bill.py"),
    [name]: text,
    "tests/test_bill.py": lines("import acme.shop.bill", "import acme.bill"),
  };
  expect(await resolveIn(files, "tests/test_bill.py")).toEqual(["code/bill.py", "module:acme.bill"]);
});

test.each([
  ["__path__ = __import__('pkgutil').extend_path(__path__, __name__)", "a/ns/one.py"],
  ["", "module:ns.one (module-not-found)"],
])("a package whose __init__.py has `%s` finds %s", async (text, target) => {
  const files = {
    ...blank("a/pyproject.toml", "b/pyproject.toml", "a/ns/one.py"),
    "a/ns/__init__.py": `${text}\n`,
    "b/ns/__init__.py": `${text}\n`,
    "b/ns/two.py": "from ns.one import one\n",
  };
  expect(await resolveIn(files, "b/ns/two.py")).toEqual([target]);
});
