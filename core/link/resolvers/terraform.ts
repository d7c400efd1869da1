import { folderOf, follow } from "../../base/folders.ts";
import { cached } from "../../base/remember.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, type Resolver, resolvedTo, unresolved } from "../resolver.ts";

/** A module is the files of one folder. Only a source that starts with `./` or `../` is a local one. */
export function openTerraform(context: ResolutionContext): Resolver {
  const modules = new Map<string, readonly IndexedFile[]>();
  const filesIn = (folder: string) =>
    cached(modules, folder, () => context.filesIn(folder).filter(({ language }) => language === "terraform"));
  return {
    resolve(from, { specifier }) {
      if (!/^\.\.?(?:\/|$)/.test(specifier)) return external();
      const id = follow(folderOf(from.path), specifier);
      const files = id === undefined ? [] : filesIn(id);
      return id !== undefined && files.length > 0 ? resolvedTo([{ id, files }]) : unresolved();
    },
    packageOf: (file) => filesIn(folderOf(file.path)),
  };
}
