import { folderOf, nearest } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type CargoDependency, type CargoManifest, readCargo } from "../../manifests/cargo.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolution, type Resolver, resolvedTo } from "../resolver.ts";
import { ModuleTree } from "./rust-modules.ts";
import { type Located, manifestsNamed, narrowed } from "./shared.ts";

type Package = Located<CargoManifest>;

/** False if a plain requirement such as "0.4" or "^1.2" rules a version out. */
function mayFit(version: string | undefined, requirement: string | undefined): boolean {
  const series = /^[\^~=]? ?((?:0\.){0,2}[1-9]\d*)(?:\.[\d.]*)?$/.exec(requirement ?? "")?.[1];
  return (
    version === undefined || series === undefined || version.startsWith(`${series}.`) || version === series
  );
}

export async function openRust(context: ResolutionContext): Promise<Resolver> {
  const manifests = await manifestsNamed(context, "Cargo.toml", readCargo);
  const roots = manifests.flatMap(({ targets }) => targets.flatMap(({ root }) => root ?? []));
  const tree = new ModuleTree(context, new Set(roots));
  const byFolder = new Map(manifests.map((manifest) => [manifest.folder, manifest]));
  const workspaces = new Map([...byFolder].filter(([, manifest]) => manifest.workspaceCrates));
  const byPackage = groupBy(manifests, ({ provides }) => provides?.name);
  const libraries = new Map<Package, ReadonlySet<string | undefined>>();

  /** The packages that may be what `own` depends on under a key. */
  function offeredFor(own: Package, key: string, written: CargoDependency): readonly Package[] {
    const dependency =
      (written.isInherited && nearest(workspaces, own.folder)?.workspaceCrates?.get(key)) || written;
    const found = dependency.folder === undefined ? undefined : byFolder.get(dependency.folder);
    if (found) return [found];
    const isNear = ({ manifest }: Package) => manifest.repo === own.manifest.repo;
    // A crate from a registry may be patched with one of the same repository, but only with a version that fits.
    const namesakes = byPackage.get(dependency.name) ?? [];
    return narrowed(
      namesakes.filter((it) => !isNear(it) || mayFit(it.version, dependency.version)),
      isNear,
    );
  }

  /** The packages that may provide the crate that code calls `name`. */
  function providers(own: Package, name: string): readonly Package[] {
    if (own.crate === name && context.fileAt(own.library)) return [own];
    return [...own.crates].flatMap(([key, written]) =>
      offeredFor(own, key, written).filter(({ crate }) => key === name || crate === name),
    );
  }

  /** The root files of a package's library and of all that it depends on, however indirectly. */
  function librariesOf(own: Package): ReadonlySet<string | undefined> {
    return cached(libraries, own, () => {
      const reached = new Set([own]);
      for (const user of reached)
        for (const [key, written] of user.crates)
          if (
            user === own ||
            user.dependencies.some((it) => it.name === written.name && it.scope === "runtime")
          )
            for (const used of offeredFor(user, key, written)) reached.add(used);
      return new Set(Array.from(reached, ({ library }) => library));
    });
  }

  function crateNamed(from: IndexedFile, name: string): Resolution {
    const own = nearest(byFolder, folderOf(from.path));
    if (!own) return external();
    const found = providers(own, name);
    const decidedBy = [...new Set([own, ...found].map(({ manifest }) => manifest.path))];
    const files = found.flatMap(({ library }) => context.fileAt(library) ?? []);
    if (files.length === 0) return external(decidedBy);
    return resolvedTo(files.map(fileModule), decidedBy, "several-providers");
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
    canUse(from, to) {
      const [own, other] = [from, to].map(({ path }) => nearest(byFolder, folderOf(path)));
      if (!own || !other) return true;
      const [ownRoots, roots] = [tree.rootsOf(from), tree.rootsOf(to)];
      // Where a macro hides a `mod` item, only the package is known.
      if (roots.length === 0 || roots.some((root) => !tree.isRoot(root)))
        return librariesOf(own).has(other.library);
      if (own === other && ownRoots.some((root) => !tree.isRoot(root))) return true;
      return roots.some((root) => ownRoots.includes(root) || librariesOf(own).has(root.path));
    },
  };
}
