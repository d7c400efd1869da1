/** The functions that C code stores in the fields of structures, and so may run through them. */

import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { UNKNOWN } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import { evaluate, resolve } from "../evaluate.ts";
import type { Entity, Unit, Values } from "../model.ts";
import { NONE } from "../values.ts";

const storesByUnit = new WeakMap<Unit, Map<Entity, Entity[]>>();
const functionsByField = new WeakMap<Entity, Entity[]>();

const entitiesOf = (values: Values) =>
  values.flatMap((value) => (value.kind === "named" ? value.entity : []));

/** By field, the functions that one file stores in it. */
export function storesIn(unit: Unit): ReadonlyMap<Entity, readonly Entity[]> {
  return cached(storesByUnit, unit, () => {
    const stores = new Map<Entity, Entity[]>();
    for (const [target, values] of unit.family === "c" ? unit.code.written : NONE) {
      const functions = values
        .flatMap((value) => entitiesOf(resolve(unit, value)))
        .filter((it) => it.isFunction);
      for (const field of functions.length > 0 ? entitiesOf(resolve(unit, target)) : NONE)
        for (const stored of functions) addTo(stores, field, stored);
    }
    return stores;
  });
}

export function functionsIn(field: Entity): readonly Entity[] {
  const { unit, parent, kind } = field;
  if (unit.family !== "c" || kind !== "field" || !parent) return NONE;
  return cached(functionsByField, field, () => {
    // An initialiser without designators names only the structure, perhaps by an alias.
    const aliases = unit.declarations.filter(
      (it, index) => it.kind === "type" && isAliasOf(unit, index, parent),
    );
    const files = [field, parent, ...aliases].flatMap(({ name }) =>
      unit.world.filesWith(TERMS.mention(name)),
    );
    const units = [...new Set([unit.file, ...files])].map((file) => unit.world.unit(file));
    return [...new Set(units.flatMap((user) => storesIn(user).get(field) ?? NONE))];
  });
}

function isAliasOf(unit: Unit, index: number, type: Entity): boolean {
  const values = evaluate(unit, unit.code.definitions[index]?.value ?? UNKNOWN);
  return values.some((value) => value.kind === "instance" && value.entity === type);
}
