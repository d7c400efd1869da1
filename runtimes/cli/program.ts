import { createRequire } from "node:module";
import { PACKAGE_FOLDER } from "../node/package-folder.ts";

// Importing one of Node's modules loads all that it could ever need, so they are required.
const require = createRequire(import.meta.url);

export type Program = typeof import("./run.ts");

const BUNDLES = new URL("dist/js/", PACKAGE_FOLDER);
const SCRIPT = new URL("program.cjs", BUNDLES);
/** Only a Node like the one that built the package can use it. Any other compiles the script. */
export const BYTECODE = new URL(
  `program-${process.versions.v8}-${process.platform}-${process.arch}.bin`,
  BUNDLES,
);

/** The commands that an agent runs at every step. */
const IN_SCRIPT = new Set(["ask", "context", "expand", "graph", "impact", "index", "map", "outline", "refs"]);

export function isInScript([command = ""]: readonly string[]): boolean {
  return IN_SCRIPT.has(command);
}

/** Every command, as modules. */
export function loadModules(): Promise<Program> {
  return import(new URL("commands.js", BUNDLES).href);
}

/** One script starts far sooner than dozens of modules, and only a script can be given its bytecode. */
export function loadScript(): { program: Program; bytecode(): Uint8Array } {
  const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
  const { Script }: typeof import("node:vm") = require("node:vm");
  const source = `(function (module, require, __url) {${readFileSync(SCRIPT, "latin1")}\n})`;
  const cachedData = existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  const script = new Script(source, { filename: SCRIPT.href, cachedData });
  const module = { exports: {} as Program };
  script.runInThisContext()(module, require, SCRIPT.href);
  return { program: module.exports, bytecode: () => script.createCachedData() };
}
