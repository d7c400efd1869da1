import { isProduct } from "../../base/file-role.ts";
import { folderOf, foldersUpFrom, follow, nameOf } from "../../base/folders.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { isWithin } from "../../base/paths.ts";
import { readRockspec } from "../../manifests/rockspec.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolver, resolvedTo } from "../resolver.ts";
import { narrowed } from "./shared.ts";

const STANDARD = /^(?:string|table|math|io|os|debug|coroutine|package|utf8|bit|ffi|jit)$/;
const SOURCE_ROOT = /^(?:lua|src|lib|lualib)$/;

/** The search path is set when a program starts, so a module is looked for where that usually points. */
export async function openLua(context: ResolutionContext): Promise<Resolver> {
  const sources = context.filesWhere(({ language }) => language === "lua");
  const installed = new Map<string, { path: string | undefined; by: string }[]>();
  const tops = new Set(context.repos);
  for (const manifest of context.filesWhere(({ path }) => path.endsWith(".rockspec"))) {
    const folder = folderOf(manifest.path);
    const top = /^rock(?:spec)?s$/.test(nameOf(folder)) ? folderOf(folder) : folder;
    tops.add(top);
    for (const [name, path] of (await context.read(manifest, readRockspec))?.modules ?? [])
      addTo(installed, name, { path: follow(top, path), by: manifest.path });
  }
  // LÖVE and similar hosts search the folder of the program's `main.lua`.
  for (const { path } of sources)
    if (nameOf(path) === "main.lua" && !/(?:^|\/)lua\//.test(path)) tops.add(folderOf(path));
  const roots = new Set(
    sources
      .flatMap(({ path }) => foldersUpFrom(folderOf(path)))
      .filter((folder) => SOURCE_ROOT.test(nameOf(folder)) && !/(?:^|\/)lua\//.test(folder)),
  );
  const byEnding = groupBy(sources, ({ path }) => nameOf(path.replace(/(?:\/init)?\.lua$/, "")));
  const products = groupBy(
    sources.filter(({ path }) => isProduct(path)),
    ({ repo }) => repo,
  );
  const byRepo = groupBy(sources, ({ repo }) => repo);

  /** The files that a module's name fits, each with the folder that would have to be searched. */
  function candidates(specifier: string): { file: IndexedFile; root: string }[] {
    const name = specifier.replaceAll(".", "/");
    const endings = [`/${name}.lua`, `/${name}/init.lua`];
    return (byEnding.get(nameOf(name.replace(/\/init$/, ""))) ?? []).flatMap((file) => {
      const ending = endings.find((it) => `/${file.path}`.endsWith(it));
      return ending
        ? { file, root: file.path.slice(0, Math.max(0, file.path.length - ending.length)) || "." }
        : [];
    });
  }

  return {
    resolve(from, { specifier }) {
      if (STANDARD.test(specifier)) return external();
      const all = candidates(specifier).filter(({ file }) => file !== from);
      const isAround = (root: string) => isWithin(from.path, roots.has(root) ? folderOf(root) : root);
      const isSearched = (root: string) => tops.has(root) || roots.has(root);
      const own = all.filter(
        ({ file, root }) => file.repo === from.repo && isSearched(root) && isAround(root),
      );
      // The nearest folder comes first, and in it `a.lua` before `a/init.lua`.
      const nearest = own.reduce((longest, { root }) => Math.max(longest, root.length), 0);
      const near = narrowed(
        own.filter(({ root }) => root.length === nearest),
        ({ file }) => nameOf(file.path) !== "init.lua",
      );
      if (near.length > 0) return resolvedTo(near.map(({ file }) => fileModule(file)));

      const listed = installed.get(specifier) ?? [];
      const shared = all.filter(
        ({ file, root }) =>
          isProduct(file.path) &&
          (file.repo === from.repo ? roots.has(root) : nameOf(root) === "lua" && roots.has(root)),
      );
      const files = [
        ...listed.flatMap(({ path }) => context.fileAt(path) ?? []),
        ...shared.map(({ file }) => file),
      ];
      const found = narrowed(files, ({ repo }) => repo === from.repo);
      if (found.length > 0)
        return resolvedTo(
          found.map(fileModule),
          listed.map(({ by }) => by),
          "several-providers",
        );

      // A script may be run from its own folder, but a plugin's `require "x"` never means the `x.lua` beside it.
      const beside = /(?:^|\/)lua\//.test(from.path)
        ? []
        : all.filter(({ file, root }) => file.repo === from.repo && isWithin(from.path, root));
      if (beside.length === 0) return external();
      return {
        status: "ambiguous",
        modules: beside.map(({ file }) => fileModule(file)),
        reason: "assumed-root",
        decidedBy: [],
      };
    },
    // Any file may have set a global, but the product does not count on those of its tests.
    packageOf: (file) => (isProduct(file.path) ? products : byRepo).get(file.repo) ?? [file],
  };
}
