import { messageOf } from "../base/errors.ts";
import type { CachePort, OpenBlob, Ports } from "../ports.ts";
import {
  CATALOG_ID_LENGTH,
  type Catalog,
  type CatalogFault,
  catalogId,
  decodeCatalog,
  encodeCatalog,
} from "./catalog.ts";
import { addChecksums, blobOf } from "./checked-file.ts";
import { decodeTable, encodeTable, type FileTable, TABLE_PREFIX } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import type { LayerName } from "./keys.ts";
import type { Run } from "./run.ts";
import { Segment } from "./segment.ts";
import { writeDatabase } from "./segment-format.ts";
import { loadSqlite } from "./sqlite.ts";
import {
  type Listing,
  litterIn,
  MAX_ORPHANS,
  namesIn,
  tablesOfFormerRepositories,
  unusedIn,
} from "./sweep.ts";
import { DERIVED_PREFIX } from "./table-cache.ts";

/** The name under which the catalog is stored. Exports have it too, so it cannot change. */
export const CATALOG = "manifest";
const SETTLED_FILES = new RegExp(`^(${CATALOG}|${DERIVED_PREFIX}[a-z0-9-]+)$`);
const SEGMENT_NAME = /^(text|structure)-[0-9a-f]{16}\.db$/;
const TABLE_NAME = new RegExp(`^${TABLE_PREFIX}[0-9a-f]{16}$`);

/**
 * Moves segments and catalogs to and from the cache. It takes no lock, and a cache that fails only
 * means that the index lives in memory.
 */
export class Storage {
  readonly #ports: Ports;
  readonly #cache: CachePort | undefined;
  readonly #hasher: Hasher;
  readonly #unsaved = new WeakSet<Segment>();
  /** The catalog that was last read or written. */
  #seen: { id?: string; catalog?: Catalog } = {};
  #hasMadeRoom = false;

  constructor(ports: Ports, hasher: Hasher) {
    this.#ports = ports;
    this.#cache = ports.cache;
    this.#hasher = hasher;
  }

  get isInWorkspace(): boolean {
    return this.#cache?.isInWorkspace ?? false;
  }

  /** Reads the stored catalog, unless it is the one with `knownId`. */
  async readCatalog(
    knownId?: string,
    knownTable?: FileTable,
  ): Promise<{ id?: string; found?: Catalog | CatalogFault }> {
    const { id, found } = await this.#readCatalog(knownId, knownTable);
    if (found || id === undefined)
      this.#seen = { id, catalog: typeof found === "object" ? found : undefined };
    this.#hasMadeRoom = false;
    return { id, found };
  }

  async #readCatalog(knownId?: string, knownTable?: FileTable): ReturnType<Storage["readCatalog"]> {
    const blob = await this.#open(CATALOG);
    if (!blob || !this.#cache) return {};
    try {
      const id = idOf(blob);
      if (id === knownId) return { id };
      if (this.#cache.expired && knownId === undefined) return { id, found: "expired-cache" };
      const openTable = async (name: string) =>
        name === knownTable?.name ? knownTable : this.#readTable(name);
      const bytes = blob.read(0, blob.size);
      return { id, found: await decodeCatalog(bytes, this.#cache.owner, this.#hasher, openTable) };
    } catch {
      return { id: "unreadable", found: "invalid-cache" };
    } finally {
      blob.close();
    }
  }

  async readCatalogId(): Promise<string | undefined> {
    const blob = await this.#open(CATALOG);
    try {
      return blob && idOf(blob);
    } catch {
      return undefined;
    } finally {
      blob?.close();
    }
  }

  /** Undefined if the segment is gone or damaged. */
  async openSegment(name: string): Promise<Segment | undefined> {
    const sqlite = await loadSqlite(this.#ports.wasm);
    const blob = SEGMENT_NAME.test(name) ? await this.#open(name) : undefined;
    try {
      return blob && new Segment(name, blob, sqlite, this.#hasher);
    } catch {
      return undefined;
    }
  }

  async createSegment(layer: LayerName, run: Run): Promise<Segment> {
    const sqlite = await loadSqlite(this.#ports.wasm);
    const { bytes, hash } = addChecksums(writeDatabase(sqlite, run), this.#hasher);
    return this.storeSegment(`${layer}-${hash}.db`, bytes);
  }

  async storeSegment(name: string, bytes: Uint8Array): Promise<Segment> {
    await this.#makeRoom().catch(() => undefined);
    // Reopening what was stored lets the bytes go, so memory does not grow with the workspace.
    const stored = await this.#cache?.write(name, bytes).then(
      () => this.openSegment(name),
      () => undefined,
    );
    if (stored) return stored;
    const segment = new Segment(name, blobOf(bytes), await loadSqlite(this.#ports.wasm), this.#hasher);
    this.#unsaved.add(segment);
    return segment;
  }

  /** Makes `catalog` the current one, after everything that it names is in place. */
  async publish(catalog: Catalog, segments: readonly Segment[]): Promise<{ id: string } | { error: string }> {
    const cache = this.#cache;
    if (!cache) return { error: "there is no cache" };
    try {
      const listed = await cache.list();
      const present = new Set(listed.map((entry) => entry.name));
      for (const segment of segments) {
        // Another writer may have swept a segment that we still hold open.
        if (present.has(segment.name) && !this.#unsaved.has(segment)) continue;
        await cache.write(segment.name, segment.bytes());
        this.#unsaved.delete(segment);
      }
      const { table } = catalog;
      if (table && (table.unsaved || !present.has(table.name))) {
        await cache.write(table.name, table.unsaved ?? encodeTable(table.files));
        table.unsaved = undefined;
      }
      const bytes = encodeCatalog(catalog, cache.owner, this.#hasher);
      await cache.write(CATALOG, bytes);
      const id = catalogId(bytes);
      this.#seen = { id, catalog };
      const outlived = tablesOfFormerRepositories(listed, catalog, this.#hasher);
      await this.#remove([...litterIn(listed, catalog), ...outlived]);
      return { id };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  /** Deletes every piece that the stored catalog does not use, with no period of grace. */
  async purge(): Promise<void> {
    const listed = await this.#listUnlessOvertaken().catch(() => []);
    await this.#remove(unusedIn(listed, this.#seen.catalog).map(({ name }) => name));
  }

  /** The size of the catalog, its segments and the derived tables. */
  async bytesInUse(catalog: Catalog): Promise<number> {
    const named = new Set(namesIn(catalog));
    const entries = (await this.#cache?.list().catch(() => undefined)) ?? [];
    return entries
      .filter(({ name }) => named.has(name) || SETTLED_FILES.test(name))
      .reduce((sum, entry) => sum + entry.size, 0);
  }

  /** Sweeps before a refresh's first write too, since a run that is killed or finds the disk full never publishes. */
  async #makeRoom(): Promise<void> {
    if (this.#hasMadeRoom) return;
    this.#hasMadeRoom = true;
    await this.#remove(litterIn(await this.#listUnlessOvertaken(), this.#seen.catalog, MAX_ORPHANS));
  }

  /** Nothing if another writer has published meanwhile, since its pieces would pass for orphans. */
  async #listUnlessOvertaken(): Promise<Listing> {
    const listed = (await this.#cache?.list()) ?? [];
    return (await this.readCatalogId()) === this.#seen.id ? listed : [];
  }

  async #remove(names: readonly string[]): Promise<void> {
    for (const name of names) await this.#cache?.remove(name).catch(() => undefined);
  }

  async #readTable(name: string): Promise<FileTable> {
    const blob = TABLE_NAME.test(name) ? await this.#open(name) : undefined;
    if (!blob) throw new Error(`${name} is gone`);
    try {
      return decodeTable(name, blob.read(0, blob.size), this.#hasher);
    } finally {
      blob.close();
    }
  }

  async #open(name: string): Promise<OpenBlob | undefined> {
    return this.#cache?.open(name).catch(() => undefined);
  }
}

function idOf(blob: OpenBlob): string {
  return catalogId(blob.read(0, Math.min(blob.size, CATALOG_ID_LENGTH)));
}
