import { type Expr, UNKNOWN } from "../../extract/code.ts";
import type { Entity } from "./entity.ts";
import { denote, evaluate, unfold } from "./evaluate.ts";
import { extensionsOf } from "./extensions.ts";
import { standardType } from "./standard-library.ts";
import { applied, substitute } from "./substitute.ts";
import type { Unit } from "./unit.ts";
import { each, instance, type Lazy, NONE, type Value, type ValueOf, type Values } from "./values.ts";

/** The values of the types that `types` name. */
export function instancesOf(types: Values, typeArguments: readonly Lazy[]): Values {
  const declared = types.filter((type) => type.kind === "named" && type.entity.isContainer);
  return each(unfold(declared.length > 0 ? declared : types), (type): Values => {
    switch (type.kind) {
      case "type":
        return instancesOfEntity(type.entity, typeArguments);
      case "function":
        return type.entity ? [instance(type.entity)] : NONE;
      case "external":
        return standardType(type, typeArguments) ?? [externalInstance(type, typeArguments)];
      case "instance":
      case "collection":
      case "typeParameter":
      case "builtin":
        return [type];
      default:
        return NONE;
    }
  });
}

/** The members of a generic type may be of its arguments, which may be the workspace's. */
function externalInstance(type: ValueOf<"external">, typeArguments: readonly Lazy[]): Value {
  const path = type.path.at(-1) === "()" ? type.path : [...type.path, "()"];
  return { ...type, path, sure: type.sure ?? (typeArguments.length > 0 ? path.length + 1 : undefined) };
}

/** An alias is what it stands for, unless it has been given methods of its own. */
export function instancesOfEntity(entity: Entity, typeArguments: readonly Lazy[]): Values {
  const { unit, definition } = entity;
  const isAlias = entity.kind === "type" && definition.value !== UNKNOWN && extensionsOf(entity).length === 0;
  if (!isAlias) return [instance(entity, typeArguments)];
  const values = evaluate(unit, definition.value);
  return typeArguments.length === 0
    ? values
    : substitute(unit.world.memo, values, applied(entity, typeArguments));
}

/** The declarations that the subject of an extension, or of `self`, names. */
export function typesNamed(unit: Unit, expr: Expr): Entity[] {
  return denote(unit, expr).flatMap((value) =>
    value.kind === "named" || value.kind === "type" || value.kind === "instance" ? value.entity : [],
  );
}
