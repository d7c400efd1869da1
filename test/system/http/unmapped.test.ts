import { expect, test } from "vitest";
import { inMemory, lines } from "../../support/workspace.ts";

const npm = (fields: object) => JSON.stringify(fields, null, 1);
const EXPRESS = lines('import express from "express";', "const app = express();");

/** What `status` and the wiki report, which must agree although only the wiki reads every route. */
async function unmappedIn(files: Record<string, string>): Promise<string[]> {
  const workspace = await inMemory(files);
  await workspace.index();
  const { unmapped } = await workspace.status();
  const { overview } = await workspace.wiki({ write: false });
  expect(overview.repositories.flatMap((repository) => repository.unmapped)).toEqual(unmapped);
  return unmapped.map(({ folder, framework, reason }) => `${folder} ${framework} ${reason}`).sort();
}

test("reports each web project without routes, and no other", async () => {
  const idle = Array.from({ length: 20 }, (_, at) => [`late/routes/a${at}.js`, `${EXPRESS}app.use(log);`]);
  expect(
    await unmappedIn({
      "served/package.json": npm({ dependencies: { express: "5" } }),
      "served/index.js": `${EXPRESS}app.get("/bills", () => {});`,
      "late/package.json": npm({ dependencies: { express: "5" } }),
      ...Object.fromEntries(idle),
      "late/z.js": `${EXPRESS}app.get("/late", () => {});`,
      "missed/package.json": npm({ name: "express-shop", dependencies: { express: "5" } }),
      "missed/server.js": `${EXPRESS}load(app);`,
      "missed/test/app.test.js": `${EXPRESS}app.get("/only-in-a-test", () => {});`,
      "mixed/package.json": npm({ dependencies: { express: "5", "@hapi/hapi": "21" } }),
      "mixed/index.js": `${EXPRESS}app.get("/health", () => {});`,
      "async/requirements/base.txt": "aiohttp==3.9",
      "async/run.py": lines("from aiohttp import web", "web.run_app(make())"),
      "site/nuxt.config.ts": "export default {};",
      "site/server/api/all.ts": "register();",
      "static/nuxt.config.ts": "export default {};",
      "chat/mix.exs": "defmodule Chat.MixProject do\nend",
      "chat/lib/chat_web/router.ex": "defmodule ChatWeb.Router do\nend",
      "swift/Package.swift": 'let package = Package(name: "shop")',
      "swift/Sources/routes.swift": "import Vapor",
    }),
  ).toEqual([
    "async aiohttp unsupported-framework",
    "chat Phoenix unsupported-framework",
    "missed Express no-route-found",
    "mixed Hapi unsupported-framework",
    "site Nuxt no-route-found",
    "swift Vapor unsupported-framework",
  ]);
});

test("says nothing of tools, libraries, clients, examples and the parts of an application", async () => {
  const manifests = {
    tool: { devDependencies: { express: "5" } },
    peer: { name: "limiter", peerDependencies: { express: "5" } },
    plugin: { name: "hapi-auth-token", dependencies: { "@hapi/hapi": "21" } },
    "examples/hello": { dependencies: { elysia: "1" } },
    pages: { dependencies: { next: "15" } },
    guards: { name: "guards", dependencies: { express: "5" } },
    start: { scripts: { start: "node ." }, dependencies: { express: "5", bills: "*", guards: "*" } },
    bills: { name: "bills", dependencies: { express: "5" } },
  };
  const files = Object.entries(manifests).flatMap(([folder, fields]) => [
    [`${folder}/package.json`, npm(fields)],
    [`${folder}/index.js`, folder === "bills" ? `${EXPRESS}app.get("/bills", () => {});` : "export {};"],
  ]);
  expect(
    await unmappedIn({
      ...Object.fromEntries(files),
      "crawler/requirements.txt": "aiohttp\ndjango",
      "crawler/main.py": lines("import aiohttp", "from django.db import models", "aiohttp.ClientSession()"),
    }),
  ).toEqual([]);
});

test("the wiki's page and an impact inside the project say so, and one outside does not", async () => {
  const workspace = await inMemory({
    "api/package.json": npm({ dependencies: { "@hapi/hapi": "21" } }),
    "api/bills.js": "export function total() {}",
    "api/bills.test.js": lines(
      'import request from "supertest";',
      'test("lists", () => request(app).get(url));',
    ),
    "cli/package.json": npm({ dependencies: { chalk: "5" } }),
    "cli/print.js": "export function print() {}",
  });
  const { pages } = await workspace.wiki({ write: false });
  expect(pages.map(({ markdown }) => markdown).join()).toContain(
    "depends on Hapi, whose routes are not read.",
  );

  const inside = await workspace.impact({ paths: ["api/bills.js"] });
  const at = inside.boundaries.findIndex(({ reason }) => reason === "unmapped-routes");
  expect(inside.boundaries[at]).toMatchObject({ path: "api/package.json", line: 3 });
  expect(inside.untracedTests.map(({ path }) => path)).toEqual(["api/bills.test.js"]);
  const outside = await workspace.impact({ paths: ["cli/print.js"] });
  expect(outside.boundaries.map(({ reason }) => reason)).not.toContain("unmapped-routes");
});

test("a file route whose URL says test is the application's, and one in a test's folder is not", async () => {
  const site = (top: string) => ({
    [`${top}/next.config.js`]: "module.exports = {};",
    [`${top}/app/api/mail/test/route.ts`]: "export function POST() {}",
  });
  const workspace = await inMemory({ ...site("web"), ...site("tests/site") });
  const [repository] = (await workspace.wiki({ write: false })).overview.repositories;
  expect(repository?.endpoints.map(({ path }) => path)).toEqual(["web/app/api/mail/test/route.ts"]);
  expect(repository?.unmapped).toEqual([]);
});
