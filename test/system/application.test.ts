import { expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

/** A form leads through an endpoint, an RPC and a job to a table, across three services. */
const FILES = {
  "compose.yaml": lines(
    "services:",
    "  site: { build: site }",
    "  till: { build: till, environment: [TILL_PORT=1] }",
  ),
  "till.proto": lines(
    'syntax = "proto3";',
    "service Till {",
    "  rpc Charge(Sum) returns (Sum);",
    "}",
    "message Sum {}",
  ),
  "site/requirements.txt": "flask\n",
  "site/templates/total.html": "<b>{{ total }}</b>\n",
  "site/templates/cart.html": lines(
    '{% include "total.html" %}',
    '<form method="post" action="/pay"></form>',
  ),
  "site/templates/about.html": "<p>About</p>\n",
  "site/app.py": lines(
    "import till_pb2_grpc",
    "from flask import Flask, render_template",
    "app = Flask(__name__)",
    '@app.get("/cart")',
    "def cart():",
    '    return render_template("cart.html")',
    '@app.get("/about")',
    "def about():",
    '    return render_template("about.html")',
    '@app.post("/pay")',
    "def pay():",
    "    return till_pb2_grpc.TillStub(channel).Charge(1)",
  ),
  "site/test_cart.py": lines("from app import app", "def test_page():", '    app.test_client().get("/cart")'),
  "site/test_pay.py": lines("from app import app", "def test_page():", '    app.test_client().post("/pay")'),
  "till/requirements.txt": "celery\n",
  "till/server.py": lines(
    "import till_pb2_grpc",
    "from ledger import book",
    "class Service(till_pb2_grpc.TillServicer):",
    "    def Charge(self, request, context):",
    "        book.delay()",
  ),
  "till/ledger.py": lines(
    "from celery import shared_task",
    "@shared_task",
    "def book():",
    '    db.execute("INSERT INTO payments (total) VALUES (1)")',
  ),
};

const opening = inMemory(FILES);

test("a path goes from a form to a table", async () => {
  const { edges } = await (await opening).graph("file:site/templates/cart.html", { to: "table:payments" });
  expect(edges.map(({ relation, to }) => `${relation} ${to}`)).toEqual([
    "requests endpoint:POST /pay",
    "handles function:site/app.py#pay",
    "requests rpc:Till.Charge",
    "handles function:till/server.py#Service.Charge",
    "publishes topic:book",
    "handles function:till/ledger.py#book",
    "writes table:payments",
  ]);
});

test("a changed template reaches the endpoint that renders it, and its test", async () => {
  const { endpoints, tests } = await (await opening).impact("site/templates/total.html");
  expect(endpoints.map(({ key }) => key)).toEqual(["endpoint:GET /cart"]);
  expect(tests.map(({ path }) => path)).toEqual(["site/test_cart.py"]);
});

test("a changed job reaches its senders, and the services that call those", async () => {
  const { channels, endpoints, tests } = await (await opening).impact("till/ledger.py:4");
  expect(channels).toMatchObject([
    { key: "topic:book", requestedBy: [{ path: "till/server.py", line: 5 }] },
    { key: "rpc:Till.Charge", requestedBy: [{ path: "site/app.py", line: 12 }] },
  ]);
  expect(endpoints.map(({ key }) => key)).toEqual(["endpoint:POST /pay"]);
  expect(tests.map(({ path }) => path)).toEqual(["site/test_pay.py"]);
});

test.each([
  ["rpc", "Charge", "till.proto"],
  ["topic", "book", "till/ledger.py"],
  ["service", "till", "compose.yaml"],
])("`ask` finds the kind %s", async (kind, query, path) => {
  const { hits } = await (await opening).ask({ query, kind });
  expect(hits).toContainEqual(expect.objectContaining({ kind, path }));
  expect(new Set(hits.map((hit) => hit.kind))).toEqual(new Set([kind]));
});

test("the wiki lists RPCs and topics, and draws the services of one repository", async () => {
  const { overview, pages } = await (await opening).wiki();
  const [{ channels, componentLinks }] = overview.repositories;
  expect(channels.map(({ key }) => key)).toEqual(["rpc:Till.Charge", "topic:book"]);
  expect(componentLinks).toMatchObject([{ from: "site", to: "till", through: "rpc" }]);
  expect(pages.at(-1).markdown).toMatch(/```mermaid\n[^`]*-->\|"1 RPC"\|/);
});
