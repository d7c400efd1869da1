import { realpathSync } from "node:fs";
import nativePath, { type PlatformPath, posix, win32 } from "node:path";
import { RepociteError } from "../../core/base/errors.ts";

/** A path as a user typed it in `cwd`, made relative to the root. Backslashes separate on every system. */
export function toWorkspacePath(
  root: string,
  cwd: string,
  argument: string,
  platform: NodeJS.Platform = process.platform,
): string {
  const paths = platform === "win32" ? win32 : posix;
  const typed = platform === "win32" ? withoutLongPrefix(argument) : argument.replaceAll("\\", "/");
  const absolute = paths.resolve(cwd, typed);
  let relative = relativeInside(root, absolute, paths);
  // The root is a real path, while the user may have come through a symlink such as macOS's /tmp.
  if (relative === undefined && platform === process.platform) {
    relative = relativeInside(root, resolveExisting(absolute), paths);
  }
  if (relative === undefined || (platform !== "win32" && /^[a-z]:\//i.test(typed))) {
    throw new RepociteError("usage", `${argument} is outside the workspace ${root}.`);
  }
  return relative.split(paths.sep).join("/") || ".";
}

/** Whether an absolute path is `folder` or lies below it. */
export function isInside(path: string, folder: string): boolean {
  return relativeInside(folder, path, nativePath) !== undefined;
}

/** The real path of as much of an absolute path as exists, followed by the rest. */
export function resolveExisting(path: string): string {
  for (const existing of ancestors(path)) {
    try {
      return nativePath.join(realpathSync.native(existing), nativePath.relative(existing, path));
    } catch {
      // The next ancestor may exist.
    }
  }
  return path;
}

/** An absolute path, then each folder above it. */
export function ancestors(path: string): string[] {
  const found = [path];
  for (let parent = nativePath.dirname(path); parent !== found.at(-1); parent = nativePath.dirname(parent)) {
    found.push(parent);
  }
  return found;
}

function relativeInside(folder: string, path: string, paths: PlatformPath): string | undefined {
  const relative = paths.relative(folder, path);
  const leaves = relative === ".." || relative.startsWith(`..${paths.sep}`) || paths.isAbsolute(relative);
  return leaves ? undefined : relative;
}

function withoutLongPrefix(path: string): string {
  return path.replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\\?\\/, "");
}
