import type { Snapshot } from "../store/snapshot.ts";
import { encodeCommits } from "./table.ts";
import { currentTable, tableName } from "./update.ts";

/** Each repository's table by its name, without the paths that were removed or are ignored. It ranks the same. */
export async function historyOfPresentFiles(snapshot: Snapshot): Promise<Map<string, Uint8Array>> {
  const { catalog, services } = snapshot;
  const tables = new Map<string, Uint8Array>();
  for (const { path: repo, head } of catalog.repos) {
    if (!head) continue;
    const table = await currentTable(services, repo, head);
    const isPresent = (path: string) =>
      snapshot.fileAt(repo === "." ? path : `${repo}/${path}`)?.repo === repo;
    const commits = table?.commits().map((commit) => ({ ...commit, paths: commit.paths.filter(isPresent) }));
    tables.set(tableName(repo, services.hasher), encodeCommits(table?.state ?? "", commits ?? []));
  }
  return tables;
}
