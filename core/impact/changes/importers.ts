import { folderOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { hasTrait, type Language } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import type { Expr } from "../../extract/code.ts";
import type { Hop, Origin } from "../../link/bind/index.ts";
import { targetOf } from "../../link/flow/names.ts";
import { inPathOrder } from "../../link/resolvers/shared.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, importersOf, remembered } from "../analysis.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";
import { meantPath, moduleName, namesMeant } from "./missing-modules.ts";
import { namesIn, spelling, usesOf } from "./spelling.ts";

const forwardersByModule = remembered((_analysis, _language: Language) => new Map<string, Set<string>>());

/** The code that imports a name from a module, directly or through re-exports. The module itself may be gone. */
export function importersOfName(analysis: Analysis, path: string, language: Language, wanted: string) {
  const uses: Use[] = [];
  const offers = new Map([[`${path}#${wanted}`, { path, name: wanted, via: [] as Hop[] }]]);
  for (const offer of offers.values()) {
    const offering = cached(forwardersByModule(analysis, language), offer.path, () =>
      withForwarders(analysis, offer.path, language),
    );
    for (const file of likelyImporters(analysis, offer.name, offering)) {
      const takes = (value: Origin) => isImportedFrom(analysis, value, offering);
      const marked = spelling(analysis, file, offer.name, takes);
      for (const use of usesOf(analysis, file, marked, { via: offer.via })) uses.push(use);
      for (const name of namesIn(analysis, file).exportedAs(marked)) {
        const key = `${file.path}#${name}`;
        if (offers.has(key)) continue;
        const line =
          analysis.binder.module(file).imports.find(({ names }) => names.includes(offer.name))?.line ?? 1;
        offers.set(key, { path: file.path, name, via: [{ file, line }, ...offer.via] });
      }
    }
  }
  return uses;
}

/** The files that spell a name and might take it from one of the modules, in path order. */
function likelyImporters(analysis: Analysis, name: string, offering: ReadonlySet<string>): IndexedFile[] {
  const importers = importersBySource(analysis, name);
  const sources = [...offering].flatMap((path) => [folderKey(path), moduleName(analysis, path)]);
  return inPathOrder(sources.flatMap((source) => importers.get(source) ?? []));
}

/** The files that spell a name, by the folders that they may have it from and the names of their imports for it. */
const importersBySource = remembered((analysis, name: string) => {
  const importers = new Map<string, IndexedFile[]>();
  for (const file of filesMentioning(analysis, name)) {
    const uses = namesIn(analysis, file)
      .spelt(name)
      .map((expr) => ({ file, expr }));
    const modules = new Set(uses.flatMap((use) => analysis.flow.memberAt(use)?.holder.expr ?? []));
    const sources = [...modules].flatMap((expr) => sourcesOf(analysis, file, expr));
    const bare = uses.some((use) => analysis.flow.isFreeName(use)) ? sourcesOfBareNames(analysis, file) : [];
    for (const source of new Set([...sources, ...bare])) addTo(importers, source, file);
  }
  return importers;
});

const sourcesOfBareNames = remembered((analysis, file: IndexedFile) => {
  const opened = analysis.binder.code(file).opened.flatMap((expr) => sourcesOf(analysis, file, expr));
  return new Set([folderKey(file.path), ...opened]);
});

function sourcesOf(analysis: Analysis, file: IndexedFile, expr: Expr): string[] {
  const files = analysis.binder
    .evaluate(file, expr)
    .flatMap((value) => (value.kind === "module" ? value.files : []));
  const imported = analysis.modules.factsOf(file).imports[importBehind(analysis, file, expr)];
  return [...files.map(({ path }) => folderKey(path)), ...(imported ? namesMeant(file, imported) : [])];
}

/** A file's folder as a package is named: with a final slash. A package's name gives itself. */
function folderKey(path: string): string {
  return path.endsWith("/") ? path : `${folderOf(path)}/`;
}

function isImportedFrom(analysis: Analysis, value: Origin, offering: Set<string>) {
  const { file } = value;
  const member = analysis.flow.memberAt(value);
  if (member) return isModule(analysis, file, member.holder.expr, offering);
  if (!analysis.flow.isFreeName(value)) return false;
  const isInPackage = !hasTrait(file.language, "needsImports") && offering.has(folderKey(file.path));
  return (
    isInPackage || analysis.binder.code(file).opened.some((expr) => isModule(analysis, file, expr, offering))
  );
}

function isModule(analysis: Analysis, file: IndexedFile, expr: Expr, paths: ReadonlySet<string>): boolean {
  const offers = ({ path }: IndexedFile) => paths.has(path) || paths.has(folderKey(path));
  const values = analysis.binder.evaluate(file, expr);
  if (values.some((value) => value.kind === "module" && value.files.some(offers))) return true;
  const index = importBehind(analysis, file, expr);
  return index >= 0 && [...paths].some((path) => meantPath(analysis, file, index, path));
}

/** The index of the import that an expression is or names, or -1. */
function importBehind({ binder }: Analysis, file: IndexedFile, expr: Expr): number {
  const target = targetOf(binder.code(file), expr);
  return target?.from === "import" && target.members.length === 0 ? target.index : -1;
}

/** A module's path, with those that pass on all its exports. A package is its folder with a final slash. */
function withForwarders(analysis: Analysis, path: string, language: Language): Set<string> {
  const paths = new Set([path]);
  if (!hasTrait(language, "needsImports")) paths.add(folderKey(path));
  for (const offered of paths) {
    const file = analysis.snapshot.fileAt(offered);
    for (const importer of file ? importersOf(analysis, file) : []) {
      const { forwarded } = analysis.binder.code(importer);
      if (forwarded.some((expr) => isModule(analysis, importer, expr, paths))) paths.add(importer.path);
    }
  }
  return paths;
}

/** The code that imports from a module what it no longer exports. */
export function importersOfMissingExports(analysis: Analysis, path: string): Use[] {
  const offering = withForwarders(analysis, path, "unknown");
  const modules = [...offering].flatMap((offered) => analysis.snapshot.fileAt(offered) ?? []);
  const gaps = [...new Set(modules.flatMap((file) => importersOf(analysis, file)))].flatMap(
    analysis.binder.gaps,
  );
  return gaps
    .filter(
      ({ reason, candidates }) =>
        reason === "missing-export" && candidates.some((file) => offering.has(file.path)),
    )
    .flatMap(({ from, line }) =>
      attributeUse(analysis, { user: from, line, relation: "references", chance: CHANCE.call }),
    );
}
