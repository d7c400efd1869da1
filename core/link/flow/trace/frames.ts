import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin, Site } from "../../bind/index.ts";
import type { Parameter } from "../file-values.ts";
import { type Invocation, isSameFunction } from "../functions.ts";
import { idOf } from "../local-flow.ts";

/** What a function's caller gives it: a parameter, or the object before the dot. */
export type Input = Parameter | "receiver";

/** An abstract value: an expression, and the call frame in which it is read. */
export interface FrameValue extends Origin {
  frame?: Frame | undefined;
  /** It is unknown until a caller gives this. */
  dependsOn?: Input | undefined;
}

/** A call frame: one call of a function, which gives its parameters and `this` their values. */
export interface Frame {
  /** Absent for a field's initial value or an accessor, which have only a `this`. */
  invocation?: Invocation | undefined;
  /** Where the call's arguments are read. */
  caller?: Frame | undefined;
  /** Where the function was made, and so what its outer variables hold. */
  closure?: (() => Frame | undefined) | undefined;
  self?: { type: Site; values: () => FrameValue[] } | undefined;
  /** Only the frames of `enterOnce` have one. */
  id?: number;
}

const MAX_FRAMES = 32;

export const within = ({ file, expr }: Origin, frame: Frame | undefined): FrameValue => ({
  file,
  expr,
  frame,
});

/** Tells values apart, if their frames came from `enterOnce`. */
export const keyOf = (value: FrameValue) => `${idOf(value)}@${value.frame?.id ?? ""}`;

/** The calls that a frame's code stands in: its own, then that which made its function or else its caller, and so on. */
export function invocationsAround(start: Frame | undefined): Invocation[] {
  const found: Invocation[] = [];
  for (let frame = start; frame; frame = frame.closure?.() ?? frame.caller)
    if (frame.invocation) found.push(frame.invocation);
  return found;
}

/** The nearest frame that passes a test: this one, those that it closes over, and then its callers. */
export function findFrame(start: Frame | undefined, test: (frame: Frame) => boolean): Frame | undefined {
  const pending = [start];
  for (let seen = 0; pending.length > 0 && seen < MAX_FRAMES; seen++) {
    const frame = pending.pop();
    if (!frame) continue;
    if (test(frame)) return frame;
    pending.push(frame.caller, frame.closure?.());
  }
  return undefined;
}

/** The call that gives a parameter its value, and the frame in which its arguments are read. */
export function callFor(parameter: Parameter, start: Frame | undefined) {
  const frame = findFrame(start, ({ invocation }) => !!invocation && isSameFunction(invocation, parameter));
  return frame?.invocation && { call: frame.invocation.call, caller: frame.caller };
}

/** A value that cannot be read. */
export function unknownAt({ file }: Origin, dependsOn?: Input): FrameValue {
  return { file, expr: UNKNOWN, dependsOn };
}
