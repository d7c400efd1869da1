import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./project.mjs";
import { defineVersions } from "./versions.mjs";

const ENTRY_POINTS = {
  app: "web/main.tsx",
  style: "web/styles/index.css",
  "colour-worker": "web/colour/worker.ts",
  "workspace-worker": "runtimes/browser/workspace-worker.ts",
  "index-worker": "runtimes/browser/index-worker.ts",
};

/** Writes the browser app, less the binaries, to `dist/web`. Returns the files that went in. */
export async function bundleWeb() {
  cpSync(join(ROOT, "web/public"), join(ROOT, "dist/web"), { recursive: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRY_POINTS,
    outdir: "dist/web/assets",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "browser",
    // The syntax colourer runs in a worker, where its browser build would look for a document.
    conditions: ["worker"],
    alias: { "sql.js": "sql.js/dist/sql-wasm-browser.js" },
    // tree-sitter imports these only under Node.
    external: ["fs/promises", "module"],
    loader: { ".woff2": "file" },
    plugins: [defineVersions],
    target: ["chrome123", "firefox125", "safari17.5"],
    legalComments: "none",
    minify: true,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
