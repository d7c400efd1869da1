import { folderOf, foldersUpFrom } from "../base/folders.ts";
import type { FilesPort, GitPort } from "../ports.ts";

/**
 * What a sparse checkout leaves out of a repository: each file, or the topmost folder above it that is absent too.
 * `flagged` are the files marked skip-worktree. Outside a sparse checkout, one that is absent has been deleted.
 */
export async function leftOutBySparseCheckout(
  { files, git }: { files: FilesPort; git: GitPort },
  repo: string,
  flagged: readonly string[],
): Promise<string[]> {
  if (flagged.length === 0) return [];
  const paths = [...new Set(flagged.flatMap(foldersUpFrom))];
  const stats = await files.stat(paths);
  const absent = new Set(paths.filter((_, index) => stats[index] === "missing"));
  if (absent.size === 0 || !(await isSparse(git, repo))) return [];
  return [...absent].filter((path) => !absent.has(folderOf(path)));
}

export async function isSparse(git: GitPort, repo: string): Promise<boolean> {
  return (await git.run(repo, ["sparse-checkout"])).exitCode === 0;
}
