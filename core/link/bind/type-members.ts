import { addTo, groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../extract/code.ts";
import { dereference, evaluate, resolve } from "./evaluate.ts";
import { extensionsOf } from "./extensions.ts";
import { ancestorsOf } from "./hierarchy.ts";
import type { BoundExtension, Entity, Unit, Value, ValueOf, Values } from "./model.ts";
import { firstPartOf, partsOf } from "./partial-types.ts";
import { substitute, typeSubstitution } from "./substitute.ts";
import { doubted, each, instance, merge, NONE, named } from "./values.ts";

/** The expressions that only a type annotation, or a value as good as one, is made of. */
const DECLARED_TYPES = new Set(["instance", "either", "function", "self"]);

const bodies = new WeakMap<Entity, Map<string, Entity[]>>();
const addedMembers = new WeakMap<readonly BoundExtension[], Map<string, Entity[]>>();
const assignments = new WeakMap<Entity, Map<string, { unit: Unit; value: Expr }[]>>();

/**
 * A member of a type or of its nearest ancestor that declares it, with what was assigned to it on the way.
 * `self` and type parameters in the result are those of `type`.
 */
export function lookUp(type: Entity, name: string, inheritedOnly: boolean): Values {
  return type.remember(`${inheritedOnly ? "super" : ""}.${name}`, () => {
    const self: Value = { ...instance(type), isSelf: true };
    const own = inheritedOnly ? NONE : declaredMembers(type, name);
    // Bases are left unread when they cannot matter.
    const owners = own.length > 0 ? [self] : [...(inheritedOnly ? [] : [self]), ...ancestorsOf(type)];
    const assigned: (() => Values)[] = [];
    for (const owner of owners) {
      if (owner.kind !== "instance") continue;
      const substitution = typeSubstitution(owner.entity, owner.typeArguments, self);
      const inherit = (values: Values) =>
        owner === self
          ? values
          : doubted(substitute(type.unit.world.memo, values, substitution), owner.doubt);
      assigned.push(() => inherit(assignedMembers(owner.entity, name)));
      const declared = inherit(declaredMembers(owner.entity, name));
      if (declared.length === 0) continue;
      return declared.some(takesAnyValue) ? merge([() => declared, ...assigned], (read) => read()) : declared;
    }
    return merge(assigned, (read) => read());
  });
}

/** What a type declares under a name, in its body or in an extension. */
export function declaredMembers(type: Entity, name: string): Values {
  const inBody = type.isContainer
    ? cached(bodies, firstPartOf(type), () => byName(partsOf(type).flatMap(({ children }) => children)))
    : undefined;
  const extensions = extensionsOf(type);
  const added =
    extensions.length > 0 ? cached(addedMembers, extensions, () => byName(addedTo(type))) : undefined;
  return [...(inBody?.get(name) ?? NONE), ...(added?.get(name) ?? NONE)].map(named);
}

function byName(members: readonly Entity[]): Map<string, Entity[]> {
  const findable = members.filter(({ unit, index }) => !unit.isPastLimit(index));
  return groupBy(findable, ({ name }) => name);
}

export function addedTo(type: Entity): Entity[] {
  return extensionsOf(type).flatMap(({ unit, extension }) =>
    extension.members.flatMap((index) => unit.entity(index) ?? []),
  );
}

/** Whether it is a field with no declared type, so that what is assigned to it says more. */
function takesAnyValue(member: Value): boolean {
  if (member.kind !== "named" || member.entity.kind !== "field") return false;
  const { unit, definition } = member.entity;
  return definition.value === UNKNOWN || !DECLARED_TYPES.has(unit.at(definition.value).kind);
}

/** A function or class that is assigned to a field keeps its declaration. Any other name gives only its value. */
function assignedMembers(type: Entity, name: string): Values {
  const assigned = cached(assignments, firstPartOf(type), () => assignmentsTo(type)).get(name) ?? NONE;
  const values = merge(assigned, ({ unit, value }) => resolve(unit, value));
  return each(values, (value) => {
    if (value.kind !== "named") return [value];
    const { entity } = value;
    // A Java field is given to the accessors that are generated for it.
    const isKept =
      entity.isContainer || (entity.isFunction && !entity.isAccessor) || entity.unit.family === "jvm";
    return isKept ? [value] : dereference([value]);
  });
}

function assignmentsTo(type: Entity) {
  const values = new Map<string, { unit: Unit; value: Expr }[]>();
  for (const { unit, definition } of partsOf(type)) {
    for (const entry of definition.assigned.map((expr) => unit.at(expr)))
      if (entry.kind === "entry") addTo(values, entry.name, { unit, value: entry.of });
  }
  return values;
}

/** A member that the workspace gives an instance's type. */
export function memberOfType(value: ValueOf<"instance">, name: string): Values {
  const { entity, typeArguments, origin } = value;
  const declared = lookUp(entity, name, false);
  if (declared.length === 0) return value.isSelf ? memberOfSelfType(entity, name) : NONE;
  const found = value.isSelf
    ? declared
    : substitute(entity.unit.world.memo, declared, typeSubstitution(entity, typeArguments, value));
  return origin
    ? found
    : found.map((member) =>
        member.kind === "named" ? { ...member, receiver: entity, isPartial: value.isPartial } : member,
      );
}

/** What a Scala trait may use of the types that it must be mixed with. The last of them wins. */
function memberOfSelfType(type: Entity, name: string): Values {
  if (!type.unit.dialect.hasCompanions || type.kind === "type") return NONE;
  const offers = evaluate(type.unit, type.definition.value).map((required) =>
    required.kind === "instance" && !required.isSelf
      ? doubted(memberOfType(required, name), required.doubt)
      : NONE,
  );
  return offers.findLast((offer) => offer.length > 0) ?? NONE;
}
