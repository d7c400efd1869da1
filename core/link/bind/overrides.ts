import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { ancestorsOf, inheritsFrom, ownersOf } from "./hierarchy.ts";
import type { Entity, Values } from "./model.ts";
import { isStatic } from "./ruby/members.ts";
import { addedTo, declaredMembers, lookUp } from "./type-members.ts";
import { NONE } from "./values.ts";

const overriddenMethods = new WeakMap<Entity, Entity[]>();
const overridesByNamesakes = new WeakMap<readonly Entity[], Map<Entity, Entity[]>>();
const requirementsByNamesakes = new WeakMap<readonly Entity[], Entity[]>();
const satisfiers = new WeakMap<Entity, Map<Entity, boolean>>();

const entitiesOf = (values: Values) =>
  values.flatMap((value) => (value.kind === "named" ? value.entity : []));
const namesakes = ({ unit, name }: Entity) => unit.world.methodsNamed(name, unit.family);
const ancestorTypes = (type: Entity) =>
  ancestorsOf(type).flatMap((base) => (base.kind === "instance" ? base.entity : []));

/** The members that a method overrides or implements. */
export function overriddenBy(method: Entity): Entity[] {
  return cached(overriddenMethods, method, () => {
    if (method.kind !== "method") return [];
    const { embeds, structural } = method.unit.dialect;
    const found = ownersOf(method).flatMap((owner) => {
      const inherited = (embeds ? [] : ancestorTypes(owner)).flatMap((base) =>
        entitiesOf(declaredMembers(base, method.name)).filter(
          (other) =>
            method.unit.family !== "ruby" || base.kind !== "class" || isStatic(other) === isStatic(method),
        ),
      );
      const required = structural
        ? requirementsNamed(method).filter(({ parent }) => parent && satisfies(owner, parent))
        : [];
      return [...inherited, ...required];
    });
    return [...new Set(found)];
  });
}

/** The methods of interfaces that have the name of `method`. */
function requirementsNamed(method: Entity): Entity[] {
  const all = namesakes(method);
  return cached(requirementsByNamesakes, all, () => all.filter(({ parent }) => parent?.kind === "interface"));
}

/** The methods that override or implement a member. */
export function overridesOf(member: Entity): readonly Entity[] {
  if (member.unit.dialect.embeds && member.parent?.kind !== "interface") return NONE;
  const methods = namesakes(member);
  return cached(overridesByNamesakes, methods, () => byOverridden(methods)).get(member) ?? NONE;
}

function byOverridden(methods: readonly Entity[]): Map<Entity, Entity[]> {
  const overrides = new Map<Entity, Entity[]>();
  for (const method of methods)
    for (const base of overriddenBy(method)) if (base !== method) addTo(overrides, base, method);
  return overrides;
}

/** Whether `override` can be what runs when its name is called on a value of the type `receiver`. */
export function canRunFor(override: Entity, receiver: Entity): boolean {
  return ownersOf(override).some((owner) => inheritsFrom(owner, receiver) || satisfies(owner, receiver));
}

export function ownMethods(type: Entity): Entity[] {
  return [...addedTo(type), ...type.children].filter(({ kind }) => kind === "method");
}

/** Whether a concrete type has every method of an interface, in a language where that is enough. */
function satisfies(type: Entity, contract: Entity): boolean {
  const { structural } = contract.unit.dialect;
  if (!structural || contract.kind !== "interface" || type.kind === "interface") return false;
  const known = cached(satisfiers, contract, () => new Map<Entity, boolean>());
  return cached(known, type, () => meetsRequirements(type, contract));
}

function meetsRequirements(type: Entity, contract: Entity): boolean {
  const { structural } = contract.unit.dialect;
  const requirements = [contract, ...ancestorTypes(contract)].flatMap(ownMethods);
  const meets = (requirement: Entity) =>
    entitiesOf(lookUp(type, requirement.name, false)).some(
      (offer) => structural === "names" || arity(offer) === arity(requirement),
    );
  return requirements.length > 0 && requirements.every(meets);
}

/** The numbers of parameters and results. */
function arity({ unit, callable }: Entity): string {
  if (!callable) return "";
  const results = unit.at(callable.returns);
  return `${callable.parameters.length} ${results.kind === "list" ? results.items.length : 1}`;
}

/** The interfaces that a type satisfies, where no type ever names them. */
export function interfacesOf(type: Entity): Entity[] {
  if (type.unit.dialect.structural !== "signatures" || !type.isContainer) return [];
  const contracts = ownMethods(type).flatMap((method) =>
    overriddenBy(method).flatMap(({ parent }) => parent ?? []),
  );
  return [...new Set(contracts)];
}
