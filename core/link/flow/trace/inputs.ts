// What the parameters and `this` hold in a call frame.

import { roleOf } from "../../../base/file-role.ts";
import type { Expr } from "../../../extract/code.ts";
import type { Origin } from "../../bind/index.ts";
import { argumentFor, spreadFor } from "../arguments.ts";
import type { Call } from "../file-flow.ts";
import type { Parameter } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import { isConstructor } from "../functions.ts";
import { callFor, type Frame, type FrameValue, findFrame, unknownAt, within } from "./frames.ts";
import type { Tracing } from "./tracing.ts";

/** A class that is made in more places than this has no settings of its own. */
const MAX_CONSTRUCTIONS = 3;

/** `super.save()` runs on `this`, whose expression follows that of its class. */
export function selfFor(flow: Flow, receiver: Origin): Origin {
  const written = flow.code(receiver.file).expressionAt(receiver.expr);
  const self = written.kind === "super" ? { file: receiver.file, expr: written.of + 1 } : receiver;
  return flow.isSelf(self) ? self : receiver;
}

/** The objects that `this` is. `of` is the expression of its class. */
export function selfValues(flow: Flow, value: FrameValue, of: Expr): FrameValue[] {
  const type = flow.siteAt({ file: value.file, expr: of });
  const isOwn = ({ self }: Frame) =>
    self?.type.file === type?.file && self?.type.declaration === type?.declaration;
  const given = type && findFrame(value.frame, isOwn)?.self?.values();
  return given?.length ? given : [value];
}

/** What a parameter is given. Where no frame says, it depends on the caller. */
export function argumentValues(tracer: Tracing, parameter: Parameter, value: FrameValue): FrameValue[] {
  const { flow } = tracer;
  const passing = callFor(parameter, value.frame);
  if (passing) return givenBy(tracer, parameter, passing.call, passing.caller, value);
  if (isConstructor(flow, parameter)) {
    const calls = flow
      .callers(parameter.file, parameter.callable)
      .filter(({ file }) => roleOf(file.path) !== "test");
    const isBase = calls.some(({ receiver }) => receiver && flow.isSuper(receiver));
    if (calls.length > 0 && calls.length <= MAX_CONSTRUCTIONS && !isBase)
      return calls.flatMap((call) => givenBy(tracer, parameter, call, undefined, value));
  }
  return [{ ...value, dependsOn: parameter }];
}

function givenBy(
  tracer: Tracing,
  parameter: Parameter,
  call: Call,
  caller: Frame | undefined,
  value: FrameValue,
): FrameValue[] {
  const { flow } = tracer;
  const spread = spreadFor(flow, parameter, call);
  if (spread) {
    // `(...args) => send(...args)` passes each argument on.
    const rest = flow.code(call.file).parameterAt(spread.list.expr);
    const passed = rest && { ...rest, position: rest.position + spread.position };
    return passed ? argumentValues(tracer, passed, within(spread.list, caller)) : [unknownAt(value)];
  }
  const argument = argumentFor(flow, parameter, call);
  // A component's properties are not recorded as the arguments that they are.
  if (!argument) return call.items.length === 0 && /^[A-Z]/.test(call.name) ? [unknownAt(value)] : [];
  return tracer.values(within(argument, caller));
}

/** For a parameter, the call that fills it and the argument as it is written there. One that is left out is unknown. */
export function passedFor(flow: Flow, value: FrameValue): { call: Call; argument: FrameValue } | undefined {
  const parameter = flow.code(value.file).parameterAt(value.expr);
  const passing = parameter && callFor(parameter, value.frame);
  if (!passing) return undefined;
  const argument = argumentFor(flow, parameter, passing.call);
  return { call: passing.call, argument: argument ? within(argument, passing.caller) : unknownAt(value) };
}
