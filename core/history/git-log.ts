import type { GitPort, GitResult } from "../ports.ts";
import type { Hasher } from "../store/hash.ts";
import { type Commit, MOST_COMMITS, MOST_FILES, messageReader } from "./commit.ts";

/** Bounds the work in a history that is nearly all sweeps. */
const MOST_ANCESTORS = 4 * MOST_COMMITS;
/** As many hashes as fit a Windows command line. */
const BATCH = 450;

/** Finding renames would need the files' content, which a partial clone lacks. */
const LOG = ["log", "--no-walk=unsorted", "--no-renames", "--name-only", "-z", "--format=%x00%H%x00%B"];

interface Ancestor {
  hash: string;
  id: string;
}

export interface Log {
  /** Newest first, sweeps included. */
  commits: Commit[];
  isShallow: boolean;
}

/**
 * Lists the ancestors of `head` anew, and reads only those that are not `known`. So the outcome cannot depend on
 * where HEAD was before. Undefined if git fails, as it does in a clone without trees.
 */
export async function readLog(
  git: GitPort,
  hasher: Hasher,
  { repo, head }: { repo: string; head: string },
  known: readonly Commit[],
): Promise<Log | undefined> {
  const [listing, place] = await Promise.all([
    git.run(repo, ["rev-list", "--no-merges", "--parents", `--max-count=${MOST_ANCESTORS}`, head, "--"]),
    git.run(repo, ["rev-parse", "--is-shallow-repository", "--show-prefix"]),
  ]);
  if (listing.exitCode !== 0 || place.exitCode !== 0) return undefined;
  const prefix = place.stdout.slice(place.stdout.indexOf("\n") + 1, -1);
  const ancestors = (listing.stdout.match(/.+/g) ?? []).map((line): Ancestor => {
    return { hash: line.split(" ", 1)[0] ?? "", id: hasher.hex(`${line} ${prefix}`) };
  });

  const byId = new Map(known.map((commit) => [commit.id, commit]));
  const readMessage = messageReader();
  const commits: Commit[] = [];
  let wanted = MOST_COMMITS;
  while (wanted > 0 && commits.length < ancestors.length) {
    const batch = ancestors.slice(commits.length, commits.length + Math.min(wanted, BATCH));
    const unread = batch.filter(({ id }) => !byId.has(id)).map(({ hash }) => hash);
    const entries = parseLog(unread.length > 0 ? await git.run(repo, [...LOG, ...unread, "--"]) : undefined);
    for (const { hash, id } of batch) {
      const entry = entries.get(hash);
      const commit = byId.get(id) ?? (entry && toCommit(id, entry, prefix, readMessage));
      if (!commit) return undefined;
      commits.push(commit);
      if (commit.size > 0) wanted--;
    }
  }
  return { commits, isShallow: place.stdout.startsWith("true") };
}

interface Entry {
  message: string;
  paths: string[];
}

/** Each commit is an empty field, its hash, its message and its paths, the first of them after a newline. */
function parseLog(result: GitResult | undefined): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const fields = result?.exitCode === 0 ? result.stdout.split("\0") : [];
  for (let at = 0; at + 2 < fields.length; ) {
    const entry: Entry = { message: fields[at + 2] ?? "", paths: [] };
    entries.set(fields[at + 1] ?? "", entry);
    for (at += 3; fields[at]; at++) {
      const field = fields[at] ?? "";
      entry.paths.push(entry.paths.length === 0 ? field.slice(1) : field);
    }
  }
  return entries;
}

function toCommit(
  id: string,
  entry: Entry,
  prefix: string,
  readMessage: (text: string) => Commit["terms"],
): Commit {
  const touched = entry.paths.length <= MOST_FILES ? entry.paths : [];
  const paths = touched.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return {
    id,
    size: touched.length,
    paths,
    terms: paths.length > 0 ? readMessage(entry.message) : new Map(),
  };
}
