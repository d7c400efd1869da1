import { discover, type Inventory } from "../discover/inventory.ts";
import { readSettings, type Settings } from "../discover/settings.ts";
import { WatchedInventory } from "../discover/watched-inventory.ts";
import type { Ports } from "../ports.ts";
import type { Baseline } from "./baseline.ts";
import type { Catalog } from "./catalog.ts";
import { differences, type FileRecord, tableFor } from "./file-table.ts";
import { nextFormer } from "./former-contents.ts";
import {
  describe,
  fingerprintsOf,
  headMoved,
  isChange,
  isWorthRestamping,
  sameSurroundings,
} from "./next-catalog.ts";
import { type Progress, type ScanResult, scan } from "./scan.ts";
import type { SegmentSet } from "./segment-set.ts";
import type { Snapshot, SnapshotServices } from "./snapshot.ts";
import { retire } from "./sweep.ts";

export interface RefreshOptions {
  /** `stamps` trusts size and times, `contents` hashes every file, `all` also rebuilds every file. */
  check: "stamps" | "contents" | "all";
  discovery: "auto" | "filesystem";
  /** Whether to index the text alone if more files are left to parse than the settings allow up front. */
  mayDefer?: boolean;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Whoever receives it holds its snapshots, and must release them. */
export interface Update extends Pick<ScanResult, "readFiles" | "readBytes" | "rebuiltFiles"> {
  snapshot: Snapshot;
  previous?: Snapshot;
  /** Why what was stored was not used, or not all of it. */
  rebuildReason?: string;
  changedFiles: string[];
  /** Whether anything but stamps differs from before. */
  changed: boolean;
}

/** The workspace as it is now. */
export interface Survey {
  settings: Settings;
  inventory: Inventory;
}

/** `mayPatch` allows a watcher's word in place of a look at every file. */
export function surveyor(
  ports: Ports,
): (discovery: RefreshOptions["discovery"], mayPatch: boolean) => Promise<Survey> {
  const watched = ports.watch && new WatchedInventory(ports, ports.watch);
  return async (discovery, mayPatch) => {
    const settings = await readSettings(ports.files);
    const inventory = watched
      ? watched.discover(settings, discovery, mayPatch)
      : discover(ports, settings, discovery);
    return { settings, inventory: await inventory };
  };
}

/** Compares the files with the baseline, adds to the layers what they lack, and advances the baseline if need be. */
export async function update(
  baseline: Baseline,
  services: SnapshotServices,
  options: RefreshOptions,
  { settings, inventory }: Survey,
  layers: { text: SegmentSet; structure: SegmentSet },
): Promise<Update> {
  const { ports, hasher } = services;
  const { snapshot: before, fault } = baseline;
  const earlier = before?.catalog;
  const rebuildReason = options.check === "all" ? "forced" : fault;
  const outdated = before?.outdated.size ? before.outdated : undefined;
  const scanned = await scan({
    ...options,
    ...layers,
    ports,
    hasher,
    recent: services.recent,
    inventory,
    previous: earlier?.files ?? [],
    trustsStamp: ({ path }: FileRecord) => !rebuildReason && !outdated?.has(path),
    confirms: options.check === "contents",
    wasPartial: before?.isPartial ?? false,
    parseUpFront: options.mayDefer ? settings.parseUpFront : Infinity,
  });

  const description = describe(inventory, scanned, { ...settings.limits });
  const { files } = description;
  const differing = differences(earlier?.files ?? [], files);
  const changes = differing.filter(isChange);
  const layersChanged =
    !earlier || rebuildReason !== undefined || changes.length > 0 || earlier.unparsed !== scanned.unparsed;
  const changed = layersChanged || !sameSurroundings(earlier, description, differing);
  const former =
    earlier && options.check !== "all"
      ? nextFormer(earlier.former, changes, headMoved(earlier, description), files)
      : [];
  if (layersChanged) for (const layer of Object.values(layers)) await layer.compact(files, former);

  const previous = fault ? undefined : before;
  previous?.retain();
  let snapshot = before;
  if (!snapshot || changed || snapshot.outdated.size > 0 || isWorthRestamping(differing)) {
    const segments = [...layers.text.segments, ...layers.structure.segments];
    const stored = {
      table: ports.cache && tableFor(files, earlier?.table, hasher),
      segments: segments.map(({ name, size }) => ({ name, size })),
    };
    const catalog: Catalog = {
      ...description,
      ...fingerprintsOf(description, earlier, changes, hasher),
      ...stored,
      former,
      retired: retire(earlier, [...layers.text.written, ...layers.structure.written], stored),
    };
    snapshot = baseline.advance(catalog, segments);
  }
  snapshot.retain();
  const { readFiles, readBytes, rebuiltFiles } = scanned;
  const changedFiles = earlier ? changes.map(({ path }) => path) : [];
  return { snapshot, previous, readFiles, readBytes, rebuiltFiles, changedFiles, rebuildReason, changed };
}
