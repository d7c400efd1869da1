import { folderOf, inFolder, nameOf } from "../../core/base/folders.ts";
import { type Folder, openEach } from "./folder.ts";

/** A folder of the File System Access API. It touches only what it is asked for. */
export function handleFolder(root: FileSystemDirectoryHandle): Folder {
  const listed = new Map<string, FileSystemDirectoryHandle | FileSystemFileHandle>();

  async function directoryAt(path: string): Promise<FileSystemDirectoryHandle> {
    if (path === ".") return root;
    const known = listed.get(path);
    if (known?.kind === "directory") return known;
    const parent = await directoryAt(folderOf(path)).catch(asMissing);
    return parent.getDirectoryHandle(nameOf(path));
  }

  async function fileAt(path: string): Promise<File> {
    const known = listed.get(path);
    if (known?.kind === "file") return known.getFile();
    const parent = await directoryAt(folderOf(path)).catch(asMissing);
    return (await parent.getFileHandle(nameOf(path))).getFile();
  }

  return {
    async list(directory) {
      const entries = [];
      for await (const handle of (await directoryAt(directory)).values()) {
        listed.set(inFolder(directory, handle.name), handle);
        entries.push({ name: handle.name, kind: handle.kind });
      }
      return entries;
    },
    open: (paths) => openEach(paths, fileAt),
  };
}

/** Nothing lies under a file, as `.git` is in a worktree. */
function asMissing(error: unknown): never {
  const isFile = error instanceof DOMException && error.name === "TypeMismatchError";
  throw isFile ? new DOMException("Not a folder", "NotFoundError") : error;
}
