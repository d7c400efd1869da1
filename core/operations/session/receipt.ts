import type { Receipt, Reuse } from "../../api/receipt.ts";
import { tally } from "../../base/groups.ts";
import { isParsed } from "../../base/languages.ts";
import { compareText } from "../../base/paths.ts";
import { repositoryState } from "../../discover/repository-state.ts";
import { peekImportTable } from "../../link/import-table.ts";
import type { GitPort } from "../../ports.ts";
import type { Catalog } from "../../store/catalog.ts";
import type { Refresh } from "../../store/indexer.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Connection } from "./session.ts";

const CONCURRENT_REPOSITORIES = 8;

export async function receiptOf(connection: Connection, snapshot: Snapshot, reuse: Reuse): Promise<Receipt> {
  const { catalog, files } = snapshot;
  const skippedByContent = catalog.files.flatMap(({ path, skip }) => (skip ? [{ path, reason: skip }] : []));
  const skipped = [...catalog.skipped, ...skippedByContent].sort((a, b) => compareText(a.path, b.path));
  const { malformedFiles } = await import("../../graph/malformed.ts");
  const malformed = await malformedFiles(snapshot);
  for (const path of (await peekImportTable(snapshot)).malformed) malformed.set(path, "malformed-manifest");
  const partial = files.flatMap((file) => {
    const reason = malformed.get(file.path) ?? snapshot.problem(file);
    return reason ? [{ path: file.path, reason }] : [];
  });
  const parsed = files.filter(
    (file) => isParsed(file.language) && snapshot.problem(file) !== "parser-failed",
  );
  const git = catalog.discovery === "filesystem" ? undefined : connection.ports.git;
  return {
    fingerprint: catalog.fingerprint,
    discovery: catalog.discovery,
    inventoryComplete: catalog.complete,
    inventoryFiles: files.length + skipped.length,
    indexedFiles: files.length,
    parsedFiles: parsed.length - catalog.unparsed,
    languages: languagesOf(snapshot),
    bytesOnDisk: await connection.indexer.storage.bytesInUse(catalog),
    repos: await freshnessOf(catalog.repos, git),
    skipped,
    partial,
    limits: catalog.limits,
    reuse,
  };
}

function languagesOf({ files }: Snapshot): Receipt["languages"] {
  const counts = tally(files.map(({ language }) => language));
  return Object.entries(counts)
    .map(([language, files]) => ({ language, files }))
    .sort((a, b) => b.files - a.files || compareText(a.language, b.language));
}

/** How each repository stands now, against the commit that it was indexed at. */
export async function freshnessOf(
  repos: Catalog["repos"],
  git: GitPort | undefined,
): Promise<Receipt["repos"]> {
  const states: Receipt["repos"] = [];
  for (let start = 0; start < repos.length; start += CONCURRENT_REPOSITORIES) {
    const group = repos.slice(start, start + CONCURRENT_REPOSITORIES).map(async ({ path, head, error }) => {
      const now = git && (await repositoryState(git, path));
      const stale = now !== undefined && now.head !== head;
      const failure = now?.error ?? error;
      return {
        path,
        ...(head && { head }),
        stale,
        dirty: now?.dirty ?? false,
        ...(failure && { error: failure }),
      };
    });
    states.push(...(await Promise.all(group)));
  }
  return states;
}

export function reuseOf(connection: Connection, refresh: Refresh, affectedImporters: string[]): Reuse {
  const { readFiles, readBytes, rebuiltFiles, changedFiles } = refresh;
  const reason = connection.cacheProblem ?? refresh.storageError ?? refresh.rebuildReason;
  return {
    status: cacheStatus(connection) ?? refreshStatus(refresh),
    storage: refresh.storage,
    ...(reason && { reason }),
    hasBaseline: refresh.previous !== undefined,
    readFiles,
    readBytes,
    reusedFiles: refresh.snapshot.files.length - rebuiltFiles,
    rebuiltFiles,
    changedFiles,
    affectedImporters,
  };
}

/** For `status`, which reads no file and writes nothing. */
export function idleReuse(connection: Connection, snapshot: Snapshot | undefined, fault?: string): Reuse {
  const reason = connection.cacheProblem ?? fault ?? (snapshot ? undefined : "no-index");
  return {
    status: cacheStatus(connection) ?? (snapshot ? "warm" : "cold"),
    storage: snapshot && connection.ports.cache ? "unchanged" : "skipped",
    ...(reason && { reason }),
    hasBaseline: snapshot !== undefined,
    readFiles: 0,
    readBytes: 0,
    reusedFiles: snapshot?.files.length ?? 0,
    rebuiltFiles: 0,
    changedFiles: [],
    affectedImporters: [],
  };
}

function cacheStatus({ ports, cacheProblem }: Connection): Reuse["status"] | undefined {
  if (cacheProblem) return "unavailable";
  return ports.cache ? undefined : "disabled";
}

function refreshStatus({ rebuildReason, previous, changedFiles }: Refresh): Reuse["status"] {
  if (rebuildReason) return "rebuilt";
  if (!previous) return "cold";
  return changedFiles.length > 0 ? "incremental" : "warm";
}
