/** The receivers that Kotlin implies inside an extension function, and inside a lambda whose type has one. */

import { cached } from "../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../extract/code.ts";
import { evaluate } from "./evaluate.ts";
import type { Unit, Values } from "./model.ts";
import { withConstraints } from "./substitute.ts";
import { NONE } from "./values.ts";

/** Receivers further out than this are not searched. */
const MAX_NESTING = 8;

interface Scope {
  receiver: Expr;
  outer: Scope | undefined;
}

const scopes = new WeakMap<Unit, (Scope | undefined)[]>();

/** By expression. A body's expressions are those between its `receiver` and its `function`. */
function scopesOf({ code }: Unit): (Scope | undefined)[] {
  const found = new Array<Scope | undefined>(code.expressions.length);
  let scope: Scope | undefined;
  for (let expr = found.length - 1; expr >= 0; expr--) {
    while (scope && scope.receiver >= expr) scope = scope.outer;
    found[expr] = scope;
    const expression = code.expressions[expr];
    const receiver = expression?.kind === "function" && code.callables[expression.index]?.receiver;
    if (receiver && receiver !== UNKNOWN) scope = { receiver, outer: scope };
  }
  return found;
}

/** The values of each receiver around an expression, the innermost first. */
export function* receiversAt(unit: Unit, expr: Expr): Generator<Values> {
  if (!unit.dialect.impliesReceivers) return;
  let scope = cached(scopes, unit, () => scopesOf(unit))[expr];
  for (let depth = 0; scope && depth < MAX_NESTING; depth++, scope = scope.outer)
    yield withConstraints(evaluate(unit, scope.receiver));
}

/** What a bare name means as a member of a receiver around it. */
export function receiverMember(unit: Unit, expr: Expr, name: string): Values {
  if (!unit.dialect.impliesReceivers || unit.namesType(expr)) return NONE;
  for (const receiver of receiversAt(unit, expr)) {
    const instances = receiver.filter(({ kind }) => kind === "instance");
    const found = unit.world.evaluator.memberOf(unit, instances, name).filter(({ kind }) => kind === "named");
    if (found.length > 0) return found;
  }
  return NONE;
}
