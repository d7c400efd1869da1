import { expect, test } from "vitest";
import { lines } from "../support/workspace.ts";
import { labelled, named } from "./support.ts";

const APP = lines(
  "from flask import Flask",
  "app = Flask(__name__)",
  '@app.post("/bills/<id>/pay")',
  "def pay(id): pass",
  '@app.get("/bills/<id>/pay")',
  "def form(id): pass",
  '@app.get("/bills/<id>")',
  "def show(id): pass",
  '@app.get("/bills/latest")',
  "def latest(): pass",
);

/** No reader knows this client. */
const pytest = (statement) => lines("def test_it(browser):", `    ${statement}`);

const FILES = {
  "app.py": APP,
  "tests/test_filled_in.py": pytest('browser.post(f"/bills/{bill.id}/pay?now=1")'),
  "tests/test_set_up.py": lines(
    "import unittest",
    "class Pay(unittest.TestCase):",
    '    def setUp(self): self.url = "http://testserver/bills/%d/pay" % 7',
    "    def test_it(self): self.browser.post(self.url)",
  ),
  "tests/test_form.py": pytest('browser.get("/bills/7/pay")'),
  "tests/test_joined.py": pytest('browser.get("/bills/" + bill.id)'),
  "tests/test_latest.py": pytest('browser.get("/bills/latest")'),
  "tests/test_words.py": pytest('print("pay the bills", "bills/7/pay", "/old/bills/7/pay")'),
  "e2e/pay.test.js":
    'test("pays", async () => {\n  await request(server).post(`/bills/$' + "{id}/pay`);\n});\n",
};

test.each([
  ["pay", ["e2e/pay.test.js", "tests/test_filled_in.py", "tests/test_set_up.py"]],
  ["form", ["tests/test_form.py", "tests/test_set_up.py"]],
  ["show", ["tests/test_joined.py"]],
  ["latest", ["tests/test_latest.py"]],
])("the handler %s reaches the tests that spell a path of its route", async (handler, tests) => {
  expect(labelled(await named(FILES, `app.py#${handler}`))).toEqual(tests.map((path) => `${path} possible`));
});
