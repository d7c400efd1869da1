import type { Call } from "../file-flow.ts";
import type { FunctionId } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import type { Recursion } from "../recursion.ts";
import type { Frame, FrameValue } from "./frames.ts";
import type { Globals } from "./globals.ts";

/** What the readers of members, results and contents need of the `Tracer` that calls them. */
export interface Tracing {
  readonly flow: Flow;
  readonly globals: Globals;
  readonly descent: Recursion;
  isOpaque(call: Call): boolean;
  values(value: FrameValue | undefined): FrameValue[];
  member(holder: FrameValue | undefined, name: string): FrameValue[];
  resolve(value: FrameValue): FrameValue[];
  withoutPlaceholders(values: FrameValue[]): FrameValue[];
  isWritten(value: FrameValue): boolean;
  isNull(value: FrameValue): boolean;
  enter(callee: FunctionId, call: Call, caller: Frame | undefined, made?: FrameValue): Frame;
  enterOnce(callee: FrameValue, call: Call, caller: Frame | undefined): Frame | undefined;
  functionsAt(call: Call, frame?: Frame): (FrameValue & FunctionId)[];
}
