import { addTo, groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../extract/code.ts";
import type { Entity } from "./entity.ts";
import { denote, unfold } from "./evaluate.ts";
import { type Addition, extensionsOf } from "./extensions.ts";
import { ancestorsOf } from "./lineage.ts";
import { firstPartOf, partsOf } from "./parts.ts";
import { applied, substitute } from "./substitute.ts";
import type { Unit } from "./unit.ts";
import { doubted, each, instance, merge, NONE, named, type Value, type Values } from "./values.ts";

/** The expressions that only a type annotation, or a value as good as one, is made of. */
const DECLARED_TYPES = new Set(["instance", "either", "function", "self"]);

const bodies = new WeakMap<Entity, Map<string, Entity[]>>();
const additions = new WeakMap<readonly Addition[], Map<string, Entity[]>>();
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
      const substitution = applied(owner.entity, owner.typeArguments, self);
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
    extensions.length > 0 ? cached(additions, extensions, () => byName(addedTo(type))) : undefined;
  return [...(inBody?.get(name) ?? NONE), ...(added?.get(name) ?? NONE)].map(named);
}

function byName(members: readonly Entity[]): Map<string, Entity[]> {
  const findable = members.filter(({ unit, index }) => !unit.isSurplus(index));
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

/** A function or class stays itself when it is kept in a field. Any other name only lends its value. */
function assignedMembers(type: Entity, name: string): Values {
  const assigned = cached(assignments, firstPartOf(type), () => assignmentsTo(type)).get(name) ?? NONE;
  const values = merge(assigned, ({ unit, value }) => denote(unit, value));
  return each(values, (value) => {
    if (value.kind !== "named") return [value];
    const { entity } = value;
    return entity.isContainer || (entity.isFunction && !entity.isAccessor) ? [value] : unfold([value]);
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
