import type { FilesPort } from "../ports.ts";
import type { Hasher } from "../store/hash.ts";
import type { SnapshotServices } from "../store/snapshot.ts";
import { VERSIONS } from "../store/versions.ts";
import { CommitTable, encodeCommits } from "./table.ts";

/** Matches no later state, so git is asked again each time. */
const UNSETTLED = "";

export function tableName(repo: string, hasher: Hasher): string {
  return `history-${hasher.hex(repo)}`;
}

/** One repository's commits up to `head`. Git runs only if the stored table was made for another state. */
export async function currentTable(
  { ports, hasher, tables }: SnapshotServices,
  repo: string,
  head: string,
): Promise<CommitTable | undefined> {
  const name = tableName(repo, hasher);
  const [bytes, depth] = await Promise.all([
    tables.read(name, VERSIONS.history),
    shallowStamp(ports.files, repo),
  ]);
  const stored = bytes && CommitTable.decode(bytes);
  const state = `${head} ${depth ?? ""}`;
  // An export carries the table that it was made with, and no clone to compare it to.
  if (stored?.state === state || ports.sources) return stored;
  if (!ports.git) return undefined;

  const { readLog } = await import("./git-log.ts");
  const log = await readLog(ports.git, hasher, { repo, head }, stored?.commits() ?? []);
  if (!log) return undefined;
  const encoded = encodeCommits(log.isShallow && depth === undefined ? UNSETTLED : state, log.commits);
  if (!bytes || hasher.hex(bytes) !== hasher.hex(encoded))
    await tables.write({ name, version: VERSIONS.history, bytes: encoded });
  return CommitTable.decode(encoded);
}

/** Deepening a shallow clone changes its history but not its head. The file is out of sight from a worktree. */
async function shallowStamp(files: FilesPort, repo: string): Promise<string | undefined> {
  const [stat] = await files.stat([repo === "." ? ".git/shallow" : `${repo}/.git/shallow`]);
  return typeof stat === "object" ? stat.stamp : undefined;
}
