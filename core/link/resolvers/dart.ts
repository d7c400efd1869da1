import { folderOf, follow, nearest } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { pubspecReader } from "../../manifests/pub.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolution, type Resolver, resolvedTo } from "../resolver.ts";
import { inPathOrder, manifestsNamed, narrowed } from "./shared.ts";

/** A URI is a path from the importing file, or from the `lib` folder of a package. A library and its parts share their names. */
export async function openDart(context: ResolutionContext): Promise<Resolver> {
  const packages = await manifestsNamed(context, "pubspec.yaml", await pubspecReader());
  const byFolder = new Map(packages.map((it) => [it.folder, it]));
  const byName = groupBy(packages, ({ provides }) => provides?.name);

  function located(from: IndexedFile, uri: string): Resolution {
    const fileIn = (folder: string, path: string) => context.fileAt(follow(folder, path)) ?? [];
    const [, name, path] = /^package:([^/]+)\/(.*)$/.exec(uri) ?? [];
    if (!name)
      return uri.includes(":")
        ? external()
        : resolvedTo([fileIn(folderOf(from.path), uri)].flat().map(fileModule));
    const own = nearest(byFolder, folderOf(from.path));
    const workspace = packages.find(({ members }) => own && members.includes(own.folder)) ?? own;
    const providers = narrowed(
      byName.get(name) ?? [],
      (it) => it === own,
      ({ folder }) => folder === (workspace?.paths.get(name) ?? own?.paths.get(name)),
      (it) => it === workspace || (workspace?.members.includes(it.folder) ?? false),
      ({ manifest }) => manifest.repo === from.repo,
    );
    const decidedBy = [...new Set([own ?? [], providers].flat())].map(({ manifest }) => manifest.path);
    if (providers.length === 0) return external(decidedBy);
    const files = providers.flatMap(({ folder }) => fileIn(folder, `lib/${path}`));
    return resolvedTo(files.map(fileModule), decidedBy, "several-providers");
  }

  // `part of` may give only a name, so it is the library that says which its parts are.
  const libraries = new Map<IndexedFile, { library: IndexedFile; files: IndexedFile[] }>();
  for (const library of context.filesWhere(({ language }) => language === "dart")) {
    const parts = context
      .factsOf(library)
      .imports.filter(({ form }) => form === "part")
      .flatMap(({ specifier }) => located(library, specifier).modules.flatMap(({ files }) => files));
    const files = parts.length > 0 ? inPathOrder([library, ...parts]) : [];
    for (const file of files) libraries.set(file, { library, files });
  }

  return {
    resolve(from, { specifier, form }) {
      const owner = form === "part of" && libraries.get(from);
      if (owner) return resolvedTo([fileModule(owner.library)]);
      const first = located(from, specifier);
      const others = form
        .split(" ")
        .flatMap((uri) => (uri.endsWith(".dart") ? located(from, uri).modules : []));
      if (others.length === 0) return first;
      return {
        ...resolvedTo([...first.modules, ...others], first.decidedBy),
        status: "ambiguous",
        reason: "several-conditions",
      };
    },
    packageOf: (file) => libraries.get(file)?.files ?? [],
  };
}
