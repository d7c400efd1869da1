import { inFolder } from "../base/folders.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { Table } from "../store/table-cache.ts";
import { VERSIONS } from "../store/versions.ts";
import { encodeCommits } from "./table.ts";
import { currentTable, tableName } from "./update.ts";

/** Each repository's table, without the paths that were removed or are ignored. It ranks the same. */
export async function historyOfPresentFiles(snapshot: Snapshot): Promise<Table[]> {
  const { catalog, services } = snapshot;
  const tables: Table[] = [];
  for (const { path: repo, head } of catalog.repos) {
    if (!head) continue;
    const table = await currentTable(services, repo, head);
    const isPresent = (path: string) => snapshot.fileAt(inFolder(repo, path))?.repo === repo;
    const commits = table?.commits().map((commit) => ({ ...commit, paths: commit.paths.filter(isPresent) }));
    const bytes = encodeCommits(table?.state ?? "", commits ?? []);
    tables.push({ name: tableName(repo, services.hasher), version: VERSIONS.history, bytes });
  }
  return tables;
}
