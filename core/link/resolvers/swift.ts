import { folderOf, nameOf, nearest } from "../../base/folders.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { readSwiftTargets } from "../../manifests/swift.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, type Module, type Resolver, resolvedTo } from "../resolver.ts";
import { narrowed } from "./shared.ts";

const CONVENTIONAL_TARGET = /^(?:.*\/)?(?:Sources|Tests)\/[^/]+(?=\/)/;

/** A module is a target of a Swift package. Other files count as one module for each Xcode project. */
export async function openSwift(context: ResolutionContext): Promise<Resolver> {
  const listed = await context.readAll("Package.swift", (text, { path }) => readSwiftTargets(text, path));
  const targets = new Map(listed.flat());
  const packages = new Set(context.filesNamed("Package.swift").map(({ path }) => folderOf(path)));
  const folders = new Map([...targets.keys()].map((folder) => [folder, folder]));
  const sources = context.filesWhere(({ language }) => language === "swift");
  for (const { path, repo } of sources) {
    folders.set(repo, repo);
    const conventional = CONVENTIONAL_TARGET.exec(path)?.[0];
    if (!conventional) continue;
    const sourcesFolder = folderOf(conventional);
    if (!packages.has(folderOf(sourcesFolder)) || targets.has(sourcesFolder)) continue;
    folders.set(conventional, conventional);
    if (!targets.has(conventional)) targets.set(conventional, nameOf(conventional));
  }
  for (const { path } of context.filesNamed("project.pbxproj")) {
    folders.set(folderOf(folderOf(path)), folderOf(folderOf(path)));
  }

  const moduleFolder = (file: IndexedFile) => nearest(folders, folderOf(file.path)) ?? file.repo;
  const filesByFolder = groupBy(sources, moduleFolder);
  const byName = new Map<string, Module[]>();
  for (const [id, name] of targets) addTo(byName, name, { id, files: filesByFolder.get(id) ?? [] });

  function moduleNamed(from: IndexedFile, name: string) {
    const found = narrowed(byName.get(name) ?? [], ({ files }) => files[0]?.repo === from.repo);
    return found.length > 0 ? resolvedTo(found, [], "several-providers") : external();
  }

  return {
    resolve: (from, { specifier }) => moduleNamed(from, specifier),
    moduleNamed,
    packageOf: (file) => filesByFolder.get(moduleFolder(file)) ?? [file],
  };
}
