import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Hono } from "hono";
import { PACKAGE_FOLDER } from "../node/package-folder.ts";

const DIST = fileURLToPath(new URL("dist/", PACKAGE_FOLDER));

/** Adds the web app that the package carries, and the binaries that it loads. */
export function addWebApp(app: Hono): void {
  const root = `${DIST}web`;
  if (!existsSync(root)) return;
  app.get("/wasm/:file{[\\w.-]+\\.wasm}", serveStatic({ root: DIST }));
  app.get("*", serveStatic({ root }));
}
