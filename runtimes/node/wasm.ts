import { readFileSync } from "node:fs";
import type { WasmPort } from "../../core/ports.ts";
import { PACKAGE_FOLDER } from "./package-folder.ts";

const BINARIES = new URL("dist/wasm/", PACKAGE_FOLDER);
const PACKED_SECTION = "\u0004gzip";
/** A module's header, and the id and length of its first section. */
const MAX_SECTION_START = 14;

/** The binaries that the package carries. The core can unpack a grammar too, but zlib does it seven times as fast. */
export const packagedWasm: WasmPort = {
  async load(file) {
    const binary = readFileSync(new URL(file, BINARIES));
    const at = binary.subarray(0, MAX_SECTION_START + PACKED_SECTION.length).indexOf(PACKED_SECTION);
    if (at < 0) return binary;
    const { gunzipSync } = await import("node:zlib");
    return gunzipSync(binary.subarray(at + PACKED_SECTION.length));
  },
};
