import { groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import type { Site } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../../../store/snapshot.ts";
import { nameOf, typesNamed } from "../classes.ts";

const known = new WeakMap<Flow, Map<string, Map<string, Site[]>>>();

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);

const projectFolders = (snapshot: Snapshot) =>
  new Set(snapshot.filesMatching(/\.csproj$/).map(({ path }) => folderOf(path)));

/** The folder of the nearest project file, with its last slash. */
export function projectOf({ snapshot }: Flow, { path }: IndexedFile): string {
  let folder = folderOf(path);
  while (folder.length > 1 && !snapshot.memo(projectFolders).has(folder)) folder = folderOf(folder);
  return folder;
}

export function byProject<T extends { file: IndexedFile }>(
  flow: Flow,
  items: readonly T[],
): Map<string, T[]> {
  return groupBy(items, ({ file }) => projectOf(flow, file));
}

/** Every declaration of a partial class, in path order. */
export function partsOf(flow: Flow, type: Site): Site[] {
  if (!flow.hasModifier(type, "partial")) return [type];
  const scope = (part: Site) =>
    [
      projectOf(flow, part.file),
      flow.binder.module(part.file).namespaces.at(-1),
      flow.snapshot.declarationAt(part)?.container,
    ].join();
  const name = nameOf(flow, type);
  const byName = cached(known, flow, () => new Map<string, Map<string, Site[]>>());
  return cached(byName, name, () => groupBy(typesNamed(flow, name), scope)).get(scope(type)) ?? [];
}
