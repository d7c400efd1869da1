import { CALL_MEMBER, type Expr, UNKNOWN } from "../../extract/code.ts";
import { dereference, evaluate } from "./evaluate.ts";
import { inheritedThrough } from "./hierarchy.ts";
import type { Unit, Value, ValueOf, Values } from "./model.ts";
import { memberOfObject } from "./objects.ts";
import { substituteAll, withConstraints } from "./substitute.ts";
import { lookUp, memberOfType } from "./type-members.ts";
import { each, instance, merge, NONE } from "./values.ts";

/** What a function returns, whatever it is given. */
export function resultOf({ unit, callable, pending }: ValueOf<"function">): Values {
  const returns = unit.code.callables[callable]?.returns ?? UNKNOWN;
  return substituteAll(unit.world.memo, evaluate(unit, returns), pending);
}

/** Replaces each callable object with its signatures. */
export function callables(values: Values): Values {
  return each(withConstraints(values), (value) => {
    if (value.kind === "object") return dereference(memberOfObject(value, CALL_MEMBER));
    if (value.kind !== "instance") return [value];
    const own = merge([CALL_MEMBER, "__call__"], (name) => dereference(memberOfType(value, name)));
    return own.length > 0 ? own : inheritedThrough(value).filter(({ kind }) => kind === "function");
  });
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
