// Divides a folder into the boxes of a diagram.
import type { DiagramBox } from "../api/diagram.ts";
import { folderOf, foldersUpFrom, nameOf, nearest } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import { isWithin, relativeTo } from "../base/paths.ts";
import type { IndexedFile } from "../store/snapshot.ts";

/** A repository is opened to show its services only while there are no more boxes than this. */
const MOST_BOXES = 24;
/** A box with more than this share of the files would leave nothing to see, so it is opened. */
const DOMINANT = { folder: 0.6, unit: 0.95 };

/** A folder that is built or deployed as one. */
export type Unit = Pick<DiagramBox, "name" | "kind" | "definedAt">;

export interface Part extends Unit {
  path: string;
  files: IndexedFile[];
}

export class Partition {
  readonly parts: Part[];
  readonly #byPath: Map<string, Part>;

  constructor(parts: Part[]) {
    this.parts = parts;
    this.#byPath = new Map(parts.map((part) => [part.path, part]));
  }

  holderOf(path: string): Part | undefined {
    return nearest(this.#byPath, path);
  }
}

/** `units` are by folder. */
export function partition(
  folder: string,
  code: readonly IndexedFile[],
  units: ReadonlyMap<string, Unit>,
): Partition {
  const files = code.filter(({ path }) => isWithin(path, folder));
  const aboveUnits = new Set([...units.keys()].flatMap((path) => foldersUpFrom(folderOf(path))));

  /** A folder that only groups units, as `src` or `packages` does, gives way to them. */
  const partsOf = (top: string, inside: readonly IndexedFile[]): Part[] => {
    const childOf = ({ path }: IndexedFile) =>
      foldersUpFrom(path).findLast(
        (it) => it !== top && isWithin(it, top) && (units.has(it) || !aboveUnits.has(it)),
      ) ?? path;
    return Array.from(groupBy(inside, childOf), ([path, own]) => {
      const kind = own[0]?.path === path ? "file" : "folder";
      return { path, files: own, ...(units.get(path) ?? { name: nameOf(path), kind }) };
    });
  };
  const opened = (part: Part): Part[] => {
    const share = part.kind === "folder" ? DOMINANT.folder : DOMINANT.unit;
    const isDominant = part.kind !== "file" && part.files.length > share * files.length;
    // The folders of a service mean less than the service does, where others talk to it.
    const isKept = part.kind === "service" && folder === "." && units.size > 2;
    return isDominant && !isKept ? partsOf(part.path, part.files).flatMap(opened) : [part];
  };
  const isUnit = ({ path }: Part) => units.has(path);
  const withServices = (part: Part): Part[] => {
    const inner = part.kind === "repo" ? partsOf(part.path, part.files) : [];
    return inner.filter(isUnit).length > 1 ? inner : [part];
  };

  const top = partsOf(folder, files);
  const finer = top.flatMap(withServices);
  const isReadable = finer.filter(isUnit).length <= MOST_BOXES;
  return new Partition(withDistinctNames((isReadable ? finer : top).flatMap(opened), folder));
}

function withDistinctNames(parts: Part[], folder: string): Part[] {
  const byName = groupBy(parts, ({ name }) => name);
  return parts.map((part) =>
    byName.get(part.name)?.length === 1 ? part : { ...part, name: relativeTo(folder, part.path) },
  );
}
