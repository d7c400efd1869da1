import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { messageOf, RepociteError } from "../../core/base/errors.ts";
import { OWN_FOLDER } from "../../core/discover/scan.ts";
import { entryAt, hasErrorCode, readSmallFile } from "./entries.ts";
import { ancestors, resolveExisting } from "./paths.ts";

/**
 * The workspace's real path: the explicit root, else the nearest folder upward that holds `.repocite/`,
 * else the enclosing repository, else `cwd`. The search never leaves a linked worktree.
 */
export function findRoot(cwd: string, explicitRoot?: string): string {
  if (explicitRoot === "") throw new RepociteError("invalid-root", "The root is empty. Name a folder.");
  if (explicitRoot !== undefined) return realFolder(resolve(cwd, explicitRoot));

  const start = realFolder(resolve(cwd));
  for (const folder of ancestors(start)) {
    if (entryAt(join(folder, OWN_FOLDER))?.isDirectory()) return folder;
    if (sharedGitFolder(folder)) break;
  }
  return enclosingRepository(start) ?? start;
}

/** The nearest folder upward, starting with this one, that holds `.git`. */
export function enclosingRepository(folder: string): string | undefined {
  return ancestors(folder).find((candidate) => entryAt(join(candidate, ".git")));
}

/** The counterpart of `root` in the linked worktree around `cwd`, if that is a worktree of `root`'s repository. */
export function samePlaceInWorktree(cwd: string, root: string): string | undefined {
  const [worktree, checkout] = [enclosingRepository(cwd), enclosingRepository(root)];
  if (!worktree || !checkout || sharedGitFolder(worktree) !== join(checkout, ".git")) return undefined;
  const place = join(worktree, relative(checkout, root));
  return entryAt(place)?.isDirectory() ? place : undefined;
}

/** The real path of the folder that holds a checkout's HEAD and index: `.git`, or the one that a `.git` file names. */
export function gitFolderOf(checkout: string): string {
  const named = /^gitdir: (.+)/.exec(readSmallFile(join(checkout, ".git")))?.[1];
  return resolveExisting(resolve(checkout, named ?? ".git"));
}

/** Undefined unless the folder is a linked worktree. A submodule's `.git` is a file too, but leads to no `commondir`. */
export function sharedGitFolder(folder: string): string | undefined {
  try {
    const own = gitFolderOf(folder);
    const shared = readSmallFile(join(own, "commondir")).trim();
    return shared ? resolveExisting(resolve(own, shared)) : undefined;
  } catch {
    return undefined;
  }
}

function realFolder(path: string): string {
  let real: string;
  try {
    real = realpathSync.native(path);
  } catch (error) {
    const cause = hasErrorCode(error, "ENOENT", "ENOTDIR")
      ? "does not exist"
      : `cannot be opened (${messageOf(error)})`;
    throw new RepociteError("invalid-root", `The root ${path} ${cause}.`, { cause: error });
  }
  if (!entryAt(real)?.isDirectory())
    throw new RepociteError("invalid-root", `The root ${path} is not a folder.`);
  return real;
}
