import { createRequire } from "node:module";
import type { WasmPort } from "../../core/ports.ts";

/** Left alone, a heap may grow to four times what is alive in it before it is collected. */
const USUAL_GROWTH = "--heap-growing-percent=50";
const EVERY_VERSION = [
  "--wasm-tiering-budget=500000000",
  "--wasm-lazy-validation",
  // This only stops a module from being optimised whole. Hot functions still are.
  "--no-wasm-tier-up",
  "--max-inlined-bytecode-size-cumulative=200",
  "--max-inlined-bytecode-size=120",
  "--no-turbo-inline-array-builtins",
  "--no-turbo-loop-peeling",
  // A pattern would first be compiled for an interpreter, and again when it is used a second time.
  "--no-regexp-tier-up",
  "--semi-space-growth-factor=8",
  "--no-parallel-scavenge",
  USUAL_GROWTH,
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

/**
 * For a server, which runs long enough to repay all optimising, and holds what it has worked out. Incremental marking
 * keeps all that is allocated while it runs, which under steady work more than doubles the heap.
 */
export function limitHeapGrowth(): void {
  if (flags) setFlags(`${USUAL_GROWTH} --no-incremental-marking`);
}

/** For work that holds much, where half as much again would be hundreds of megabytes. */
export function keepHeapSmall(): void {
  if (flags) setFlags("--heap-growing-percent=20");
}

/** An index that needs no workers has a small heap, most of which is the program, and each collection traces all of it. */
export function collectRarely(): void {
  if (!flags) return;
  setFlags("--heap-growing-percent=150");
  process.once("worker", () => setFlags(USUAL_GROWTH));
}

const OPTIMISED = ["tree-sitter.wasm", "lexer-input.wasm"];

/**
 * SQLite's interpreter and each grammar's lexer are one huge function. A few rows or lines make it count as hot, and
 * optimising it then costs more than it saves on anything that one thread is given. A module that is compiled without the
 * counters is left as it is.
 */
export function withPlainModules(wasm: WasmPort): WasmPort {
  return {
    async load(file) {
      const binary = await wasm.load(file);
      if (!flags || OPTIMISED.includes(file) || !(binary instanceof Uint8Array)) return binary;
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
