import { folderOf, foldersUpFrom, follow } from "../../../base/folders.ts";
import { isWithin } from "../../../base/paths.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import { external, fileModule, type Resolution, resolvedTo, unresolved } from "../../resolver.ts";

const REMOTE = /^(?:[a-z][a-z-]+:|\/\/)/;
const STYLE_ENDING = /\.(?:s?css|sass|less|styl)$/;

/** The files that a name may mean: with an extension, as a Sass partial, or as a folder's index. */
function spellingsOf(name: string, { path }: IndexedFile): string[] {
  const partial = name.replace(/^(.*\/)?/, "$1_");
  if (STYLE_ENDING.test(name)) return [name, partial];
  const endings = /\.s[ac]ss$/.test(path)
    ? [".scss", ".sass", ".css"]
    : [path.slice(path.lastIndexOf(".")), ".css"];
  return [name, partial, `${name}/_index`, `${name}/index`].flatMap((stem) =>
    endings.map((ending) => stem + ending),
  );
}

/** What a stylesheet loads. `asModule` resolves a name as JavaScript does, through aliases and packages. */
export function resolveStylesheet(
  context: ResolutionContext,
  from: IndexedFile,
  specifier: string,
  asModule: (specifier: string) => Resolution,
): Resolution {
  if (REMOTE.test(specifier)) return external();
  // webpack marks a package or an alias with a tilde.
  const spellings = spellingsOf(specifier.replace(/^~(?![/~])/, ""), from);
  const below = (folder: string) =>
    spellings
      .flatMap((name) => context.fileAt(follow(folder, `./${name}`)) ?? [])
      .slice(0, 1)
      .map(fileModule);
  const beside = /^[~/]/.test(specifier) ? [] : below(folderOf(from.path));
  if (beside.length > 0) return resolvedTo(beside);
  if (specifier.startsWith(".")) return specifier.includes("node_modules/") ? external() : unresolved();
  for (const name of spellings) {
    const found = asModule(name);
    if (found.modules[0]?.files[0]?.language === "css") return found;
  }
  // A build's load paths are not known, but are mostly folders above the file.
  const above = foldersUpFrom(folderOf(from.path)).filter((folder) => isWithin(folder, from.repo));
  const [assumed] = specifier.startsWith("~")
    ? []
    : above.flatMap(below).filter(({ id }) => id !== from.path);
  return assumed ? { ...resolvedTo([assumed]), status: "ambiguous", reason: "assumed-root" } : external();
}
