import { addTo } from "../../base/groups.ts";
import { hasTrait, type Language } from "../../base/languages.ts";
import { type Declaration, isType, qualifiedName } from "../../extract/facts.ts";
import type { Origin } from "../../link/bind/index.ts";
import { targetOf } from "../../link/flow/names.ts";
import { type Analysis, remembered, topOf } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { rulesOf } from "../languages.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";
import { filesOfFamily, guessedUsers, usersOfMember } from "./former-members.ts";
import type { Found } from "./found.ts";
import { importersOfName } from "./importers.ts";
import { importsMeaning } from "./missing-modules.ts";
import { usesOfImports, usesOfNames } from "./name-users.ts";
import type { Side } from "./side.ts";
import { spelling, usesOf } from "./spelling.ts";

/** The code that still uses a declaration that is gone. `found` keeps the same uses from being given twice. */
export function usersOfMissing(
  analysis: Analysis,
  edit: Edit,
  language: Language,
  { gone, old }: { gone: Declaration; old: Side["facts"] },
  found: Found,
) {
  const file = analysis.snapshot.fileAt(edit.path);
  const parent = old.declarations[gone.parent ?? -1];
  if (parent && !isType(parent.kind) && parent.kind !== "module") return [];
  const offered = exportNamesIn(analysis, old).get(gone) ?? [];
  if (!found.isFirst(`${edit.path} ${gone.kind} ${qualifiedName(gone)} ${offered}`)) return [];
  if (gone.container !== undefined) {
    const isNameNew = found.isFirst(`${file?.path} ${language} .${gone.name}`);
    const guesses = isNameNew ? guessedUsers(analysis, file, language, gone.name) : [];
    return [...usersOfMember(analysis, file, language, gone), ...guesses];
  }

  // What moved elsewhere and is still offered here shows as a changed export.
  const names = new Set([gone.name, ...offered]);
  const uses = [...names].flatMap((name) => importersOfName(analysis, edit.path, language, name));
  if (file) uses.push(...usesOfNames(analysis, file, new Set([gone.name])));
  if (!hasTrait(language, "needsImports") && !rulesOf(language).loadsWholePackages)
    uses.push(...unboundUses(analysis, language, gone.name));
  return uses;
}

const exportNamesIn = remembered((_, { code, declarations }: Side["facts"]) => {
  const names = new Map<Declaration | undefined, string[]>();
  for (const [name, expr] of code.exports) {
    const target = targetOf(code, expr);
    if (target?.from === "declaration" && target.members.length === 0)
      addTo(names, declarations[target.index], name);
  }
  return names;
});

/** Where names are found through namespaces, a use that now finds nothing may have meant it. */
function unboundUses(analysis: Analysis, language: Language, name: string): Use[] {
  const { binder, flow } = analysis;
  const isUnbound = (value: Origin) => {
    const holder = flow.memberAt(value)?.holder;
    const mayBeOutside = holder ? !flow.isSelf(holder) : flow.isFreeName(value);
    return mayBeOutside && binder.named(value.file, value.expr).length === 0;
  };
  return filesOfFamily(analysis, language, name).flatMap((file) =>
    usesOf(analysis, file, spelling(analysis, file, name, isUnbound), { doubt: "name-only" }),
  );
}

/** The files that still import a path where there is no file now. */
export function importersOfMissing(analysis: Analysis, path: string, language: Language): Use[] {
  return importsMeaning(analysis, path, language).flatMap(([file, broken]) => {
    const { imports } = analysis.modules.factsOf(file);
    const loads = broken.map((index) => {
      return { user: topOf(file), line: imports[index]?.line ?? 1, relation: "imports", chance: CHANCE.load };
    });
    return [...loads, ...usesOfImports(analysis, file, broken)];
  });
}
