// In Scala a type and an object may share a name. Code that runs means the object, and calling it runs its `apply`.

import { MODIFIERS } from "../../extract/code.ts";
import type { Entity, Value, Values } from "./model.ts";

export function isObject({ unit, definition }: Entity): boolean {
  return !!unit.dialect.hasCompanions && (definition.modifiers & MODIFIERS.static) !== 0;
}

/** The object of a type, or the type of an object. */
export function companionOf(entity: Entity): Entity | undefined {
  if (!entity.unit.dialect.hasCompanions || !entity.isContainer) return undefined;
  return entity.unit
    .entitiesNamed(entity.name)
    .find(
      (other) => other.isContainer && other.parent === entity.parent && isObject(other) !== isObject(entity),
    );
}

/** Of each pair of companions among `values`, keeps one. */
export function keeping(side: "object" | "type", values: Values): Values {
  const isOther = (value: Value) => {
    if (value.kind !== "named" || isObject(value.entity) === (side === "object")) return false;
    const companion = companionOf(value.entity);
    // The cases of an enum are members of its object.
    if (side === "object" && value.entity.kind === "enum") return false;
    return companion !== undefined && values.some((it) => it.kind === "named" && it.entity === companion);
  };
  return values.length > 1 && values.some(isOther) ? values.filter((value) => !isOther(value)) : values;
}

/** Only a case class is given a `copy`. */
export function isCaseClass({ unit, definition }: Entity): boolean {
  return definition.assigned
    .map((expr) => unit.at(expr))
    .some((it) => it.kind === "entry" && it.name === "copy");
}
