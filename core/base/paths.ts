// The one place that names the path library. Only functions that `@std/path/posix` also has are passed on.
export { basename, dirname, extname, isAbsolute, join, normalize } from "pathe";

/** Orders by UTF-16 code unit, which unlike `localeCompare` is the same on every runtime. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Whether `path` is `folder` or lies below it. Both are relative to the root. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "." || path === folder || (path.startsWith(folder) && path[folder.length] === "/");
}

/** How to reach `path` from `folder`. Both are relative to the root. */
export function relativeTo(folder: string, path: string): string {
  if (folder === ".") return path;
  const from = folder.split("/");
  const to = path === "." ? [] : path.split("/");
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}
