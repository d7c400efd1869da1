import { cached } from "../../base/remember.ts";
import { usedBy } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Binding, Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, keptBySite, remembered, siteKey } from "../analysis.ts";
import { CHANCE } from "../weights.ts";
import { typeOf } from "./implicit.ts";
import type { Use } from "./use.ts";

const namesakesOf = remembered(({ snapshot }, name: string) =>
  Math.max(1, snapshot.structure.postings(TERMS.method(name)).files.length),
);

const namingFiles = remembered((analysis, name: string) => new Set(filesMentioning(analysis, name)));

/**
 * How likely a call that fits a method by name alone is to mean it. It is likely in a file that names the method's
 * type, and unlikely if the name is one that many types use, such as `call`.
 */
export function chanceOfGuess(
  analysis: Analysis,
  method: { name: string; owner: string | undefined },
  user: IndexedFile,
  usual: number,
): number {
  if (method.owner !== undefined && namingFiles(analysis, method.owner).has(user))
    return CHANCE.guessBesideType;
  return usual / Math.sqrt(namesakesOf(analysis, method.name));
}

/** In Python, `super().save()` means the method of an unrelated class only if a third class inherits from both. */
export function isUnrelatedSuper(analysis: Analysis, { from, to, doubt, reference }: Binding): boolean {
  const { binder, flow } = analysis;
  const { file } = from;
  if (doubt !== "name-only" || !reference || file.language !== "python") return false;
  const member = flow.memberAt({ file, expr: usedBy(binder.code(file), reference) });
  const [mixin, owner] =
    member && flow.isSuper(member.holder) ? [typeOf(analysis, from), typeOf(analysis, to)] : [];
  if (!mixin || !owner) return false;
  // A base that is computed may be any class.
  if (flow.writtenBasesOf(mixin).length > binder.ancestors(mixin).length) return false;
  return !basesOfSubtypes(analysis, mixin).has(siteKey(owner));
}

/** A Python mixin's method takes the place of another base's, so that base may call it on any object that has both. */
export function mixinUsers(analysis: Analysis, method: Site): Use[] {
  const { binder, snapshot } = analysis;
  const { name, kind, line = 1 } = snapshot.declarationAt(method) ?? {};
  const mixin = method.file.language === "python" && kind === "method" ? typeOf(analysis, method) : undefined;
  if (!mixin || name?.startsWith("__") || binder.ancestors(mixin).length > 0) return [];
  const isMixin = (site: Site) => siteKey(site) === siteKey(mixin);
  const isReplaced = (base: Site) =>
    !isMixin(base) &&
    snapshot.declarations(base.file).some((it) => it.parent === base.declaration && it.name === name) &&
    !binder.ancestors(base).some((it) => it.kind === "instance" && isMixin(it.site));
  if (![...basesOfSubtypes(analysis, mixin).values()].some(isReplaced)) return [];
  return [
    { user: mixin, line, relation: "defines", doubt: "dispatch", chance: CHANCE.implicit, handsOn: true },
  ];
}

const knownBases = () => new Map<number, Map<number, Site>>();

const subtypesOf = keptBySite(({ binder }, type) =>
  binder.subtypings(type).flatMap(({ from, relation }) => (relation === "extends" ? from : [])),
);

const basesOf = keptBySite(({ binder }, type) =>
  binder.ancestors(type).flatMap((base) => (base.kind === "instance" ? base.site : [])),
);

function basesOfSubtypes(analysis: Analysis, type: Site): Map<number, Site> {
  return cached(analysis.snapshot.memo(knownBases), siteKey(type), () => {
    const subtypes = new Map([[siteKey(type), type]]);
    for (const known of subtypes.values())
      for (const subtype of subtypesOf(analysis, known)) subtypes.set(siteKey(subtype), subtype);
    const bases = [...subtypes.values()].flatMap((subtype) => basesOf(analysis, subtype));
    return new Map(bases.map((base) => [siteKey(base), base]));
  });
}
