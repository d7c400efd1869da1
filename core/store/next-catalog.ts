import { compareText } from "../base/paths.ts";
import type { Inventory } from "../discover/inventory.ts";
import type { Catalog } from "./catalog.ts";
import type { Difference, FileRecord } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import type { ScanResult } from "./scan.ts";

/** Touched but unedited files are read again by every query until there are enough to be worth a new catalog. */
const RESTAMP_FILES = 64;
const RESTAMP_BYTES = 1024 * 1024;

/** What a catalog says about the workspace, as opposed to how that is stored. */
export type Description = Pick<Catalog, keyof Inventory | "limits" | "unparsed">;

export function describe(inventory: Inventory, scanned: ScanResult, limits: Catalog["limits"]): Description {
  const unreadable = scanned.unreadable.map((path) => ({ path, reason: "unreadable" as const }));
  const skipped = [...inventory.skipped, ...unreadable].sort((a, b) => compareText(a.path, b.path));
  return { ...inventory, files: scanned.files, skipped, limits, unparsed: scanned.unparsed };
}

/** Whether the path was added, edited or removed. */
export function isChange({ before, after }: Difference): boolean {
  return before?.hash !== after?.hash;
}

/** Whether two descriptions of the same files agree on all else, stamps aside. */
export function sameSurroundings(a: Description, b: Description, differing: readonly Difference[]): boolean {
  const summary = ({ discovery, complete, repos, skipped, warnings, limits }: Description) =>
    JSON.stringify([discovery, complete, repos, skipped, warnings, limits]);
  return summary(a) === summary(b) && differing.every(({ before, after }) => before?.repo === after?.repo);
}

export function headMoved(a: Description, b: Description): boolean {
  const heads = ({ repos }: Description) => repos.map(({ head }) => head).join();
  return heads(a) !== heads(b);
}

export function isWorthRestamping(differing: readonly Difference[]): boolean {
  const restamped = differing.flatMap(({ after }) => (after?.stamp ? after : []));
  return (
    restamped.length >= RESTAMP_FILES || restamped.reduce((sum, file) => sum + file.size, 0) >= RESTAMP_BYTES
  );
}

export function fingerprintsOf(
  { skipped, limits }: Description,
  previous: Catalog | undefined,
  changes: readonly Difference[],
  hasher: Hasher,
): Pick<Catalog, "fingerprint" | "contentSum"> {
  const share = (file?: FileRecord) => (file ? BigInt(`0x${hasher.hex(`${file.path}\0${file.hash}`)}`) : 0n);
  let sum = BigInt(`0x${previous?.contentSum ?? 0}`);
  for (const { before, after } of changes) sum += share(after) - share(before);
  const contentSum = BigInt.asUintN(64, sum).toString(16);
  const fingerprint = hasher.hex(`${JSON.stringify([limits, skipped])}\0${contentSum}`);
  return { fingerprint, contentSum };
}
