import { folderOf, foldersUpFrom, follow, inFolder, nearest } from "../../../base/folders.ts";
import { isWithin, relativeTo } from "../../../base/paths.ts";
import { type GlobForm, type Import, NAMED_IN_CODE } from "../../../extract/facts.ts";
import { readNpm } from "../../../manifests/npm.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import {
  external,
  fileModule,
  type Module,
  type Resolution,
  type Resolver,
  resolvedTo,
  unresolved,
} from "../../resolver.ts";
import { manifestsNamed } from "../shared.ts";
import { configuredSource, customarySource } from "./build-output.ts";
import { FRAMEWORK_ALIASES, NODE_MODULES } from "./builtins.ts";
import { type ImportMap, readImportMaps } from "./deno.ts";
import { Entries } from "./entries.ts";
import { findDeclarations, findFile, findIndex } from "./files.ts";
import { type Locate, resolveGlob } from "./globs.ts";
import { AUTO_IMPORTS, autoImportName, COMPONENTS, Nuxt } from "./nuxt.ts";
import { readNpmWorkspaces } from "./packages.ts";
import { bestPattern, conditionalTargets } from "./patterns.ts";
import { Projects } from "./projects.ts";
import { findMemberships, Providers } from "./providers.ts";
import { resolveStylesheet } from "./stylesheets.ts";
import { readTsConfigs, type TsConfig } from "./tsconfig.ts";

const RELATIVE = /^\.\.?([\\/]|$)/;
const NAMES_A_FOLDER = /(^|\/)\.{0,2}$/;
const URL_SCHEME = /^[a-z][a-z-]+:/;
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;
const VITE_CONFIGS = ["js", "ts", "mjs", "mts"].map((extension) => `vite.config.${extension}`);

type Aliases = Pick<TsConfig, "paths" | "chain">;

export async function openJavaScript(context: ResolutionContext): Promise<Resolver> {
  const packages = await manifestsNamed(context, "package.json", readNpm);
  const deno = [
    ...(await manifestsNamed(context, "deno.json", readNpm)),
    ...(await manifestsNamed(context, "deno.jsonc", readNpm)),
  ];
  const memberships = findMemberships(packages, await readNpmWorkspaces(context, packages));
  const projects = new Projects(await readTsConfigs(context, packages));
  const published = deno.filter(
    ({ provides, folder }) => provides && !packages.some((other) => other.folder === folder),
  );
  const providers = new Providers([...packages, ...published], memberships);
  return new JavaScriptResolver(context, providers, projects, await readImportMaps(context, deno));
}

class JavaScriptResolver implements Resolver {
  readonly #context: ResolutionContext;
  readonly #providers: Providers;
  readonly #projects: Projects;
  readonly #entries: Entries;
  readonly #frameworks: Map<string, Aliases>;
  readonly #importMaps: Map<string, ImportMap>;
  readonly #nuxt: Nuxt;

  constructor(
    context: ResolutionContext,
    providers: Providers,
    projects: Projects,
    importMaps: Map<string, ImportMap>,
  ) {
    this.#context = context;
    this.#providers = providers;
    this.#projects = projects;
    this.#entries = new Entries(context, projects);
    this.#frameworks = frameworkAliases(context);
    this.#importMaps = importMaps;
    this.#nuxt = new Nuxt(context);
  }

  resolve(from: IndexedFile, imported: Import): Resolution {
    const { specifier, form, names } = imported;
    if (form === NAMED_IN_CODE) return this.#nuxt.components(from, [specifier]) ?? unresolved();
    if (from.language === "css") {
      const asModule = (name: string) => this.#module(from, { ...imported, specifier: name });
      return resolveStylesheet(this.#context, from, specifier.split("?", 1)[0] ?? "", asModule);
    }
    const components = specifier === COMPONENTS ? this.#nuxt.components(from, names) : undefined;
    if (components) return components.modules.length > 0 ? components : external();
    return (specifier === AUTO_IMPORTS && this.#nuxt.autoImports(from)) || this.#module(from, imported);
  }

  moduleNamed(from: IndexedFile, name: string): Resolution {
    return (name === AUTO_IMPORTS && this.#nuxt.autoImports(from)) || unresolved();
  }

  #module(from: IndexedFile, imported: Import): Resolution {
    const { specifier: written, kind, form } = imported;
    if (kind === "glob") return this.#glob(from, written, JSON.parse(form));
    // Bundlers take instructions after a question mark.
    const [specifier = ""] = written.split("?", 1);
    if (form === "assumed") return this.#assumed(from, specifier);
    // A URL is no specifier: it has to name the file in full.
    if (form === "url" && !/\.\w+$/.test(specifier)) return unresolved();
    // Vite also takes an alias in a URL.
    const isAlias = kind === "path" && /^\.\/[@~#$]/.test(specifier);
    const byAlias = isAlias ? this.resolve(from, { ...imported, specifier: specifier.slice(2) }) : undefined;
    if (byAlias?.modules.length) return byAlias;
    if (RELATIVE.test(specifier)) return this.#relative(from, specifier);
    const config = this.#projects.governing(from);
    const framework = nearest(this.#frameworks, folderOf(from.path));
    const aliased =
      this.#aliased(from, specifier, config) ??
      this.#aliased(from, specifier, framework) ??
      this.#mapped(from, specifier) ??
      (config?.baseUrl === undefined
        ? undefined
        : this.#at(from, follow(config.baseUrl, specifier), config.chain));
    if (aliased) return aliased;

    const customary = this.#customary(from, specifier);
    if (customary) return customary;

    const ruledOut = ruledOutCondition(from, form);
    const resolution = specifier.startsWith("#")
      ? this.#packageImport(from, specifier, ruledOut)
      : this.#package(from, specifier, ruledOut);
    const alias = config && bestPattern(config.paths.keys(), specifier);
    const aliasFailed = alias && alias.pattern !== "*" && resolution.modules.length === 0;
    const isInstalled =
      aliasFailed && config.paths.get(alias.pattern)?.some((to) => to.includes("node_modules/"));
    return aliasFailed && !isInstalled ? unresolved(config.chain) : resolution;
  }

  filesTaken({ files }: Module, { specifier, names }: Import): readonly IndexedFile[] {
    if (specifier === AUTO_IMPORTS && files.every(({ path }) => autoImportName(path)))
      return files.filter(({ path }) => names.includes(autoImportName(path) ?? ""));
    const declarations = files[0] && findDeclarations(this.#context, files[0]);
    return declarations ? [...files, declarations] : files;
  }

  #glob(from: IndexedFile, pattern: string, form: GlobForm): Resolution {
    const found = resolveGlob(this.#context, pattern, form, (start) => this.#folders(from, start));
    if (found) return found;
    const name = PACKAGE_NAME.exec(pattern)?.[0];
    const { ranges } = this.#providers.around(from.path) ?? {};
    const isLibrary = name && ranges?.has(name) && this.#providers.find(from, name).packages.length === 0;
    return isLibrary ? external() : { ...unresolved(), reason: "computed-specifier" };
  }

  /** The folders that the start of a specifier, which ends with a slash, may mean. */
  #folders(from: IndexedFile, start: string): ReturnType<Locate> {
    const at = (folder: string | undefined, way: string, decidedBy: readonly string[] = []) => {
      const found = folder === undefined ? undefined : follow(folder, way);
      return { folders: found === undefined ? [] : [found], decidedBy };
    };
    if (RELATIVE.test(start)) return at(folderOf(from.path), start);
    if (start.startsWith("/")) {
      const roots = this.#siteRoots(from);
      return { folders: roots.flatMap((root) => at(root, `.${start}`).folders), decidedBy: [] };
    }
    const config = this.#projects.governing(from);
    const entry = this.#providers.around(from.path);
    // Patterns are for whole specifiers, so the folder is asked for by a name inside it.
    const inside = `${start}_`;
    for (const aliases of [config, nearest(this.#frameworks, folderOf(from.path))]) {
      const match = aliases && bestPattern(aliases.paths.keys(), inside);
      if (!match) continue;
      const targets = aliases.paths.get(match.pattern) ?? [];
      return {
        folders: targets.flatMap((to) => follow(".", `${match.fill(to)}/..`) ?? []),
        decidedBy: aliases.chain,
      };
    }
    if (start.startsWith("@/")) return at(entry?.folder, `src${start.slice(1)}`);
    const [[target] = []] = start.startsWith("#")
      ? conditionalTargets(entry?.fields.imports, inside, undefined)
      : [];
    if (entry && target) return at(entry.folder, `${target}/..`, [entry.manifest.path]);
    const based = at(config?.baseUrl, start, config?.chain);
    return based.folders.some((folder) => this.#context.filesBelow(folder).length > 0)
      ? based
      : at(undefined, "");
  }

  /** What a leading slash may mean: the nearest folder with a package or Vite's configuration, or one on the way. */
  #siteRoots(from: IndexedFile): string[] {
    const isRoot = (folder: string) =>
      folder === from.repo ||
      this.#providers.at(folder) ||
      VITE_CONFIGS.some((name) => this.#context.fileAt(inFolder(folder, name)));
    const above = foldersUpFrom(folderOf(from.path));
    return above.slice(0, above.findIndex(isRoot) + 1).reverse();
  }

  /** A path from the page or the working folder. Both are usually the top of the package, or a folder in it. */
  #assumed(from: IndexedFile, path: string): Resolution {
    const above = this.#siteRoots(from);
    const [top = from.repo] = above;
    const roots = [...above, ...["public", "static", "src"].map((name) => inFolder(top, name))];
    const modules = roots.flatMap((root) => this.#at(from, follow(root, `./${path}`), [])?.modules ?? []);
    const found = resolvedTo(modules);
    return modules.length > 0 ? { ...found, status: "ambiguous", reason: "assumed-root" } : found;
  }

  #relative(from: IndexedFile, specifier: string): Resolution {
    const path = follow(folderOf(from.path), specifier);
    if (path === undefined) return unresolved();
    const found = NAMES_A_FOLDER.test(specifier) ? this.#folder(from, path, []) : this.#at(from, path, []);
    if (found) return found;
    if (specifier.includes("node_modules/")) return external();

    const { rootDirs = [], chain = [] } = this.#projects.governing(from) ?? {};
    const own = rootDirs.find((root) => isWithin(path, root));
    const merged = own === undefined ? [] : rootDirs.map((root) => follow(root, relativeTo(own, path)));
    return merged.map((other) => this.#at(from, other, chain)).find(Boolean) ?? unresolved();
  }

  #aliased(from: IndexedFile, specifier: string, aliases: Aliases | undefined): Resolution | undefined {
    const match = aliases && bestPattern(aliases.paths.keys(), specifier);
    if (!match) return undefined;
    for (const target of aliases.paths.get(match.pattern) ?? []) {
      const found = this.#at(from, follow(".", match.fill(target)), aliases.chain);
      if (found) return found;
    }
    return undefined;
  }

  /** Through the nearest of Deno's import maps that has the name. */
  #mapped(from: IndexedFile, specifier: string): Resolution | undefined {
    for (const folder of this.#importMaps.size > 0 ? foldersUpFrom(folderOf(from.path)) : []) {
      const map = this.#importMaps.get(folder);
      const match = map && bestPattern(map.paths.keys(), specifier);
      if (!match) continue;
      if (map.paths.get(match.pattern)?.length)
        return this.#aliased(from, specifier, map) ?? unresolved(map.chain);
      // A member of the workspace stands in for the published package of its name.
      return /^@\w/.test(specifier) ? undefined : external(map.chain);
    }
    return undefined;
  }

  /** No package can be named `@/x`. Vue CLI means `src` by it, as do Vite's templates in a file that is never run. */
  #customary(from: IndexedFile, specifier: string): Resolution | undefined {
    if (!specifier.startsWith("@/")) return undefined;
    const paths = this.#projects.governing(from)?.paths;
    if (paths && bestPattern(paths.keys(), specifier)?.pattern.startsWith("@")) return undefined;
    const folder = this.#providers.around(from.path)?.folder;
    return folder === undefined ? undefined : this.#at(from, follow(folder, `src${specifier.slice(1)}`), []);
  }

  /** A file, a folder, or the source of build output that is not there. */
  #at(from: IndexedFile, path: string | undefined, decidedBy: readonly string[]): Resolution | undefined {
    if (path === undefined) return undefined;
    const file = this.#suffixed(from, path) ?? findFile(this.#context, path, from.language === "javascript");
    if (file) return resolvedTo([fileModule(file)], decidedBy);
    const folder = this.#folder(from, path, decidedBy);
    if (folder) return folder;
    const built = configuredSource(this.#context, this.#projects, path);
    const source =
      built?.file ?? customarySource(this.#context, this.#providers.around(path)?.folder ?? ".", path);
    return source && resolvedTo([fileModule(source)], [...decidedBy, ...(built?.decidedBy ?? [])]);
  }

  /** By `moduleSuffixes`, the file for a platform, such as `b.ios.ts`. */
  #suffixed(from: IndexedFile, path: string): IndexedFile | undefined {
    const suffixes = this.#projects.hasSuffixes ? this.#projects.governing(from)?.moduleSuffixes : undefined;
    for (const stem of suffixes ? [path, inFolder(path, "index")] : []) {
      for (const suffix of suffixes ?? []) {
        const file = findFile(
          this.#context,
          stem.replace(/(?:\.[cm]?[jt]sx?)?$/, (ending) => suffix + ending),
        );
        if (file) return suffix === "" ? undefined : file;
      }
    }
    return undefined;
  }

  #folder(from: IndexedFile, path: string, decidedBy: readonly string[]): Resolution | undefined {
    const entry = this.#providers.at(path);
    const main = entry && this.#entries.resolve(entry, ".");
    if (main?.modules.length) return { ...main, decidedBy: [...decidedBy, ...main.decidedBy] };
    const index = findIndex(this.#context, path, from.language === "javascript");
    return index && resolvedTo([fileModule(index)], decidedBy);
  }

  #packageImport(from: IndexedFile, specifier: string, ruledOut: string | undefined): Resolution {
    const entry = this.#providers.around(from.path);
    if (!entry) return unresolved();
    const targets = conditionalTargets(entry.fields.imports, specifier, ruledOut);
    const isLocal = ([first = ""]: string[]) => RELATIVE.test(first);
    const local = this.#entries.among(entry, targets.filter(isLocal));
    const others = targets.filter((target) => !isLocal(target));
    const packaged = others.map(([name = ""]) => this.#package(from, name, ruledOut));
    const modules = [local, ...packaged].flatMap((resolution) => resolution.modules);
    const decidedBy = [local, ...packaged].flatMap((resolution) => resolution.decidedBy);
    if (modules.length === 0 && others.length > 0) return external(decidedBy);
    return resolvedTo(modules, decidedBy, "several-conditions");
  }

  #package(from: IndexedFile, specifier: string, ruledOut: string | undefined): Resolution {
    if (URL_SCHEME.test(specifier) || /^\$(app|env)\//.test(specifier)) return external();
    const name = PACKAGE_NAME.exec(specifier)?.[0];
    if (name === undefined) return unresolved();
    if (NODE_MODULES.has(name)) return external();

    const { packages, decidedBy } = this.#providers.find(from, name);
    if (packages.length === 0) return external(decidedBy);
    const subpath = `.${specifier.slice(name.length)}`;
    const outcomes = packages.map((entry) => this.#entries.resolve(entry, subpath, ruledOut));
    return resolvedTo(
      outcomes.flatMap(({ modules }) => modules),
      [...new Set([...decidedBy, ...outcomes.flatMap((outcome) => outcome.decidedBy)])],
      packages.length > 1 ? "several-providers" : "several-conditions",
    );
  }
}

/** An `import` in other files may be compiled to `require`, so there neither is ruled out. */
function ruledOutCondition({ path }: IndexedFile, form: string): string | undefined {
  if (form === "require") return "import";
  return /\.m[jt]s$/.test(path) ? "require" : undefined;
}

function frameworkAliases(context: ResolutionContext): Map<string, Aliases> {
  const byFolder = new Map<string, Aliases>();
  for (const { configs, aliases } of FRAMEWORK_ALIASES) {
    for (const { path } of configs.flatMap((name) => context.filesNamed(name))) {
      const located = (targets: string[]) =>
        targets.flatMap((target) => follow(folderOf(path), target) ?? []);
      const paths = new Map(Object.entries(aliases).map(([pattern, targets]) => [pattern, located(targets)]));
      byFolder.set(folderOf(path), { paths, chain: [path] });
    }
  }
  return byFolder;
}
