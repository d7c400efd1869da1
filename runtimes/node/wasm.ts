import { readFileSync } from "node:fs";
import type { WasmPort } from "../../core/ports.ts";
import { PACKAGE_FOLDER } from "./package-folder.ts";

const BINARIES = new URL("dist/wasm/", PACKAGE_FOLDER);

/** The binaries that the package carries. */
export const packagedWasm: WasmPort = {
  load: async (file) => readFileSync(new URL(file, BINARIES)),
};
