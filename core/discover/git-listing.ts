import { folderOf, foldersUpFrom, inFolder } from "../base/folders.ts";
import { isWithin } from "../base/paths.ts";
import type { GitPort } from "../ports.ts";
import { reportFailure, reportUnreadableFolders, reportUtf16IgnoreFiles } from "./git-problems.ts";
import { leftOutBySparseCheckout } from "./git-sparse.ts";
import { secondCheckouts } from "./git-worktrees.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { describeFailure, readHead } from "./repository-state.ts";
import { OWN_FOLDER, OWN_IGNORE_FILE, type Scan } from "./scan.ts";

/** A repository, with the `.repociteignore` rules that reach it from above. */
export interface PendingRepository {
  path: string;
  ownRules: IgnoreRules;
}

const CONCURRENT_REPOSITORIES = 6;
const LONGEST_PATH = 4096;

const LIST_FILES = [
  "ls-files",
  "-z",
  // Starts each entry with a letter and a space: `?` if it is untracked, and `S` if it is marked skip-worktree.
  "-t",
  "--cached",
  "--others",
  "--exclude-standard",
  `--exclude=${OWN_FOLDER}`,
  // A .repociteignore applies even when it is kept out of git.
  `--exclude=!${OWN_IGNORE_FILE}`,
];

/** Lists the repositories and all that are nested in them. */
export async function listRepositories(scan: Scan, git: GitPort, start: PendingRepository[]): Promise<void> {
  let level = start;
  while (level.length > 0) {
    const queue = level.values();
    const nested: PendingRepository[][] = [];
    const work = async () => {
      for (const repository of queue) nested.push(await listRepository(scan, git, repository));
    };
    await Promise.all(Array.from({ length: CONCURRENT_REPOSITORIES }, work));
    level = nested.flat();
  }
}

async function listRepository(
  scan: Scan,
  git: GitPort,
  { path: repo, ownRules }: PendingRepository,
): Promise<PendingRepository[]> {
  const [listing, head] = await Promise.all([git.run(repo, LIST_FILES), readHead(git, repo)]);
  if (listing.exitCode !== 0) {
    reportFailure(scan, repo, describeFailure(listing));
    return [];
  }
  scan.repos.push({ path: repo, ...head });
  await reportUnreadableFolders(scan, git, repo, listing.stderr);

  const entries = listing.stdout.split("\0");
  const listed = pathsOf(entries, repo);
  if (entries.some((entry) => /^[^?]/.test(entry))) scan.checkouts.add(repo);
  await reportUtf16IgnoreFiles(scan, listed);
  const rulesIn = await readOwnRules(scan, repo, ownRules, listed);
  const judge = (path: string, isFolder: boolean) => {
    const rules = rulesIn(folderOf(path));
    return rules ? rules.judge(path, isFolder) : "ignored";
  };
  const hasRules = ownRules !== IgnoreRules.none || listed.some(isOwnIgnoreFile);
  const ports = { files: scan.files, git };
  const tagged = (tag: string) =>
    pathsOf(
      entries.filter((entry) => entry.startsWith(tag)),
      repo,
    ).filter((path) => !hasRules || judge(path, false) !== "ignored");
  const skipWorktrees = async (candidates: readonly string[]) => {
    const unnamed = candidates.filter((path) => judge(path, true) !== "kept");
    const worktrees = await secondCheckouts(ports, unnamed, scan.checkouts);
    for (const path of worktrees) scan.skipped.push({ path, reason: "linked-worktree" });
    return worktrees;
  };
  // Once a checkout is moved or mounted elsewhere, git no longer knows its worktrees, and lists their files.
  const above = new Set([...new Set(tagged("?").map(folderOf))].flatMap(foldersUpFrom));
  const strays = await skipWorktrees([...above].filter((path) => path !== repo && isWithin(path, repo)));

  const included: string[] = [];
  const keptIfFolder: string[] = [];
  for (const path of listed) {
    if (strays.size > 0 && foldersUpFrom(path).some((folder) => strays.has(folder))) continue;
    if (!hasRules || judge(path, false) !== "ignored") included.push(path);
    else if (judge(path, true) === "kept") keptIfFolder.push(path);
  }
  const folders = [...(await scan.addFiles(included, repo)), ...keptIfFolder];
  for (const path of await leftOutBySparseCheckout(ports, repo, tagged("S")))
    scan.skipped.push({ path, reason: "sparse-checkout" });

  // Git names a submodule or a clone as one entry. A submodule that is not checked out has no `.git`.
  const markers = await scan.files.stat(folders.map((folder) => `${folder}/.git`));
  const nested = folders.flatMap((path, index) => {
    const rules = markers[index] === "missing" ? undefined : rulesIn(path);
    return rules ? [{ path, ownRules: rules }] : [];
  });
  const worktrees = await skipWorktrees(nested.map(({ path }) => path));
  return nested.filter(({ path }) => !worktrees.has(path));
}

function pathsOf(entries: readonly string[], repo: string): string[] {
  const paths = entries
    .map((entry) => entry.slice("? ".length))
    .filter(isWorkspaceEntry)
    .map((entry) => inFolder(repo, entry.endsWith("/") ? entry.slice(0, -1) : entry))
    .sort();
  // A file with a merge conflict is listed once per side.
  return paths.filter((path, index) => path !== paths[index - 1]);
}

/** A repository may have committed an index, and a forged one may list `.git` or paths that cannot exist. */
function isWorkspaceEntry(entry: string): boolean {
  if (entry === "" || entry.length > LONGEST_PATH) return false;
  const hasDotName = entry.startsWith(".") || entry.includes("/.");
  return !hasDotName || !/(?:^|\/)\.(?:repocite|git|\.)?(?:\/|$)/i.test(entry);
}

function isOwnIgnoreFile(path: string): boolean {
  return path === OWN_IGNORE_FILE || path.endsWith(`/${OWN_IGNORE_FILE}`);
}

/** Gives the rules in force in each folder of a repository, or nothing for a folder that they exclude. */
async function readOwnRules(scan: Scan, repo: string, inherited: IgnoreRules, listed: readonly string[]) {
  const patterns = new Map<string, string[]>();
  for (const path of listed.filter(isOwnIgnoreFile))
    patterns.set(folderOf(path), await scan.readPatterns(path));

  const known = new Map<string, IgnoreRules | undefined>();
  known.set(repo, inherited.with(repo, patterns.get(repo) ?? []));
  return function rulesIn(folder: string): IgnoreRules | undefined {
    if (!known.has(folder)) {
      const above = rulesIn(folderOf(folder));
      const entered = above?.judge(folder, true) === "ignored" ? undefined : above?.enter(folder);
      known.set(folder, entered?.with(folder, patterns.get(folder) ?? []));
    }
    return known.get(folder);
  };
}
