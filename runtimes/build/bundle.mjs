import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { ROOT } from "./project.mjs";
import { defineVersions } from "./versions.mjs";

const ENTRY_POINTS = {
  commands: "runtimes/cli/run.ts",
  index: "runtimes/node/index.ts",
  core: "core/index.ts",
  server: "runtimes/server/index.ts",
  worker: "runtimes/node/worker.ts",
  backend: "runtimes/node/backend-worker.ts",
};

/**
 * A module is shaken once for all entry points. If the MCP SDK, which uses all of zod, shared it with the table of
 * operations, every command would load all of it.
 * @type {import("esbuild").Plugin}
 */
const ownZodForTheSdk = {
  name: "own-zod-for-the-sdk",
  setup(builder) {
    const COPY = "zod-of-the-sdk";
    builder.onResolve({ filter: /^zod(\/|$)/ }, async ({ path, importer, resolveDir, kind }) => {
      if (!importer.includes("@modelcontextprotocol")) return undefined;
      return { ...(await builder.resolve(path, { resolveDir, kind })), suffix: `?${COPY}` };
    });
    builder.onResolve({ filter: /^\./ }, async ({ path, pluginData, resolveDir, kind }) => {
      if (pluginData !== COPY) return undefined;
      return { ...(await builder.resolve(path, { resolveDir, kind })), suffix: `?${COPY}` };
    });
    builder.onLoad({ filter: /node_modules[\\/]zod[\\/]/ }, ({ path, suffix }) => {
      return suffix ? { contents: readFileSync(path), pluginData: COPY } : undefined;
    });
  },
};

/**
 * tree-sitter imports two Node modules on paths that are never taken here. Left in, they would keep `core` from
 * being bundled for a browser.
 * @type {import("esbuild").Plugin}
 */
const noNodeForTreeSitter = {
  name: "no-node-for-tree-sitter",
  setup(builder) {
    builder.onResolve({ filter: /^(fs\/promises|module)$/ }, ({ importer }) =>
      importer.includes("web-tree-sitter") ? { path: "empty", namespace: "unused" } : undefined,
    );
    builder.onLoad({ filter: /^/, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** @satisfies {import("esbuild").BuildOptions} */
export const COMMON = {
  absWorkingDir: ROOT,
  outdir: "dist/js",
  bundle: true,
  format: "esm",
  platform: "node",
  mainFields: ["module", "main"],
  // Binaries come through the WASM port, so sql.js and tree-sitter are kept from loading Node's modules to
  // find them: one has a build without that code, and the other skips it inside an Electron renderer.
  // The Node build of yaml calls `require`, which an ES module does not have.
  // The MCP SDK's Node build adds a large validator that is never used here, and would tie `server` to Node.
  // The Node builds of @exodus/bytes import `node:buffer`, which would do the same to `core`.
  alias: {
    "@exodus/bytes": "./node_modules/@exodus/bytes",
    "sql.js": "sql.js/dist/sql-wasm-browser.js",
    yaml: "./node_modules/yaml/browser/index.js",
    "@modelcontextprotocol/server/_shims":
      "./node_modules/@modelcontextprotocol/server/dist/shimsBrowser.mjs",
  },
  plugins: [ownZodForTheSdk, noNodeForTreeSitter, defineVersions],
  define: { "process.type": '"renderer"' },
  target: "node20.19",
  legalComments: "none",
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
};

/** Bundles the dependencies in, so that the package installs nothing else. Returns the files that went in. */
export async function bundle() {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: ENTRY_POINTS,
    splitting: true,
    charset: "utf8",
  });
  return Object.keys(metafile.inputs);
}
