import { compareText } from "../../core/base/paths.ts";
import { judgeName } from "../../core/discover/names.ts";
import type { FileStat, FilesPort } from "../../core/ports.ts";
import type { Folder } from "./folder.ts";

const READ_AHEAD = 24;
const MAX_BYTES_AHEAD = 256 * 1024;

/** Every step on a file is a round trip to another process, so this saves them where it can, and overlaps the rest. */
export function filesOf(folder: Folder): FilesPort {
  const opened = new Map<string, File>();
  let ahead = new Map<string, Promise<ArrayBuffer | undefined>>();
  let order: { paths: string[]; places: Map<string, number> } | undefined;
  let lastPlace = -1;
  let readsSinceStat = 0;

  async function stat(paths: readonly string[]) {
    const found = await folder.open(paths);
    order = undefined;
    readsSinceStat = 0;
    ahead.clear();
    return paths.map((path, index): FileStat | "missing" | "unreadable" => {
      const file = found[index] ?? "missing";
      opened.delete(path);
      if (file === "directory") return { kind: file, size: 0, changedAt: 0, stamp: "" };
      if (typeof file === "string") return file;
      opened.set(path, file);
      const { size, lastModified } = file;
      return { kind: "file", size, changedAt: lastModified, stamp: `${size}:${lastModified}` };
    });
  }

  /** A `File` refuses to be read once the file has changed. */
  const readOpened = async (path: string) =>
    opened
      .get(path)
      ?.arrayBuffer()
      .catch(() => undefined);

  /** Indexing reads in path order. Once two reads are neighbours, the next files are fetched meanwhile. */
  function readAheadOf(path: string) {
    if (!order) {
      const paths = [...opened.keys()].filter((name) => !judgeName(name)).sort(compareText);
      order = { paths, places: new Map(paths.map((name, place) => [name, place])) };
    }
    const place = order.places.get(path) ?? Number.NaN;
    const coming = place === lastPlace + 1 ? order.paths.slice(place + 1, place + 1 + READ_AHEAD) : [];
    const small = coming.filter((name) => (opened.get(name)?.size ?? 0) <= MAX_BYTES_AHEAD);
    ahead = new Map(small.map((name) => [name, ahead.get(name) ?? readOpened(name)]));
    lastPlace = place;
  }

  async function read(path: string) {
    const reading = ahead.get(path) ?? readOpened(path);
    // The walk reads one ignore file after each `stat`. Sorting for each of those would take quadratic time.
    if (++readsSinceStat > 1) readAheadOf(path);
    const bytes = await reading;
    if (bytes) return new Uint8Array(bytes);
    const [file = "missing"] = await folder.open([path]);
    if (typeof file === "string") throw new Error(`${path} cannot be read (${file})`);
    return new Uint8Array(await file.arrayBuffer());
  }

  return { list: (directory) => folder.list(directory), stat, read };
}
