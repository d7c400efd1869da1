import type { Expression } from "../../extract/code.ts";
import { type Declaration, isType, qualifiedName } from "../../extract/facts.ts";
import { addTo } from "../../groups.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { Edit } from "../edits/edit.ts";
import type { Use } from "../reach/use.ts";
import { remembered, type Scene, topOf } from "../scene.ts";
import { CHANCE } from "../weights.ts";
import { filesOfFamily, guessedUsers, usersOfMember } from "./former-members.ts";
import type { Found } from "./found.ts";
import { importsMeaning } from "./missing-modules.ts";
import { usesOfImports, usesOfNames } from "./name-users.ts";
import type { Side } from "./side.ts";
import { spelling, usesOf } from "./spelling.ts";
import { takersOf } from "./takers.ts";

/** The code that still uses a declaration that is gone. `found` keeps the same uses from being given twice. */
export function usersOfMissing(
  scene: Scene,
  edit: Edit,
  language: string,
  { gone, old }: { gone: Declaration; old: Side["facts"] },
  found: Found,
) {
  const file = scene.snapshot.fileAt(edit.path);
  const parent = old.declarations[gone.parent ?? -1];
  if (parent && !isType(parent.kind) && parent.kind !== "module") return [];
  const offered = exportNamesIn(scene, old).get(gone) ?? [];
  if (!found.isFirst(`${edit.path} ${gone.kind} ${qualifiedName(gone)} ${offered}`)) return [];
  if (gone.container !== undefined) {
    const isNameNew = found.isFirst(`${file?.path} ${language} .${gone.name}`);
    const guesses = isNameNew ? guessedUsers(scene, file, language, gone.name) : [];
    return [...usersOfMember(scene, file, language, gone), ...guesses];
  }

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

/** The files that still import a path where there is no file now. */
export function importersOfMissing(scene: Scene, path: string, language: string): Use[] {
  return importsMeaning(scene, path, language).flatMap(([file, broken]) => {
    const { imports } = scene.modules.factsOf(file);
    const loads = broken.map((index) => {
      return { user: topOf(file), line: imports[index]?.line ?? 1, relation: "imports", chance: CHANCE.load };
    });
    return [...loads, ...usesOfImports(scene, file, broken)];
  });
}
