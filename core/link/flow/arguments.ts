// Matches a call's arguments to a function's parameters.

import { SPREAD } from "../../extract/code.ts";
import type { Origin } from "../bind/index.ts";
import type { Call } from "./file-flow.ts";
import { type Parameter, RECEIVER } from "./file-values.ts";
import type { Flow } from "./flow.ts";

/** The argument that a call gives for a parameter: before the dot, by keyword, or by position. */
export function argumentFor(flow: Flow, parameter: Parameter, call: Call): Origin | undefined {
  const { file, callable, position } = parameter;
  if (position === RECEIVER) return call.receiver;
  const parameters = flow.code(file).facts.callables[callable]?.parameters ?? [];
  const keyed = flow.code(call.file).entry(call.items, parameters[position]?.name ?? SPREAD);
  if (keyed) return keyed;
  // Kotlin's trailing block fills the last parameter, whatever the call leaves out before it.
  const block = file.language === "kotlin" ? call.positional.at(-1) : undefined;
  if (call.positional.length >= parameters.length || !flow.functionAt(block))
    return call.positional[position];
  return position === parameters.length - 1 ? block : call.positional.slice(0, -1)[position];
}

/** Whether a parameter gathers the arguments that are left: those with a keyword, or the others. */
export function restKind(flow: Flow, { file, callable, position }: Parameter) {
  const code = flow.code(file);
  const parameter = code.facts.callables[callable]?.parameters[position];
  if (parameter?.name !== SPREAD) return undefined;
  const type = code.expressionAt(parameter.type);
  return file.language === "python" && type.kind === "collection" && type.items.length > 0
    ? "keywords"
    : "positional";
}

/** All that a call gives for a parameter, which may be a rest parameter. Empty if it leaves it out. */
export function argumentsFor(flow: Flow, parameter: Parameter, call: Call): Origin[] {
  const rest = parameter.position === RECEIVER ? undefined : restKind(flow, parameter);
  if (rest) return rest === "positional" ? call.positional.slice(parameter.position) : [];
  const given = argumentFor(flow, parameter, call);
  return given ? [given] : [];
}

/** The value that a parameter has when it is left out. */
export function defaultsAt(flow: Flow, value: Origin): Origin[] {
  return flow.code(value.file).parameterAt(value.expr) ? flow.writtenTo(value) : [];
}

/** The value after `...` or `*`. */
export function spreadAt(flow: Flow, { file, expr }: Origin): Origin | undefined {
  return flow.code(file).entry([expr], SPREAD);
}

/**
 * For a parameter that a call fills from a spread, the spread value, and the position in it. Undefined if the
 * parameter's argument stands before any spread.
 */
export function spreadFor(flow: Flow, { position }: Parameter, call: Call) {
  const at = call.positional.findIndex((it) => spreadAt(flow, it));
  const list = at >= 0 && at <= position ? flow.code(call.file).entry(call.items, SPREAD) : undefined;
  return list && { list, position: position - at };
}
