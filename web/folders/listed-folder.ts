import { folderOf, nameOf } from "../../core/base/folders.ts";
import type { EntryKind } from "../../core/ports.ts";
import type { Folder } from "../../runtimes/browser/folder.ts";

/** The files of a folder input. The browser has listed them all, but has read none. */
export function listedFolder(list: readonly File[]): Folder {
  const files = new Map<string, File>();
  const directories = new Map<string, { name: string; kind: EntryKind }[]>([[".", []]]);

  function add(path: string, kind: EntryKind) {
    const parent = folderOf(path);
    if (!directories.has(parent)) {
      directories.set(parent, []);
      add(parent, "directory");
    }
    directories.get(parent)?.push({ name: nameOf(path), kind });
  }

  for (const file of list) {
    const path = file.webkitRelativePath.slice(file.webkitRelativePath.indexOf("/") + 1);
    files.set(path, file);
    add(path, "file");
  }
  return {
    list: async (directory) => directories.get(directory) ?? [],
    open: async (paths) =>
      paths.map((path) => files.get(path) ?? (directories.has(path) ? "directory" : "missing")),
  };
}
