import { createStore, delMany, get, getMany, promisifyRequest, set, setMany } from "idb-keyval";
import type { CachePort } from "../../core/ports.ts";

// One store holds `folder/ID` for each recent folder, and `blob/ID/NAME` with `about/ID/NAME` for its index.
// The database's name carries the version of that layout. The index has a version of its own.
const store = createStore("repocite-1", "entries");

export interface StoredFolder {
  id: string;
  name: string;
  /** Without it, the user has to pick the folder again. */
  handle?: FileSystemDirectoryHandle;
  openedAt: number;
  files?: number;
  bytes?: number;
}

type About = Awaited<ReturnType<CachePort["list"]>>[number];

function keysUnder(prefix: string): Promise<IDBValidKey[]> {
  const range = IDBKeyRange.bound(`${prefix}/`, `${prefix}/\uffff`);
  return store("readonly", (entries) => promisifyRequest(entries.getAllKeys(range)));
}

async function valuesUnder<T>(prefix: string): Promise<T[]> {
  const values = await getMany<T>(await keysUnder(prefix), store);
  return values.filter((value) => value !== undefined);
}

/** The last opened first. */
export async function storedFolders(): Promise<StoredFolder[]> {
  const folders = await valuesUnder<StoredFolder>("folder");
  return folders.sort((a, b) => b.openedAt - a.openedAt);
}

export function storeFolder(folder: StoredFolder): Promise<void> {
  return set(`folder/${folder.id}`, folder, store);
}

/** Resolves to a function that puts it all back, from memory. */
export async function removeFolder(id: string): Promise<() => Promise<void>> {
  const keys = [...(await keysUnder(`blob/${id}`)), ...(await keysUnder(`about/${id}`)), `folder/${id}`];
  const values = await getMany(keys, store);
  await delMany(keys, store);
  return () =>
    setMany(
      keys.map((key, at) => [key, values[at]]),
      store,
    ).catch(explain);
}

export function storedCache(id: string): CachePort {
  return {
    owner: id,
    async open(name) {
      const bytes = await get<Uint8Array>(`blob/${id}/${name}`, store);
      return bytes && { size: bytes.length, read: (from, to) => bytes.slice(from, to), close() {} };
    },
    write(name, bytes) {
      // Storing a view would store all of the buffer behind it.
      const own = bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice();
      const about: About = { name, size: bytes.length, writtenAt: Date.now() };
      const entries: [string, unknown][] = [
        [`blob/${id}/${name}`, own],
        [`about/${id}/${name}`, about],
      ];
      return setMany(entries, store).catch(explain);
    },
    list: () => valuesUnder<About>(`about/${id}`),
    remove: (name) => delMany([`blob/${id}/${name}`, `about/${id}/${name}`], store),
  };
}

function explain(cause: unknown): never {
  if (!(cause instanceof DOMException && cause.name === "QuotaExceededError")) throw cause;
  throw new Error("this browser's storage is full. Forget a recent folder to make room.", { cause });
}
