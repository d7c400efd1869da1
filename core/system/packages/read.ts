import { folderOf, inFolder } from "../../base/folders.ts";
import { readCargo } from "../../manifests/cargo.ts";
import { readCocoaPods } from "../../manifests/cocoapods.ts";
import { readComposer } from "../../manifests/composer.ts";
import type { FormatName } from "../../manifests/files.ts";
import { readGo } from "../../manifests/go.ts";
import { readGradle, readGradleCatalogue, readGradleProjectName } from "../../manifests/gradle.ts";
import type {
  Ecosystem,
  Manifest,
  ManifestReader,
  Named,
  WorkspaceManifest,
} from "../../manifests/manifest.ts";
import { readMaven } from "../../manifests/maven.ts";
import { readMix } from "../../manifests/mix.ts";
import { readNpm } from "../../manifests/npm.ts";
import { readNuget } from "../../manifests/nuget.ts";
import { pubspecReader } from "../../manifests/pub.ts";
import { readPython } from "../../manifests/python.ts";
import { readRockspec } from "../../manifests/rockspec.ts";
import { readRuby } from "../../manifests/ruby.ts";
import { readSbt } from "../../manifests/sbt.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

const READERS: Record<FormatName, [Ecosystem, ManifestReader<Manifest | Promise<Manifest>>] | undefined> = {
  npm: ["npm", readNpm],
  composer: ["composer", readComposer],
  cargo: ["cargo", readCargo],
  python: ["pypi", readPython],
  go: ["go", readGo],
  pub: ["pub", async (text, path) => (await pubspecReader())(text, path)],
  mix: ["hex", readMix],
  cocoapods: ["cocoapods", readCocoaPods],
  rockspec: ["luarocks", readRockspec],
  maven: ["maven", readMaven],
  gradle: ["maven", readGradle],
  gradleCatalogue: ["maven", readGradleCatalogue],
  sbt: ["maven", readSbt],
  // It is read along with the build script beside it.
  gradleSettings: undefined,
  ruby: ["rubygems", readRuby],
  nuget: ["nuget", readNuget],
};

/** The part of a manifest that all ecosystems share, as plain data that can be stored. Throws if it is malformed. */
export async function readManifest(
  snapshot: Snapshot,
  file: IndexedFile,
  format: FormatName,
): Promise<WorkspaceManifest | undefined> {
  const reader = READERS[format];
  const text = reader && (await snapshot.read(file));
  if (!reader || text === undefined) return undefined;
  const [ecosystem, read] = reader;
  const { provides, dependencies, entries } = await read(text, file.path);
  const own = provides && format === "gradle" ? await withProjectName(snapshot, file, provides) : provides;
  // PyPI ignores case, and takes `-`, `_` and `.` as the same.
  const canonical = (name: string) =>
    ecosystem === "pypi" ? name.toLowerCase().replace(/[-_.]+/g, "-") : name;
  return {
    path: file.path,
    repo: file.repo,
    ecosystem,
    provides: own && { name: canonical(own.name), line: own.line },
    dependencies: dependencies.map(({ name, version, scope, line, isPeer }) => ({
      name: canonical(name),
      version,
      scope,
      line,
      isPeer,
    })),
    entries,
  };
}

async function withProjectName(snapshot: Snapshot, build: IndexedFile, provides: Named): Promise<Named> {
  const beside = (name: string) => snapshot.fileAt(inFolder(folderOf(build.path), name));
  const settings = beside("settings.gradle") ?? beside("settings.gradle.kts");
  const project = settings && readGradleProjectName((await snapshot.read(settings)) ?? "");
  return project ? { ...provides, name: `${provides.name.split(":", 1)[0]}:${project}` } : provides;
}
