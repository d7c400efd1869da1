import { evaluate, typesNamed } from "./evaluate.ts";
import { extensionsOf } from "./extensions.ts";
import type { Entity, Value, Values } from "./model.ts";
import { firstPartOf, partsOf } from "./partial-types.ts";
import { substitute, typeSubstitution } from "./substitute.ts";
import { doubted, NONE } from "./values.ts";

const MAX_ANCESTORS = 100;
const MAX_LEVELS = 32;

/** Bases that mark a class and give it no members worth knowing. */
const MARKERS = new Set(["ABC", "Generic", "Protocol", "object"]);

/** The types that a declaration is a member of. */
export function ownersOf(member: Entity): Entity[] {
  const extension = member.unit.extensionOf(member.index);
  if (extension) return typesNamed(member.unit, extension.type);
  const { parent } = member;
  return parent?.isContainer ? [parent] : [];
}

/** All that a type inherits from, in the order in which members are looked for. */
export function ancestorsOf(type: Entity): Values {
  return type.remember("ancestors", () => {
    const nearest = nearestOfDeepHierarchy(type);
    if (nearest) return nearest;
    const bases = basesOf(type);
    const chains = bases.map((base) => [base, ...inheritedThrough(base)]);
    // An embedded type comes before all that it embeds. Elsewhere a base that two chains share comes after both, as
    // in Python's method resolution order.
    const ordered = type.unit.dialect.embeds
      ? firstOfEach([...bases, ...chains.flatMap((chain) => chain.slice(1))], type)
      : firstOfEach(chains.flat().reverse(), type).reverse();
    return ordered.slice(0, MAX_ANCESTORS);
  });
}

/** The nearest ancestors, if there are too many levels to work out the ancestors of each. */
function nearestOfDeepHierarchy(type: Entity): Values | undefined {
  const seen = new Set([type]);
  const found: Value[] = [];
  let level = [type];
  for (let count = 0; count < MAX_LEVELS; count++) {
    const bases = level.flatMap(basesOf).filter((base) => isNew(base, seen));
    for (const base of bases) found.push(base);
    level = bases.flatMap((base) => (base.kind === "instance" ? base.entity : []));
    if (level.length === 0 || found.length > MAX_ANCESTORS) return undefined;
  }
  return found;
}

/** Keeps one instance of each type, and none of `subtype`. */
function firstOfEach(ancestors: Values, subtype: Entity): Value[] {
  const seen = new Set([subtype]);
  return ancestors.filter((value) => isNew(value, seen));
}

function isNew(value: Value, seen: Set<Entity>): boolean {
  if (value.kind !== "instance") return true;
  if (seen.has(value.entity)) return false;
  seen.add(value.entity);
  return true;
}

export function inheritsFrom(type: Entity, base: Entity): boolean {
  return (
    type === base || ancestorsOf(type).some((value) => value.kind === "instance" && value.entity === base)
  );
}

/** The ancestors of an instance's type, with its type arguments filled in. */
export function inheritedThrough(value: Value): Values {
  if (value.kind !== "instance") return NONE;
  const { entity, typeArguments } = value;
  const ancestors = doubted(ancestorsOf(entity), value.doubt);
  if (typeArguments.length === 0) return ancestors;
  const substitution = typeSubstitution(entity, typeArguments);
  return ancestors.flatMap((ancestor) => substitute(entity.unit.world.memo, [ancestor], substitution));
}

function basesOf(type: Entity): Values {
  return firstPartOf(type).remember("bases", () => findBases(type));
}

function findBases(type: Entity): Values {
  const own = partsOf(type).flatMap(({ unit, definition, kind }) =>
    (kind === "type" ? [definition.value] : definition.bases).flatMap((base) => evaluate(unit, base)),
  );
  const added = extensionsOf(type).flatMap(({ unit, extension }) =>
    extension.bases.flatMap((base) => evaluate(unit, base)),
  );
  return [...own, ...added].filter(
    (base) => base.kind !== "external" || !MARKERS.has(base.path.at(-2) ?? ""),
  );
}
