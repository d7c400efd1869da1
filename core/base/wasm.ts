import type { WasmPort } from "../ports.ts";

export async function compileWasm(wasm: WasmPort, file: string): Promise<WebAssembly.Module> {
  const loaded = await wasm.load(file);
  // Compiling synchronously is quicker, but browsers refuse it for large binaries.
  return loaded instanceof Uint8Array ? WebAssembly.compile(loaded as Uint8Array<ArrayBuffer>) : loaded;
}

/** Emscripten options that start a library from a module we hold, so that it fetches and reads nothing. */
export function instantiateFrom(module: WebAssembly.Module) {
  return {
    instantiateWasm(
      imports: WebAssembly.Imports,
      ready: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): WebAssembly.Exports {
      const instance = new WebAssembly.Instance(module, imports);
      ready(instance, module);
      return instance.exports;
    },
  };
}
