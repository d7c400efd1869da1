import { type Expr, RECEIVER_POSITION, UNKNOWN } from "../../extract/code.ts";
import {
  argumentsBinding,
  type Invocation,
  parameterFor,
  parameterType,
  receiverType,
  typeArgumentsOf,
  withArityFor,
} from "./arguments.ts";
import { callables, constructorsOf, functionsRunBy, resultOf } from "./callables.ts";
import { iterationOf } from "./collections.ts";
import { dereference, evaluate } from "./evaluate.ts";
import { instancesOfEntity } from "./instances.ts";
import { storeCallback, storeResult } from "./javascript/stores.ts";
import type { Unit, Value, Values } from "./model.ts";
import { kotlinResult } from "./platform.ts";
import { withShapeFor } from "./python/overloads.ts";
import { externalResult } from "./standard-library.ts";
import { substitute, withConstraints } from "./substitute.ts";
import { selectedCallees } from "./typed-calls.ts";
import { BUILTINS, each, instance, NONE, unknown } from "./values.ts";

const MAX_OVERLOADS = 6;

export function callResult(call: Invocation, callees: Values): Values {
  const { unit, expr, items } = call;
  const { memo } = unit.world;
  const origin = { file: unit.file, expr };
  const argument = (position: number) => evaluate(unit, items[position] ?? UNKNOWN);
  const isPython = unit.family === "python";
  const fitting = withArityFor(callables(callees), call);
  return each(
    (isPython ? withShapeFor(fitting, call) : fitting).slice(0, MAX_OVERLOADS),
    (callee): Values => {
      switch (callee.kind) {
        case "type": {
          const { entity } = callee;
          if (entity.kind === "type" || entity.kind === "interface" || unit.dialect.converts)
            return instancesOfEntity(entity, NONE);
          const typeArguments = entity.definition.typeParameters.map((name, at) =>
            memo.lazy(() => {
              const written = typeArgumentsOf(unit, expr)[at];
              if (written !== undefined) return evaluate(unit, written);
              return each(constructorsOf(callee), (creator) => inferred(creator, call, name));
            }),
          );
          return [{ ...instance(entity, typeArguments), origin }];
        }
        case "function":
          if (call.constructs && callee.entity?.kind === "function")
            return [{ ...instance(callee.entity), origin }];
          return substitute(memo, resultOf(callee), argumentsBinding(callee, call));
        case "native":
          return callee.result(argument);
        case "external": {
          const stored = storeResult(memo, callee, argument, items.length);
          if (stored) return stored;
          const handedOn = kotlinResult(callee, call);
          if (handedOn) return handedOn;
          const givenType =
            unit.at(items[0] ?? UNKNOWN).kind === "bound" && argument(0).some(({ kind }) => kind === "type");
          const iterated = isPython ? () => iterationOf(unit, argument(0)) : undefined;
          return externalResult(memo, callee, origin, argument, {
            constructs: call.constructs,
            iterated,
            givenType,
          });
        }
        case "builtin":
          return BUILTINS;
        default:
          return NONE;
      }
    },
  );
}

function inferred(creator: Value, call: Invocation, name: string): Values {
  if (creator.kind !== "function") return NONE;
  return argumentsBinding(creator, call)({ kind: "typeParameter", name, constraint: unknown }) ?? NONE;
}

/** The type that a call's callee declares for one of its arguments. */
export function expectedArgument(unit: Unit, expr: Expr, position: number): Values {
  const expression = unit.at(expr);
  if (expression.kind !== "call" && expression.kind !== "new") return NONE;
  const call = { unit, expr, items: expression.items, constructs: expression.kind === "new" };
  const callees = functionsRunBy(
    unit.dialect.matchesTypes
      ? dereference(selectedCallees(call, expression.of))
      : evaluate(unit, expression.of),
  );
  const expectedBy = (callee: Value): Values => {
    if (callee.kind === "native") return position === 0 || unit.family === "rust" ? [callee] : NONE;
    if (callee.kind === "external")
      return storeCallback(unit.world.memo, callee, position, (at) =>
        evaluate(unit, call.items[at] ?? UNKNOWN),
      );
    if (callee.kind !== "function") return NONE;
    const declared = parameterType(callee, parameterFor(callee, call, position));
    return substitute(unit.world.memo, declared, argumentsBinding(callee, call, position));
  };
  // Only inline functions need this, so the first overload that takes more than a primitive there will do.
  for (const callee of withArityFor(callees, call)) {
    const expected = each([callee], expectedBy);
    if (withConstraints(expected).some(({ kind }) => kind !== "builtin" && kind !== "string"))
      return expected;
  }
  return NONE;
}

/** A parameter with no declared type takes one from the function's context, or else is a placeholder for its argument. */
export function parameterValue(unit: Unit, callable: number, position: number): Values {
  const expected = evaluate(unit, unit.callableAt(callable)?.expected ?? UNKNOWN);
  const required = each(callables(expected), (signature) => {
    if (position === RECEIVER_POSITION) return signature.kind === "function" ? receiverType(signature) : NONE;
    if (signature.kind === "native") return signature.callback?.[position]?.() ?? NONE;
    return signature.kind === "function" ? parameterType(signature, position) : NONE;
  });
  return required.length > 0 || position === RECEIVER_POSITION
    ? required
    : [{ kind: "parameter", unit, callable, position }];
}
