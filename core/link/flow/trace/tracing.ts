import type { Call } from "../file-flow.ts";
import type { FunctionId } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import type { Recursion } from "../recursion.ts";
import type { Frame, Traced } from "./frames.ts";
import type { Globals } from "./globals.ts";

/** What the readers of members and results need of the `Tracer` that calls them. */
export interface Tracing {
  readonly flow: Flow;
  readonly globals: Globals;
  readonly descent: Recursion;
  values(value: Traced | undefined): Traced[];
  member(holder: Traced | undefined, name: string): Traced[];
  elsewhere(value: Traced): Traced[];
  settled(values: Traced[]): Traced[];
  isWritten(value: Traced): boolean;
  isNull(value: Traced): boolean;
  enter(callee: FunctionId, call: Call, caller: Frame | undefined, made?: Traced): Frame;
  functionsAt(call: Call, frame?: Frame): (Traced & FunctionId)[];
}
