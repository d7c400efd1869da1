import type { CachePort } from "../ports.ts";
import type { Catalog } from "./catalog.ts";
import { TABLE_PREFIX } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import { DERIVED_PREFIX } from "./table-cache.ts";

// Deleting a piece that another writer builds on costs that writer only time: it holds the piece open, and
// stores it again before it publishes. The periods of grace are there to make that rare.

/** How long a replaced segment stays for a writer that started from the previous catalog. */
const RETIRED_GRACE_MS = 60_000;
/** Only the latest are given that time, or a burst of edits would leave more behind than the index holds. */
const MAX_RETIRED = 24;
/** How long a file that no catalog names stays, in case its writer is still at work. */
const ORPHAN_GRACE_MS = 10 * 60_000;
/** How many such files a writer leaves when it starts, or runs that are killed again and again would fill the disk. */
export const MAX_ORPHANS = 8;

/** The only names that are ever deleted, since the cache folder may be one that the user named. */
const PIECE = new RegExp(`^(text-|structure-|${TABLE_PREFIX}[0-9a-f]{16})|\\.tmp$`);
/** A table whose name ends in the hash of a repository's path goes when that repository does. */
const TABLE_OF_REPOSITORY = new RegExp(`^${DERIVED_PREFIX}[a-z]+-([0-9a-f]{16})$`);

export type Listing = Awaited<ReturnType<CachePort["list"]>>;
type Pieces = Pick<Catalog, "segments" | "table">;

export function namesIn({ segments, table }: Pieces): string[] {
  return [...segments, ...(table ? [table] : [])].map(({ name }) => name);
}

/** The pieces that were in use, retired or `written` and that `next` leaves out, each with when it fell out of use. */
export function retire(
  previous: Catalog | undefined,
  written: readonly string[],
  next: Pieces,
): Catalog["retired"] {
  const now = Date.now();
  const inUse = new Set(namesIn(next));
  const earlier = previous?.retired.slice(-MAX_RETIRED).filter(({ at }) => now - at < ORPHAN_GRACE_MS) ?? [];
  const justNow = [...(previous ? namesIn(previous) : []), ...written].map((name) => ({ name, at: now }));
  return [...earlier, ...justNow].filter(({ name }) => !inUse.has(name));
}

/** The pieces that the catalog does not use and whose time is up. Of those it never knew, `keptOrphans` may stay. */
export function litterIn(listed: Listing, catalog: Catalog | undefined, keptOrphans = Infinity): string[] {
  const now = Date.now();
  const retired = catalog?.retired ?? [];
  const surplus = retired.length - MAX_RETIRED;
  const retiredAt = new Map(retired.map(({ name, at }, index) => [name, index < surplus ? 0 : at]));
  let orphans = 0;
  const isDue = ({ name, writtenAt }: Listing[number]) => {
    const at = retiredAt.get(name);
    if (at !== undefined) return now > at + RETIRED_GRACE_MS;
    return now > writtenAt + ORPHAN_GRACE_MS || ++orphans > keptOrphans;
  };
  return unusedIn(listed, catalog)
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .filter(isDue)
    .map(({ name }) => name);
}

export function unusedIn(listed: Listing, catalog: Catalog | undefined): Listing {
  const inUse = new Set(catalog && namesIn(catalog));
  return listed.filter(({ name }) => PIECE.test(name) && !inUse.has(name));
}

export function tablesOfFormerRepositories(listed: Listing, { repos }: Catalog, hasher: Hasher): string[] {
  const present = new Set(repos.map(({ path }) => hasher.hex(path)));
  return listed.flatMap(({ name }) => {
    const repository = TABLE_OF_REPOSITORY.exec(name)?.[1];
    return repository === undefined || present.has(repository) ? [] : name;
  });
}
