import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin, Site } from "../../bind/index.ts";
import type { Parameter } from "../file-values.ts";
import type { Invocation } from "../functions.ts";

/** A value as it is during some calls. */
export interface Traced extends Origin {
  frame?: Frame | undefined;
  /** What a caller would have to give for it to be known: a parameter, or the object before the dot. */
  awaits?: Parameter | "receiver" | undefined;
}

/** One call of a function, which gives its parameters and `this` their values. */
export interface Frame {
  /** Absent for a field's initial value or an accessor, which have only a `this`. */
  invocation?: Invocation | undefined;
  /** Where the call's arguments are read. */
  caller?: Frame | undefined;
  /** Where the function was made, and so what its outer variables hold. */
  closure?: (() => Frame | undefined) | undefined;
  self?: { type: Site; values: () => Traced[] } | undefined;
}

const MAX_FRAMES = 32;

export const within = ({ file, expr }: Origin, frame: Frame | undefined): Traced => ({ file, expr, frame });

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

/** A value that cannot be read. */
export function unknownAt({ file }: Origin, awaits?: Traced["awaits"]): Traced {
  return { file, expr: UNKNOWN, awaits };
}
