// What Nuxt finds in its conventional folders and imports by itself.

import { folderOf, inFolder, nearest } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { isWithin, relativeTo } from "../../../base/paths.ts";
import { cached } from "../../../base/remember.ts";
import { pascalCase } from "../../../base/terms.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import { fileModule, type Resolution, resolvedTo } from "../../resolver.ts";
import { inPathOrder } from "../shared.ts";

export const AUTO_IMPORTS = "#imports";
export const COMPONENTS = "#components";

const CONFIGS = ["nuxt.config.js", "nuxt.config.ts"];
const SOURCE_FOLDERS = ["", "app/", "src/"];
const OFFERING = /(?:^|\/)(?:composables|utils|stores)\/([\w-]+)\.[cm]?[jt]sx?$/;
const COMPONENT_ENDING = /(?:\/index)?(?:\.(?:client|server|global))?\.(?:vue|[jt]sx)$/;

/** The name by which a file's default export is known, if it lies where Nuxt looks. */
export function autoImportName(path: string): string | undefined {
  const stem = OFFERING.exec(path)?.[1];
  return stem && stem.charAt(0).toLowerCase() + pascalCase(stem).slice(1);
}

/** Its folders and then its file, less the folders that the file's name repeats: `BaseButton` for `base/BaseButton`. */
function componentName(path: string): string {
  const parts = path
    .replace(COMPONENT_ENDING, "")
    .replace(/^global\//, "")
    .split("/")
    .map(pascalCase);
  const own = parts.pop() ?? "";
  const repeated = parts.findIndex((_, at) => {
    const folders = parts.slice(at).join("");
    return own.startsWith(folders) && !/^[a-z]/.test(own.slice(folders.length));
  });
  return parts.slice(0, repeated < 0 ? undefined : repeated).join("") + own;
}

export class Nuxt {
  readonly #context: ResolutionContext;
  readonly #roots: Map<string, string>;
  readonly #components = new Map<string, Map<string, IndexedFile[]>>();
  readonly #offered = new Map<string, Resolution>();

  constructor(context: ResolutionContext) {
    this.#context = context;
    const folders = CONFIGS.flatMap((name) => context.filesNamed(name)).map(({ path }) => folderOf(path));
    this.#roots = new Map(folders.map((folder) => [folder, folder]));
  }

  /** One module of all the files whose exports `from` can use. Undefined outside a Nuxt project. */
  autoImports(from: IndexedFile): Resolution | undefined {
    const root = this.#rootOf(from);
    if (root === undefined) return undefined;
    const isServer = isWithin(from.path, inFolder(root, "server"));
    const id = inFolder(root, isServer ? `server/${AUTO_IMPORTS}` : AUTO_IMPORTS);
    return cached(this.#offered, id, () => {
      const own = isServer
        ? ["server/utils"]
        : SOURCE_FOLDERS.flatMap((top) => ["composables", "utils", "stores"].map((name) => top + name));
      const files = [...own, "shared/utils"].flatMap((folder) =>
        this.#context.filesIn(inFolder(root, folder)),
      );
      return resolvedTo([{ id, files: inPathOrder(files.filter(({ path }) => OFFERING.test(path))) }]);
    });
  }

  /** One module of the components of these names. Undefined outside a Nuxt project. */
  components(from: IndexedFile, names: readonly string[]): Resolution | undefined {
    const root = this.#rootOf(from);
    if (root === undefined) return undefined;
    const byName = cached(this.#components, root, () => {
      const folders = SOURCE_FOLDERS.map((top) => inFolder(root, `${top}components`));
      const files = folders.flatMap((folder) => this.#context.filesBelow(folder));
      return groupBy(
        files.filter(({ path }) => COMPONENT_ENDING.test(path)),
        ({ path }) =>
          componentName(relativeTo(folders.find((folder) => isWithin(path, folder)) ?? root, path)),
      );
    });
    const files = inPathOrder(
      names.flatMap((name) => byName.get(name) ?? byName.get(name.replace(/^Lazy/, "")) ?? []),
    );
    return resolvedTo(
      files.length > 1 ? [{ id: `${COMPONENTS} ${root} ${names}`, files }] : files.map(fileModule),
    );
  }

  #rootOf({ path }: IndexedFile): string | undefined {
    return this.#roots.size > 0 ? nearest(this.#roots, folderOf(path)) : undefined;
  }
}
