import { folderOf, follow } from "../../../base/folders.ts";
import { tableAt, textAt } from "../../../manifests/data.ts";
import { readJson } from "../../../manifests/json.ts";
import type { ResolutionContext } from "../../context.ts";
import type { NpmPackage } from "./packages.ts";

export interface ImportMap {
  /** As in a `tsconfig.json`. A name that leads outside the workspace has no target. */
  paths: Map<string, string[]>;
  chain: string[];
}

/** By folder, the `imports` of each `deno.json`, or of the file that its `importMap` names. */
export async function readImportMaps(
  context: ResolutionContext,
  configs: readonly NpmPackage[],
): Promise<Map<string, ImportMap>> {
  const maps = new Map<string, ImportMap>();
  for (const { manifest, folder, fields } of configs) {
    const named = textAt(fields, "importMap");
    const file = (named !== undefined && context.fileAt(follow(folder, named))) || manifest;
    const imports = tableAt(
      file === manifest ? fields : (await context.read(file, readJson))?.fields,
      "imports",
    );
    const paths = new Map<string, string[]>();
    for (const name of Object.keys(imports)) {
      const star = name.endsWith("/") ? "*" : "";
      const target = textAt(imports, name) ?? "";
      const path = target.startsWith(".") ? follow(folderOf(file.path), target + star) : undefined;
      paths.set(name + star, path === undefined ? [] : [path]);
    }
    maps.set(folder, { paths, chain: [...new Set([manifest.path, file.path])] });
  }
  return maps;
}
