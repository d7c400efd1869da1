import { type Expr, SPREAD, UNKNOWN } from "../../extract/code.ts";
import { callables, resultOf, resultOfAnyCall } from "./callables.ts";
import { elementOf, itemOf } from "./collections.ts";
import { evaluate } from "./evaluate.ts";
import type { Cell } from "./memo.ts";
import type { Substitution, Unit, Value, ValueOf, Values } from "./model.ts";
import { substituteAll, withConstraints } from "./substitute.ts";
import { each, merge, NONE } from "./values.ts";

/** A call or construction whose result is being worked out. */
export interface Invocation {
  unit: Unit;
  expr: Expr;
  /** The arguments. */
  items: readonly Expr[];
  constructs: boolean;
}

type Callee = ValueOf<"function">;

/** How far inside a parameter's type a type parameter is looked for. */
const MAX_NESTING = 3;

const parametersOf = ({ unit, callable }: Callee) => unit.callableAt(callable)?.parameters ?? NONE;

/** The overloads that have enough parameters for the arguments. */
export function withArityFor(callees: Values, { items }: Invocation): Values {
  if (callees.length < 2) return callees;
  const fitting = callees.filter((callee) => {
    if (callee.kind !== "function") return true;
    const parameters = parametersOf(callee);
    return parameters.length >= items.length || parameters.some(({ name }) => name === SPREAD);
  });
  return fitting.length > 0 ? fitting : callees;
}

/** The position of the parameter that an argument fills, or -1. */
export function parameterFor(callee: Callee, { unit, items }: Invocation, position: number): number {
  const argument = unit.at(items[position] ?? UNKNOWN);
  const isTrailing =
    unit.dialect.impliesReceivers && argument.kind === "function" && position === items.length - 1;
  if (argument.kind !== "entry") return isTrailing ? parametersOf(callee).length - 1 : position;
  return argument.name === SPREAD ? -1 : parametersOf(callee).findIndex(({ name }) => name === argument.name);
}

/** The declared type of what is passed at a position, which may fall to a rest parameter. */
export function parameterType(callee: Callee, position: number): Values {
  const { unit, pending } = callee;
  const parameters = parametersOf(callee);
  const rest = parameters.findIndex(({ name }) => name === SPREAD);
  const isRest = rest >= 0 && position >= rest;
  const type = evaluate(unit, parameters[isRest ? rest : position]?.type ?? UNKNOWN);
  const declared = substituteAll(unit.world.memo, type, pending);
  return isRest ? itemOf(declared, position - rest) : declared;
}

/** The type that an extension function extends, or that a function type gives a lambda as `this`. */
export function receiverType({ unit, callable, pending }: Callee): Values {
  const receiver = unit.callableAt(callable)?.receiver ?? UNKNOWN;
  return substituteAll(unit.world.memo, evaluate(unit, receiver), pending);
}

/** Fills a callee's untyped parameters and its type parameters from the arguments, but for the one at `except`. */
export function argumentsBinding(callee: Callee, call: Invocation, except = -1): Substitution {
  let cells: Map<string | number, Cell<Value>> | undefined;
  // An argument may hold the call's own result, as in `self.a = keep(self.a)`.
  const filling = (placeholder: string | number) => {
    cells ??= new Map();
    return call.unit.world.memo.keyed(cells, placeholder, () => givenFor(callee, call, except, placeholder));
  };
  return (placeholder) => {
    if (placeholder.kind === "typeParameter") {
      const found = filling(placeholder.name);
      return found.length > 0 ? found : undefined;
    }
    const isOwn =
      placeholder.kind === "parameter" &&
      placeholder.unit === callee.unit &&
      placeholder.callable === callee.callable;
    return isOwn ? filling(placeholder.position) : undefined;
  };
}

/** What a call gives for a type parameter, by its name, or for an untyped parameter, by its position. */
function givenFor(callee: Callee, call: Invocation, except: number, placeholder: string | number): Values {
  const stated = typeof placeholder === "string" ? statedFor(callee, call, placeholder) : NONE;
  if (stated.length > 0) return stated;
  for (const [position, item] of call.items.entries()) {
    if (position === except) continue;
    const filled = parameterFor(callee, call, position);
    const given = () => evaluate(call.unit, item);
    if (typeof placeholder === "number") {
      if (filled === placeholder) return given();
      continue;
    }
    const found = match(parameterType(callee, filled), given, placeholder, 0);
    if (found.length > 0) return found;
  }
  return NONE;
}

/** Those that a call spells out, as in `find<Bill>()`. */
export function typeArgumentsOf(unit: Unit, call: Expr): readonly Expr[] {
  const expression = unit.at(call);
  const given =
    unit.dialect.matchesTypes && expression.kind === "call" && unit.outward.parts.get(expression.of);
  return given || NONE;
}

/** What a call's own type arguments, or the receiver of an extension function, give for a type parameter. */
function statedFor(callee: Callee, { unit, expr }: Invocation, name: string): Values {
  if (!unit.dialect.matchesTypes) return NONE;
  const written = typeArgumentsOf(unit, expr)[callee.entity?.definition.typeParameters.indexOf(name) ?? -1];
  if (written !== undefined) return evaluate(unit, written);
  const call = unit.at(expr);
  const member = call.kind === "call" ? unit.at(call.of) : call;
  if (member.kind !== "member") return NONE;
  const receiver = () => evaluate(unit, member.of).filter(({ kind }) => kind !== "type");
  return match(receiverType(callee), receiver, name, 0);
}

/** Infers the type parameter `name`: the part of `given` that corresponds to its place in `declared`. */
function match(declared: Values, given: () => Values, name: string, depth: number): Values {
  if (depth > MAX_NESTING) return NONE;
  const inside = (part: Values, partOf: (value: Value) => Values) =>
    match(part, () => each(withConstraints(given()), partOf), name, depth + 1);
  return each(declared, (type) => {
    switch (type.kind) {
      case "typeParameter":
        return type.name === name ? given() : NONE;
      case "collection":
        return inside(type.element(), (value) => elementOf([value]));
      case "function":
        return inside(resultOf(type), (value) => each(callables([value]), resultOfAnyCall));
      case "instance":
        return merge([...type.typeArguments.entries()], ([at, argument]) =>
          inside(argument(), (value) =>
            value.kind === "instance" && value.entity === type.entity
              ? (value.typeArguments[at]?.() ?? NONE)
              : NONE,
          ),
        );
      default:
        return NONE;
    }
  });
}
