import { closeSync, fstatSync, openSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { CachePort, OpenBlob } from "../../core/ports.ts";
import { removeAbandonedDrafts, writeAtomically } from "./drafts.ts";
import { entryAt, hasErrorCode } from "./entries.ts";
import { READ_PLAIN_FILE, readRange } from "./files.ts";

export interface BlobFolder {
  path: string;
  owner: string;
  /** Throws unless the folder is absent or safe to use. Called before every access. */
  check(): void;
  create(): void;
  /** Called after a blob was opened or written. */
  used(): void;
}

const BLOB_NAME = /^\w[\w.-]*$/;

/** Keeps each blob as a file that only the user can read. */
export function blobStore(folder: BlobFolder): CachePort {
  let isTidy = false;

  function pathOf(name: string): string {
    if (!BLOB_NAME.test(name)) throw new Error(`${JSON.stringify(name)} is not a valid blob name`);
    folder.check();
    return join(folder.path, name);
  }

  return {
    owner: folder.owner,
    locate: pathOf,
    async open(name) {
      const blob = openBlob(pathOf(name));
      if (blob) folder.used();
      return blob;
    },
    async write(name, bytes) {
      folder.check();
      folder.create();
      if (!isTidy) removeAbandonedDrafts(folder.path);
      isTidy = true;
      await writeAtomically(pathOf(name), bytes);
      folder.used();
    },
    async list() {
      folder.check();
      return listBlobs(folder.path);
    },
    async remove(name) {
      rmSync(pathOf(name), { force: true });
    },
  };
}

export function listBlobs(folder: string): { name: string; size: number; writtenAt: number }[] {
  const names = entryAt(folder) ? readdirSync(folder) : [];
  return names.flatMap((name) => {
    const stats = BLOB_NAME.test(name) ? entryAt(join(folder, name)) : undefined;
    return stats?.isFile() ? [{ name, size: stats.size, writtenAt: stats.mtimeMs }] : [];
  });
}

function openBlob(path: string): OpenBlob | undefined {
  if (!entryAt(path)?.isFile()) return undefined;
  let descriptor: number;
  try {
    descriptor = openSync(path, READ_PLAIN_FILE);
  } catch (error) {
    if (hasErrorCode(error, "ENOENT")) return undefined;
    throw error;
  }
  const { size } = fstatSync(descriptor);
  // The number of a closed descriptor is soon some other file's.
  let isOpen = true;
  return {
    size,
    read(from, to) {
      if (!isOpen) throw new Error(`${path} is closed`);
      return readRange(descriptor, from, Math.min(to, size));
    },
    close() {
      if (isOpen) closeSync(descriptor);
      isOpen = false;
    },
  };
}
