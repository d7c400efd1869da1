import { fstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, RepociteError } from "../../core/base/errors.ts";
import type { ExportFolder } from "../../core/operations/session/host.ts";
import { EXPORT_LISTING, EXPORTED_OBJECT, parseListing } from "../../core/store/export-format.ts";
import type { ReadObject } from "../../core/store/export-sources.ts";
import { isDraft, removeAbandonedDrafts, writeAtomically } from "./drafts.ts";
import { entryAt } from "./entries.ts";
import { Lookup, readRange, withOpened } from "./files.ts";
import { isInside, resolveExisting } from "./paths.ts";

/** Written first, so it also marks an export that was interrupted. */
const IGNORE_FILE = ".gitignore";
const IGNORE_ALL = "# A repocite export, which is neither to be committed nor indexed.\n*\n";

/** `root` is the workspace that is to be exported, if one is. */
export function openExportFolder(root: string | undefined, typed: string): ExportFolder {
  const path = resolveExisting(resolve(typed));
  const guarded = async (work: () => void | Promise<void>) => {
    try {
      await work();
    } catch (error) {
      throw new RepociteError("write-failed", `Cannot write the export to ${typed}: ${messageOf(error)}`);
    }
  };
  if ((root !== undefined && isInside(root, path)) || !isFreeOrExport(path)) {
    throw new RepociteError(
      "usage",
      `${typed} holds something that is not an export. Name a new or empty folder.`,
    );
  }
  let isPrepared = false;
  return {
    path,
    write: (name, bytes) =>
      guarded(async () => {
        if (!isPrepared) await prepare(path);
        isPrepared = true;
        // An upgrade may go on to remove the only other copy.
        await writeAtomically(join(path, name), bytes, { flush: true });
      }),
    keepOnly: (objects) => guarded(() => removeObjects(path, (name) => !objects.includes(name))),
  };
}

export function exportReader(typed: string): ReadObject {
  const folder = new Lookup(resolveExisting(resolve(typed)));
  return async (name, range) =>
    withOpened(folder.locate(name, "file"), (descriptor) => {
      const { size } = fstatSync(descriptor);
      return readRange(
        descriptor,
        range?.offset ?? 0,
        range ? Math.min(size, range.offset + range.length) : size,
      );
    });
}

/** Also removes what interrupted exports left, which is whatever the last whole one does not list. */
async function prepare(path: string): Promise<void> {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  removeAbandonedDrafts(path);
  if (!entryAt(join(path, IGNORE_FILE))) await writeAtomically(join(path, IGNORE_FILE), IGNORE_ALL);
  const listing = textOf(path, EXPORT_LISTING);
  removeObjects(path, (name) => !listing.includes(name));
}

function removeObjects(path: string, isUnwanted: (name: string) => boolean): void {
  for (const name of readdirSync(path)) {
    if (EXPORTED_OBJECT.test(name) && isUnwanted(name)) rmSync(join(path, name));
  }
}

function textOf(path: string, name: string): string {
  return entryAt(join(path, name))?.isFile() ? readFileSync(join(path, name), "utf8") : "";
}

function isFreeOrExport(path: string): boolean {
  const entry = entryAt(path);
  if (!entry?.isDirectory()) return entry === undefined;
  const names = readdirSync(path);
  if (names.includes(EXPORT_LISTING)) return parseListing(textOf(path, EXPORT_LISTING)) !== undefined;
  return names.every(isDraft) || textOf(path, IGNORE_FILE) === IGNORE_ALL;
}
