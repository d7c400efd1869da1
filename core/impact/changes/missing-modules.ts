import { folderOf, follow, nameOf } from "../../folders.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { remembered, type Scene } from "../scene.ts";

/** A path as an import would spell it: no extension, and a folder in place of its index file. */
function stemOf(path: string): string {
  return path.replace(/(?:\.d)?\.\w+$/, "").replace(/(?:^|\/)(?:index|__init__|mod)$/, "");
}

const moduleAt = remembered((_, path: string) => ({ stem: stemOf(path), name: nameOf(stemOf(path)) }));

/** Whether an import that now finds nothing is written as if it meant the file at `path`. */
export function meantPath(scene: Scene, file: IndexedFile, index: number, path: string): boolean {
  const { specifier = "", names = [] } = scene.modules.factsOf(file).imports[index] ?? {};
  const { stem, name } = moduleAt(scene, path);
  const mayEndInFolder = /[./]$|index/.test(specifier);
  if (!specifier.includes(name) && !names.includes(name) && !mayEndInFolder) return false;
  const isPath = /^(?:javascript|c|ruby|go)$/.test(dialectOf(file.language).family);
  const written = isPath ? stemOf(specifier) : specifier.replace(/^\.+/, "").replace(/::|[.\\]/g, "/");
  const isRelative = isPath && /^\.\.?(?:\/|$)/.test(specifier);
  const isSubmodule = !isPath && names.includes(name);
  if (!isRelative && !isSubmodule && nameOf(written) !== name) return false;
  if (isRelative) {
    const meant = [specifier, written].map((spelt) => follow(folderOf(file.path), spelt));
    if (!meant.includes(stem || ".")) return false;
  }
  const { status, modules } = scene.modules.resolutionOf(file, index);
  if (isSubmodule && modules.some(({ folders }) => folders?.includes(folderOf(stem)))) {
    return !scene.snapshot.fileAt(path);
  }
  if (!isRelative && nameOf(written) !== name) return false;
  if (status === "unresolved") return true;
  // With its file gone, a top-level module of the workspace looks like a library.
  return status === "external" && !isPath && `/${stem}`.endsWith(`/${written}`);
}
