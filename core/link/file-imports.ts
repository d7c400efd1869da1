import { type Import, NAMED_IN_CODE } from "../extract/facts.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import type { Modules } from "./modules.ts";
import type { Resolution } from "./resolver.ts";

/** One import statement, and where it leads. */
export interface FileImport {
  imported: Import;
  resolution: Resolution;
  /** Without the importing file itself. */
  files: IndexedFile[];
}

/** A glob may match no file, and a URL may be that of a folder or an image. */
function mayFindNothing({ kind, form }: Import, { matches }: Resolution): boolean {
  return matches !== undefined || form === NAMED_IN_CODE || (kind === "path" && form === "url");
}

/** A file's imports in source order, less those that make no edge. */
export function fileImports(modules: Modules, file: IndexedFile): FileImport[] {
  return modules.factsOf(file).imports.flatMap((imported, index) => {
    if (imported.kind === "implied") return [];
    const resolution = modules.resolutionOf(file, index);
    if (resolution.modules.length === 0 && mayFindNothing(imported, resolution)) return [];
    const taken = new Set(resolution.modules.flatMap((module) => modules.filesTaken(file, module, imported)));
    taken.delete(file);
    return [{ imported, resolution, files: [...taken] }];
  });
}
