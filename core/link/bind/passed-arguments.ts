import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../extract/code.ts";
import { parameterFor } from "./arguments.ts";
import { calleesOf } from "./callables.ts";
import { evaluate } from "./evaluate.ts";
import type { Unit, ValueOf, Values } from "./model.ts";
import { merge, NONE } from "./values.ts";

const MAX_CALLS = 8;

interface CallIndex {
  /** By callable, the name under which it is called. */
  names: Map<number, string>;
  calls: Map<string, Expr[]>;
}

const indexes = new WeakMap<Unit, CallIndex>();

/** The objects that calls in its own file pass for a parameter with no declared type. */
export function argumentsPassed({ unit, callable, position }: ValueOf<"parameter">): Values {
  const index = cached(indexes, unit, () => indexCalls(unit));
  const calls = index.calls.get(index.names.get(callable) ?? "");
  if (!calls) return NONE;
  return unit.world.memo.keyed(unit.nameCells, `${callable}(${position})`, () =>
    merge(calls.slice(0, MAX_CALLS), (expr) => {
      const call = unit.at(expr);
      if (call.kind !== "call" && call.kind !== "new") return NONE;
      const callee = calleesOf(unit, call.of).find(
        (to) => to.kind === "function" && to.unit === unit && to.callable === callable,
      );
      if (callee?.kind !== "function") return NONE;
      const { items } = call;
      const given = items.find(
        (_, at) => parameterFor(callee, { unit, expr, items, constructs: false }, at) === position,
      );
      // Other files may pass anything, so only workspace objects count: they rule nothing out.
      return evaluate(unit, given ?? UNKNOWN).filter(({ kind }) => kind === "instance");
    }),
  );
}

function indexCalls(unit: Unit): CallIndex {
  const { definitions, expressions } = unit.code;
  const index: CallIndex = { names: new Map(), calls: new Map() };
  for (const [at, { name, container = "" }] of unit.declarations.entries()) {
    const value = unit.at(definitions[at]?.value ?? UNKNOWN);
    const type = container.slice(container.lastIndexOf(".") + 1);
    if (value.kind === "function")
      index.names.set(value.index, unit.dialect.constructors(type).includes(name) ? type : name);
  }
  for (const [expr, call] of expressions.entries()) {
    const callee = call.kind === "call" || call.kind === "new" ? unit.at(call.of) : undefined;
    if (
      callee?.kind === "bound" ||
      callee?.kind === "member" ||
      (callee?.kind === "free" && unit.family === "ruby")
    )
      addTo(index.calls, callee.name, expr);
  }
  return index;
}
