import { CALL_MEMBER, type Expr, UNKNOWN } from "../../extract/code.ts";
import { companionOf, isCaseClass, isObject } from "./companions.ts";
import { dereference, evaluate } from "./evaluate.ts";
import { inheritedThrough } from "./hierarchy.ts";
import type { Entity, Unit, Value, ValueOf, Values } from "./model.ts";
import { memberOfObject } from "./objects.ts";
import { substituteAll, withConstraints } from "./substitute.ts";
import { lookUp, memberOfType } from "./type-members.ts";
import { doubted, each, instance, merge, NONE } from "./values.ts";

/** What a function returns, whatever it is given. */
export function resultOf({ unit, callable, pending }: ValueOf<"function">): Values {
  const returns = unit.callableAt(callable)?.returns ?? UNKNOWN;
  return substituteAll(unit.world.memo, evaluate(unit, returns), pending);
}

/** Replaces each callable object with its signatures. */
export function callables(values: Values): Values {
  return each(withConstraints(values), (value) => {
    if (value.kind === "object") return dereference(memberOfObject(value, CALL_MEMBER));
    if (value.kind === "type" && isObject(value.entity)) {
      const own = dereference(appliedBy(value.entity).filter(({ doubt }) => !doubt));
      return own.length > 0 ? own : [{ ...value, entity: companionOf(value.entity) ?? value.entity }];
    }
    if (value.kind !== "instance") return [value];
    if (value.entity.unit.dialect.hasCompanions) return dereference(memberOfType(value, "apply"));
    const own = merge([CALL_MEMBER, "__call__"], (name) => dereference(memberOfType(value, name)));
    return own.length > 0 ? own : inheritedThrough(value).filter(({ kind }) => kind === "function");
  });
}

/** What calling an object runs. That of a case class has another `apply`, which no code spells out. */
export function appliedBy(object: Entity): Values {
  if (!isObject(object)) return NONE;
  const type = companionOf(object);
  return doubted(lookUp(object, "apply", false), type && isCaseClass(type) ? "several-targets" : undefined);
}

export function constructorsOf({ entity }: ValueOf<"type">): Values {
  return merge(entity.unit.dialect.constructors(entity.name), (name) =>
    dereference(lookUp(entity, name, false)),
  );
}

/** What calling or constructing something gives, whatever it is given. */
export function resultOfAnyCall(callee: Value): Values {
  if (callee.kind === "type") return [instance(callee.entity)];
  return callee.kind === "function" ? resultOf(callee) : NONE;
}

/** The functions that calling or constructing an expression runs. */
export function calleesOf(unit: Unit, expr: Expr): Values {
  return functionsRunBy(evaluate(unit, expr));
}

export function functionsRunBy(callees: Values): Values {
  return each(callables(callees), (to) => (to.kind === "type" ? constructorsOf(to) : [to]));
}
