import { describe, expect, test } from "vitest";
import { lines } from "../support/workspace.ts";
import { labelled, named, toRun } from "./support.ts";

const untraced = ({ untracedTests }) => untracedTests.map(({ path }) => path).sort();

describe("a Laravel application", () => {
  const phpunit = (name, ...statements) => ({
    [`tests/${name}Test.php`]: lines(
      "<?php",
      `class ${name}Test extends TestCase {`,
      "  public function test_it() {",
      ...statements,
      "  }",
      "}",
    ),
  });
  const FILES = {
    "composer.json": "{}",
    "routes/web.php": lines(
      "<?php",
      "Route::get('/users/{id}/profile', [UserController::class, 'show']);",
      "Route::put('/users/{id}/profile', [UserController::class, 'update']);",
      "Route::post('/books', [BookController::class, 'store']);",
    ),
    "app/UserController.php": lines(
      "<?php",
      "class UserController extends \\Illuminate\\Routing\\Controller {",
      "  public function show() {}",
      "  public function update() {}",
      "}",
    ),
    "app/BookController.php":
      "<?php\nclass BookController {\n  public function store($book) { $book->update(); }\n}\n",
    ...phpunit("Put", "$this->asAdmin()->put('/users/7/profile');"),
    ...phpunit("Get", "$url = '/users/7/profile';", "$this->get($url);"),
    ...phpunit("Expects", "$r = $this->post('/books');", "$r->assertRedirect('/users/7/profile');"),
    ...phpunit("Model", "$book->update([]);"),
    ...phpunit("Direct", "built(UserController::class)->update();"),
    ...phpunit("UnreadPut", "$this->put($user->url());"),
    ...phpunit("UnreadGet", "$this->get($user->url());"),
    ...phpunit("UnreadEnding", "$this->put($user->url() . '/avatar');"),
    ...phpunit("UnreadMethod", "$this->call($method, $user->url());"),
    ...phpunit("Follows", "$this->followingRedirects()->post('/books');"),
    ...phpunit("Submits", "$client->submitForm('Save');"),
  };

  test("an action reaches its own route, and the tests that may send its method there", async () => {
    const impact = await named(FILES, "app/UserController.php#UserController.update");
    expect(impact.endpoints.map(({ key }) => key)).toEqual(["endpoint:PUT /users/{id}/profile"]);
    expect(labelled(impact)).toEqual(["tests/DirectTest.php possible", "tests/PutTest.php proven"]);
    expect(untraced(impact)).toEqual(
      ["Submits", "UnreadMethod", "UnreadPut"].map((name) => `tests/${name}Test.php`),
    );
  });

  test("a page is also reached by the tests that follow a redirect", async () => {
    const impact = await named(FILES, "app/UserController.php#UserController.show");
    expect(labelled(impact)).toEqual(["tests/DirectTest.php possible", "tests/GetTest.php proven"]);
    expect(untraced(impact)).toEqual(
      ["Follows", "Submits", "UnreadGet", "UnreadMethod"].map((name) => `tests/${name}Test.php`),
    );
  });
});

test("a client that follows redirects by itself reaches other pages only from code that redirects", async () => {
  const route = (path, body) =>
    lines("from main import app", `@app.post("${path}")`, `def run(): return ${body}`);
  const pytest = (path) =>
    lines(
      "from fastapi.testclient import TestClient",
      "def test_it(client: TestClient):",
      `    client.post("${path}")`,
    );
  const files = {
    "main.py": 'from fastapi import FastAPI\napp = FastAPI()\n@app.get("/home")\ndef home(): pass\n',
    "login.py": route("/login", 'RedirectResponse("/home", 303)'),
    "ping.py": route("/ping", "1"),
    "tests/test_login.py": pytest("/login"),
    "tests/test_ping.py": pytest("/ping"),
  };
  const impact = await named(files, "main.py#home");
  expect([labelled(impact), untraced(impact)]).toEqual([[], ["tests/test_login.py"]]);
});

test("a name alone still reaches a handler whose object the application makes", async () => {
  const files = {
    "bills.py": "class Bills:\n    def total(self): pass\n",
    "report.py": "def report(source):\n    return source.total()\n",
    "app.py": lines(
      "from flask import Flask",
      "from bills import Bills",
      "app = Flask(__name__)",
      "bills = Bills()",
      'app.add_url_rule("/total", view_func=bills.total)',
    ),
    "tests/test_report.py":
      "from app import bills\nfrom report import report\n\ndef test_it():\n    report(bills)\n",
  };
  const { paths, endpoints } = await named(files, "bills.py#Bills.total");
  expect(endpoints.map(({ key }) => key)).toEqual(["endpoint:GET /total"]);
  expect(paths[0].evidence.map(({ path }) => path)).toContain("report.py");
});

test("a test that makes the application reaches only the handlers that it requests", async () => {
  const supertest = (statement) =>
    lines(
      'import request from "supertest";',
      'import { app } from "../app.js";',
      `test("it", () => ${statement});`,
    );
  const files = {
    "bills.js": "export function list() {}\nexport function pay() {}\nexport function log() {}\n",
    "app.js": lines(
      'import express from "express";',
      'import { list, log, pay } from "./bills.js";',
      "export const app = express();",
      "app.use(log);",
      'app.get("/bills", list);',
      'app.post("/bills", (req, res) => {',
      "  pay();",
      "});",
    ),
    "web/page.js": 'export const load = () => fetch("/bills");\n',
    "test/list.test.js": supertest('request(app).get("/bills")'),
    "test/pay.test.js": supertest('request(app).post("/bills")'),
    "test/other.test.js": supertest("crawl(app)"),
  };
  const listing = await named(files, "bills.js#list");
  expect(toRun(listing)).toEqual(["test/list.test.js", "test/other.test.js"]);
  expect(listing.endpoints[0].requestedBy).toEqual([{ path: "web/page.js", line: 1, basis: "proven" }]);
  expect(toRun(await named(files, "bills.js#pay"))).toEqual(["test/other.test.js", "test/pay.test.js"]);
  expect(toRun(await named(files, "bills.js#log"))).toHaveLength(3);
});

test("in Django, neither a redirect by name, a test's own helper nor a computed import leads to other tests", async () => {
  const testCase = (...body) => lines("from django.test import TestCase", "class It(TestCase):", ...body);
  const files = {
    "shop/__init__.py": "",
    "shop/urls.py": lines(
      "from django.urls import path",
      "from shop import views",
      'urlpatterns = [path("home/", views.home, name="home"),',
      '    path("login/", views.login)]',
    ),
    "shop/views.py": lines(
      "from django.shortcuts import redirect",
      "def home(request): pass",
      'def login(request): return redirect("home")',
    ),
    "plugins.py": "from importlib import import_module\ndef load(name):\n    return import_module(name)\n",
    "tests/test_plugins.py": "from plugins import load\ndef test_it():\n    load(NAME)\n",
    "tests/test_home.py": testCase(
      '    def fetch(self): return self.client.get("/home/")',
      "    def test_it(self): self.fetch()",
    ),
    "tests/test_login.py": testCase('    def test_it(self): self.client.post("/login/").fetch()'),
    "tests/test_follows.py": testCase('    def test_it(self): self.client.post("/login/", follow=True)'),
  };
  const impact = await named(files, "shop/views.py#home");
  expect([labelled(impact), untraced(impact)]).toEqual([
    ["tests/test_home.py proven"],
    ["tests/test_follows.py"],
  ]);
});
