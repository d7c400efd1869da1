import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, type Expression, SPREAD } from "../../extract/code.ts";
import type { Entity } from "./entity.ts";
import { denote, evaluate, inValuePosition, unfold } from "./evaluate.ts";
import { memberOfModule } from "./exports.ts";
import { inheritedThrough } from "./lineage.ts";
import { argumentsPassed } from "./passed.ts";
import { collectionMember, externalMember, promiseMember } from "./standard-library.ts";
import { applied, constrained, substitute, substituteAll } from "./substitute.ts";
import { declaredMembers, lookUp } from "./type-members.ts";
import type { Unit } from "./unit.ts";
import { BUILTINS, each, instance, merge, NONE, type Value, type ValueOf, type Values } from "./values.ts";

const entriesByName = new WeakMap<Expression, Map<string, Entry[]>>();

interface Entry {
  name: string;
  of: Expr;
  position: number;
}

/** What `of.name` means in the code of `unit`. */
export function memberOf(unit: Unit, of: Values, name: string): Values {
  const found = each(inValuePosition(of), (value) => {
    const added = value.kind === "named" ? addedMembers(value.entity, name) : NONE;
    return added.length > 0
      ? added
      : each(constrained(unfold([value])), (held) => memberOfValue(unit, held, name));
  });
  return found.length > 0 || !unit.dialect.hasDefaults ? found : promiseMember(unfold(of), name);
}

/** Functions assigned to a variable or function after it was declared, as by `app.use = function () {}`. */
function addedMembers(entity: Entity, name: string): Values {
  return entity.isContainer || !entity.unit.dialect.hasDefaults ? NONE : declaredMembers(entity, name);
}

function memberOfValue(unit: Unit, value: Value, name: string): Values {
  switch (value.kind) {
    case "module":
      return memberOfModule(value, name);
    case "instance": {
      const found = memberOfType(value, name);
      return found.length > 0 ? found : inheritedFromOutside(unit, value, name);
    }
    case "type":
    case "super": {
      const found = lookUp(value.entity, name, value.kind === "super");
      if (found.length === 0) return inheritedFromOutside(unit, instance(value.entity), name);
      if (value.kind === "super") return found;
      return substitute(unit.world.memo, found, applied(value.entity, NONE, instance(value.entity)));
    }
    case "object":
      return memberOfObject(value, name);
    case "external":
      return externalMember(value, name);
    case "list":
    case "collection":
      return collectionMember(unit.world.memo, value, name);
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

/** A member that the workspace gives an instance's type. */
export function memberOfType(value: ValueOf<"instance">, name: string): Values {
  const { entity, typeArguments, origin } = value;
  const declared = lookUp(entity, name, false);
  if (declared.length === 0) return NONE;
  const found = value.isSelf
    ? declared
    : substitute(entity.unit.world.memo, declared, applied(entity, typeArguments, value));
  return origin
    ? found
    : found.map((member) => (member.kind === "named" ? { ...member, receiver: entity } : member));
}

function inheritedFromOutside(unit: Unit, value: ValueOf<"instance">, name: string): Values {
  for (const base of inheritedThrough(value)) {
    if (base.kind === "instance") continue;
    const inherited =
      base.kind === "external" ? { ...base, sure: base.path.length + 1, origin: value.origin } : base;
    const found = unit.world.memo.step(() => memberOfValue(unit, inherited, name));
    if (found.length > 0) return found;
  }
  return NONE;
}

/** The last entry of a name wins, be it written out or spread in. */
export function memberOfObject(object: ValueOf<"object">, name: string): Values {
  const { unit, expr, pending } = object;
  const found = unit.world.memo.keyed(unit.nameCells, `${expr} ${name}`, () => {
    const entries = cached(entriesByName, unit.at(expr), () =>
      groupBy(entriesOf(object), ({ name }) => name),
    );
    const written = entries.get(name) ?? NONE;
    const last = written.at(-1)?.position ?? -1;
    const laterSpreads = entries.get(SPREAD)?.filter(({ position }) => position > last) ?? [];
    for (const spread of laterSpreads.reverse()) {
      const known = evaluate(unit, spread.of).filter(({ kind }) => kind !== "external" && kind !== "builtin");
      const spreadIn = memberOf(unit, known, name);
      if (spreadIn.length > 0) return spreadIn;
    }
    return merge(written, (entry) => denote(unit, entry.of));
  });
  return substituteAll(unit.world.memo, found, pending);
}

export function entriesOf({ unit, expr }: ValueOf<"object">, most?: number): Entry[] {
  const object = unit.at(expr);
  if (object.kind !== "object") return [];
  return object.items.slice(0, most).flatMap((item, position) => {
    const entry = unit.at(item);
    return entry.kind === "entry" ? { name: entry.name, of: entry.of, position } : [];
  });
}
