import { RepociteError } from "../../core/base/errors.ts";
import type { Host } from "../../core/operations/session/host.ts";
import type { CachePort, WasmPort } from "../../core/ports.ts";
import { blobOf } from "../../core/store/checked-file.ts";
import { EXPORT_OWNER, type ExportListing, SOURCE_TABLE } from "../../core/store/export-format.ts";
import { NO_FILES, packedSources, type ReadObject } from "../../core/store/export-sources.ts";
import { loadHasher } from "../../core/store/hash.ts";

const readOnly = () => Promise.reject(new Error("an export is read-only"));

/** Loads the index whole, since reading it is synchronous. Sources stay in the store until a query needs them. */
export async function exportedHost(listing: ExportListing, read: ReadObject, wasm: WasmPort): Promise<Host> {
  const hasher = await loadHasher();
  const blobs = new Map<string, Uint8Array>();
  for (const { name, object, size } of listing.blobs) {
    const bytes = await read(object);
    // Each blob checks itself when read. Hashing it here would copy it into WebAssembly memory, which never shrinks.
    if (bytes.length !== size) throw damaged(object);
    blobs.set(name, bytes);
  }
  const sources = packedSources(
    { table: blobs.get(SOURCE_TABLE), names: listing.packs, read, damaged },
    hasher,
  );
  blobs.delete(SOURCE_TABLE);

  const cache: CachePort = {
    owner: EXPORT_OWNER,
    async open(name) {
      const bytes = blobs.get(name);
      return bytes && blobOf(bytes);
    },
    list: async () => listing.blobs.map(({ name, size }) => ({ name, size, writtenAt: 0 })),
    write: readOnly,
    remove: readOnly,
  };
  const ports = { files: NO_FILES, sources, cache, wasm };
  return { isFixed: true, name: listing.name, connect: () => ({ ports }) };
}

function damaged(part: string): RepociteError {
  return new RepociteError("no-index", `The export's ${part} is damaged. Upload the export again.`);
}
