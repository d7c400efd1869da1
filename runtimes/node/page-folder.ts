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
import { messageOf, RepociteError } from "../../core/base/errors.ts";
import { OWN_FOLDER } from "../../core/discover/scan.ts";
import type { PageFolder } from "../../core/operations/session/host.ts";
import { link } from "../../core/wiki/markdown.ts";
import { draftOf, removeAbandonedDrafts } from "./drafts.ts";
import { entryAt } from "./entries.ts";
import { isUntouched, marked, objectionTo } from "./page-marks.ts";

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
  const textOf = (name: string) =>
    entryAt(join(folder, name))?.isFile() ? readFileSync(join(folder, name), "utf8") : "";
  const objections = pages.flatMap((page) => {
    const objection = entryAt(join(folder, page.name)) && objectionTo(page, textOf(page.name));
    return objection ? `${page.name} ${objection}` : [];
  });
  if (objections.length > 0) {
    const them = objections.length > 1 ? "them" : "it";
    throw new Error(
      `${objections.join("; ")}. Nothing was written: move or delete ${them}, or choose another folder`,
    );
  }

  // A page that the first one does not link to was copied here from another wiki.
  const contents = textOf(pages[0]?.name ?? "");
  const current = new Set(pages.map(({ name }) => name));
  const isOutdated = (name: string) =>
    !current.has(name) &&
    contents.includes(link("", name).slice("[".length)) &&
    isUntouched(name, textOf(name));
  // Removing comes first: where case is ignored, an old name may be a new page's.
  const outdated = readdirSync(folder).filter((name) => name.endsWith(".md") && isOutdated(name));
  for (const name of outdated) rmSync(join(folder, name));
  // The first page lists the others, so it is written last.
  for (const page of pages.toReversed()) {
    // A rename replaces the name itself, so it cannot write through a link that appears meanwhile.
    const draft = draftOf(join(folder, ".page"));
    try {
      writeFileSync(draft, marked(page), { flag: "wx" });
      renameSync(draft, join(folder, page.name));
    } finally {
      rmSync(draft, { force: true });
    }
  }
  return outdated.sort();
}

function cannotWrite(path: string, cause: string): RepociteError {
  return new RepociteError("write-failed", `Cannot write pages to ${path}: ${cause}.`);
}
