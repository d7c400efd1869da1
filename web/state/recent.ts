import { type StoredFolder, storedFolders, storeFolder } from "../../runtimes/browser/storage.ts";
import type { Picked } from "../folders/picked.ts";
import { Cell } from "./cell.ts";

export const recentFolders = new Cell<StoredFolder[]>([]);

export interface Forgotten {
  folder: StoredFolder;
  restore(): Promise<void>;
}

/** Those that can still be brought back, until a workspace is opened or the page is left. */
export const forgotten = new Cell<Forgotten[]>([]);

export function noteForgotten(folder: StoredFolder, restore: Forgotten["restore"]): void {
  recentFolders.value = recentFolders.value.filter(({ id }) => id !== folder.id);
  forgotten.value = [...forgotten.value.filter((it) => it.folder.id !== folder.id), { folder, restore }];
}

// A browser that stores nothing can still index. The receipt then says that the index was not kept.
export async function loadRecent(): Promise<StoredFolder[]> {
  recentFolders.value = await storedFolders().catch(() => []);
  return recentFolders.value;
}

export async function saveRecent(folder: StoredFolder): Promise<void> {
  await storeFolder(folder).catch(() => undefined);
  await loadRecent();
}

/** Without a handle, only the name tells folders apart. A namesake merely replaces the other's index. */
export async function recordOf({ name, handle }: Picked): Promise<StoredFolder> {
  for (const known of await loadRecent()) {
    const isSame = handle
      ? await known.handle?.isSameEntry(handle).catch(() => false)
      : !known.handle && known.name === name;
    if (isSame) return { ...known, name, handle, openedAt: Date.now() };
  }
  const id = Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  return { id: id.join(""), name, handle, openedAt: Date.now() };
}
