import { RepociteError } from "../base/errors.ts";
import { ByteWriter } from "../base/varint.ts";
import { type Catalog, encodeCatalog } from "./catalog.ts";
import {
  EXPORT_LISTING,
  EXPORT_OWNER,
  type ExportListing,
  encodeListing,
  SOURCE_TABLE,
  type SourceTable,
  variantKey,
} from "./export-format.ts";
import { presentSegments } from "./export-segments.ts";
import type { Snapshot } from "./snapshot.ts";
import { CATALOG } from "./storage.ts";
import { DERIVED_PREFIX, type Table, withChecksum } from "./table-cache.ts";

const PACK_BYTES = 16 * 1024 * 1024;

type Write = (name: string, bytes: Uint8Array) => Promise<void>;

/** Only `tables` go along, so nothing left over in the cache is given away. */
export async function writeExport(
  snapshot: Snapshot,
  workspaceName: string | undefined,
  write: Write,
  tables: readonly Table[],
): Promise<ExportListing & { sourceBytes: number }> {
  const { catalog, services } = snapshot;
  const { hasher } = services;
  const put = async (kind: "index" | "sources", bytes: Uint8Array) => {
    const object = `${kind}-${hasher.hex(bytes)}.bin`;
    await write(object, bytes);
    return object;
  };
  const blobs: ExportListing["blobs"] = [];
  const addBlob: Write = async (name, bytes) => {
    blobs.push({ name, object: await put("index", bytes), size: bytes.length });
  };

  const { table, packs, sourceBytes } = await packSources(snapshot, (bytes) => put("sources", bytes));

  const exported: Catalog["segments"] = [];
  for await (const { name, bytes } of presentSegments(snapshot)) {
    await addBlob(name, bytes);
    exported.push({ name, size: bytes.length });
  }

  // Stamps, former contents and retired segments tell of this machine, and would make equal exports differ.
  const files = catalog.files.map((file) => ({ ...file, stamp: "" }));
  const portable = { ...catalog, files, segments: exported, table: undefined, former: [], retired: [] };
  await addBlob(CATALOG, encodeCatalog(portable, EXPORT_OWNER, hasher));
  await addBlob(SOURCE_TABLE, new TextEncoder().encode(JSON.stringify(table)));
  for (const stored of tables)
    await addBlob(DERIVED_PREFIX + stored.name, withChecksum(stored, EXPORT_OWNER, hasher));
  const listing = { name: workspaceName, fingerprint: catalog.fingerprint, blobs, packs };
  await write(EXPORT_LISTING, encodeListing(listing));
  return { ...listing, sourceBytes };
}

async function packSources(snapshot: Snapshot, put: (bytes: Uint8Array) => Promise<string>) {
  const table: SourceTable = {};
  const packs: string[] = [];
  let pack = new ByteWriter();
  let sourceBytes = 0;
  const seen = new Set<string>();
  for (const indexed of snapshot.files) {
    const file = snapshot.contentOf(indexed);
    if (seen.has(variantKey(file))) continue;
    seen.add(variantKey(file));
    const text = await snapshot.read(indexed);
    if (text === undefined)
      throw new RepociteError("source-changed", `${file.path} keeps changing. Try again.`);
    const bytes = new TextEncoder().encode(text);
    const checksum = snapshot.services.hasher.checksum(bytes);
    const first = table[file.hash];
    if (first?.[2] === bytes.length && first[3] === checksum) continue;
    if (pack.length > 0 && pack.length + bytes.length > PACK_BYTES) {
      packs.push(await put(pack.finish()));
      pack = new ByteWriter();
    }
    table[first ? variantKey(file) : file.hash] = [packs.length, pack.length, bytes.length, checksum];
    pack.bytes(bytes);
    sourceBytes += bytes.length;
  }
  packs.push(await put(pack.finish()));
  return { table, packs, sourceBytes };
}
