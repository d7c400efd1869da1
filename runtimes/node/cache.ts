import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { messageOf } from "../../core/base/errors.ts";
import { OWN_FOLDER } from "../../core/discover/scan.ts";
import type { CachePort } from "../../core/ports.ts";
import { type BlobFolder, blobStore } from "./blob-folder.ts";
import { hasExpired, readCacheLimits, recordUse, WORKSPACE_PREFIX } from "./cache-pruning.ts";
import { entryAt } from "./entries.ts";
import { initWorkspace } from "./own-folder.ts";
import { isInside, resolveExisting } from "./paths.ts";
import { samePlaceInOtherWorktrees } from "./worktrees.ts";

export interface OpenedCache {
  cache?: CachePort;
  location?: string;
  status: "ok" | "disabled" | "unavailable";
  reason?: string;
}

const USER_ONLY = 0o700;
const OTHERS_WRITE = 0o022;
const OTHERS_ANY = 0o077;

/**
 * Where a workspace's index is kept: `choice`, else `.repocite/` if it exists, else REPOCITE_CACHE, else the
 * user's cache folder. Never throws, and creates nothing until the first write.
 */
export function openCache(root: string, choice?: string | false): OpenedCache {
  try {
    const chosen = choice ?? process.env.REPOCITE_CACHE;
    if (chosen === false || chosen === "off") return { status: "disabled" };

    const locate = (place: string) => locateIndex(place, chosen, Boolean(choice));
    const { folder, ...traits } = locate(root);
    const cache = { ...blobStore(folder), ...traits, siblings: () => siblingStores(root, locate) };
    return { status: "ok", cache, location: folder.path };
  } catch (error) {
    return { status: "unavailable", reason: messageOf(error) };
  }
}

type Location = { folder: BlobFolder; expired: boolean; isInWorkspace: boolean };

function locateIndex(root: string, chosen: string | undefined, overridesInit: boolean): Location {
  const isInWorkspace = !overridesInit && entryAt(join(root, OWN_FOLDER))?.isDirectory() === true;
  const folder = isInWorkspace ? folderInWorkspace(root) : privateFolder(root, chosen || userCacheFolder());
  folder.check();
  return { folder, isInWorkspace, expired: !isInWorkspace && hasExpired(folder.path, readCacheLimits()) };
}

function siblingStores(root: string, locate: (root: string) => Location): CachePort[] {
  const lenderAt = (place: string) => {
    const { folder, expired } = locate(place);
    const usedAt = entryAt(folder.path)?.mtimeMs;
    if (expired || usedAt === undefined) return [];
    const check = () => {
      folder.check();
      // Another user's worktree has an index with a valid owner, but that user could have put anything in it.
      requirePrivateFolder(folder.path, OTHERS_ANY);
    };
    check();
    return [{ usedAt, store: blobStore({ ...folder, check, used() {} }) }];
  };
  return noneOnError(() => samePlaceInOtherWorktrees(root))
    .flatMap((place) => noneOnError(() => lenderAt(place)))
    .sort((a, b) => b.usedAt - a.usedAt)
    .map(({ store }) => store);
}

function noneOnError<T>(list: () => T[]): T[] {
  try {
    return list();
  } catch {
    return [];
  }
}

function folderInWorkspace(root: string): BlobFolder {
  const own = join(root, OWN_FOLDER);
  const path = join(own, "index");
  return {
    path,
    // Whoever ships an index may guess the path it will be cloned to, but not the folder's inode.
    owner: digest(`${root}\0${entryAt(own)?.ino}`),
    check() {
      requireRealFolder(own);
      requireRealFolder(path);
    },
    create() {
      if (entryAt(path)) return;
      initWorkspace(root);
      mkdirSync(path, { recursive: true, mode: USER_ONLY });
    },
    used() {},
  };
}

function privateFolder(root: string, chosen: string): BlobFolder {
  const base = resolve(chosen);
  const owner = digest(root);
  const path = join(base, WORKSPACE_PREFIX + owner);
  const limits = readCacheLimits();
  if (isInside(resolveExisting(path), root)) {
    throw new Error(
      `the cache folder ${base} is inside the workspace; set REPOCITE_CACHE to another, or run init`,
    );
  }
  return {
    path,
    owner,
    check() {
      requirePrivateFolder(base, OTHERS_WRITE);
      requirePrivateFolder(path, OTHERS_ANY);
    },
    create: () => mkdirSync(path, { recursive: true, mode: USER_ONLY }),
    used: () => recordUse(path, limits),
  };
}

function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "repocite");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches", "repocite");
  if (process.platform !== "win32") return join(homedir(), ".cache", "repocite");
  return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "repocite", "cache");
}

function requireRealFolder(path: string): void {
  const stats = entryAt(path);
  if (stats?.isSymbolicLink()) throw new Error(`the cache folder ${path} is a symlink`);
  if (stats && !stats.isDirectory()) throw new Error(`the cache folder ${path} is not a folder`);
}

/** Windows has no such owners and modes; there, a folder in the user's profile is private by inheritance. */
function requirePrivateFolder(path: string, forbiddenModes: number): void {
  requireRealFolder(path);
  const stats = entryAt(path);
  if (!stats || process.platform === "win32") return;
  if (stats.uid !== process.getuid?.()) throw new Error(`the cache folder ${path} belongs to another user`);
  if (stats.mode & forbiddenModes) {
    throw new Error(`the cache folder ${path} is shared with other users; chmod 700 makes it private`);
  }
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
