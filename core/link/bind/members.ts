import type { Family } from "../../base/languages.ts";
import { cMember } from "./c/members.ts";
import { dereference, inValuePosition } from "./evaluate.ts";
import { memberOfModule } from "./exports.ts";
import { inheritedThrough } from "./hierarchy.ts";
import type { Entity, Unit, Value, ValueOf, Values } from "./model.ts";
import { memberOfObject } from "./objects.ts";
import { argumentsPassed } from "./passed-arguments.ts";
import { isPlatform, platformMember } from "./platform.ts";
import { methodOfSubclass } from "./python/members.ts";
import { razorMember, razorUnitOf } from "./razor.ts";
import { memberOfSubtypes, ofClass, ofInstance, queryMethod, withBothSides } from "./ruby/members.ts";
import { rustMember } from "./rust/traits.ts";
import { collectionMember, externalMember, promiseMember } from "./standard-library.ts";
import { substitute, typeSubstitution, withConstraints } from "./substitute.ts";
import { declaredMembers, lookUp, memberOfType } from "./type-members.ts";
import { BUILTINS, each, instance, NONE } from "./values.ts";

/** A language's own rules for members. Where they give undefined, the general ones apply. */
const OWN_RULES: Partial<Record<Family, typeof cMember>> = { c: cMember, rust: rustMember };

/** What `of.name` means in the code of `unit`. */
export function memberOf(unit: Unit, of: Values, name: string): Values {
  const found = each(inValuePosition(of), (value) => {
    const added = value.kind === "named" ? addedMembers(value.entity, name) : NONE;
    return added.length > 0
      ? added
      : each(withConstraints(dereference([value])), (resolved) => memberOfValue(unit, resolved, name));
  });
  if (found.length > 0) return found;
  if (unit.dialect.hasDefaults) return promiseMember(dereference(of), name);
  if (unit.family !== "python") return NONE;
  return each(dereference(of), (value) => (value.kind === "instance" ? methodOfSubclass(value, name) : NONE));
}

/** Functions assigned to a variable or function after it was declared, as by `app.use = function () {}`. */
function addedMembers(entity: Entity, name: string): Values {
  return entity.isContainer || !entity.unit.dialect.hasDefaults ? NONE : declaredMembers(entity, name);
}

function rubyMember(unit: Unit, value: ValueOf<"instance" | "type"> & Value, name: string): Values {
  const { entity } = value;
  const onInstance = value.kind === "instance" ? value : instance(entity);
  const members = withBothSides(entity, name, (type) =>
    value.kind === "type"
      ? substitute(unit.world.memo, lookUp(type, name, false), typeSubstitution(type, NONE, onInstance))
      : memberOfType({ ...value, entity: type }, name),
  );
  // `self` is the class in a class method, so it may have either.
  const fitting = (all: Values) =>
    value.kind === "type" ? ofClass(entity, all) : value.isSelf ? all : ofInstance(all);
  const isExact = value.kind === "type" ? entity.kind === "module" : value.origin;
  let found = fitting(members);
  if (found.length === 0 && value.kind === "type") found = queryMethod(entity, name);
  if (found.length === 0 && !isExact) found = fitting(memberOfSubtypes(entity, name));
  return found.length > 0 ? found : inheritedFromOutside(unit, onInstance, name);
}

function memberOfValue(unit: Unit, value: Value, name: string): Values {
  if (unit.family === "ruby" && (value.kind === "instance" || value.kind === "type"))
    return rubyMember(unit, value, name);
  const own = OWN_RULES[unit.family]?.(unit, value, name);
  if (own) return own;
  switch (value.kind) {
    case "module": {
      const component = razorUnitOf(value);
      return component ? razorMember(component, name) : memberOfModule(value, name);
    }
    case "instance": {
      const found = memberOfType(value, name);
      return found.length > 0 ? found : inheritedFromOutside(unit, value, name);
    }
    case "type":
    case "super": {
      // A companion object's members count as those of its class.
      if (name === "Companion" && value.entity.unit.file.language === "kotlin") return [value];
      const found = lookUp(value.entity, name, value.kind === "super");
      if (found.length === 0) return inheritedFromOutside(unit, instance(value.entity), name);
      if (value.kind === "super") return found;
      return substitute(unit.world.memo, found, typeSubstitution(value.entity, NONE, instance(value.entity)));
    }
    case "object":
      return memberOfObject(value, name);
    case "external":
      return externalMember(value, name);
    case "list":
    case "collection":
      return (
        (isPlatform(unit) && platformMember(unit.world.memo, value, name)) ||
        collectionMember(unit.world.memo, value, name)
      );
    case "function":
      return value.entity ? addedMembers(value.entity, name) : NONE;
    case "parameter":
      return memberOf(unit, argumentsPassed(value), name);
    case "string":
    case "builtin":
      return BUILTINS;
    default:
      return NONE;
  }
}

function inheritedFromOutside(unit: Unit, value: ValueOf<"instance">, name: string): Values {
  for (const base of inheritedThrough(value)) {
    if (base.kind === "instance") continue;
    const inherited =
      base.kind === "external" ? { ...base, knownSteps: base.path.length + 1, origin: value.origin } : base;
    const found = unit.world.memo.step(() => memberOfValue(unit, inherited, name));
    if (found.length > 0) return found;
  }
  return NONE;
}
