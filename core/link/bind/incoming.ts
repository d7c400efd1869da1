import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Entity } from "./entity.ts";
import { ownersOf } from "./lineage.ts";
import { bindingsOf, satisfying } from "./outgoing.ts";
import { interfacesOf, overridesOf, ownMethods } from "./overrides.ts";
import { Search } from "./search.ts";
import type { Binding } from "./types.ts";
import type { Unit } from "./unit.ts";
import { NONE } from "./values.ts";

const usesOfCrowds = new WeakMap<readonly number[], CrowdUses>();

interface CrowdUses {
  byDeclaration: Map<number, Binding[]>;
  /** One binding for each use, whichever member it means. */
  ofAny: Binding[];
}

export function incoming(target: Entity): readonly Binding[] {
  const { unit, index, kind, isFunction } = target;
  const crowd = unit.crowdOf(index);
  if (!crowd) return usesOf(target);
  const { byDeclaration, ofAny } = cached(usesOfCrowds, crowd, () => usesOfCrowd(unit, crowd));
  // Not all of so many overloads are tried, so a use of one counts for each.
  const isOverload = kind === "method" || (isFunction && unit.dialect.overloads);
  return isOverload ? ofAny : (byDeclaration.get(index) ?? NONE);
}

/** One search serves all its members, since they go by the same names. */
function usesOfCrowd(unit: Unit, crowd: readonly number[]): CrowdUses {
  const members = new Set(crowd.flatMap((index) => unit.entity(index) ?? []));
  const sites = new Set(Array.from(members, ({ site }) => site));
  const bindings = new Search([...members])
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
  const candidates = new Search([target]).run();
  const bindings = candidates.flatMap(([unit, references]) => bindingsOf(unit, references, { only: target }));
  if (target.kind === "interface" && target.unit.dialect.structural === "signatures") {
    const types = new Set(ownMethods(target).flatMap(overridesOf).flatMap(ownersOf));
    for (const type of types)
      if (interfacesOf(type).includes(target)) bindings.push(satisfying(type, target));
  }
  return bindings.sort(byPlace);
}

function byPlace(a: Binding, b: Binding): number {
  return a.from.file.id - b.from.file.id || a.line - b.line;
}
