import { inFolder } from "../base/folders.ts";
import { cached } from "../base/remember.ts";
import type { EntryKind } from "../ports.ts";
import { hasCheckout, isSecondCheckout } from "./git-worktrees.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { holdsDependencyMarker, isDependencyFolder } from "./names.ts";
import { depthOf, OWN_FOLDER, OWN_IGNORE_FILE, type Scan } from "./scan.ts";

/** A folder, with the rules that reach it from above. */
export interface Place {
  path: string;
  repo: string;
  gitRules: IgnoreRules;
  ownRules: IgnoreRules;
  /** Named by a `!` pattern in a `.repociteignore`, which brings back even a dependency folder or a worktree. */
  kept: boolean;
}

interface Entry {
  name: string;
  kind: EntryKind;
}

export const ROOT: Place = {
  path: ".",
  repo: ".",
  gitRules: IgnoreRules.none,
  ownRules: IgnoreRules.none,
  kept: true,
};

/** Lists the workspace without git. With `stopAtRepositories`, returns them for git to list instead. */
export async function walk(scan: Scan, stopAtRepositories: boolean): Promise<Place[]> {
  const repositories: Place[] = [];
  const pathsByRepo = new Map<string, string[]>();
  const pending = [ROOT];
  for (let place = pending.pop(); place; place = pending.pop()) {
    const entries = await listFolder(scan, place.path);
    const names = new Set(entries.map((entry) => entry.name));
    if (names.has(".git") && stopAtRepositories) {
      repositories.push(place);
    } else if (
      !place.kept &&
      names.has(".git") &&
      (await isSecondCheckout(scan, place.path, scan.checkouts))
    ) {
      scan.skipped.push({ path: place.path, reason: "linked-worktree" });
    } else if (!place.kept && holdsDependencyMarker(names)) {
      scan.skipped.push({ path: place.path, reason: "excluded-directory" });
    } else {
      const here = await readRules(scan, place, names);
      const paths = cached(pathsByRepo, here.repo, (): string[] => []);
      for (const { name, kind } of entries) {
        if (name === ".git" || name === OWN_FOLDER) continue;
        if (kind === "directory") pending.push(...enterFolder(scan, here, name, names));
        else if (!isIgnoredFile(here, name)) paths.push(inFolder(here.path, name));
      }
    }
  }
  for (const [repo, paths] of pathsByRepo) await scan.addFiles(paths, repo);
  return repositories;
}

async function listFolder(scan: Scan, path: string): Promise<Entry[]> {
  try {
    return await scan.files.list(path);
  } catch {
    scan.skipUnreadableFolder(path);
    return [];
  }
}

async function readRules(scan: Scan, place: Place, names: ReadonlySet<string>): Promise<Place> {
  const { path } = place;
  let { repo, gitRules, ownRules } = place;
  const read = (file: string) => scan.readPatterns(inFolder(path, file));
  if (names.has(".git")) {
    // A repository does not inherit the .gitignore files around it.
    repo = path;
    gitRules = IgnoreRules.none.with(path, await read(".git/info/exclude"));
    scan.repos.push({ path });
    if (await hasCheckout(scan.files, path)) scan.checkouts.add(path);
  }
  if (names.has(".gitignore")) gitRules = gitRules.with(path, await read(".gitignore"));
  if (names.has(OWN_IGNORE_FILE)) ownRules = ownRules.with(path, await read(OWN_IGNORE_FILE));
  return { ...place, repo, gitRules, ownRules };
}

function isIgnoredFile(place: Place, name: string): boolean {
  const path = inFolder(place.path, name);
  if (place.ownRules.judge(path, false) === "ignored") return true;
  return name !== OWN_IGNORE_FILE && place.gitRules.judge(path, false) === "ignored";
}

/** The subfolder, if it is to be walked. */
function enterFolder(scan: Scan, parent: Place, name: string, siblings: ReadonlySet<string>): Place[] {
  const path = inFolder(parent.path, name);
  const verdicts = [parent.gitRules.judge(path, true), parent.ownRules.judge(path, true)];
  if (verdicts.includes("ignored")) return [];

  const kept = verdicts[1] === "kept";
  if (!kept && isDependencyFolder(name, siblings)) {
    scan.skipped.push({ path, reason: "excluded-directory" });
    return [];
  }
  if (depthOf(path) >= scan.maxDepth) {
    scan.skipTooDeep(path);
    return [];
  }
  const gitRules = parent.gitRules.enter(path);
  const ownRules = parent.ownRules.enter(path);
  return [{ path, repo: parent.repo, gitRules, ownRules, kept }];
}
