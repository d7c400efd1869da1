import type { EntryKind } from "../../core/ports.ts";

type Opened = File | "directory" | "missing" | "unreadable";

/** What browsers' three ways to read a folder have in common. Paths are as in `Ports`. */
export interface Folder {
  list(directory: string): Promise<{ name: string; kind: EntryKind }[]>;
  open(paths: readonly string[]): Promise<Opened[]>;
}

function whyNotOpened(error: unknown): Opened {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "TypeMismatchError") return "directory";
  return name === "NotFoundError" ? "missing" : "unreadable";
}

const AT_ONCE = 64;

/** Enough at a time to hide the round trips, but not 100,000. */
export async function openEach(paths: readonly string[], open: (path: string) => Promise<File>) {
  const opened: Opened[] = [];
  for (let start = 0; start < paths.length; start += AT_ONCE) {
    const group = paths.slice(start, start + AT_ONCE).map((path) => open(path).catch(whyNotOpened));
    opened.push(...(await Promise.all(group)));
  }
  return opened;
}
