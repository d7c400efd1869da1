import { ancestorsOf, inheritsFrom, ownersOf } from "../hierarchy.ts";
import type { Entity, ValueOf, Values } from "../model.ts";
import { lookUp } from "../type-members.ts";
import { NONE } from "../values.ts";

const MAX_NAMESAKES = 16;

/**
 * A method that an object's type lacks can only be that of a subclass. It is known if one subclass declares it, and any
 * others override that. A mixin's `self` may get it from a sibling, and an open class from anywhere.
 */
export function methodOfSubclass(
  { entity: type, origin, isSelf, isPartial }: ValueOf<"instance">,
  name: string,
): Values {
  const { world, family } = type.unit;
  if (origin || isSelf || type.kind !== "class" || ancestorsOf(type).some(({ kind }) => kind !== "instance"))
    return NONE;
  const methods = world.methodsNamed(name, family);
  if (methods.length > MAX_NAMESAKES || lookUp(type, "__getattr__", false).length > 0) return NONE;
  const ownerOf = (method: Entity) => ownersOf(method)[0] ?? method;
  const below = methods.filter(
    (it) => (!it.unit.isTest || type.unit.isTest) && inheritsFrom(ownerOf(it), type),
  );
  const top = below.find((method) => below.every((other) => inheritsFrom(ownerOf(other), ownerOf(method))));
  return top
    ? [{ kind: "named", entity: top, via: NONE, pending: NONE, receiver: ownerOf(top), isPartial }]
    : NONE;
}
