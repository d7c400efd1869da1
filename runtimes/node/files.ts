import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  type Stats,
} from "node:fs";
import { sep } from "node:path";
import { folderOf } from "../../core/base/folders.ts";
import type { EntryKind, FileStat, FilesPort } from "../../core/ports.ts";

/** Without O_NONBLOCK, opening a FIFO waits for a writer. Windows has neither flag, and no FIFOs. */
export const READ_PLAIN_FILE = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** An empty, `.` or `..` part. On Windows also another separator, a drive, a stream or a trimmed ending. */
const UNSAFE_PATH = sep === "/" ? /(?:^|\/)\.{0,2}(?:\/|$)|\0/ : /(?:^|\/|[. ])(?:\/|$)|[\0\\:]/;

type Absence = "missing" | "unreadable";

/** The system calls are synchronous, because the asynchronous ones cost six times as much. */
export function nodeFiles(root: string): FilesPort {
  let buffer = new Uint8Array(0);
  return {
    async list(directory) {
      const entries = readdirSync(new Lookup(root).locate(directory, "directory"), { withFileTypes: true });
      return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
    },
    async stat(paths) {
      const lookup = new Lookup(root);
      return paths.map((path) => {
        const stats = lookup.lstat(path);
        return typeof stats === "string" ? stats : toFileStat(stats);
      });
    },
    async read(path, seen) {
      // Windows has no flag that refuses a link at opening.
      const bytes = seen && sep === "/" && readIfSame(root + sep + path, seen);
      if (bytes) return bytes;
      const located = new Lookup(root).locate(path, "file");
      return withOpened(located, (descriptor) => readRange(descriptor, 0, fstatSync(descriptor).size));
    },
    peek(path, size) {
      if (buffer.length <= size) buffer = new Uint8Array(2 * size + 1);
      // Asking for a byte more shows a file that has grown.
      const count = ifReadable(root + sep + path, (descriptor) =>
        readSync(descriptor, buffer, 0, size + 1, 0),
      );
      return count === size ? buffer.subarray(0, size) : undefined;
    },
  };
}

/** If this is the file that `stat` reached through real folders, the folders need no second check. */
function readIfSame(path: string, seen: FileStat): Uint8Array | undefined {
  return ifReadable(path, (descriptor) => {
    const { kind, stamp, size } = toFileStat(fstatSync(descriptor));
    return kind === "file" && stamp === seen.stamp ? readRange(descriptor, 0, size) : undefined;
  });
}

export function withOpened<T>(path: string, read: (descriptor: number) => T): T {
  const descriptor = openSync(path, READ_PLAIN_FILE);
  try {
    return read(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function ifReadable<T>(path: string, read: (descriptor: number) => T): T | undefined {
  try {
    return withOpened(path, read);
  } catch {
    return undefined;
  }
}

/** Fewer bytes than asked for if the file ends first. */
export function readRange(descriptor: number, from: number, to: number): Uint8Array {
  const bytes = new Uint8Array(Math.max(0, to - from));
  let filled = 0;
  while (filled < bytes.length) {
    const count = readSync(descriptor, bytes, filled, bytes.length - filled, from + filled);
    if (count === 0) return bytes.slice(0, filled);
    filled += count;
  }
  return bytes;
}

/** Reaches paths through real folders only. It remembers the folders it checked, so it serves one call. */
export class Lookup {
  readonly #prefix: string;
  readonly #folders = new Map<string, "directory" | Absence>([[".", "directory"]]);

  constructor(root: string) {
    this.#prefix = root.endsWith(sep) ? root : root + sep;
  }

  lstat(path: string): Stats | Absence {
    if (path !== "." && UNSAFE_PATH.test(path)) return "missing";
    const parent = this.#checkFolder(folderOf(path));
    if (parent !== "directory") return parent;
    try {
      // A name that is not UTF-8 was decoded with replacement characters, and cannot be named again.
      const absence = path.includes("\ufffd") ? "unreadable" : "missing";
      return lstatSync(this.#prefix + path, { throwIfNoEntry: false }) ?? absence;
    } catch {
      return "unreadable";
    }
  }

  /** The absolute path of an entry that must be of the given kind. */
  locate(path: string, kind: "file" | "directory"): string {
    const stats = this.lstat(path);
    if (typeof stats === "string") throw new Error(`${path} is ${stats}`);
    if (kindOf(stats) !== kind) throw new Error(`${path} is not a regular ${kind}`);
    return path === "." ? this.#prefix : this.#prefix + path;
  }

  #checkFolder(path: string): "directory" | Absence {
    let state = this.#folders.get(path);
    if (state === undefined) {
      const stats = this.lstat(path);
      if (typeof stats === "string") state = stats;
      else state = stats.isDirectory() ? "directory" : "missing";
      this.#folders.set(path, state);
    }
    return state;
  }
}

function kindOf(entry: Dirent | Stats): EntryKind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "directory";
  return entry.isSymbolicLink() ? "symlink" : "other";
}

function toFileStat(stats: Stats): FileStat {
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // Deno and some file systems round the change time down to a second or two.
  const changedAt = Math.max(mtimeMs, ctimeMs % 1000 === 0 ? ctimeMs + 2000 : ctimeMs);
  const stamp = `${size}:${shorten(mtimeMs)}:${shorten(ctimeMs)}:${ino}`;
  return { kind: kindOf(stats), size, changedAt, stamp, isLinked: stats.nlink > 1 };
}

/** Microseconds modulo a prime: as good at telling two times apart, and far cheaper to print and store. */
function shorten(milliseconds: number): number {
  return (Math.round(milliseconds * 1000) % 999_999_937) | 0;
}
