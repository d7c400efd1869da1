import type { Expression } from "../../extract/code.ts";
import { type Declaration, isType, qualifiedName } from "../../extract/facts.ts";
import { addTo } from "../../groups.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { Denotation } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Edit } from "../edits/edit.ts";
import { PROTOCOL_METHOD } from "../reach/implicit.ts";
import type { Use } from "../reach/use.ts";
import { declarationAt, filesMentioning, remembered, type Scene, topOf } from "../scene.ts";
import { CHANCE } from "../weights.ts";
import { meantPath } from "./missing-modules.ts";
import { takersOf, usesOfImports, usesOfNames } from "./name-users.ts";
import type { Side } from "./side.ts";
import { spelling, usesOf } from "./spelling.ts";

/** The code that still uses a declaration that is gone. */
export function usersOfMissing(
  scene: Scene,
  edit: Edit,
  language: string,
  gone: Declaration,
  old: Side["facts"],
) {
  const file = scene.snapshot.fileAt(edit.path);
  const parent = old.declarations[gone.parent ?? -1];
  if (parent && !isType(parent.kind) && parent.kind !== "module") return [];
  if (gone.container !== undefined) return usersOfMember(scene, file, language, gone);

  const offered = exportNamesIn(scene, old).get(gone) ?? [];
  // What moved elsewhere and is still offered here shows as a changed export.
  const names = new Set([gone.name, ...offered]);
  const uses = [...names].flatMap((name) => takersOf(scene, edit.path, language, { name }));
  if (file) uses.push(...usesOfNames(scene, file, new Set([gone.name])));
  if (dialectOf(language).sharesPackage && language !== "go")
    uses.push(...unboundUses(scene, language, gone.name));
  return uses;
}

const exportNamesIn = remembered((_, { code, declarations }: Side["facts"]) => {
  const names = new Map<Declaration | undefined, string[]>();
  for (const [name, expr] of code.exports) {
    const named = code.expressions[expr];
    const value = named?.kind === "bound" ? code.expressions[named.of] : named;
    if (value?.kind === "declaration") addTo(names, declarations[value.index], name);
  }
  return names;
});

function filesOfFamily(scene: Scene, language: string, name: string): IndexedFile[] {
  const { family } = dialectOf(language);
  return filesMentioning(scene, name).filter((file) => dialectOf(file.language).family === family);
}

/** Where names are found through namespaces, a use that now finds nothing may have meant it. */
function unboundUses(scene: Scene, language: string, name: string): Use[] {
  return filesOfFamily(scene, language, name).flatMap((file) => {
    const { expressions } = scene.binder.code(file);
    const isUnbound = (use: Expression, expr: number) =>
      (use.kind === "free" || (use.kind === "member" && expressions[use.of]?.kind !== "self")) &&
      scene.binder.named(file, expr).length === 0;
    return usesOf(scene, file, spelling(scene, file, name, isUnbound), { doubt: "name-only" });
  });
}

function usersOfMember(
  scene: Scene,
  home: IndexedFile | undefined,
  language: string,
  gone: Declaration,
): Use[] {
  const { binder, snapshot } = scene;
  const { name, container = "" } = gone;
  const isOwner = (value: Denotation) => {
    if (value.kind !== "instance" && value.kind !== "type") return false;
    const type = declarationAt(scene, value.site);
    const isHome = value.site.file === home || dialectOf(language).sharesPackage;
    return type !== undefined && isHome && qualifiedName(type) === container;
  };
  const inherits = (value: Denotation) =>
    isOwner(value) ||
    ("site" in value && value.site !== undefined && binder.ancestors(value.site).some(isOwner));

  const uses = filesOfFamily(scene, language, name).flatMap((file) => {
    const receivers = (use: Expression) =>
      use.kind === "member" ? binder.evaluate(file, use.of) : undefined;
    const isSure = (use: Expression) =>
      receivers(use)?.some(inherits) ?? (file === home && use.kind === "free");
    const isUnknown = (use: Expression) => receivers(use)?.every(({ kind }) => kind === "parameter") ?? false;
    const guesses = usesOf(scene, file, spelling(scene, file, name, isUnknown), { doubt: "name-only" });
    return [
      ...usesOf(scene, file, spelling(scene, file, name, isSure)),
      ...guesses.map((use) => ({ ...use, needs: home })),
    ];
  });

  const declarations = home ? snapshot.declarations(home) : [];
  const declaration = declarations.findIndex((type) => qualifiedName(type) === container);
  const type = declarations[declaration];
  if (!home || !type) return uses;
  const user = { file: home, declaration };
  // Its callers may now get an inherited method, or none, without any of them naming this type.
  const isImplicit =
    gone.kind !== "method" ||
    PROTOCOL_METHOD.test(name) ||
    dialectOf(language).constructors(type.name).includes(name) ||
    binder.ancestors(user).length > 0;
  const implied = {
    user,
    line: type.line,
    relation: "defines",
    doubt: "called-implicitly",
    chance: CHANCE.implicit,
  };
  return isImplicit ? [...uses, implied] : uses;
}

/** The files that still import a path where there is no file now. */
export function importersOfMissing(scene: Scene, path: string, language: string): Use[] {
  const { family } = dialectOf(language);
  const files = scene.snapshot.files.filter((file) => dialectOf(file.language).family === family);
  return files.flatMap((file) => {
    const { imports } = scene.modules.factsOf(file);
    const broken = [...imports.keys()].filter((index) => meantPath(scene, file, index, path));
    const loads = broken.map((index) => {
      return { user: topOf(file), line: imports[index]?.line ?? 1, relation: "imports", chance: CHANCE.load };
    });
    return [...loads, ...usesOfImports(scene, file, broken)];
  });
}
