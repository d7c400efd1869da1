import { readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { entryAt, readSmallFile } from "./entries.ts";
import { resolveExisting } from "./paths.ts";
import { enclosingRepository, gitFolderOf, sharedGitFolder } from "./root.ts";

/** The counterparts of `root` in the other worktrees of its repository. It throws if git's files cannot be read. */
export function samePlaceInOtherWorktrees(root: string): string[] {
  const checkout = enclosingRepository(root);
  if (!checkout) return [];
  const worktrees = worktreesOf(sharedGitFolder(checkout) ?? join(checkout, ".git"));
  // A `.git` file can name any repository, so the repository must name this checkout in turn.
  if (!worktrees.includes(checkout)) return [];
  return worktrees.flatMap((worktree) => {
    const place = join(worktree, relative(checkout, root));
    return worktree !== checkout && enclosingRepository(place) === worktree ? place : [];
  });
}

/** The main checkout, if there is one, and each linked worktree that points back at its entry in the git folder. */
function worktreesOf(gitFolder: string): string[] {
  if (!entryAt(gitFolder)?.isDirectory()) return [];
  const entries = join(gitFolder, "worktrees");
  const linked = (entryAt(entries)?.isDirectory() ? readdirSync(entries) : []).flatMap((name) => {
    const entry = join(entries, name);
    const named = readSmallFile(join(entry, "gitdir")).trim();
    const worktree = named && resolveExisting(dirname(resolve(entry, named)));
    return worktree && gitFolderOf(worktree) === entry ? worktree : [];
  });
  return basename(gitFolder) === ".git" ? [dirname(gitFolder), ...linked] : linked;
}
