import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { ownersOf } from "./hierarchy.ts";
import type { Entity, Unit } from "./model.ts";
import { bindingsOf, structuralBinding } from "./outgoing.ts";
import { interfacesOf, overridesOf, ownMethods } from "./overrides.ts";
import { ReferenceSearch } from "./reference-search.ts";
import type { Binding } from "./types.ts";
import { NONE } from "./values.ts";

const usesOfGroups = new WeakMap<readonly number[], GroupUses>();

interface GroupUses {
  byDeclaration: Map<number, Binding[]>;
  /** One binding for each use, whichever member it means. */
  ofAny: Binding[];
}

export function incoming(target: Entity): readonly Binding[] {
  const { unit, index, kind, isFunction } = target;
  const group = unit.largeGroupOf(index);
  if (!group) return usesOf(target);
  const { byDeclaration, ofAny } = cached(usesOfGroups, group, () => usesOfGroup(unit, group));
  // Not every overload of a large group is tried, so a use of one counts for all.
  const isOverload = kind === "method" || (isFunction && unit.dialect.overloads);
  return isOverload ? ofAny : (byDeclaration.get(index) ?? NONE);
}

/** The bindings of `incoming` by which a written base leads to a type. Its other uses are not bound. */
export function subtypings(type: Entity): readonly Binding[] {
  if (type.unit.largeGroupOf(type.index)) return incoming(type).filter(isSubtyping);
  return new ReferenceSearch([type])
    .run()
    .flatMap(([unit, references]) => bindingsOf(unit, references.filter(isSubtyping), { only: type }))
    .filter(isSubtyping)
    .sort(byPlace);
}

const isSubtyping = ({ relation }: Pick<Binding, "relation">) =>
  relation === "extends" || relation === "implements";

/** One search serves a whole group, since its members share a name. */
function usesOfGroup(unit: Unit, group: readonly number[]): GroupUses {
  const members = new Set(group.flatMap((index) => unit.entity(index) ?? []));
  const sites = new Set(Array.from(members, ({ site }) => site));
  const bindings = new ReferenceSearch([...members])
    .run()
    .flatMap(([user, references]) => bindingsOf(user, references))
    .filter(({ to }) => sites.has(to))
    .sort(byPlace);
  const useOf = ({ from, line, relation, doubt }: Binding) =>
    [from.file.id, from.declaration, line, relation, doubt].join();
  return {
    byDeclaration: groupBy(bindings, ({ to }) => to.declaration),
    ofAny: [...new Map(bindings.map((binding) => [useOf(binding), binding])).values()],
  };
}

function usesOf(target: Entity): Binding[] {
  const candidates = new ReferenceSearch([target]).run();
  const bindings = candidates.flatMap(([unit, references]) => bindingsOf(unit, references, { only: target }));
  if (target.kind === "interface" && target.unit.dialect.structural === "signatures") {
    const types = new Set(ownMethods(target).flatMap(overridesOf).flatMap(ownersOf));
    for (const type of types)
      if (interfacesOf(type).includes(target)) bindings.push(structuralBinding(type, target));
  }
  return bindings.sort(byPlace);
}

function byPlace(a: Binding, b: Binding): number {
  return a.from.file.id - b.from.file.id || a.line - b.line;
}
