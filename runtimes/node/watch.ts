import { type FSWatcher, readFileSync, statfsSync, watch } from "node:fs";
import { join } from "node:path";
import { setImmediate as afterPoll } from "node:timers/promises";
import { inFolder } from "../../core/base/folders.ts";
import { isWithin } from "../../core/base/paths.ts";
import type { WatchPort } from "../../core/ports.ts";
import { entryAt } from "./entries.ts";

/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A network's or a virtual machine's host writes without an event. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];
/** The user's editor and servers draw on the same allowance of watches. */
const SHARE_OF_WATCHES = 0.2;

const inotifyLimit = (name: string) => Number(readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8"));

/**
 * Only Linux queues an event before the write returns, and only Node reads that queue on the calling thread. Anywhere
 * else a query could overtake the news of a file that was saved before it, so there is no watcher.
 */
export function nodeWatch(root: string): WatchPort | undefined {
  if (process.platform !== "linux" || process.versions.bun || process.versions.deno) return undefined;
  try {
    if (!LOCAL_FILE_SYSTEMS.includes(statfsSync(root).type >>> 0)) return undefined;
    return new Watcher(
      root,
      SHARE_OF_WATCHES * inotifyLimit("max_user_watches"),
      inotifyLimit("max_queued_events") / 2,
    );
  } catch {
    return undefined;
  }
}

class Watcher implements WatchPort {
  readonly #root: string;
  readonly #maxFolders: number;
  /** A queue that overflows drops events without a word, so with half as many none is trusted. */
  readonly #maxEvents: number;
  readonly #watchers = new Map<string, FSWatcher>();
  #touched: Set<string> | undefined;
  #events = 0;
  #rootId: string | undefined;

  constructor(root: string, maxFolders: number, maxEvents: number) {
    this.#root = root;
    this.#maxFolders = maxFolders;
    this.#maxEvents = maxEvents;
  }

  async touched(): Promise<string[] | undefined> {
    // The first may belong to a poll that began before the call.
    await afterPoll();
    await afterPoll();
    const { dev, ino } = entryAt(this.#root) ?? {};
    if (this.#events > this.#maxEvents || this.#rootId !== `${dev} ${ino}`) this.#drop(".");
    const touched = this.#touched && [...this.#touched];
    [this.#touched, this.#events, this.#rootId] = [new Set(), 0, `${dev} ${ino}`];
    return touched;
  }

  add(folders: readonly string[]): boolean {
    const device = entryAt(this.#root)?.dev;
    const start = (folder: string) => {
      const path = join(this.#root, folder);
      const stats = entryAt(path);
      if (!stats?.isDirectory()) return true;
      // Another file system may be mounted there.
      if (stats.dev !== device || this.#watchers.size >= this.#maxFolders) return false;
      const watcher = watch(path, { persistent: false }, (_, name) =>
        this.#note(inFolder(folder, name ?? ".")),
      );
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#drop(folder)),
      );
      return true;
    };
    try {
      if (folders.every((folder) => this.#watchers.has(folder) || start(folder))) return true;
    } catch {}
    this.#drop(".");
    return false;
  }

  keepOnly(folders: ReadonlySet<string>): void {
    for (const [folder, watcher] of this.#watchers) {
      if (folders.has(folder)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
  }

  #note(path: string): void {
    // A folder that was moved or made anew has a watcher that no longer stands for its path.
    if (this.#watchers.has(path)) this.#drop(path);
    else if (++this.#events <= this.#maxEvents) this.#touched?.add(path);
  }

  #drop(top: string): void {
    this.#touched = undefined;
    this.keepOnly(new Set([...this.#watchers.keys()].filter((folder) => !isWithin(folder, top))));
  }
}
