/** What a Rust type can do through its traits: `Deref`, `Future`, `Iterator`, `Index`, derives and blanket `impl`s. */

import { type Expr, TOP_LEVEL } from "../../../extract/code.ts";
import { elementOf, itemOf, iterationOf } from "../collections.ts";
import { evaluate, resolve, typesNamed } from "../evaluate.ts";
import type { Entity, Unit, Value, ValueOf, Values } from "../model.ts";
import { freeName } from "../names.ts";
import { substituteAll, withConstraints } from "../substitute.ts";
import { lookUp, memberOfType } from "../type-members.ts";
import { doubted, each, instance, NONE, named } from "../values.ts";
import { collectionMethod, giving, holderMethod } from "./standard-library.ts";

type Instance = ValueOf<"instance">;

/** The associated type `name` of the trait that has `method`. */
function associated(value: Instance, name: string, ...methods: string[]): Values {
  if (methods.every((method) => lookUp(value.entity, method, false).length === 0)) return NONE;
  return each(memberOfType(value, name), (type) => {
    if (type.kind !== "named" || type.entity.kind !== "type") return NONE;
    const { unit, definition } = type.entity;
    return substituteAll(unit.world.memo, evaluate(unit, definition.value), type.pending);
  });
}

/** What a value dereferences to, or gives when it is awaited. */
function behind(value: Instance): Values {
  const target = associated(value, "Target", "deref");
  return target.length > 0 ? target : associated(value, "Output", "poll");
}

/** An iterator or a stream, as a collection of its items. */
function asSequence(value: Instance): ValueOf<"collection"> | undefined {
  const items = () => associated(value, "Item", "next", "poll_next", "into_iter");
  return items().length > 0
    ? { kind: "collection", element: value.entity.unit.world.memo.lazy(items) }
    : undefined;
}

/** A member that the workspace does not declare for this value. Undefined leaves it to the general rules. */
export function rustMember(unit: Unit, value: Value, name: string): Values | undefined {
  const isPosition = /^\d/.test(name);
  if (value.kind === "list" && isPosition) return itemOf([value], Number(name));
  if (value.kind === "list" || value.kind === "collection") return collectionMethod(unit, value, name);
  if (value.kind === "external") return holderMethod(value, name);
  if ((value.kind !== "type" && value.kind !== "instance") || lookUp(value.entity, name, false).length > 0)
    return undefined;
  if (value.kind === "type")
    return /^(?:default|from)$/.test(name) ? giving(() => [instance(value.entity)]) : undefined;
  const { memo, evaluator } = unit.world;
  const inner = memo.step(() => evaluator.memberOf(unit, behind(value), name));
  if (isPosition || inner.some(({ kind }) => kind === "named")) return inner;
  // A pinned value counts as the value, and so does the projection of its fields.
  if (/^(?:get_mut|get_unchecked_mut|project)$/.test(name) && value.isSelf) return giving(() => [value]);
  const blanket = blanketMethods(unit, name);
  if (blanket.length > 0) return blanket;
  const sequence = asSequence(value);
  if (sequence) return collectionMethod(unit, sequence, name);
  return inner.length > 0 ? inner : undefined;
}

/** The methods of traits that `impl<T> Trait for T` gives to every type. */
function blanketMethods(unit: Unit, name: string): Values {
  return unit.world.memo.keyed(unit.nameCells, `blanket ${name}`, () =>
    unit.world.methodsNamed(name, unit.family).flatMap((method) => {
      const trait = method.parent;
      if (trait?.kind !== "trait" || !isBlanket(trait)) return NONE;
      return doubted([named(method)], isInScope(trait, unit) ? undefined : "name-only");
    }),
  );
}

function isInScope(trait: Entity, unit: Unit): boolean {
  const imported = unit.exported(trait.name);
  const meant = imported === undefined ? freeName(unit, trait.name, TOP_LEVEL) : resolve(unit, imported);
  return meant.some((it) => it.kind === "named" && it.entity === trait);
}

/** The methods that the traits in scope add to a value of a type from outside the workspace, called `type`. */
export function foreignMethods(unit: Unit, name: string, type: string | undefined): Values {
  return unit.world.memo.keyed(unit.nameCells, `foreign ${type} ${name}`, () => {
    const added = unit.world.methodsNamed(name, unit.family).flatMap((method) => {
      const extension = method.unit.extensionOf(method.index);
      if (!extension || typesNamed(method.unit, extension.type).length > 0) return NONE;
      const traits = extension.bases.flatMap((base) => typesNamed(method.unit, base));
      const doubt = extension.name.toLowerCase() === type ? undefined : "name-only";
      return traits.some((trait) => isInScope(trait, unit)) ? doubted([named(method)], doubt) : NONE;
    });
    const exact = added.filter(({ doubt }) => !doubt);
    const blanket = blanketMethods(unit, name).filter(({ doubt }) => !doubt);
    // The type may have a method of its own by that name.
    return exact.length > 0 ? exact : doubted(blanket.length > 0 ? blanket : added, "name-only");
  });
}

function isBlanket(trait: Entity): boolean {
  const { unit } = trait;
  return unit.outward.extensions.some(
    ({ type, bases }) =>
      unit.at(type).kind === "typeParameter" && bases.some((base) => typesNamed(unit, base).includes(trait)),
  );
}

/** What indexing, `?`, a pattern or a loop takes out of a value of a workspace type. */
export function partInRust(unit: Unit, expr: Expr): Values {
  const part = unit.at(expr);
  if (part.kind !== "element" && part.kind !== "iteration" && part.kind !== "item") return NONE;
  const take = (values: Values): Values =>
    each(withConstraints(values), (value) => {
      if (value.kind !== "instance") {
        if (part.kind === "item") return itemOf([value], part.position);
        return part.kind === "element" ? elementOf([value]) : iterationOf(unit, [value]);
      }
      const own =
        part.kind === "iteration"
          ? (asSequence(value)?.element() ?? NONE)
          : associated(value, "Output", "index");
      return own.length > 0 ? own : unit.world.memo.step(() => take(behind(value)));
    });
  return take(evaluate(unit, part.of));
}
