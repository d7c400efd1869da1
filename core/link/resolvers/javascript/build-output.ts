import { foldersUpFrom, inFolder } from "../../../base/folders.ts";
import { relativeTo } from "../../../base/paths.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import { findFile, findIndex } from "./files.ts";
import type { Projects } from "./projects.ts";
import type { TsConfig } from "./tsconfig.ts";

const OUTPUT_FOLDER = /^(dist|build|lib|out|output|esm?|cjs|mjs|umd|commonjs|types|typings|dts)([-.]\w+)?\//;
const OUTPUT_EXTENSION = /(\.(esm?|cjs|umd|modern|module))?(\.min)?(\.d\.[cm]?ts|\.[cm]?jsx?)$/;
const SOURCE_FOLDERS = ["src", "source", "lib", ""];

export interface Found {
  file: IndexedFile;
  decidedBy: readonly string[];
}

/** The source that the compiler turns into `path`, by a configuration's `outDir` and `rootDir`. */
export function configuredSource(
  context: ResolutionContext,
  projects: Projects,
  path: string,
): Found | undefined {
  for (const outDir of foldersUpFrom(path)) {
    for (const config of projects.writingTo(outDir)) {
      const file = sourceIn(context, rootsOf(config), outDir === path ? "index" : relativeTo(outDir, path));
      if (file) return { file, decidedBy: config.chain };
    }
  }
  return undefined;
}

/** The source of a bundler's output, by the custom that `dist/a.js` comes from `src/a.ts`. */
export function customarySource(
  context: ResolutionContext,
  packageFolder: string,
  path: string,
): IndexedFile | undefined {
  const output = relativeTo(packageFolder, path);
  if (!OUTPUT_FOLDER.test(`${output}/`)) return undefined;
  const roots = SOURCE_FOLDERS.map((name) => inFolder(packageFolder, name));
  return sourceIn(context, roots, `${output}/`.replace(OUTPUT_FOLDER, "").slice(0, -1) || "index");
}

/** Without `rootDir`, the compiler takes the folder that all its inputs share. */
function rootsOf({ rootDir, included, folder }: TsConfig): string[] {
  return rootDir === undefined ? [...included, inFolder(folder, "src"), folder] : [rootDir];
}

/** Tries `output` as it is, and then without each leading folder that only names a module format. */
function sourceIn(context: ResolutionContext, roots: string[], output: string): IndexedFile | undefined {
  for (let rest = output; ; rest = rest.replace(OUTPUT_FOLDER, "")) {
    for (const root of roots) {
      const path = inFolder(root, rest.replace(/\.d\.([cm]?)ts$/, ".$1js"));
      const file =
        findFile(context, path) ??
        findFile(context, path.replace(OUTPUT_EXTENSION, "")) ??
        findIndex(context, path);
      if (file) return file;
    }
    if (!OUTPUT_FOLDER.test(rest)) return undefined;
  }
}
