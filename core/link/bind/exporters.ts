import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import { defineLookup } from "../../store/recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { openModules } from "../modules.ts";

type Files = readonly IndexedFile[];

/** Narrows the files of a module or package to those that may export a name. */
export function likelyExporters(snapshot: Snapshot, files: Files, name: string): Files {
  if (files.length <= 2) return files;
  const { everywhere, groups } = snapshot.memo(caches);
  const { members, byName } = cached(groups, files, () => ({ members: new Set(files), byName: new Map() }));
  return cached(byName, name, () => {
    const all = cached(everywhere, name, () => filesWithAny(snapshot, "structure", [TERMS.export(name)]));
    return all.filter((file) => members.has(file));
  });
}

const caches = () => ({
  everywhere: new Map<string, Files>(),
  groups: new WeakMap<Files, { members: Set<IndexedFile>; byName: Map<string, Files> }>(),
});

export type PackageExporters = (path: string, name: string) => Files;

/** The same for a file's own package. That can be a whole repository, as in Ruby, so its other files are no read. */
export const packageExportersOf = defineLookup(
  "package-exporters",
  async (snapshot): Promise<PackageExporters> => {
    const modules = await openModules(snapshot);
    return (path, name) => {
      const file = snapshot.fileAt(path);
      return file ? likelyExporters(snapshot, modules.packageOf(file), name) : [];
    };
  },
);
