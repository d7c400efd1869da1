import { compareText } from "../base/paths.ts";
import type { GitPort, Ports } from "../ports.ts";
import { listRepositories } from "./git-listing.ts";
import { judgeName } from "./names.ts";
import { depthOf, type InventoryFile, type Repository, Scan, type SkippedFile } from "./scan.ts";
import { howToRaise, type Limits, type Settings } from "./settings.ts";
import { ROOT, walk } from "./walk.ts";

export type DiscoveryMode = "auto" | "filesystem";

export interface Inventory {
  discovery: "git" | "filesystem" | "unavailable";
  /** False when a repository or folder could not be listed, or a workspace limit was reached. */
  complete: boolean;
  repos: Repository[];
  files: InventoryFile[];
  skipped: SkippedFile[];
  warnings: string[];
}

/** Finds the workspace's files, and decides all that can be decided without reading them. */
export async function discover(
  ports: Pick<Ports, "files" | "git">,
  settings: Settings,
  mode: DiscoveryMode,
): Promise<Inventory> {
  const scan = new Scan(ports.files, settings.limits.depth);
  const git = mode === "auto" ? ports.git : undefined;
  if (git) await findWithGit(scan, git);
  else await walk(scan, false);
  if (!git && ports.git?.insideRepository) scan.repos.push({ path: "." });

  const files = selectFiles(scan, settings.limits);
  return {
    discovery: git ? discoveryOf(scan) : "filesystem",
    complete: scan.complete,
    repos: scan.repos.sort(byPath),
    files,
    skipped: scan.skipped.sort(byPath),
    warnings: [...scan.warnings].sort(compareText),
  };
}

async function findWithGit(scan: Scan, git: GitPort): Promise<void> {
  if (git.insideRepository) {
    await listRepositories(scan, git, [ROOT]);
    if (!(await isIgnoredByEnclosingRepository(scan, git))) return;
    scan.repos.length = 0;
  }
  await listRepositories(scan, git, await walk(scan, true));
}

/** Someone who points at a folder that git ignores, such as a download, wants its files and not silence. */
async function isIgnoredByEnclosingRepository(scan: Scan, git: GitPort): Promise<boolean> {
  if (scan.candidates.length > 0 || scan.skipped.length > 0 || scan.repos.length > 1) return false;
  return (await git.run(".", ["check-ignore", "--quiet", "--", "."])).exitCode === 0;
}

function discoveryOf({ repos, candidates }: Scan): Inventory["discovery"] {
  if (repos.some((repo) => repo.error === undefined)) return "git";
  return repos.length > 0 && candidates.length === 0 ? "unavailable" : "filesystem";
}

/** Limits apply in path order, so that the same files are chosen on every run. */
function selectFiles(scan: Scan, limits: Limits): InventoryFile[] {
  const files: InventoryFile[] = [];
  let textBytes = 0;
  let oversized = 0;
  for (const file of scan.candidates.sort(byPath)) {
    const { path, stat } = file;
    const reason = judgeName(path);
    if (reason) {
      scan.skipped.push({ path, reason });
    } else if (stat.size > limits.fileBytes) {
      scan.skipped.push({ path, reason: "oversized" });
      oversized++;
    } else if (depthOf(path) > limits.depth) {
      scan.skipTooDeep(path);
    } else if (files.length >= limits.files) {
      scan.skipPastLimit(path, "files", `The workspace has more than ${limits.files} files`);
    } else if (textBytes + stat.size > limits.textBytes) {
      scan.skipPastLimit(path, "textBytes", `The workspace has more than ${limits.textBytes} bytes of text`);
    } else {
      files.push(file);
      textBytes += stat.size;
    }
  }
  if (oversized > 0) {
    const problem = `${oversized === 1 ? "1 file is" : `${oversized} files are`} over ${limits.fileBytes} bytes`;
    scan.warnings.add(`${problem}, so the index is incomplete. ${howToRaise("fileBytes")}`);
  }
  return files;
}

function byPath(a: { path: string }, b: { path: string }): number {
  return compareText(a.path, b.path);
}
