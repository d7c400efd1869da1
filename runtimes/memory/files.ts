import { isWithin } from "../../core/base/paths.ts";
import type { FileStat, FilesPort } from "../../core/ports.ts";
import { later } from "./later.ts";

type Content = string | Uint8Array;

/** A workspace held in memory. A folder exists as long as it holds a file. Edits take effect at once. */
export interface MemoryFiles extends FilesPort {
  write(path: string, content: Content): void;
  /** Removes a file or a whole folder. */
  remove(path: string): void;
  /** Moves a file or a whole folder. */
  rename(from: string, to: string): void;
}

const FOLDER: FileStat = { kind: "directory", size: 0, changedAt: 0, stamp: "" };

export function memoryFiles(initial: Record<string, Content> = {}): MemoryFiles {
  const files = new Map<string, { bytes: Uint8Array; stat: FileStat }>();
  // Two instances may share a cache, and must not give different contents the same stamp.
  const instance = crypto.randomUUID();
  let writes = 0;
  let folders: Folders | undefined;

  function write(path: string, content: Content): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    const stamp = `${instance}:${writes++}`;
    files.set(path, { bytes, stat: { kind: "file", size: bytes.length, changedAt: Date.now(), stamp } });
    folders = undefined;
  }

  function take(path: string): [string, Uint8Array][] {
    const taken = [...files].filter(([file]) => isWithin(file, path));
    for (const [file] of taken) files.delete(file);
    folders = undefined;
    return taken.map(([file, { bytes }]) => [file, bytes]);
  }

  function namesIn(folder: string): Map<string, "file" | "directory"> | undefined {
    folders ??= groupByFolder(files.keys());
    return folders.get(folder);
  }

  for (const [path, content] of Object.entries(initial)) write(path, content);

  return {
    write,
    remove(path) {
      take(path);
    },
    rename(from, to) {
      const moved = take(from);
      if (moved.length === 0) throw new Error(`No such file or folder: ${from}`);
      for (const [path, bytes] of moved) write(to + path.slice(from.length), bytes);
    },
    async list(directory) {
      await later();
      const names = namesIn(directory);
      if (!names) throw new Error(`No such folder: ${directory}`);
      return [...names].map(([name, kind]) => ({ name, kind }));
    },
    async stat(paths) {
      await later();
      return paths.map((path) => files.get(path)?.stat ?? (namesIn(path) ? FOLDER : "missing"));
    },
    async read(path) {
      await later();
      const file = files.get(path);
      if (!file) throw new Error(`No such file: ${path}`);
      return file.bytes.slice();
    },
  };
}

type Folders = Map<string, Map<string, "file" | "directory">>;

function groupByFolder(paths: Iterable<string>): Folders {
  const folders: Folders = new Map([[".", new Map()]]);
  for (const path of paths) {
    const parts = path.split("/");
    parts.forEach((name, depth) => {
      const folder = parts.slice(0, depth).join("/") || ".";
      const names = folders.get(folder) ?? new Map();
      folders.set(folder, names.set(name, depth === parts.length - 1 ? "file" : "directory"));
    });
  }
  return folders;
}
