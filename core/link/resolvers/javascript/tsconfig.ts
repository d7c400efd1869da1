import { folderOf, follow, inFolder, nameOf } from "../../../base/folders.ts";
import { globMatcher } from "../../../base/glob.ts";
import { listAt, type Table, tableAt, textAt, textsAt, valueAt } from "../../../manifests/data.ts";
import { readJson } from "../../../manifests/json.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import type { NpmPackage } from "./packages.ts";

const CONFIG_NAME = /^[tj]sconfig(\.[^/]+)?\.json$/;
const CONFIG_FOLDER = /^\$\{configDir\}\/?/;
/** Real chains are a few files long. */
const MAX_CHAIN = 64;
const MAX_SUFFIXES = 8;

/** A `tsconfig.json` or `jsconfig.json` with all that it extends applied. Paths are relative to the root. */
export interface TsConfig {
  path: string;
  folder: string;
  /** This file and those it extends. */
  chain: string[];
  baseUrl: string | undefined;
  /** Each pattern's targets, which may hold a `*`. */
  paths: Map<string, string[]>;
  rootDir: string | undefined;
  rootDirs: string[];
  /** `outDir` and `declarationDir`. */
  outDirs: string[];
  /** The files and folders that it includes, each cut before its first wildcard. */
  included: string[];
  /** Whether `files`, `include` and `exclude` take a file, with their wildcards. */
  takes(path: string): boolean;
  moduleSuffixes: string[];
  /** The paths of the configurations that it references. */
  references: string[];
}

interface Written {
  file: IndexedFile;
  fields: Table;
  bases: IndexedFile[];
}

/** Every configuration of the workspace, by path. */
export async function readTsConfigs(
  context: ResolutionContext,
  packages: readonly NpmPackage[],
): Promise<Map<string, TsConfig>> {
  const written = new Map<string, Written>();
  const wanted = new Set(context.filesWhere((file) => file.language === "json" && isTsConfig(file)));
  for (const file of wanted) {
    const fields = (await context.read(file, readJson))?.fields;
    if (!fields) continue;
    const bases = textsAt(fields, "extends").flatMap((name) => findBase(context, packages, file, name) ?? []);
    written.set(file.path, { file, fields, bases });
    for (const other of [...bases, ...referencesOf(context, file, fields)]) wanted.add(other);
  }
  return new Map([...written].map(([path, config]) => [path, merge(context, config, written)]));
}

function isTsConfig({ path }: { path: string }): boolean {
  return CONFIG_NAME.test(nameOf(path));
}

function configAt(context: ResolutionContext, path: string | undefined): IndexedFile | undefined {
  if (path === undefined) return undefined;
  return (
    context.fileAt(path) ?? context.fileAt(`${path}.json`) ?? context.fileAt(inFolder(path, "tsconfig.json"))
  );
}

function referencesOf(context: ResolutionContext, file: IndexedFile, fields: Table): IndexedFile[] {
  const paths = listAt(fields, "references").flatMap((entry) => textAt(entry, "path") ?? []);
  return paths.flatMap((path) => configAt(context, follow(folderOf(file.path), path)) ?? []);
}

function findBase(
  context: ResolutionContext,
  packages: readonly NpmPackage[],
  file: IndexedFile,
  base: string,
): IndexedFile | undefined {
  if (base.startsWith(".")) return configAt(context, follow(folderOf(file.path), base));
  const providers = packages.filter(
    ({ provides }) => provides?.name && `${base}/`.startsWith(`${provides.name}/`),
  );
  const provider = providers.find(({ manifest }) => manifest.repo === file.repo) ?? providers[0];
  if (!provider?.provides) return undefined;
  const subpath = `.${base.slice(provider.provides.name.length)}`;
  return configAt(context, follow(provider.folder, textAt(provider.fields, "exports", subpath) ?? subpath));
}

/** The configuration and those it extends, the strongest first. */
function chainOf(config: Written, written: ReadonlyMap<string, Written>): Written[] {
  const chain = new Set<Written>();
  const pending = [config];
  for (let next = pending.pop(); next && chain.size < MAX_CHAIN; next = pending.pop()) {
    if (chain.has(next)) continue;
    chain.add(next);
    for (const base of next.bases.flatMap(({ path }) => written.get(path) ?? [])) pending.push(base);
  }
  return [...chain];
}

function merge(context: ResolutionContext, config: Written, written: ReadonlyMap<string, Written>): TsConfig {
  const chain = chainOf(config, written);
  const folder = folderOf(config.file.path);
  const ownerOf = (...keys: string[]) => chain.find(({ fields }) => valueAt(fields, ...keys) !== undefined);
  const locate = (base: string, path: string) =>
    (CONFIG_FOLDER.test(path) ? follow(folder, path.replace(CONFIG_FOLDER, "")) : follow(base, path)) ?? [];
  // A path is relative to the file that sets it.
  const pathsAt = (...keys: string[]) => {
    const owner = ownerOf(...keys);
    if (!owner) return [];
    return textsAt(owner.fields, ...keys).flatMap((path) => locate(folderOf(owner.file.path), path));
  };

  const [baseUrl] = pathsAt("compilerOptions", "baseUrl");
  const aliasOwner = ownerOf("compilerOptions", "paths") ?? config;
  const aliasBase = baseUrl ?? folderOf(aliasOwner.file.path);
  const paths = new Map<string, string[]>();
  for (const [pattern, targets] of Object.entries(tableAt(aliasOwner.fields, "compilerOptions", "paths"))) {
    const located = textsAt(targets).flatMap((target) => locate(aliasBase, target));
    paths.set(pattern, located);
  }
  const listsItsFiles = ownerOf("files") !== undefined || ownerOf("include") !== undefined;
  const listed = pathsAt("files");
  const isIncluded = matcherOf(listsItsFiles ? pathsAt("include") : [folder]);
  const isExcluded = matcherOf(pathsAt("exclude"));
  const suffixKeys = ["compilerOptions", "moduleSuffixes"];
  return {
    path: config.file.path,
    folder,
    chain: chain.map(({ file }) => file.path),
    baseUrl,
    paths,
    rootDir: pathsAt("compilerOptions", "rootDir")[0],
    rootDirs: pathsAt("compilerOptions", "rootDirs"),
    outDirs: [...pathsAt("compilerOptions", "declarationDir"), ...pathsAt("compilerOptions", "outDir")],
    included: listsItsFiles ? [...listed, ...pathsAt("include").map(beforeWildcard)] : [folder],
    takes: (path) => listed.includes(path) || (isIncluded(path) && !isExcluded(path)),
    moduleSuffixes: textsAt(ownerOf(...suffixKeys)?.fields, ...suffixKeys).slice(0, MAX_SUFFIXES),
    references: referencesOf(context, config.file, config.fields).map(({ path }) => path),
  };
}

function beforeWildcard(pattern: string): string {
  const wildcard = pattern.search(/[*?]/);
  return wildcard < 0 ? pattern : folderOf(pattern.slice(0, wildcard));
}

/** A pattern takes the files that it matches, and those in the folders that it matches. Few are ever needed. */
function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  let matchers: ((path: string) => boolean)[] | undefined;
  return (path) => {
    matchers ??= patterns.flatMap((pattern) => globMatcher(inFolder(pattern, "**")) ?? []);
    return matchers.some((matches) => matches(path));
  };
}
