import { folderOf, foldersUpFrom, follow, nameOf } from "../../base/folders.ts";
import { isWithin } from "../../base/paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolution, type Resolver, resolvedTo } from "../resolver.ts";

/** Scripts name many files that are made or installed later, so a path that leads to no script is external. */
export function openShell(context: ResolutionContext): Resolver {
  const scriptAt = (folder: string, path: string) => {
    const file = context.fileAt(follow(folder, path));
    return file?.language === "shell" ? [file] : [];
  };
  const found = (files: readonly IndexedFile[]) =>
    files.length > 0 ? resolvedTo(files.map(fileModule)) : external();

  function byEnding(from: IndexedFile, path: string): Resolution {
    const files = context
      .filesNamed(nameOf(path))
      .filter(
        (file) => file.language === "shell" && file.repo === from.repo && file.path.endsWith(`/${path}`),
      );
    // A name alone is too little to be sure.
    return files.length === 1 && !path.includes("/")
      ? { ...found(files), status: "ambiguous", reason: "assumed-root" }
      : found(files);
  }

  return {
    resolve(from, { specifier }) {
      const folder = folderOf(from.path);
      if (specifier.startsWith(".")) return found(scriptAt(folder, specifier));
      const path = specifier.slice(specifier.indexOf("/") + 1);
      // A script is run from its own folder or from one above it, and its variables mostly hold one of those.
      const around = [...foldersUpFrom(folder)].filter((above) => isWithin(above, from.repo));
      const near = around.flatMap((above) => scriptAt(above, path)).filter((file) => file !== from);
      return near.length > 0 || specifier.startsWith("$PWD") ? found(near) : byEnding(from, path);
    },
  };
}
