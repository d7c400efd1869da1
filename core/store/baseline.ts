import type { Catalog, CatalogFault } from "./catalog.ts";
import type { Segment } from "./segment.ts";
import { Snapshot, type SnapshotServices } from "./snapshot.ts";
import type { Storage } from "./storage.ts";

/** A writer can switch the catalog and sweep its segments while we open them, but hardly this many times. */
const OPEN_ATTEMPTS = 3;

/** The newest index that this process knows: the one in the cache, or its own if that could not be stored. */
export class Baseline {
  snapshot: Snapshot | undefined;
  /** Why the stored index cannot be used, or cannot be used whole. */
  fault: CatalogFault | undefined;
  readonly #storage: Storage;
  readonly #services: SnapshotServices;
  #storedId: string | undefined;
  #unsaved = false;

  constructor(storage: Storage, services: SnapshotServices) {
    this.#storage = storage;
    this.#services = services;
  }

  get unsaved(): boolean {
    return this.#unsaved;
  }

  /** Takes up what another process stored. It costs one short read when nothing did. */
  async load(): Promise<void> {
    for (let attempt = 0; attempt < OPEN_ATTEMPTS; attempt++) {
      const { id, found } = await this.#storage.readCatalog(this.#storedId, this.snapshot?.catalog.table);
      if (id === this.#storedId) return;
      this.#storedId = id;
      this.#unsaved = false;
      if (typeof found !== "object") {
        this.#replace(undefined, found);
        continue;
      }
      const segments = await this.#openSegments(found);
      const isWhole = segments.length === found.segments.length;
      this.#replace(new Snapshot(found, segments, this.#services), isWhole ? undefined : "invalid-cache");
      if (isWhole) return;
    }
  }

  /** Stops using damaged segments. The next refresh rebuilds their documents, and only theirs. */
  discard(isDamaged: (segment: Segment) => boolean): void {
    if (!this.snapshot) return;
    const { catalog, segments } = this.snapshot;
    const sound = segments.filter((segment) => !isDamaged(segment));
    if (sound.length < segments.length)
      this.#replace(new Snapshot(catalog, sound, this.#services), "invalid-cache");
  }

  advance(catalog: Catalog, segments: readonly Segment[]): Snapshot {
    const snapshot = new Snapshot(catalog, segments, this.#services);
    this.adopt(snapshot);
    return snapshot;
  }

  adopt(snapshot: Snapshot): void {
    this.#replace(snapshot, undefined);
    this.#unsaved = true;
  }

  /** Whether another process has stored an index since this one was loaded or saved. */
  async isOvertaken(): Promise<boolean> {
    const id = await this.#storage.readCatalogId();
    return id !== undefined && id !== this.#storedId;
  }

  /** Returns why it failed, if it did. */
  async save({ catalog, segments }: Snapshot): Promise<string | undefined> {
    const outcome = await this.#storage.publish(catalog, segments);
    if ("error" in outcome) return outcome.error;
    this.#storedId = outcome.id;
    this.#unsaved = false;
    return undefined;
  }

  close(): void {
    this.#replace(undefined, undefined);
    this.#storedId = undefined;
  }

  async #openSegments(catalog: Catalog): Promise<Segment[]> {
    const open = new Map(this.snapshot?.segments.map((segment) => [segment.name, segment]));
    const segments = await Promise.all(
      catalog.segments.map(({ name }) => open.get(name) ?? this.#storage.openSegment(name)),
    );
    return segments.filter((segment) => segment !== undefined);
  }

  #replace(snapshot: Snapshot | undefined, fault: CatalogFault | undefined): void {
    snapshot?.retain();
    this.snapshot?.release();
    this.snapshot = snapshot;
    this.fault = fault;
  }
}
