import { folderOf, foldersUpFrom, follow, inFolder, nearest } from "../../base/folders.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { relativeTo } from "../../base/paths.ts";
import { cached } from "../../base/remember.ts";
import type { Import } from "../../extract/facts.ts";
import { type GoManifest, readGo } from "../../manifests/go.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import {
  external,
  type Module,
  type Resolution,
  type Resolver,
  resolvedTo,
  unresolved,
} from "../resolver.ts";
import { type Located, manifestsNamed } from "./shared.ts";

type GoFile = Located<GoManifest>;

const LOCAL_PATH = /^\.\.?([\\/]|$)/;
/** The go command leaves these folders alone. */
const IGNORED_FOLDER = /(^|\/)(testdata|vendor|[_.][^/]+)(\/|$)/;

/** A folder that stands for a module's path. */
interface Provider {
  folder: string | undefined;
  decidedBy: string[];
}

export async function openGo(context: ResolutionContext): Promise<Resolver> {
  return new GoResolver(
    context,
    await manifestsNamed(context, "go.mod", readGo),
    await manifestsNamed(context, "go.work", readGo),
  );
}

class GoResolver implements Resolver {
  readonly #context: ResolutionContext;
  readonly #modules: Map<string, GoFile>;
  readonly #workspaces: Map<string, GoFile>;
  readonly #byPath = new Map<string, GoFile[]>();
  readonly #packages = new Map<string, Map<string, IndexedFile[]>>();
  readonly #resolved = new Map<string, Resolution>();

  constructor(context: ResolutionContext, modules: GoFile[], workspaces: GoFile[]) {
    this.#context = context;
    this.#modules = new Map(modules.map((manifest) => [manifest.folder, manifest]));
    this.#workspaces = new Map(workspaces.map((manifest) => [manifest.folder, manifest]));
    for (const manifest of modules) addTo(this.#byPath, manifest.provides?.name ?? "", manifest);
  }

  resolve(from: IndexedFile, { specifier }: Import): Resolution {
    const folder = folderOf(from.path);
    if (LOCAL_PATH.test(specifier)) return resolvedTo(this.#importable(follow(folder, specifier)));
    const own = nearest(this.#modules, folder);
    const key = `${own?.folder}\n${from.repo}\n${specifier}`;
    return cached(this.#resolved, key, () => this.#search(own, from.repo, specifier));
  }

  packageOf(file: IndexedFile): readonly IndexedFile[] {
    return this.#packagesIn(folderOf(file.path)).get(this.#packageName(file)) ?? [file];
  }

  /** The module with the longest path that has the package provides it. */
  #search(own: GoFile | undefined, repo: string, specifier: string): Resolution {
    if (follow(".", specifier) !== specifier) return unresolved();
    const required = new Set(own?.dependencies.map(({ name }) => name));
    for (const modulePath of foldersUpFrom(specifier).slice(0, -1)) {
      const providers = this.#providers(own, repo, modulePath);
      const rest = relativeTo(modulePath, specifier);
      const found = providers.flatMap(({ folder }) => this.#packageOfModule(folder, rest));
      const decidedBy = [...new Set(providers.flatMap((provider) => provider.decidedBy))];
      if (found.length > 0) return resolvedTo(found, decidedBy, "several-providers");
      if (modulePath === own?.provides?.name && !/^v\d+(\/|$)/.test(rest)) return unresolved(decidedBy);
      if (required.has(modulePath)) break;
    }
    const vendored = own ? this.#importable(inFolder(own.folder, `vendor/${specifier}`)) : [];
    const decidedBy = own ? [own.manifest.path] : [];
    return vendored.length > 0 ? resolvedTo(vendored, decidedBy) : external(decidedBy);
  }

  #providers(own: GoFile | undefined, repo: string, modulePath: string): Provider[] {
    const provider = ({ folder, manifest }: GoFile, ...others: string[]) => {
      return { folder, decidedBy: [manifest.path, ...others] };
    };
    if (own?.provides?.name === modulePath) return [provider(own)];
    const named = this.#byPath.get(modulePath) ?? [];
    const workspace = own && nearest(this.#workspaces, own.folder);
    if (workspace) {
      const used = workspace.uses.map((path) => follow(workspace.folder, path));
      const members = named.filter(({ folder }) => used.includes(folder));
      if (members.length > 0) return members.map((member) => provider(member, workspace.manifest.path));
    }
    for (const replacing of [workspace, own]) {
      const target = replacing?.replacements.get(modulePath);
      if (!replacing || target === undefined) continue;
      const by = replacing.manifest.path;
      if (LOCAL_PATH.test(target)) return [{ folder: follow(replacing.folder, target), decidedBy: [by] }];
      return (this.#byPath.get(target) ?? []).map((fork) => provider(fork, by));
    }
    // A path with no dot is the standard library's, unless a manifest has said otherwise.
    const isRequired = own?.dependencies.some(({ name }) => name === modulePath);
    if (!isRequired && !modulePath.includes(".")) return [];
    const offered = named.filter(
      ({ folder, manifest }) => !IGNORED_FOLDER.test(relativeTo(manifest.repo, folder)),
    );
    const near = offered.filter(({ manifest }) => manifest.repo === repo);
    return (near.length > 0 ? near : offered).map((manifest) => provider(manifest));
  }

  #packageOfModule(root: string | undefined, rest: string): Module[] {
    const folder = root === undefined ? undefined : follow(root, rest);
    if (root === undefined || folder === undefined) return [];
    const inNestedModule = nearest(this.#modules, folder) !== nearest(this.#modules, root);
    return inNestedModule ? [] : this.#importable(folder);
  }

  /** A folder's package, without its tests and without the `main` of a generator that lies beside it. */
  #importable(folder: string | undefined): Module[] {
    if (folder === undefined) return [];
    const packages = [...this.#packagesIn(folder)]
      .map(([name, files]) => ({ name, files: files.filter(({ path }) => !path.endsWith("_test.go")) }))
      .filter(({ files }) => files.length > 0)
      .sort((a, b) => b.files.length - a.files.length);
    const chosen = packages.find(({ name }) => name !== "main") ?? packages[0];
    return chosen ? [{ id: folder, files: chosen.files }] : [];
  }

  #packagesIn(folder: string): Map<string, IndexedFile[]> {
    return cached(this.#packages, folder, () => {
      const sources = this.#context.filesIn(folder).filter(({ language }) => language === "go");
      return groupBy(sources, (file) => this.#packageName(file));
    });
  }

  #packageName(file: IndexedFile): string {
    return this.#context.factsOf(file).namespaces[0] ?? "";
  }
}
