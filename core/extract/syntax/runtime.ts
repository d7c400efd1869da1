import { Parser } from "web-tree-sitter";
import { compileWasm, instantiateFrom } from "../../base/wasm.ts";
import type { WasmPort } from "../../ports.ts";

/** What tree-sitter's WebAssembly instance shares with the grammars that are linked to it. */
export interface Runtime {
  memory: WebAssembly.Memory;
  /** A pointer to a function is an index into this. */
  table: WebAssembly.Table;
  malloc(bytes: number): number;
  free(address: number): void;
}

// web-tree-sitter keeps one instance for the whole thread.
let started: Runtime | undefined;

export async function startRuntime(wasm: WasmPort): Promise<Runtime> {
  const { instantiateWasm } = instantiateFrom(await compileWasm(wasm, "tree-sitter.wasm"));
  const memory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  const options = {
    wasmMemory: memory,
    printErr() {},
    instantiateWasm(...[imports, ready]: Parameters<typeof instantiateWasm>) {
      const exports = instantiateWasm(imports, ready);
      const table = imports.env?.__indirect_function_table;
      started ??= { memory, table, malloc: exports.malloc, free: exports.free } as Runtime;
      return exports;
    },
  };
  await Parser.init(options);
  if (!started) throw new Error("tree-sitter was started by other code");
  return started;
}

/** The pointer that a web-tree-sitter object wraps. */
export function addressOf(handle: object): number {
  return (handle as [number])[0];
}
