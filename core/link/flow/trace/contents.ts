// For code that builds a tree of values, such as a router: everything that goes into one of them. A tree is wide, so
// this is a search that visits each value once, and not the recursion of `Tracer.values`, which keeps few alternatives.

import { type Expr, UNKNOWN } from "../../../extract/code.ts";
import type { Call } from "../file-flow.ts";
import type { Flow } from "../flow.ts";
import { implementationsOf } from "../functions.ts";
import { idOf } from "../local-flow.ts";
import { storedInField } from "../stores.ts";
import { type Frame, type FrameValue, keyOf, within } from "./frames.ts";
import { passedFor } from "./inputs.ts";
import type { Tracing } from "./tracing.ts";

const MAX_STEPS = 5000;
const ADDS_ITEMS = new Set(["push", "append", "extend", "extend_from_slice", "insert"]);

/** `position` is that of the item that is wanted from a tuple further back. */
type Sought = FrameValue & { position?: number | undefined };

/** The literals, functions, open parameters and library calls in a value, through branches, lists, fields and calls. */
export function contentsOf(tracer: Tracing, start: FrameValue): FrameValue[] {
  const found: FrameValue[] = [];
  const soughtKey = (it: Sought) => `${keyOf(it)} ${it.position}`;
  const pending = new Map<string, Sought>([[soughtKey(start), start]]);
  for (const value of pending.values()) {
    if (value.expr === UNKNOWN) {
      found.push(value);
      continue;
    }
    const earlier = stepBack(tracer, value);
    if (!earlier) found.push(within(value, value.frame));
    for (const next of [...(earlier ?? []), ...addedTo(tracer.flow, value)])
      if (pending.size < MAX_STEPS) pending.set(soughtKey(next), next);
  }
  return found;
}

/** The workspace's functions that a call runs. A trait's method stands for those that implement it. */
export function calleesOf(tracer: Tracing, call: Call, frame: Frame | undefined): FrameValue[] {
  const { flow } = tracer;
  const isVariable = flow.code(call.file).parameterAt(call.callee.expr) || flow.callAt(call.callee);
  const values = isVariable ? contentsOf(tracer, within(call.callee, frame)) : flow.origins(call.callee);
  return values.flatMap((value): FrameValue[] => {
    const body = flow.functionAt(value);
    const declaration = body && flow.code(value.file).declarationOf(body.index);
    if (declaration === undefined) return body ? [{ frame, ...value }] : [];
    return [value, ...implementationsOf(flow, { file: value.file, declaration })];
  });
}

/** What some functions return when a call runs them, each in its frame. */
export function returnedBy(
  tracer: Tracing,
  callees: readonly FrameValue[],
  call: Call,
  caller: Frame | undefined,
): FrameValue[] {
  return callees.flatMap((callee) => {
    const frame = tracer.enterOnce(callee, call, caller);
    return frame
      ? { file: callee.file, expr: tracer.flow.functionAt(callee)?.returns ?? UNKNOWN, frame }
      : [];
  });
}

function addedTo(flow: Flow, list: FrameValue): FrameValue[] {
  return flow
    .code(list.file)
    .chainedTo(list.expr)
    .flatMap(({ name, positional }) => (ADDS_ITEMS.has(name) ? positional.slice(-1) : []))
    .map((it) => within(it, list.frame));
}

/** Undefined where the trail ends. */
function stepBack(tracer: Tracing, value: Sought): Sought[] | undefined {
  const { flow } = tracer;
  const { file, expr, frame, position } = value;
  const code = flow.code(file);
  const here = (exprs: readonly Expr[]) => exprs.map((other) => ({ ...value, expr: other }));
  const there = (others: FrameValue[] | undefined) => others?.map((other) => ({ ...other, position }));
  if (code.parameterAt(expr)) {
    const passed = passedFor(flow, value);
    return there(passed && [passed.argument]);
  }
  const written = code.facts.written.get(expr);
  if (written) return here(written);
  const expression = code.expressionAt(expr);
  switch (expression.kind) {
    case "either":
      return here(expression.items);
    case "list":
      if (position === undefined) return here(expression.items);
      return [{ ...value, expr: expression.items[position] ?? UNKNOWN, position: undefined }];
    case "item":
      return [{ ...value, expr: expression.of, position: expression.position }];
    case "entry":
    case "collection":
    case "element":
    case "iteration":
      return here([expression.of]);
    case "self": {
      const receiver = frame?.invocation?.call.receiver;
      return there(receiver && [within(receiver, frame.caller)]);
    }
    case "call": {
      const call = flow.callAt(value);
      const callees = call && !tracer.isOpaque(call) ? calleesOf(tracer, call, frame) : [];
      return call && callees.length > 0 ? there(returnedBy(tracer, callees, call, frame)) : undefined;
    }
    default: {
      const stored = storedInField(flow, value);
      const origins = stored.length > 0 ? stored : flow.origins(value);
      return origins.some((it) => idOf(it) === idOf(value)) ? undefined : there(origins);
    }
  }
}
