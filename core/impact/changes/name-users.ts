import type { Expr, Expression } from "../../extract/code.ts";
import { folderOf } from "../../folders.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { Hop } from "../../link/bind/index.ts";
import { cached } from "../../remember.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { settle } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { filesMentioning, importersOf, remembered, type Scene, topOf } from "../scene.ts";
import { CHANCE } from "../weights.ts";
import { meantPath } from "./missing-modules.ts";
import { exportedAs, spelling, usesOf, withLocalNames } from "./spelling.ts";

// Finds users by what they spell, for what the binder cannot lead to: a name that is gone, or an import itself.

export function usesOfNames(scene: Scene, file: IndexedFile, names: ReadonlySet<string>): Use[] {
  const isBare = ({ kind }: Expression) => kind !== "member";
  const marked = [...names].flatMap((name) => [...spelling(scene, file, name, isBare)]);
  return usesOf(scene, file, new Set(marked));
}

/** The code that uses what some imports of a file bring, there and wherever the file passes it on. */
export function usesOfImports(scene: Scene, file: IndexedFile, indexes: readonly number[]): Use[] {
  if (indexes.length === 0) return [];
  const { expressions, forwarded, opened } = scene.binder.code(file);
  const { imports } = scene.binder.module(file);
  const changed = new Set(indexes);
  const importAt = (expr: Expr) => {
    const use = expressions[expr];
    return use?.kind === "import" ? use.index : -1;
  };
  const packages = new Set(indexes.map((index) => imports[index]?.specifier.split(/[/.:\\]/).at(-1)));
  const brought = expressions.flatMap((use, expr) => {
    if (use.kind === "free") return packages.has(use.name) ? expr : [];
    return changed.has(importAt(use.kind === "member" ? use.of : expr)) ? expr : [];
  });
  const marked = withLocalNames(scene, file, brought);
  const passedOn = exportedAs(scene, file, marked);
  const uses = [
    ...usesOf(scene, file, marked),
    ...passedOn.flatMap((name) => takersOf(scene, file.path, file.language, { name })),
  ];
  const starred = new Set([...forwarded, ...opened].map(importAt));
  const isWhole = (index: number) => imports[index]?.kind === "side-effect" || starred.has(index);
  for (const index of indexes.filter(isWhole)) {
    uses.push({
      user: topOf(file),
      line: imports[index]?.line ?? 1,
      relation: "imports",
      chance: CHANCE.load,
    });
  }
  return uses;
}

const forwardersByModule = remembered((_scene, _language: string) => new Map<string, Set<string>>());

/** The code that takes a name from a module, at any remove. The module itself may be gone. */
export function takersOf(scene: Scene, path: string, language: string, wanted: { name: string } | "missing") {
  if (wanted === "missing") return takersOfMissing(scene, path);
  const uses: Use[] = [];
  const offers = new Map([[`${path}#${wanted.name}`, { path, name: wanted.name, via: [] as Hop[] }]]);
  for (const offer of offers.values()) {
    const offering = cached(forwardersByModule(scene, language), offer.path, () =>
      withForwarders(scene, offer.path, language),
    );
    for (const file of filesMentioning(scene, offer.name)) {
      const takes = (use: Expression) => takesFrom(scene, file, use, offering);
      const marked = spelling(scene, file, offer.name, takes);
      for (const use of usesOf(scene, file, marked, { via: offer.via })) uses.push(use);
      for (const name of exportedAs(scene, file, marked)) {
        const key = `${file.path}#${name}`;
        if (offers.has(key)) continue;
        const line =
          scene.binder.module(file).imports.find(({ names }) => names.includes(offer.name))?.line ?? 1;
        offers.set(key, { path: file.path, name, via: [{ file, line }, ...offer.via] });
      }
    }
  }
  return uses;
}

function takesFrom(scene: Scene, file: IndexedFile, use: Expression, offering: Set<string>) {
  if (use.kind === "bound") return false;
  if (use.kind === "member") return isModule(scene, file, use.of, offering);
  const isInPackage = dialectOf(file.language).sharesPackage && offering.has(`${folderOf(file.path)}/`);
  return isInPackage || scene.binder.code(file).opened.some((expr) => isModule(scene, file, expr, offering));
}

function isModule(scene: Scene, file: IndexedFile, expr: Expr, paths: ReadonlySet<string>): boolean {
  const offers = ({ path }: IndexedFile) => paths.has(path) || paths.has(`${folderOf(path)}/`);
  const values = scene.binder.evaluate(file, expr);
  if (values.some((value) => value.kind === "module" && value.files.some(offers))) return true;
  const { expressions } = scene.binder.code(file);
  const named = expressions[expr];
  const imported = named?.kind === "bound" ? expressions[named.of] : named;
  return (
    imported?.kind === "import" && [...paths].some((path) => meantPath(scene, file, imported.index, path))
  );
}

/** A module's path, with those that pass on all its exports. A package is its folder with a final slash. */
function withForwarders(scene: Scene, path: string, language: string): Set<string> {
  const paths = new Set([path]);
  if (dialectOf(language).sharesPackage) paths.add(`${folderOf(path)}/`);
  for (const offered of paths) {
    const file = scene.snapshot.fileAt(offered);
    for (const importer of file ? importersOf(scene, file) : []) {
      const { forwarded } = scene.binder.code(importer);
      if (forwarded.some((expr) => isModule(scene, importer, expr, paths))) paths.add(importer.path);
    }
  }
  return paths;
}

function takersOfMissing(scene: Scene, path: string): Use[] {
  const offering = withForwarders(scene, path, "");
  const modules = [...offering].flatMap((offered) => scene.snapshot.fileAt(offered) ?? []);
  const gaps = [...new Set(modules.flatMap((file) => importersOf(scene, file)))].flatMap(scene.binder.gaps);
  return gaps
    .filter(
      ({ reason, candidates }) =>
        reason === "missing-export" && candidates.some((file) => offering.has(file.path)),
    )
    .flatMap(({ from, line }) =>
      settle(scene, { user: from, line, relation: "references", chance: CHANCE.call }),
    );
}
