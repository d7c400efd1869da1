import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { COMMON } from "./bundle.mjs";
import { ROOT } from "./project.mjs";

const inBundles = (/** @type {string} */ name) => join(ROOT, "dist/js", name);

/**
 * Every byte of the script costs each start, so it lacks what only the commands that do not use it import.
 * @type {import("esbuild").Plugin}
 */
const onlyFrequentCommands = {
  name: "only-frequent-commands",
  setup(builder) {
    const filter = /\/(mcp|server|agents|shrink|wiki)\/[\w-]+\.ts$/;
    builder.onResolve({ filter }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path, external: true } : undefined,
    );
  },
};

/** Writes `cli.js`, the script of the frequent commands and its bytecode. It runs after the other bundles are made. */
export async function bundleCommandLine() {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ["runtimes/cli/run.ts"],
    format: "cjs",
    plugins: [...COMMON.plugins, onlyFrequentCommands],
    supported: { "dynamic-import": false, "template-literal": false },
    define: { ...COMMON.define, "import.meta.url": "__url" },
    banner: { js: '"use strict";' },
    minifyIdentifiers: true,
    write: false,
  });
  const script = asAscii(outputFiles[0]?.text ?? "");
  writeFileSync(inBundles("program.cjs"), script);

  // `init` tells one build from another by `cli.js`. The other commands' chunks are named by their hashes.
  const hash = createHash("sha256")
    .update(script)
    .update(readFileSync(inBundles("commands.js")));
  await build({
    ...COMMON,
    entryPoints: { cli: "runtimes/cli/main.ts", rehearse: "runtimes/cli/rehearse.ts" },
    footer: { js: `// ${hash.digest("hex")}` },
  });
  execFileSync(process.execPath, [inBundles("rehearse.js")], { stdio: ["ignore", "ignore", "inherit"] });
  rmSync(inBundles("rehearse.js"));
}

/**
 * ASCII is read many times faster. With templates lowered, esbuild leaves other characters only in regular
 * expressions, where an escape means the same.
 * @param {string} script
 */
function asAscii(script) {
  return script.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
