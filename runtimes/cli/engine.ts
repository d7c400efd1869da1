import { createRequire } from "node:module";
import type { WasmPort } from "../../core/ports.ts";

const EVERY_VERSION = [
  "--wasm-tiering-budget=50000000",
  "--wasm-lazy-validation",
  // This only stops a module from being optimised whole. Hot functions still are.
  "--no-wasm-tier-up",
  "--max-inlined-bytecode-size-cumulative=200",
  "--semi-space-growth-factor=8",
  "--no-parallel-scavenge",
  // Left alone, a heap may grow to four times what is alive in it before it is collected.
  "--heap-growing-percent=50",
].join(" ");

/** By V8's version, since it complains aloud of a flag that it does not know. */
const FLAGS: [version: RegExp, flags: string][] = [
  [/^11\.3\./, `${EVERY_VERSION} --interrupt-budget=400000`],
  [/^1[23]\./, `${EVERY_VERSION} --invocation-count-for-turbofan=15000`],
];
const flags = FLAGS.find(([version]) => version.test(process.versions.v8))?.[1];

/**
 * V8 optimises code long before a short command could repay it. These flags make it wait, but not for ever, so a
 * long parse still reaches full speed. They belong to the process, so the library must never set them.
 */
export function delayOptimising(): void {
  if (flags) setFlags(flags);
}

const NEVER_OPTIMISED = ["sqlite.wasm", "bash.wasm"];

/**
 * SQLite's interpreter and the shell's lexer are each one huge function. A few rows or scripts make it count as hot, and
 * optimising it then costs more than all the rest of a query. A module that is compiled without the counters
 * is left as it is.
 */
export function withPlainModules(wasm: WasmPort): WasmPort {
  return {
    async load(file) {
      const binary = await wasm.load(file);
      if (!flags || !NEVER_OPTIMISED.includes(file) || !(binary instanceof Uint8Array)) return binary;
      setFlags("--no-wasm-dynamic-tiering");
      try {
        return new WebAssembly.Module(binary as Uint8Array<ArrayBuffer>);
      } finally {
        setFlags("--wasm-dynamic-tiering");
      }
    },
  };
}

function setFlags(flags: string): void {
  const v8: typeof import("node:v8") = createRequire(import.meta.url)("node:v8");
  v8.setFlagsFromString(flags);
}
