// What a Razor file's name and place say about it.
import { folderOf, nameOf } from "../../base/folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";

type Files = { fileAt(path: string): IndexedFile | undefined };

export const isRazor = ({ language }: Pick<IndexedFile, "language">) =>
  language === "razor" || language === "cshtml";

const identifier = (text: string) => text.replace(/[^\p{L}\p{N}_.]/gu, "_");

export const classNameOf = ({ path }: IndexedFile) => identifier(nameOf(path).replace(/\.\w+$/, ""));

/** Where the markup of a partial class would be, if the class is a component's code-behind. */
export const markupPathOf = ({ path }: IndexedFile, type: string) =>
  `${path.slice(0, path.lastIndexOf("/") + 1)}${type}.razor`;

/** The other files of a name in a file's folder and those above it, nearest first. */
export function filesAbove(files: Files, file: IndexedFile, name: string): IndexedFile[] {
  const folders = file.path.split("/").slice(0, -1);
  return Array.from({ length: folders.length + 1 }, (_, cut) => folders.slice(0, folders.length - cut))
    .flatMap((folder) => files.fileAt([...folder, name].join("/")) ?? [])
    .filter(({ path, repo }) => path !== file.path && repo === file.repo);
}

/** The files whose directives apply to a view or component, nearest first. */
export function importFilesOf(files: Files, file: IndexedFile): IndexedFile[] {
  return filesAbove(files, file, file.language === "razor" ? "_Imports.razor" : "_ViewImports.cshtml");
}

/**
 * Gives the namespace of a Razor file: that of its `@namespace`, or else its folders after the namespace of an
 * `_Imports` file or of its project.
 */
export async function razorNamespaces(context: ResolutionContext): Promise<(file: IndexedFile) => string> {
  const roots = new Map<string, string>();
  const components = context.filesWhere(({ language }) => language === "razor");
  for (const project of context.filesWhere(({ path }) => path.endsWith(".csproj"))) {
    const folder = folderOf(project.path);
    if (!components.some(({ path }) => folder === "." || path.startsWith(`${folder}/`))) continue;
    const given = await context.read(project, (text) => /<RootNamespace>([\w.]+)</.exec(text)?.[1]);
    roots.set(folder, given ?? classNameOf(project));
  }
  return (file) => {
    const [own] = context.factsOf(file).namespaces;
    if (own !== undefined) return own;
    const imports = importFilesOf(context, file);
    const below: string[] = [];
    for (let folder = folderOf(file.path); ; folder = folderOf(folder)) {
      const here = imports.find(({ path }) => folderOf(path) === folder);
      const root =
        (here && context.factsOf(here).namespaces[0]) ?? (file.language === "razor" && roots.get(folder));
      if (root) return [root, ...below].join(".");
      if (folder === ".") return "";
      below.unshift(identifier(nameOf(folder)));
    }
  };
}
