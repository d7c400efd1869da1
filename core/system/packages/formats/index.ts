import { folderOf, inFolder } from "../../../base/folders.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import type { FormatName } from "../files.ts";
import type { Ecosystem, Format, Manifest, Named } from "../types.ts";
import { cargo } from "./cargo.ts";
import { composer, npm } from "./json.ts";
import { pipfile, pyproject, requirements, setupConfig, setupScript } from "./python.ts";
import { goModule, gradle, gradleCatalogue, gradleProjectName, rubygems } from "./scripts.ts";
import { maven, nuget } from "./xml.ts";

const FORMATS: Record<FormatName, Format | undefined> = {
  npm,
  composer,
  cargo,
  pyproject,
  pipfile,
  requirements,
  setupScript,
  setupConfig,
  goModule,
  maven,
  gradle,
  gradleCatalogue,
  gradleSettings: undefined,
  rubygems,
  nuget,
};

/** PyPI ignores case, and takes `-`, `_` and `.` as the same. */
function canonical<T extends Named>(ecosystem: Ecosystem, named: T): T {
  return ecosystem === "pypi" ? { ...named, name: named.name.toLowerCase().replace(/[-_.]+/g, "-") } : named;
}

/** Throws if it is malformed. */
export async function readManifest(
  snapshot: Snapshot,
  file: IndexedFile,
  name: FormatName,
): Promise<Manifest | undefined> {
  const format = FORMATS[name];
  const text = format && (await snapshot.read(file));
  if (!format || text === undefined) return undefined;
  const { ecosystem } = format;
  const { provides, dependencies, entries } = format.read(text, file.path);
  return {
    path: file.path,
    repo: file.repo,
    ecosystem,
    provides:
      provides &&
      canonical(ecosystem, name === "gradle" ? await withProjectName(snapshot, file, provides) : provides),
    dependencies: dependencies.map((dependency) => canonical(ecosystem, dependency)),
    entries,
  };
}

async function withProjectName(snapshot: Snapshot, build: IndexedFile, provides: Named): Promise<Named> {
  const beside = (name: string) => snapshot.fileAt(inFolder(folderOf(build.path), name));
  const settings = beside("settings.gradle") ?? beside("settings.gradle.kts");
  const project = settings && gradleProjectName((await snapshot.read(settings)) ?? "");
  return project ? { ...provides, name: `${provides.name.split(":", 1)[0]}:${project}` } : provides;
}
