import { folderOf, nearest } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { type CargoManifest, readCargo } from "../../manifests/cargo.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolution, type Resolver, resolvedTo } from "../resolver.ts";
import { ModuleTree } from "./rust-modules.ts";
import { type Located, manifestsNamed, narrowed } from "./shared.ts";

export async function openRust(context: ResolutionContext): Promise<Resolver> {
  const manifests = await manifestsNamed(context, "Cargo.toml", readCargo);
  const roots = manifests.flatMap(({ targets }) => targets.flatMap(({ root }) => root ?? []));
  const tree = new ModuleTree(context, new Set(roots));
  const byFolder = new Map(manifests.map((manifest) => [manifest.folder, manifest]));
  const workspaces = new Map([...byFolder].filter(([, manifest]) => manifest.workspaceCrates));
  const byPackage = groupBy(manifests, ({ provides }) => provides?.name);

  /** The packages that may provide the crate that code calls `name`. */
  function providers(own: Located<CargoManifest>, name: string): readonly Located<CargoManifest>[] {
    if (own.crate === name && context.fileAt(own.library)) return [own];
    const inherited = nearest(workspaces, own.folder)?.workspaceCrates;
    return [...own.crates].flatMap(([key, written]) => {
      const dependency = (written.isInherited && inherited?.get(key)) || written;
      const found = dependency.folder === undefined ? undefined : byFolder.get(dependency.folder);
      const offered = found ? [found] : (byPackage.get(dependency.name) ?? []);
      const named = offered.filter(({ crate }) => key === name || crate === name);
      return narrowed(named, ({ manifest }) => manifest.repo === own.manifest.repo);
    });
  }

  function crateNamed(from: IndexedFile, name: string): Resolution {
    const own = nearest(byFolder, folderOf(from.path));
    if (!own) return external();
    const found = providers(own, name);
    const decidedBy = [...new Set([own, ...found].map(({ manifest }) => manifest.path))];
    const libraries = found.flatMap(({ library }) => context.fileAt(library) ?? []);
    if (libraries.length === 0) return external(decidedBy);
    return resolvedTo(libraries.map(fileModule), decidedBy, "several-providers");
  }

  function startOf(from: IndexedFile, name: string): Resolution {
    if (name === "crate") return resolvedTo(tree.rootsOf(from).map(fileModule));
    return name === "self" || name === "super" ? resolvedTo([fileModule(from)]) : crateNamed(from, name);
  }

  return {
    /** A path leads as deep as its segments name files. What is left names items within the last. */
    resolve(from, imported) {
      if (imported.form !== "") return resolvedTo(tree.declaredBy(from, imported).map(fileModule));
      const segments = imported.specifier.split("::");
      const start = startOf(from, segments[0] ?? "");
      if (start.modules.length === 0) return start;
      let files = start.modules.flatMap((module) => module.files);
      for (const name of segments.slice(segments[0] === "super" ? 0 : 1)) {
        const next = files.flatMap((file) =>
          name === "super" ? tree.parentsOf(file) : tree.childrenOf(file, name),
        );
        if (next.length === 0 && name !== "super") break;
        files = [...new Set(next)];
      }
      return resolvedTo(files.map(fileModule), start.decidedBy, start.reason);
    },
    moduleNamed: crateNamed,
  };
}
