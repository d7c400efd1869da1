import { expect, onTestFinished, test, vi } from "vitest";
import { RouteTree } from "../../../core/system/http/route-tree.ts";
import { makeFolder, writeFiles } from "../../support/folder.ts";
import { filesIn } from "../../support/samples.ts";
import { inMemory, onDisk } from "../../support/workspace.ts";
import { edgesOf, mapOf } from "./support.ts";

const FILES = filesIn(`
--- billing/app.ts
import express from "express";
import { router } from "./routes";
import { PREFIX } from "./settings";
const app = express();
app.use(PREFIX, router);
app.get("/health", (req, res) => res.send("ok"));
--- billing/settings.ts
export const PREFIX = "/api/v1";
--- billing/routes.ts
import { Router } from "express";
import { findBill, listBills } from "./service";
export const router = Router();
router.get("/bills", listBills);
router.get("/bills/:id", async (req, res) => {
  res.json(await findBill(req.params.id));
});
--- billing/service.ts
export function listBills() {}
export function findBill(id) {}
--- billing/test/routes.test.ts
import express from "express";
import { router } from "../routes";
const app = express();
app.use("/mounted", router);
app.get("/probe", () => {});
--- billing/openapi.yaml
openapi: 3.0.3
servers:
  - url: https://example.com/api/v1
paths:
  /bills/{billId}:
    get:
      operationId: getBill
      responses:
        "200":
          $ref: "#/components/responses/Bill"
        404:
          description: Missing
  /refunds:
    post:
      responses: {}
components:
  responses:
    Bill:
      $ref: "#/components/responses/Bill"
--- ledger/swagger.json
{ "swagger": "2.0", "basePath": "/api/v1",
  "paths": { "/entries": {
    "get": { "responses": { "200": {} } } } } }
--- ledger/broken.yaml
openapi: 3.1.0
paths: [
--- ledger/main.py
from fastapi import APIRouter, FastAPI
router = APIRouter(prefix="/v1")
@router.get("/entries")
def entries(): pass
app = FastAPI()
app.include_router(router, prefix="/api")
@app.get("/health")
def health(): pass
--- web/client.ts
export const showBill = (id) => fetch(\`/api/v1/bills/\${id}\`);
export const refund = () => fetch("/api/v1/refunds", { method: "POST" });
`);
const BILL = "endpoint:GET /api/v1/bills/:id";
const INLINE = "function:billing/routes.ts#(inline:5)";
const workspace = await inMemory(FILES);

test("prefixes are composed across files, and the handler is linked", async () => {
  const handles = (key) => edgesOf(workspace, key, { relation: "handles" });
  expect(await handles("endpoint:GET /api/v1/bills")).toEqual([
    "endpoint:GET /api/v1/bills handles function:billing/service.ts#listBills",
  ]);
  expect(await handles("endpoint:GET /api/v1/entries")).toEqual([
    "endpoint:GET /api/v1/entries handles function:ledger/main.py#entries",
  ]);
});

test("a walk leads through an inline handler, both ways", async () => {
  const steps = [`${BILL} handles ${INLINE}`, `${INLINE} calls function:billing/service.ts#findBill`];
  expect(await edgesOf(workspace, BILL, { direction: "out", depth: 2 })).toEqual(steps);
  expect(await edgesOf(workspace, "findBill", { direction: "in", depth: 3 })).toEqual(
    expect.arrayContaining([...steps, `function:web/client.ts#showBill requests ${BILL}`]),
  );
});

test("the routes are read only for a query that could touch one", async () => {
  const readRoutes = vi.spyOn(RouteTree.prototype, "endpoints");
  onTestFinished(() => readRoutes.mockRestore());
  const fresh = await inMemory({
    ...FILES,
    "tools/text.ts": "function trim() {}\nexport function shout() { trim(); }\n",
  });
  const call = "function:tools/text.ts#shout calls function:tools/text.ts#trim";
  expect(await edgesOf(fresh, "trim", { depth: 2 })).toContain(call);
  expect(await edgesOf(fresh, "trim", { direction: "in", relation: "calls" })).toEqual([call]);
  expect(readRoutes).not.toHaveBeenCalled();

  await fresh.graph("findBill", { direction: "in" });
  expect(readRoutes).toHaveBeenCalledOnce();
});

test("a file that no import links to web code is near it if they share a name", async () => {
  const fresh = await inMemory(
    filesIn(`--- server/app.js
import express from "express";
express().get("/bills", () => {});
--- web/composables/send.js
export function sendTo(path) { return fetch(path); }
--- web/pages/list.js
export function loadPage() { return sendTo("/bills"); }
`),
  );
  const readRoutes = vi.spyOn(RouteTree.prototype, "endpoints");
  onTestFinished(() => readRoutes.mockRestore());
  await fresh.graph("loadPage", { direction: "out" });
  expect(readRoutes).toHaveBeenCalledOnce();
});

test.each([
  "GET /api/v1/bills/{billId}",
  "/api/v1/bills/<int:pk>",
  "endpoint:GET /api/v1/bills/:x",
  "bills/:",
])("%s selects the endpoint", async (key) => expect((await workspace.graph(key)).matches).toEqual([BILL]));

test("two services with one route are told apart by their citations", async () => {
  const { edges } = await workspace.graph("endpoint:GET /health", { relation: "handles" });
  expect(edges.map(({ path, line, to }) => `${path}:${line} ${to}`)).toEqual([
    "billing/app.ts:6 function:billing/app.ts#(inline:6)",
    "ledger/main.py:7 function:ledger/main.py#health",
  ]);
});

test("a test's routes come last, and its mounts leave the application's paths alone", async () => {
  const { endpoints } = await mapOf(workspace);
  expect(endpoints.filter(({ inTest }) => inTest)).toEqual([endpoints.at(-1)]);
  expect(endpoints.filter(({ path }) => path.includes("mounted"))).toEqual([]);
  expect(endpoints.find(({ key }) => key === BILL).mounts).toEqual([
    { file: "billing/app.ts", line: 5, prefix: "/api/v1" },
  ]);
});

test("operations join their endpoints, and a malformed document stops nothing", async () => {
  const { operations, malformed } = await mapOf(workspace);
  expect(operations.map(({ key, line, end, endpoints }) => [key, line, end, endpoints.length])).toEqual([
    [BILL, 6, 12, 1],
    ["endpoint:POST /api/v1/refunds", 14, 15, 0],
    ["endpoint:GET /api/v1/entries", 3, 3, 1],
  ]);
  expect(malformed.map(({ path }) => path)).toEqual(["ledger/broken.yaml"]);
  const pointer = "#/paths/~1bills~1{billId}/get";
  expect((await workspace.graph(BILL)).nodes[0].operations[0].responses).toEqual([
    { status: "200", pointer: `${pointer}/responses/200`, line: 9, schema: "#/components/responses/Bill" },
    { status: "404", pointer: `${pointer}/responses/404`, line: 11 },
  ]);
  expect(await edgesOf(workspace, "refund", { relation: "requests" })).toEqual([
    "function:web/client.ts#refund requests endpoint:POST /api/v1/refunds",
  ]);
});

test("routers that mount each other, and very long chains, come to an end", async () => {
  const chain = Array.from({ length: 150 }, (_, at) => `.get("/r${at}", f)`).join("\n");
  const cyclic = await inMemory({
    "a.js": `import { Router } from "express";
      const a = Router(), b = Router(), f = () => {};
      a.use("/b", b); b.use("/a", a); a.use("/self", a);
      b.get("/x", f);
      Router()${chain};`,
  });
  const paths = (await mapOf(cyclic)).endpoints.map(({ path }) => path);
  expect(paths).toContain("/b/x");
  expect(paths).toHaveLength(151);
}, 60_000);

test("after each edit, the stored map is the one that a fresh index gives", async () => {
  const root = makeFolder(FILES);
  const cache = makeFolder({});
  const edits = [
    { "billing/settings.ts": 'export const PREFIX = "/api/v22";\n' },
    { "billing/service.ts": "function first() {}\nexport function listBills() {}\n" },
    { "billing/admin.ts": "export {};\n" },
    {
      "billing/admin.ts":
        'import express from "express";\nimport { router } from "./routes";\nexpress().use("/admin", router);\n',
    },
    { "billing/openapi.yaml": "openapi: 3.0.0\npaths:\n  /health:\n    get: {}\n" },
  ];
  const maps = [await mapOf(await onDisk(root, { cache }))];
  for (const edit of edits) {
    writeFiles(root, edit);
    maps.push(await mapOf(await onDisk(root, { cache })));
    expect(maps.at(-1)).toEqual(await mapOf(await onDisk(root)));
  }
  expect(new Set(maps.map((map) => JSON.stringify(map))).size).toBe(edits.length);
}, 120_000);
