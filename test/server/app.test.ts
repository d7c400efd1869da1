import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { describe, expect, test } from "vitest";
import { RepociteError } from "../../core/base/errors.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { createApp } from "../../runtimes/server/index.ts";
import { makeFolder, makeRepo } from "../support/folder.ts";
import { inMemory, onDisk, onPorts } from "../support/workspace.ts";

const FILES = {
  "src/db.ts": "export function connect() {}\n",
  "src/app.ts": 'import { connect } from "./db";\nconnect();\n',
};
const app = createApp(await inMemory(FILES));
const posted = (body) => ({ method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) });

async function failureAt(target, path, init?) {
  const response = await target.request(path, init);
  const { code, message } = (await response.json()).error;
  return `${response.status} ${code}: ${message}`;
}

describe("arguments", () => {
  test("a URL's parameters are typed by the schema, and mean what a body does", async () => {
    const byUrl = await app.request("/api/graph?key=connect&depth=2&export=false");
    const byBody = await app.request("/api/graph", posted({ key: "connect", depth: 2 }));
    expect(await byUrl.json()).toEqual(await byBody.json());
    const { changes } = await (await app.request("/api/impact?paths=src/db.ts&paths=src/app.ts")).json();
    expect(new Set(changes.map(({ path }) => path)).size).toBe(2);
    expect((await (await app.request("/api/ask?query=404")).json()).terms).toEqual(["404"]);
  });

  test("text is given only to a client that prefers it", async () => {
    const answer = async (accept) =>
      (await app.request("/api/ask?query=connect", { headers: { accept } })).text();
    expect(await answer("text/plain")).toMatch(/^src\/db.ts:1 /);
    for (const accept of ["*/*", "application/json, text/plain, */*", "text/html"]) {
      expect(await answer(accept)).toMatch(/^{/);
    }
  });

  test.each([
    ["/api/ask", undefined, "400 usage: query is required"],
    ["/api/ask?query=x&limit=many", undefined, "400 usage: limit must be a whole number"],
    ["/api/ask?query=x&query=y", undefined, "400 usage: query is given more than once"],
    ["/api/ask?query=x&constructor=1", undefined, "400 usage: Unknown argument constructor"],
    ["/api/ask", posted("{"), "400 usage: The body is not JSON"],
    ["/api/ask", posted("[]"), "400 usage: The body must be a JSON object"],
    ["/api/ask", posted({ query: "x", root: "/" }), "400 usage: Unknown argument root"],
    ["/api/ask", posted({ query: "x", from: "src" }), "400 usage: Unknown argument from"],
    ["/api/ask", posted({ query: "x".repeat(300_000) }), "413 limit-exceeded: query is longer"],
    ["/api/expand?path=src/gone.ts", undefined, "404 not-indexed"],
    ["/api/aks", undefined, "404 not-found: Unknown command. Did you mean ask?"],
    ["/api/init", posted({}), "404 not-found: This server does not offer init"],
    ["/api/export", posted({ dir: "out" }), "404 not-found: This server does not offer export"],
    ["/api/index", undefined, "405 method-not-allowed: index takes POST"],
    ["/api/ask", { method: "DELETE" }, "405 method-not-allowed"],
    ["/elsewhere", undefined, "404 not-found"],
  ])("%s is refused with its cause (%#)", async (path, init, expected) => {
    expect(await failureAt(app, path, init)).toContain(expected);
  });

  test("a body that never ends is refused at the limit", async () => {
    const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(2 ** 20)) });
    expect(await failureAt(app, "/api/compact", { method: "POST", body, duplex: "half" })).toBe(
      "413 limit-exceeded: The body is longer than the limit of 40 MiB.",
    );
  });
});

test("a failure of the run has its own status", async () => {
  const missing = () => Promise.reject(new RepociteError("model-unavailable", "No such model."));
  const modelless = createApp(await onPorts({ files: memoryFiles(FILES), embeddings: { open: missing } }));
  expect(await failureAt(modelless, "/api/ask?query=x&refresh=false")).toContain("503 no-index");
  expect(await failureAt(modelless, "/api/context?query=connect&semanticModel=m")).toContain(
    "503 model-unavailable",
  );
  const unsettled = createApp(await inMemory({ "repocite.json": "[" }));
  expect(await failureAt(unsettled, "/api/ask?query=x")).toContain("422 invalid-settings");
});

test("no request reads a file that is not indexed, or writes one", async () => {
  const outside = join(makeFolder({ "notes.txt": "walrus\n" }), "notes.txt");
  const root = makeRepo({ ...FILES, ".gitignore": "ignored.txt\n", "ignored.txt": "walrus\n" });
  const workspace = await onDisk(root);
  await workspace.init();
  const local = createApp(workspace);
  const before = readdirSync(root, { recursive: true });
  for (const path of [outside, "../notes.txt", "ignored.txt", ".git/config"]) {
    expect(await failureAt(local, "/api/expand", posted({ path }))).toMatch(/^40[04] /);
  }
  expect(await (await local.request("/api/compact", posted({ text: outside }))).text()).not.toContain(
    "walrus",
  );
  expect(await failureAt(local, "/api/impact", posted({ diff: outside }))).toContain(
    "The diff names no file",
  );
  expect(await failureAt(local, "/api/wiki", posted({ out: "pages" }))).toContain("Unknown argument out");
  expect((await (await local.request("/api/wiki?write=true")).json()).pages.length).toBeGreaterThan(0);
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});

describe("access", () => {
  const statusWith = async (target, headers, path = "/api/status") =>
    (await target.request(path, { headers: { host: "127.0.0.1:7343", ...headers } })).status;

  test.each([
    [{ host: "localhost:7343" }, 200],
    [{ host: "[::1]:7343", origin: "http://[::1]:7343" }, 200],
    [{ origin: "http://localhost:7343" }, 200],
    [{ host: "other.invalid" }, 403],
    [{ host: "127.0.0.1.other.invalid" }, 403],
    [{ origin: "http://other.invalid:7343" }, 403],
    [{ origin: "http://localhost:3000" }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "cross-site" }, 403],
  ])("%j gets %i", async (headers, status) => {
    expect(await statusWith(app, headers)).toBe(status);
    expect(await statusWith(app, headers, "/mcp")).toBe(status === 200 ? 405 : status);
  });

  test("a token guards all but the health check", async () => {
    const guarded = createApp(await inMemory(FILES), { token: "sesame", hosts: ["code.invalid"] });
    for (const path of ["/api/status", "/api/unknown", "/mcp", "/openapi.json"]) {
      for (const authorization of ["", "Bearer sesam", "Bearer sesame2", "Basic sesame"]) {
        expect(await statusWith(guarded, { authorization }, path)).toBe(401);
      }
    }
    expect(await statusWith(guarded, {}, "/healthz")).toBe(200);
    const authorization = "bearer sesame";
    expect(
      await statusWith(guarded, { authorization, host: "code.invalid", origin: "https://code.invalid" }),
    ).toBe(200);
    expect(await statusWith(guarded, { authorization, host: "other.invalid" })).toBe(403);
  });

  test("other names cannot be allowed without a token", async () => {
    const workspace = await inMemory(FILES);
    expect(() => createApp(workspace, { hosts: "any" })).toThrow("needs a token");
    expect(() => createApp(workspace, { hosts: ["code.invalid"] })).toThrow("needs a token");
    expect(() => createApp(workspace, { token: "" })).toThrow("printable ASCII");
  });
});

test("the OpenAPI document lists the routes that answer, with their schemas", async () => {
  const { paths } = await (await app.request("/openapi.json")).json();
  expect(paths["/api/context"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["query"],
    properties: { budget: { type: "integer", minimum: 256, maximum: 100_000, default: 3000 } },
  });
  expect(paths).not.toHaveProperty("/api/init");
  for (const [path, methods] of Object.entries(paths)) {
    for (const method of ["get", "post"]) {
      const { status } = await app.request(path, { method: method.toUpperCase() });
      expect([404, 405].includes(status), `${method} ${path}`).toBe(!(method in methods));
    }
  }
});

test("it mounts in another app, and leaves that app's routes alone", async () => {
  const parent = new Hono().mount("/code", app.fetch).get("/", (context) => context.text("home"));
  expect((await (await parent.request("/code/api/ask?query=connect")).json()).hits[0].path).toBe("src/db.ts");
  expect(await (await parent.request("http://other.invalid/")).text()).toBe("home");
});
