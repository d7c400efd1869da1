import { describe, expect, test } from "vitest";
import { lines } from "../support/workspace.ts";
import { labelled, named } from "./support.ts";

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
    ...phpunit("Direct", "app(UserController::class)->update();"),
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
