import { UNKNOWN } from "../../extract/code.ts";
import { keeping } from "./companions.ts";
import { dereference, evaluate } from "./evaluate.ts";
import { extensionsOf } from "./extensions.ts";
import type { Entity, Lazy, Value, ValueOf, Values } from "./model.ts";
import { razorUnitOf } from "./razor.ts";
import { standardType } from "./standard-library.ts";
import { substitute, typeSubstitution } from "./substitute.ts";
import { each, instance, NONE } from "./values.ts";

/** The values of the types that `types` name. */
export function instancesOf(types: Values, typeArguments: readonly Lazy[], known = standardType): Values {
  const declared = keeping("type", types).filter((type) => type.kind === "named" && type.entity.isContainer);
  return each(dereference(declared.length > 0 ? declared : types), (type): Values => {
    switch (type.kind) {
      case "type":
        return instancesOfEntity(type.entity, typeArguments);
      case "function":
        return type.entity ? [instance(type.entity)] : NONE;
      case "external":
        return known(type, typeArguments) ?? [externalInstance(type, typeArguments)];
      case "instance":
      case "collection":
      case "typeParameter":
      case "builtin":
        return [type];
      case "module":
        return razorUnitOf(type) ? [type] : NONE;
      default:
        return NONE;
    }
  });
}

/** The members of a generic type may be of its arguments, which may be the workspace's. */
function externalInstance(type: ValueOf<"external">, typeArguments: readonly Lazy[]): Value {
  const path = type.path.at(-1) === "()" ? type.path : [...type.path, "()"];
  return {
    ...type,
    path,
    typeArguments: typeArguments.length > 0 ? typeArguments : undefined,
    knownSteps: type.knownSteps ?? (typeArguments.length > 0 ? path.length + 1 : undefined),
  };
}

/** An alias is what it stands for, unless it has been given methods of its own. */
export function instancesOfEntity(entity: Entity, typeArguments: readonly Lazy[]): Values {
  const { unit, definition } = entity;
  const isAlias = entity.kind === "type" && definition.value !== UNKNOWN && extensionsOf(entity).length === 0;
  if (!isAlias) return [instance(entity, typeArguments)];
  const values = evaluate(unit, definition.value);
  return typeArguments.length === 0
    ? values
    : substitute(unit.world.memo, values, typeSubstitution(entity, typeArguments));
}
