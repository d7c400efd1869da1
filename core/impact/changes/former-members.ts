// Finds the code that used a member which is gone, by the types of the receivers on which its name is still spelt.

import { addTo, groupBy } from "../../base/groups.ts";
import { familyOf, hasTrait, type Language } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import { type Declaration, qualifiedName } from "../../extract/facts.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { AbstractValue, Origin, Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, remembered } from "../analysis.ts";
import { PROTOCOL_METHOD } from "../reach/implicit.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";
import { namesIn, spelling, usesOf } from "./spelling.ts";

/** Where a name is spelt as a member. */
interface Receivers {
  /** By the qualified name of the receiver's type, and of each that it inherits from. */
  byType: Map<string, (Origin & { typeFile: IndexedFile })[]>;
  unknown: Origin[];
}

export function filesOfFamily(analysis: Analysis, language: Language, name: string): IndexedFile[] {
  const family = familyOf(language);
  return filesMentioning(analysis, name).filter((file) => familyOf(file.language) === family);
}

export function usersOfMember(
  analysis: Analysis,
  home: IndexedFile | undefined,
  language: Language,
  gone: Declaration,
): Use[] {
  const { name, container = "" } = gone;
  const onType = receiversOf(analysis, language, name).byType.get(container) ?? [];
  const sure = onType.filter(({ typeFile }) => typeFile === home || !hasTrait(language, "needsImports"));
  return [...usesAt(analysis, sure), ...(home ? impliedUsers(analysis, home, gone) : [])];
}

/** The uses that depend on a member's name alone: on receivers of no known type, and bare ones in its own file. */
export function guessedUsers(
  analysis: Analysis,
  home: IndexedFile | undefined,
  language: Language,
  name: string,
): Use[] {
  const guesses = usesAt(analysis, receiversOf(analysis, language, name).unknown, "name-only");
  const isFree = (value: Origin) => analysis.flow.isFreeName(value);
  const bare = home ? usesOf(analysis, home, spelling(analysis, home, name, isFree)) : [];
  return [...bare, ...guesses.map((use) => ({ ...use, needs: home }))];
}

function usesAt(analysis: Analysis, places: readonly Origin[], doubt?: string): Use[] {
  return [...groupBy(places, ({ file }) => file)].flatMap(([file, inFile]) => {
    const exprs = inFile.map(({ expr }) => expr);
    return usesOf(analysis, file, namesIn(analysis, file).withAliases(exprs), doubt ? { doubt } : {});
  });
}

const receiversByName = remembered((_analysis, _language: Language) => new Map<string, Receivers>());

function receiversOf(analysis: Analysis, language: Language, name: string): Receivers {
  return cached(receiversByName(analysis, language), name, () => {
    const receivers: Receivers = { byType: new Map(), unknown: [] };
    for (const file of filesOfFamily(analysis, language, name)) {
      for (const expr of namesIn(analysis, file).spelt(name)) {
        const member = analysis.flow.memberAt({ file, expr });
        if (!member) continue;
        const values = analysis.binder.evaluate(file, member.holder.expr);
        if (values.every(({ kind }) => kind === "parameter")) receivers.unknown.push({ file, expr });
        for (const site of values.flatMap((value) => typesOf(analysis, value))) {
          const type = analysis.snapshot.declarationAt(site);
          if (type) addTo(receivers.byType, qualifiedName(type), { file, expr, typeFile: site.file });
        }
      }
    }
    return receivers;
  });
}

function typesOf({ binder }: Analysis, value: AbstractValue): Site[] {
  const ancestors = "site" in value && value.site ? binder.ancestors(value.site) : [];
  return [value, ...ancestors].flatMap((one) =>
    one.kind === "instance" || one.kind === "type" ? one.site : [],
  );
}

const declarationsByName = remembered(({ snapshot }, file: IndexedFile) => {
  const names = snapshot
    .declarations(file)
    .map((declaration, index) => [qualifiedName(declaration), index] as const);
  return new Map(names.reverse());
});

/** Its callers may now get an inherited method, or none, without any of them naming its type. */
function impliedUsers(
  analysis: Analysis,
  home: IndexedFile,
  { kind, name, container = "" }: Declaration,
): Use[] {
  const user = { file: home, declaration: declarationsByName(analysis, home).get(container) ?? TOP_LEVEL };
  const type = analysis.snapshot.declarationAt(user);
  if (!type) return [];
  const isImplicit =
    kind !== "method" ||
    PROTOCOL_METHOD.test(name) ||
    dialectOf(home.language).constructors(type.name).includes(name) ||
    analysis.binder.ancestors(user).length > 0;
  if (!isImplicit) return [];
  return [
    { user, line: type.line, relation: "defines", doubt: "called-implicitly", chance: CHANCE.implicit },
  ];
}
