// Documents are keyed by content, so a workspace with no index can start from that of another worktree. It takes the
// segments and the tables, but not the catalog: every file is still read and hashed, and no other path is ever named.
import type { Inventory } from "../discover/inventory.ts";
import type { CachePort } from "../ports.ts";
import type { Catalog } from "./catalog.ts";
import { stateOf } from "./reads.ts";
import type { Segment } from "./segment.ts";
import type { Snapshot, SnapshotServices } from "./snapshot.ts";
import { Storage } from "./storage.ts";
import { TableCache } from "./table-cache.ts";

/** Each costs the reading of a catalog. */
const MAX_CANDIDATES = 8;
/** Derived data and history say within this many bytes which files or which commit they were made for. */
const HEADER_BYTES = 80;

export interface Loan {
  /** Open and checked, so the other worktree may now sweep them. Whoever receives them must hold and release them. */
  segments: Segment[];
  copyTables(snapshot: Snapshot): Promise<void>;
}

/** Undefined if no other worktree has an index that this version wrote for it. */
export async function borrow(services: SnapshotServices, inventory: Inventory): Promise<Loan | undefined> {
  const lender = await bestLender(services, inventory);
  if (!lender) return undefined;
  const segments: Segment[] = [];
  for (const { name } of lender.catalog.segments) {
    const segment = await lender.storage.openSegment(name);
    if (segment?.isIntact()) segments.push(segment);
    else segment?.release();
  }
  return { segments, copyTables: (snapshot) => copyTables(lender.cache, snapshot) };
}

/** A fully parsed index is best, then one of the same commit, then the most recently used. */
async function bestLender({ ports, hasher }: SnapshotServices, { repos }: Inventory) {
  let best: { cache: CachePort; storage: Storage; catalog: Catalog; flaws: number } | undefined;
  for (const cache of ports.cache?.siblings?.().slice(0, MAX_CANDIDATES) ?? []) {
    const storage = new Storage({ ...ports, cache }, hasher);
    const { found: catalog } = await storage.readCatalog();
    if (typeof catalog !== "object") continue;
    const flaws = 2 * Number(catalog.unparsed > 0) + Number(catalog.repos[0]?.head !== repos[0]?.head);
    if (!best || flaws < best.flaws) best = { cache, storage, catalog, flaws };
    if (flaws === 0) break;
  }
  return best;
}

/** Each table is checked against the workspace when it is used, but one for other files has their words till then. */
async function copyTables(lender: CachePort, snapshot: Snapshot): Promise<void> {
  const { ports, hasher, tables } = snapshot.services;
  const marks = [stateOf(snapshot), ...snapshot.catalog.repos.flatMap(({ head }) => head ?? [])];
  for await (const table of new TableCache(lender, hasher).stored()) {
    const header = new TextDecoder().decode(table.bytes.subarray(0, HEADER_BYTES));
    if (!ports.cache?.isInWorkspace || marks.some((mark) => header.includes(mark))) await tables.store(table);
  }
}
