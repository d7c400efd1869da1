import { RepociteError } from "../base/errors.ts";
import { ByteWriter } from "../base/varint.ts";
import { type Catalog, encodeCatalog } from "./catalog.ts";
import { DERIVED_PREFIX, DerivedTables, NOTE_PREFIX, withChecksum } from "./derived-tables.ts";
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
import { Snapshot } from "./snapshot.ts";
import { CATALOG } from "./storage.ts";

const PACK_BYTES = 16 * 1024 * 1024;

type Write = (name: string, bytes: Uint8Array) => Promise<void>;

/**
 * `derive` works out the tables that go along. Only those do, so nothing left over in the cache is given away.
 * It returns those that are to go in another form than they are stored in.
 */
export async function writeExport(
  snapshot: Snapshot,
  workspaceName: string | undefined,
  write: Write,
  derive: (snapshot: Snapshot) => Promise<Map<string, Uint8Array>>,
): Promise<ExportListing & { sourceBytes: number }> {
  const { catalog, segments, services } = snapshot;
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

  const derived = new RecordedTables(snapshot);
  const reworked = await derive(new Snapshot(catalog, segments, { ...services, derived }, snapshot.outdated));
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
  for (const name of [...derived.used.keys()].filter((used) => !used.startsWith(NOTE_PREFIX)).sort()) {
    const value = reworked.get(name) ?? derived.used.get(name);
    if (value) await addBlob(DERIVED_PREFIX + name, withChecksum(value, EXPORT_OWNER, hasher));
  }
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
  for (const file of snapshot.files) {
    if (seen.has(variantKey(file))) continue;
    seen.add(variantKey(file));
    const text = await snapshot.read(file);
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

/** Passes everything on to a snapshot's own tables, and notes the latest value of each. */
class RecordedTables extends DerivedTables {
  readonly used = new Map<string, Uint8Array | undefined>();
  readonly #tables: DerivedTables;

  constructor({ services }: Snapshot) {
    super(undefined, services.hasher);
    this.#tables = services.derived;
  }

  override async read(name: string): Promise<Uint8Array | undefined> {
    this.used.set(name, await this.#tables.read(name));
    return this.used.get(name);
  }

  override write(name: string, value: Uint8Array): Promise<void> {
    this.used.set(name, value);
    return this.#tables.write(name, value);
  }
}
