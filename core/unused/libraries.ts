// Tells a library from an application, and finds what a library offers to code outside the workspace.

import { isProduct } from "../base/file-role.ts";
import { folderOf, inFolder, nearest } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import type { Family } from "../base/languages.ts";
import { isWithin } from "../base/paths.ts";
import { cached } from "../base/remember.ts";
import type { Flow } from "../link/flow/flow.ts";
import { type Modules, openModules } from "../link/modules.ts";
import type { Ecosystem, WorkspaceManifest } from "../manifests/manifest.ts";
import { readNpm } from "../manifests/npm.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { PACKAGES } from "../system/packages/manifests.ts";
import { entryPointsOf } from "../wiki/entry-points.ts";
import type { Subject } from "./subject.ts";

const ECOSYSTEMS: Partial<Record<Family, Ecosystem>> = {
  javascript: "npm",
  python: "pypi",
  go: "go",
  rust: "cargo",
  dart: "pub",
  elixir: "hex",
  lua: "luarocks",
  jvm: "maven",
  ruby: "rubygems",
  php: "composer",
  csharp: "nuget",
};

const SERVED =
  /(?:^|\/)(?:application\.(?:properties|ya?ml)|AndroidManifest\.xml|web\.xml|index\.php|bin\/console)$/;
const PUBLISHED = /<PackageId>|<(?:IsPackable|GeneratePackageOnBuild)>true|maven-publish/;

/** The files whose exports a package offers. An application has no surface. */
type Surface = ((file: IndexedFile) => boolean) | undefined;

/** Gives a test of whether a declaration is public. `exporters` are the files that pass it on. */
export async function openLibraries({ snapshot, importTable }: Flow) {
  const { manifests } = await PACKAGES.of(snapshot);
  const modules = await openModules(snapshot);
  const starts = entryPointsOf(snapshot, snapshot.files, []).filter(
    ({ name }) => !/^(?:root module|application|routes)$/.test(name),
  );
  const programs = [...starts.filter(({ name }) => name !== "deployment"), ...snapshot.filesMatching(SERVED)];
  const hasBelow = (files: readonly { path?: string }[], folder: string) =>
    files.some(({ path = "" }) => isWithin(path, folder || "."));

  /** A Go package that no program here is built from, such as a client of the application's API. */
  const packages = new Map<string, boolean>();
  const isForOthers = ({ id, path }: IndexedFile) =>
    cached(packages, path, () => {
      const isBeside = (it: { path?: string }) => folderOf(it.path ?? "") === folderOf(path);
      const users = [...importTable.importersOf(id)].map((user) => snapshot.file(user));
      return !programs.some(isBeside) && !users.some((it) => isProduct(it.path) && !isBeside(it));
    });

  async function surfaceOf(manifest: WorkspaceManifest): Promise<Surface> {
    const { path, repo, ecosystem, provides } = manifest;
    const folder = folderOf(path);
    const file = snapshot.fileAt(path);
    const text = (file && (await snapshot.read(file))) ?? "";
    const has = (name: string) => snapshot.fileAt(inFolder(folder, name)) !== undefined;
    const allIf = (isLibrary: unknown): Surface => (isLibrary ? () => true : undefined);
    switch (ecosystem) {
      case "npm":
        return file && provides && npmSurface(modules, file, text, provides.name);
      case "pypi": {
        const isTyped = hasBelow(snapshot.filesMatching(/(?:^|\/)py\.typed$/), folder);
        const isDeployed = [
          "manage.py",
          "alembic.ini",
          "Dockerfile",
          "Procfile",
          "../docker-compose.yml",
        ].some(has);
        return allIf((provides || has("setup.py")) && (isTyped || !isDeployed));
      }
      case "go": {
        const atTop = snapshot.filesMatching(/(?<!_test)\.go$/).filter((it) => folderOf(it.path) === folder);
        const isProgram =
          atTop.length > 0
            ? programs.some((it) => folderOf(it.path ?? "") === folder)
            : hasBelow(programs, folder);
        return (it) => !/(?:^|\/)internal\//.test(it.path) && (!isProgram || isForOthers(it));
      }
      case "cargo":
        return allIf(!has("src/main.rs") && !/^publish ?= ?false/m.test(text));
      case "pub":
        return allIf(!has("lib/main.dart") && !/^publish_to: {0,8}["']?none/m.test(text));
      case "hex":
        return allIf(/\bpackage: /.test(text) && !has("config/runtime.exs"));
      case "luarocks":
        return allIf(true);
      case "rubygems":
        return allIf(provides);
      case "composer":
        return allIf(provides && !hasBelow(programs, folder));
      default:
        return allIf(PUBLISHED.test(text) || !hasBelow(programs, repo));
    }
  }

  const surfaces = new Map<Ecosystem | undefined, Map<string, Surface[]>>();
  for (const [ecosystem, all] of groupBy(manifests, (it) => it.ecosystem)) {
    const byFolder = new Map<string, Surface[]>();
    for (const [folder, beside] of groupBy(all, ({ path }) => folderOf(path)))
      byFolder.set(folder, await Promise.all(beside.map(surfaceOf)));
    surfaces.set(ecosystem, byFolder);
  }
  const hasProgram = new Map<string, boolean>();

  return ({ file, family, exported, owner }: Subject, exporters: readonly IndexedFile[] = []): boolean => {
    if (!exported) return false;
    if (family === "c" && /\.h\w*$/.test(file.path)) return true;
    // An editor loads the modules of a plugin from here, for whoever asks.
    if (family === "lua" && /(?:^|\/)lua\//.test(file.path)) return true;
    const ecosystem = ECOSYSTEMS[family];
    if (!ecosystem) return !cached(hasProgram, file.repo, () => hasBelow(programs, file.repo));
    const around =
      nearest(surfaces.get(ecosystem) ?? new Map<string, Surface[]>(), folderOf(file.path)) ?? [];
    // Any function may hand out an object, whose class need not be exported.
    return around.some(
      (offers) => offers && ((owner && ecosystem === "npm") || [file, ...exporters].some(offers)),
    );
  };
}

/** The entries of a package that can be published, and the files that they pass on. */
function npmSurface(modules: Modules, manifest: IndexedFile, text: string, name: string): Surface {
  const { fields } = readNpm(text);
  if (fields.private || !["exports", "main", "module", "types", "files"].some((key) => key in fields))
    return undefined;
  const subpaths = Object.keys(Object(fields.exports)).filter(
    (key) => key.startsWith("./") && !key.endsWith(".json"),
  );
  const from: IndexedFile = { ...manifest, language: "typescript" };
  const entries = [".", ...subpaths].map((subpath) => {
    const specifier = name + subpath.slice(1);
    return modules.resolve(from, { specifier, kind: "import", line: 1, names: [], form: "" }).modules;
  });
  const folders = subpaths
    .filter((_, at) => entries[at + 1]?.length === 0)
    .map((it) => it.slice(1).split("*")[0] ?? "");
  if (entries[0]?.length === 0)
    return "exports" in fields || "files" in fields || "types" in fields ? () => true : undefined;
  const offered = new Set(entries.flat().flatMap(({ files }) => files));
  for (const file of offered) {
    for (const [index, { kind, form }] of modules.factsOf(file).imports.entries()) {
      if (kind !== "reexport" && form !== "require") continue;
      for (const passed of modules.resolutionOf(file, index).modules.flatMap(({ files }) => files))
        offered.add(passed);
    }
  }
  return (file) => offered.has(file) || folders.some((folder) => file.path.includes(folder));
}
