import { folderOf, foldersUpFrom, follow, inFolder } from "../base/folders.ts";
import type { FilesPort, GitPort } from "../ports.ts";
import { decodeText } from "./decode.ts";

/** A linked worktree's git folder is `worktrees/NAME` in that of its repository. */
const LINKED = /\/worktrees\/[^/]+$/;
const MAX_MARKER_BYTES = 8192;

/**
 * Whether a folder is a linked worktree of a repository that is checked out around it, and so a second copy of the
 * same code. `checkouts` are the folders that have files of their own, which a bare repository does not.
 */
export async function isSecondCheckout(
  { files, git }: { files: FilesPort; git?: GitPort },
  folder: string,
  checkouts: ReadonlySet<string>,
): Promise<boolean> {
  const around = foldersUpFrom(folderOf(folder)).filter((above) => checkouts.has(above));
  const own = around.length > 0 ? await gitFolderOf(files, folder) : undefined;
  if (own === undefined || !LINKED.test(own)) return false;
  for (const checkout of around) {
    const theirs = await gitFolderOf(files, checkout);
    if (theirs && (isShared(own, theirs) || (await listsWorktree(files, theirs, own, folder)))) return true;
    if (!git) continue;
    // The checkout's git folder may lie above the root, where only git can look.
    const [inner, outer] = await Promise.all([folder, checkout].map((at) => askGitFolder(git, at)));
    if (inner && outer && isShared(inner, outer)) return true;
  }
  return false;
}

/** Those of the folders that are second checkouts, and do not lie in another. */
export async function secondCheckouts(
  ports: { files: FilesPort; git?: GitPort },
  folders: readonly string[],
  checkouts: ReadonlySet<string>,
): Promise<Set<string>> {
  const sorted = folders.toSorted();
  const markers = await ports.files.stat(sorted.map((folder) => `${folder}/.git`));
  const found = new Set<string>();
  for (const [index, folder] of sorted.entries()) {
    if (markers[index] === "missing" || foldersUpFrom(folder).some((above) => found.has(above))) continue;
    if (await isSecondCheckout(ports, folder, checkouts)) found.add(folder);
  }
  return found;
}

/** Without git, a repository is known to be bare by its lack of an index. */
export async function hasCheckout(files: FilesPort, repo: string): Promise<boolean> {
  const folder = await gitFolderOf(files, repo);
  if (folder === undefined) return false;
  return LINKED.test(folder) || (await files.stat([`${folder}/index`]))[0] !== "missing";
}

function isShared(one: string, other: string): boolean {
  return one.replace(LINKED, "") === other.replace(LINKED, "");
}

/** The two name each other by absolute paths. Only their ends are compared, so the checkout may have been moved. */
async function listsWorktree(files: FilesPort, gitFolder: string, own: string, folder: string) {
  const place = await readLine(files, `${gitFolder}${LINKED.exec(own)?.[0]}/gitdir`);
  return place?.endsWith(`/${folder}/.git`) === true;
}

/** Relative to the root where it is inside, and else as the `.git` file spells it. */
async function gitFolderOf(files: FilesPort, repo: string): Promise<string | undefined> {
  const marker = inFolder(repo, ".git");
  const [stat] = await files.stat([marker]);
  if (typeof stat === "object" && stat.kind === "directory") return marker;
  const written = /^gitdir: (.+)/.exec((await readLine(files, marker)) ?? "")?.[1];
  return written && (follow(repo, written) ?? written);
}

async function askGitFolder(git: GitPort, repo: string): Promise<string> {
  const { exitCode, stdout } = await git.run(repo, ["rev-parse", "--absolute-git-dir"]);
  return exitCode === 0 ? stdout.trimEnd() : "";
}

async function readLine(files: FilesPort, path: string): Promise<string | undefined> {
  const [stat] = await files.stat([path]);
  if (typeof stat !== "object" || stat.kind !== "file" || stat.size > MAX_MARKER_BYTES) return undefined;
  const bytes = await files.read(path).catch(() => undefined);
  return bytes && decodeText(bytes).trimEnd().replaceAll("\\", "/");
}
