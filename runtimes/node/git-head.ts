import { join } from "node:path";
import { entryAt, readSmallFile } from "./entries.ts";

const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const BRANCH = /^ref: (refs\/heads(?:\/\w[\w.-]*)+)$/;

/**
 * The commit that is checked out, when it can be read off plain files, which spares starting git. Undefined for
 * anything else, such as a linked worktree or a packed branch.
 */
export function plainHead(repository: string): string | undefined {
  const folder = join(repository, ".git");
  try {
    if (!entryAt(folder)?.isDirectory() || entryAt(join(folder, "commondir"))) return undefined;
    const head = readSmallFile(join(folder, "HEAD")).trimEnd();
    const branch = BRANCH.exec(head)?.[1];
    const commit = branch ? readSmallFile(join(folder, branch)).trimEnd() : head;
    return COMMIT.test(commit) ? commit : undefined;
  } catch {
    return undefined;
  }
}
