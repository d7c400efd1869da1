import type { Folder } from "../../runtimes/browser/folder.ts";
import { Failure } from "../client/client.ts";
import { entryFolder } from "./entry-folder.ts";
import { listedFolder } from "./listed-folder.ts";

declare global {
  interface Window {
    showDirectoryPicker?(options: { id: string; mode: "read" }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission?(options: { mode: "read" }): Promise<PermissionState>;
    requestPermission?(options: { mode: "read" }): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

/** Only a handle can be stored, and opened again later. */
export type Picked = {
  name: string;
  /** A folder input gives the files as they were when it was picked, and tells of no others. */
  isFrozen?: true;
} & ({ handle: FileSystemDirectoryHandle; folder?: undefined } | { handle?: undefined; folder: Folder });

export const hasPicker = () => typeof window.showDirectoryPicker === "function";

/** Undefined if the user thought better of it. */
export async function fromPicker(): Promise<Picked | undefined> {
  try {
    const handle = await window.showDirectoryPicker?.({ id: "repocite", mode: "read" });
    return handle && { name: handle.name || "folder", handle };
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw new Failure(
      "permission-denied",
      "The browser did not allow this page to read the folder. Check the site's permissions, or drop the folder here.",
    );
  }
}

export function fromInput(files: readonly File[]): Picked {
  const name = files[0]?.webkitRelativePath.split("/")[0];
  if (!name) throw new Failure("usage", "That folder holds no files.");
  return { name, folder: listedFolder(files), isFrozen: true };
}

/** Call it while the drop event runs: afterwards the items are empty. */
export async function fromDrop({ items }: DataTransfer): Promise<Picked> {
  const [item, ...others] = [...items].filter(({ kind }) => kind === "file");
  if (others.length > 0)
    throw new Failure("usage", "Drop one folder. It may hold any number of repositories.");
  const entry = item?.webkitGetAsEntry();
  const handle = hasPicker() ? await item?.getAsFileSystemHandle?.().catch(() => null) : null;
  if (handle?.kind === "directory") return { name: handle.name, handle: handle as FileSystemDirectoryHandle };
  if (entry?.isDirectory) return { name: entry.name, folder: entryFolder(entry as FileSystemDirectoryEntry) };
  throw new Failure("usage", "That is not a folder. Drop the folder that holds your code.");
}

/** With `ask`, the browser may prompt, which it allows only just after a click or key. */
export async function mayRead(handle: FileSystemDirectoryHandle, ask: boolean): Promise<boolean> {
  const options = { mode: "read" } as const;
  try {
    const state = (await handle.queryPermission?.(options)) ?? "granted";
    return state === "granted" || (ask && (await handle.requestPermission?.(options)) === "granted");
  } catch {
    return false;
  }
}
