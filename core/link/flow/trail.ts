// The binder has no type for a value of generated code that is not committed. The names on its way still say what it is.

import { BUILTIN, TOP_LEVEL } from "../../extract/code.ts";
import type { Origin } from "../bind/index.ts";
import { argumentFor } from "./arguments.ts";
import { assignedToField } from "./assignments.ts";
import type { Call } from "./file-flow.ts";
import type { Parameter } from "./file-values.ts";
import type { Flow } from "./flow.ts";
import { idOf } from "./local-flow.ts";

const MAX_STEPS = 96;
const MAX_CALLERS = 4;

/**
 * A value and all that it is taken from, nearest first: variables, fields, declared types with their type arguments,
 * what helpers return, what callers pass, and the receivers of calls. It does not go past a call that `isEnd` accepts.
 */
export function* trailOf(flow: Flow, start: Origin, isEnd?: (call: Call) => boolean): Generator<Origin> {
  const pending = new Map([[idOf(start), start]]);
  for (const value of pending.values()) {
    const call = flow.callAt(value);
    if (call && isEnd?.(call)) continue;
    yield value;
    for (const next of earlier(flow, value))
      if (next.expr > BUILTIN && pending.size < MAX_STEPS) pending.set(idOf(next), next);
  }
}

function earlier(flow: Flow, value: Origin): Origin[] {
  const { file, expr } = value;
  const code = flow.code(file);
  const expression = code.expressionAt(expr);
  const here = (...exprs: number[]) => exprs.map((other) => ({ file, expr: other }));
  const written = flow.writtenTo(value);
  const named = () => [
    ...flow.binder.named(file, expr).map((site) => flow.valueOf(site)),
    ...assignedToField(flow, value),
    // Such as the entry of an object that a helper returns.
    ...flow.binder
      .evaluate(file, expr)
      .flatMap((it) => (it.kind === "external" && it.path.at(-1) === "()" && it.origin) || []),
    ...written,
  ];
  switch (expression.kind) {
    case "call":
    case "new": {
      const call = flow.callAt(value);
      if (!call) return [];
      const inner = call.receiver ? [call.receiver] : [];
      return [call.callee, ...flow.typeArgumentsOf(call), ...inner, ...written];
    }
    case "instance":
    case "collection":
      return [...here(expression.of, ...expression.items), ...written];
    case "either":
      return here(...expression.items);
    case "item": {
      // Go declares its results as a tuple.
      const call = code.callAt(expression.of);
      const results = call
        ? flow.results(call).flatMap((it) => flow.listAt(it)?.[expression.position] ?? [])
        : [];
      return [...results, ...(expression.position === 0 || !call ? here(expression.of) : [])];
    }
    case "element":
    case "iteration":
    case "entry":
    case "typeParameter":
      return here(expression.of);
    case "declaration":
      return [flow.valueOf({ file, declaration: expression.index })];
    case "function":
      return here(flow.functionAt(value)?.returns ?? BUILTIN);
    case "bound":
      return expression.index === TOP_LEVEL
        ? [...here(expression.of), ...named()]
        : [...named(), ...here(expression.of)];
    case "free":
    case "member":
    case "fixture":
      return named();
    case "parameter": {
      const parameter = { file, callable: expression.index, position: expression.position };
      const calls = flow.callers(file, expression.index).slice(0, MAX_CALLERS);
      return [
        ...expectedOf(flow, parameter),
        ...calls.flatMap((call) => argumentFor(flow, parameter, call) ?? []),
      ];
    }
    default:
      return written;
  }
}

/** For a callback's parameter, the type that the function which takes the callback declares for it. */
function expectedOf(flow: Flow, parameter: Parameter): Origin[] {
  const call = flow.callGiven(parameter);
  const at = call?.positional.findIndex((it) => flow.functionAt(it)?.index === parameter.callable) ?? -1;
  const typeAt = (callable: Origin, position: number) => ({
    file: callable.file,
    expr: flow.functionAt(callable)?.parameters[position]?.type ?? BUILTIN,
  });
  return flow
    .origins(call?.callee)
    .flatMap((callee) => flow.origins(typeAt(callee, at)).map((type) => typeAt(type, parameter.position)));
}

/** The member names in `a.b.c`, each with its holder. A constant that holds a part of the chain is seen through. */
export function memberPathOf(flow: Flow, end: Origin): { names: string[]; holders: Origin[] } {
  const names: string[] = [];
  const holders: Origin[] = [];
  for (let at: Origin | undefined = end, step = 0; at && step < MAX_STEPS; step++) {
    const expression = flow.code(at.file).expressionAt(at.expr);
    const site = flow.siteAt(at);
    if (expression.kind === "member") {
      at = { file: at.file, expr: expression.of };
      names.unshift(expression.name);
      holders.unshift(at);
    } else if (expression.kind === "bound") at = { file: at.file, expr: expression.of };
    else at = site && flow.valueOf(site);
  }
  return { names, holders };
}
