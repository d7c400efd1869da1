import { folderOf } from "../../../base/folders.ts";
import { textsAt } from "../../../manifests/data.ts";
import { readJson } from "../../../manifests/json.ts";
import type { NpmManifest } from "../../../manifests/npm.ts";
import { yamlReader } from "../../../manifests/yaml.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import type { Located } from "../shared.ts";

export type NpmPackage = Located<NpmManifest>;

/** A folder that names its member packages by patterns. */
export type NpmWorkspace = Located<{ workspaces: string[] }>;

/** The workspaces of npm, Yarn, Bun, pnpm and Lerna. */
export async function readNpmWorkspaces(
  context: ResolutionContext,
  packages: readonly NpmPackage[],
): Promise<NpmWorkspace[]> {
  const found: NpmWorkspace[] = [...packages];
  const add = (manifest: IndexedFile, fields: unknown) =>
    found.push({ manifest, folder: folderOf(manifest.path), workspaces: textsAt(fields, "packages") });
  for (const file of context.filesNamed("lerna.json"))
    add(file, (await context.read(file, readJson))?.fields);
  for (const file of context.filesNamed("pnpm-workspace.yaml"))
    add(file, await context.read(file, await yamlReader()));
  return found.filter(({ workspaces }) => workspaces.length > 0);
}
