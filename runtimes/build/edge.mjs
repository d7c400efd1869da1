import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./project.mjs";
import { defineVersions } from "./versions.mjs";

const COPIED = {
  "sqlite.wasm": "dist/wasm/sqlite.wasm",
  "o200k.wasm": "dist/wasm/o200k.wasm",
  "xxhash.wasm": "node_modules/xxhash-wasm/workerd/xxhash.wasm",
  "wrangler.toml": "runtimes/edge/wrangler.toml",
};

/** Makes `dist/edge`, a folder that deploys as it is. Returns the files that went in. */
export async function bundleEdge() {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["runtimes/edge/worker.ts"],
    outfile: "dist/edge/worker.js",
    bundle: true,
    format: "esm",
    platform: "browser",
    conditions: ["workerd"],
    // Only the parser names Node's modules, and the worker never parses.
    external: ["*.wasm", "fs/promises", "module", "node:*"],
    alias: { "sql.js": "sql.js/dist/sql-wasm-browser.js" },
    // sql.js takes workerd for a web worker, and asks where its script is.
    define: { "self.location.href": '""' },
    plugins: [defineVersions],
    target: "es2023",
    legalComments: "none",
    minify: true,
    metafile: true,
  });
  for (const [name, source] of Object.entries(COPIED))
    copyFileSync(join(ROOT, source), join(ROOT, "dist/edge", name));
  return Object.keys(metafile.inputs);
}
