import { folderOf } from "../../base/folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { parseJsonTable, type Table, tableAt, textAt, textsAt } from "./data.ts";

const DEPENDENCY_FIELDS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];

export interface NpmPackage {
  manifest: IndexedFile;
  folder: string;
  name: string | undefined;
  /** Each dependency's version range or location. */
  dependencies: Map<string, string>;
  fields: Table;
}

/** A folder that names its member packages by patterns. */
export interface NpmWorkspace {
  manifest: IndexedFile;
  folder: string;
  patterns: string[];
}

export function readNpmPackages(context: ResolutionContext): Promise<NpmPackage[]> {
  return context.readAll("package.json", (text, manifest) => {
    const fields = parseJsonTable(text);
    const dependencies = new Map<string, string>();
    for (const field of DEPENDENCY_FIELDS) {
      for (const [name, range] of Object.entries(tableAt(fields, field))) {
        if (typeof range === "string") dependencies.set(name, range);
      }
    }
    return { manifest, folder: folderOf(manifest.path), name: textAt(fields, "name"), dependencies, fields };
  });
}

/** The workspaces of npm, Yarn, Bun, pnpm and Lerna. */
export async function readNpmWorkspaces(
  context: ResolutionContext,
  packages: readonly NpmPackage[],
): Promise<NpmWorkspace[]> {
  const workspace = (manifest: IndexedFile, patterns: string[]) => {
    return { manifest, folder: folderOf(manifest.path), patterns };
  };
  const workspaces = packages.map(({ manifest, fields }) =>
    workspace(manifest, [...textsAt(fields, "workspaces"), ...textsAt(fields, "workspaces", "packages")]),
  );
  for (const manifest of context.filesNamed("lerna.json")) {
    workspaces.push(workspace(manifest, textsAt(await context.read(manifest, parseJsonTable), "packages")));
  }
  for (const manifest of context.filesNamed("pnpm-workspace.yaml")) {
    const { parse } = await import("yaml");
    // Looking for a repeated key takes quadratic time.
    const options = { logLevel: "error", uniqueKeys: false } as const;
    const fields = await context.read(manifest, (text): unknown => parse(text, options));
    workspaces.push(workspace(manifest, textsAt(fields, "packages")));
  }
  return workspaces.filter(({ patterns }) => patterns.length > 0);
}
