import { inFolder } from "../base/folders.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { History, type RepositoryHistory } from "./history.ts";
import { currentTable } from "./update.ts";

export type { History } from "./history.ts";

const REPOSITORIES_AT_ONCE = 4;

/** What past commits say about the snapshot's files. It is empty wherever git has nothing to tell. */
export function loadHistory(snapshot: Snapshot): Promise<History> {
  return snapshot.memo(load);
}

async function load(snapshot: Snapshot): Promise<History> {
  const { repos } = snapshot.catalog;
  const found: (RepositoryHistory | undefined)[] = [];
  const queue = repos.entries();
  const work = async () => {
    for (const [index, { path: repo, head }] of queue) {
      const table = head && (await currentTable(snapshot.services, repo, head));
      if (!table) continue;
      const fileIds = Int32Array.from(table.paths, (path) => {
        const file = snapshot.fileAt(inFolder(repo, path));
        return file?.repo === repo ? file.id : -1;
      });
      found[index] = { table, fileIds };
    }
  };
  await Promise.all(Array.from({ length: REPOSITORIES_AT_ONCE }, work));
  return new History(
    found.filter((repository) => repository !== undefined),
    snapshot.files.length,
  );
}
