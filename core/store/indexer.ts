import type { Ports } from "../ports.ts";
import { Baseline } from "./baseline.ts";
import { borrow } from "./borrowing.ts";
import { CorruptSegment } from "./checked-file.ts";
import type { Hasher } from "./hash.ts";
import { parseFiles } from "./parse-files.ts";
import { SegmentSet } from "./segment-set.ts";
import { type IndexedFile, Snapshot, type SnapshotServices, snapshotServices } from "./snapshot.ts";
import { Storage } from "./storage.ts";
import { retire } from "./sweep.ts";
import { TableCache } from "./table-cache.ts";
import { type RefreshOptions, type Survey, surveyor, type Update, update } from "./update.ts";

export type { RefreshOptions };

/** What a refresh did. Whoever receives it holds its snapshots, and must release them. */
export interface Refresh extends Omit<Update, "changed"> {
  storage: "saved" | "unchanged" | "skipped" | "failed";
  storageError?: string;
}

/** Keeps one workspace's index in step with its files. Refreshes take turns; queries never wait for them. */
export class Indexer {
  readonly storage: Storage;
  readonly #services: SnapshotServices;
  readonly #baseline: Baseline;
  readonly #survey: ReturnType<typeof surveyor>;
  readonly #inTurn = turns();
  /** Guards taking up what is stored, which is quick, apart from the long work of a refresh. */
  readonly #whileLoading = turns();
  #isUpdating = false;

  constructor(ports: Ports, hasher: Hasher) {
    this.storage = new Storage(ports, hasher);
    this.#services = snapshotServices(ports, hasher, new TableCache(ports.cache, hasher));
    this.#survey = surveyor(ports);
    this.#baseline = new Baseline(this.storage, this.#services);
  }

  /** The index as it stands. The caller must release the snapshot. */
  current(): Promise<{ snapshot?: Snapshot; fault?: string }> {
    return this.#whileLoading(async () => {
      if (!this.#isUpdating) await this.#baseline.load();
      const { snapshot, fault } = this.#baseline;
      if (fault) return { fault };
      snapshot?.retain();
      return { snapshot };
    });
  }

  refresh(options: RefreshOptions): Promise<Refresh> {
    return this.#inTurn(async () => {
      // Git lists the files while the index is being opened.
      const mayPatch = options.check === "stamps" && this.#baseline.snapshot?.outdated.size === 0;
      const surveying = this.#survey(options.discovery, mayPatch);
      surveying.catch(() => undefined);
      await this.#whileLoading(async () => {
        await this.#baseline.load();
        this.#isUpdating = true;
      });
      try {
        if (options.check === "contents") this.#baseline.discard((segment) => !segment.isIntact());
        if (options.check === "all") {
          this.#services.decoded.clear();
          this.#services.recent.clear();
          this.#services.revisions.clear();
          await this.#services.tables.clear();
        }
        return await this.#update(options, await surveying);
      } catch (error) {
        if (!(error instanceof CorruptSegment)) throw error;
        this.#baseline.discard((segment) => !segment.isIntact());
        return await this.#update(options, await surveying);
      } finally {
        this.#isUpdating = false;
      }
    });
  }

  /**
   * A partial snapshot with these files parsed as well, which the caller must release. It does not wait for a
   * refresh, and is stored unless one is under way or the index has moved on.
   */
  async withParsed(snapshot: Snapshot, files: readonly IndexedFile[]): Promise<Snapshot> {
    const { catalog } = snapshot;
    const structure = new SegmentSet("structure", snapshot.segments, this.storage);
    try {
      await parseFiles(snapshot, files, structure);
      await structure.compact(catalog.files, catalog.former);
      const segments = [...snapshot.segments.filter(({ layer }) => layer === "text"), ...structure.segments];
      const stored = { table: catalog.table, segments: segments.map(({ name, size }) => ({ name, size })) };
      const unparsed = structure.countLacking(catalog.files);
      const next = { ...catalog, ...stored, unparsed, retired: retire(catalog, structure.written, stored) };
      const extended = new Snapshot(next, segments, this.#services, snapshot.outdated);
      extended.retain();
      await this.#whileLoading(async () => {
        if (this.#isUpdating || this.#baseline.snapshot !== snapshot || this.#baseline.fault) return;
        this.#baseline.adopt(extended);
        await this.#save(extended, true);
      });
      return extended;
    } finally {
      structure.release();
    }
  }

  /** Call when a query met damage, so that the next refresh repairs all of it. */
  discardDamaged(): Promise<void> {
    return this.#alone(() => this.#baseline.discard((segment) => !segment.isIntact()));
  }

  close(): Promise<void> {
    return this.#alone(() => this.#baseline.close());
  }

  #alone(work: () => void): Promise<void> {
    return this.#inTurn(() => this.#whileLoading(async () => work()));
  }

  async #update(options: RefreshOptions, found: Survey): Promise<Refresh> {
    const reusable = options.check === "all" ? undefined : this.#baseline.snapshot;
    const loan =
      reusable || options.check === "all" ? undefined : await borrow(this.#services, found.inventory);
    const text = new SegmentSet("text", reusable?.segments ?? [], this.storage, loan?.segments);
    const structure = new SegmentSet("structure", reusable?.segments ?? [], this.storage, loan?.segments);
    const wasUnsaved = this.#baseline.unsaved;
    try {
      const layers = { text, structure };
      const { changed, ...done } = await update(this.#baseline, this.#services, options, found, layers);
      await loan?.copyTables(done.snapshot);
      const saved = await this.#save(done.snapshot, changed || wasUnsaved);
      // Whoever forces a rebuild may want the words of former contents off the disk.
      if (options.check === "all" && saved.storage === "saved") await this.storage.purge();
      return { ...done, ...saved };
    } finally {
      text.release();
      structure.release();
    }
  }

  async #save(snapshot: Snapshot, changed: boolean): Promise<Pick<Refresh, "storage" | "storageError">> {
    if (!this.#services.ports.cache) return { storage: "skipped" };
    if (!this.#baseline.unsaved) return { storage: "unchanged" };
    // Another process may have completed the index meanwhile, and a partial one must not take its place.
    if (snapshot.isPartial && (await this.#baseline.isOvertaken())) return { storage: "skipped" };
    const storageError = await this.#baseline.save(snapshot);
    if (storageError) return { storage: "failed", storageError };
    return { storage: changed ? "saved" : "unchanged" };
  }
}

/** Makes a function that runs each piece of work after the one before it. */
function turns(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  };
}
