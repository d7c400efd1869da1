// The stores of Zustand and Pinia, which hand back the object that the workspace gave them.

import { UNKNOWN } from "../../../extract/code.ts";
import { callables, resultOfAnyCall } from "../callables.ts";
import { dereference, resolve } from "../evaluate.ts";
import { type Memo, precomputed } from "../memo.ts";
import type { Lazy, Value, ValueOf, Values } from "../model.ts";
import { memberOfObject } from "../objects.ts";
import { each, merge, NONE, unknown } from "../values.ts";

type External = ValueOf<"external">;
type Arguments = (position: number) => Values;

const ZUSTAND = /^zustand(?:\/|$)/;
/** An empty name is that of the default export. */
const CREATES = /^(?:create|createStore|createWithEqualityFn|)$/;
const MIDDLEWARE = /^(?:devtools|persist|immer|subscribeWithSelector)$/;

const resultsOf = (functions: Values) => each(callables(functions), resultOfAnyCall);
const giving = (result: () => Values): Values => [{ kind: "native", result }];

/** Undefined if the callee has nothing to do with a store. A Zustand store keeps its state as its type argument. */
export function storeResult(
  memo: Memo,
  callee: External,
  argument: Arguments,
  count: number,
): Values | undefined {
  const name = callee.path.join(".");
  // Nuxt provides it without an import.
  if (name === "defineStore" && (callee.module === "pinia" || callee.module === ""))
    return giving(() => each(argument(count - 1), piniaStore));
  if (!ZUSTAND.test(callee.module)) return undefined;
  const [state] = callee.typeArguments ?? NONE;
  if (CREATES.test(name)) {
    if (count === 0) return [callee];
    return [{ ...callee, path: [name, "()"], typeArguments: [memo.lazy(() => resultsOf(argument(0)))] }];
  }
  if (MIDDLEWARE.test(name)) return argument(0);
  if (name === "useStore") return count > 1 ? selectedBy(argument(1)) : stateOf(argument(0));
  if (state && name.endsWith("()")) return count > 0 ? selectedBy(argument(0)) : state();
  return /\.get(?:Initial)?State$/.test(name) ? state?.() : undefined;
}

/** The function that Zustand takes at a position: a selector gets the state, and a store's maker gets `set` and `get`. */
export function storeCallback(memo: Memo, callee: External, position: number, argument: Arguments): Values {
  if (!ZUSTAND.test(callee.module)) return NONE;
  const taking = (...callback: Lazy[]): Values => [{ kind: "native", result: () => NONE, callback }];
  const name = callee.path.join(".");
  if (name === "useStore") return position === 1 ? taking(memo.lazy(() => stateOf(argument(0)))) : NONE;
  if (position > 0) return NONE;
  if (CREATES.test(name) || MIDDLEWARE.test(name))
    return taking(unknown, precomputed(giving(() => resultsOf(argument(0)))));
  return taking(...(callee.typeArguments ?? NONE));
}

/** An action keeps its name, so that a call of what was selected leads to it. */
function selectedBy(selectors: Values): Values {
  return each(selectors, (it) =>
    it.kind === "function" ? resolve(it.unit, it.unit.callableAt(it.callable)?.returns ?? UNKNOWN) : NONE,
  );
}

function stateOf(stores: Values): Values {
  return each(stores, (store) => (store.kind === "external" ? (store.typeArguments?.[0]?.() ?? NONE) : NONE));
}

/** What a setup function returns, or the actions and getters among the options. */
function piniaStore(given: Value): Values {
  if (given.kind !== "object") return resultsOf([given]);
  return merge(["actions", "getters"], (part) => dereference(memberOfObject(given, part)));
}
