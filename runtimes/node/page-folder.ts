import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { WikiPage } from "../../core/api/wiki.ts";
import { OWN_FOLDER } from "../../core/discover/scan.ts";
import { messageOf, RepociteError } from "../../core/errors.ts";
import type { PageFolder } from "../../core/operations/host.ts";
import { draftOf, removeAbandonedDrafts } from "./drafts.ts";
import { entryAt } from "./entries.ts";

/** The first line of a page, by which it is known to be ours. */
const MARK =
  "<!-- Written by repocite wiki, which replaces or removes any page that starts with this line. -->";

/** The folder that `out` names from the current folder, or else the workspace's own if it has been initialised. */
export function pageFolder(root: string, out: string | undefined): PageFolder | undefined {
  const own = join(root, OWN_FOLDER);
  if (out === undefined && !entryAt(own)?.isDirectory()) return undefined;
  const path = withoutSymlinks(root, out === undefined ? join(own, "wiki") : resolve(out));
  return {
    path,
    pathTo: (target) => relative(path, join(root, target)).split(sep).join("/") || ".",
    replace(pages) {
      try {
        return replacePages(path, pages);
      } catch (error) {
        throw cannotWrite(path, messageOf(error));
      }
    },
  };
}

/** A symlink on the way to the folder is the system's, like macOS's `/tmp`, unless the workspace holds it. */
function withoutSymlinks(root: string, folder: string, isLast = true): string {
  const parent = dirname(folder);
  if (parent === folder) return folder;
  const path = join(withoutSymlinks(root, parent, false), basename(folder));
  if (!entryAt(path)?.isSymbolicLink()) return path;
  if (isLast || path.startsWith(root + sep) || !existsSync(path)) throw cannotWrite(path, "it is a symlink");
  return realpathSync.native(path);
}

function replacePages(folder: string, pages: readonly WikiPage[]): string[] {
  mkdirSync(folder, { recursive: true });
  removeAbandonedDrafts(folder);
  const isOurs = (name: string) =>
    entryAt(join(folder, name))?.isFile() === true &&
    readFileSync(join(folder, name), "utf8").startsWith(MARK);
  const foreign = pages.find(({ name }) => entryAt(join(folder, name)) && !isOurs(name));
  if (foreign)
    throw new Error(
      `${foreign.name} is there already and is not a page of ours; move it, or choose another folder`,
    );

  // Removing comes first: where case is ignored, an old name may be a new page's.
  const current = new Set(pages.map(({ name }) => name));
  const outdated = readdirSync(folder).filter(
    (name) => name.endsWith(".md") && !current.has(name) && isOurs(name),
  );
  for (const name of outdated) rmSync(join(folder, name));
  for (const { name, markdown } of pages) {
    // A rename replaces the name itself, so it cannot write through a link that appears meanwhile.
    const draft = draftOf(join(folder, ".page"));
    try {
      writeFileSync(draft, `${MARK}\n\n${markdown}`, { flag: "wx" });
      renameSync(draft, join(folder, name));
    } finally {
      rmSync(draft, { force: true });
    }
  }
  return outdated.sort();
}

function cannotWrite(path: string, cause: string): RepociteError {
  return new RepociteError("write-failed", `Cannot write pages to ${path}: ${cause}.`);
}
