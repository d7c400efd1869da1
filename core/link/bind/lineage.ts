import type { Extension } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Entity } from "./entity.ts";
import { evaluate } from "./evaluate.ts";
import { typesNamed } from "./instances.ts";
import { partsOf } from "./parts.ts";
import { applied, substitute } from "./substitute.ts";
import type { Unit } from "./unit.ts";
import { doubted, NONE, type Value, type Values } from "./values.ts";

const MAX_ANCESTORS = 100;

/** Bases that mark a class and give it no members worth knowing. */
const MARKERS = new Set(["ABC", "Generic", "Protocol", "object"]);

/** What is added to a type from outside its declaration. */
export function extensionsOf(type: Entity): { unit: Unit; extension: Extension }[] {
  const { world, dialect, folder } = type.unit;
  const files = dialect.extensions === "file" ? [type.unit.file] : world.filesWith(TERMS.type(type.name));
  const found = [];
  for (const file of files) {
    const unit = world.unit(file);
    if (unit.dialect.family !== dialect.family) continue;
    if (dialect.extensions === "folder" && unit.folder !== folder) continue;
    for (const extension of unit.code.extensions) {
      if (
        extension.name === type.name &&
        typesNamed(unit, extension.type).some((named) => partsOf(type).includes(named))
      )
        found.push({ unit, extension });
    }
  }
  return found;
}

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
    const bases = basesOf(type);
    const lines = bases.map((base) => [base, ...inheritedThrough(base)]);
    // An embedded type comes before all that it embeds. Elsewhere a base that two lines share comes after both, as
    // in Python's method resolution order.
    const ordered = type.unit.dialect.embeds
      ? firstOfEach([...bases, ...lines.flatMap((line) => line.slice(1))], type)
      : firstOfEach(lines.flat().reverse(), type).reverse();
    return ordered.slice(0, MAX_ANCESTORS);
  });
}

/** Keeps one instance of each type, and none of `heir`. */
function firstOfEach(ancestors: Values, heir: Entity): Value[] {
  const seen = new Set([heir]);
  return ancestors.filter(
    (value) => value.kind !== "instance" || (!seen.has(value.entity) && seen.add(value.entity)),
  );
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
  const substitution = applied(entity, typeArguments);
  return ancestors.flatMap((ancestor) => substitute(entity.unit.world.memo, [ancestor], substitution));
}

function basesOf(type: Entity): Values {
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
