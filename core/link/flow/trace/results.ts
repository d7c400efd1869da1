import { UNKNOWN } from "../../../extract/code.ts";
import type { Call } from "../file-flow.ts";
import { joinsPaths } from "../formats.ts";
import { type Frame, type FrameValue, unknownAt, within } from "./frames.ts";
import type { Tracing } from "./tracing.ts";

/** Functions of libraries that give back their first argument, or a function that passes its arguments on to it. */
const PASS_ON = new Set(
  "useCallback useEventCallback useMemoizedFn debounce throttle memoize cache freeze reactive shallowReactive readonly markRaw unref toValue".split(
    " ",
  ),
);
/** Those that give what their first argument returns. */
const COMPUTE = new Set(["useMemo", "computed", "createMemo"]);

/** What a call gives. One that cannot be followed stands for itself. */
export function resultsOf(tracer: Tracing, value: FrameValue): FrameValue[] {
  const { flow } = tracer;
  const { frame } = value;
  const call = flow.callAt(value);
  if (!call || joinsPaths(call) || tracer.isOpaque(call)) return [value];
  const functions = tracer.functionsAt(call, frame);
  const [first] = call.positional.map((it) => within(it, frame));
  if (functions.length === 0 && first) {
    if (PASS_ON.has(call.name)) return tracer.values(first);
    // A text in a reference is only its first value.
    if (call.name === "ref" || call.name === "shallowRef")
      return tracer
        .values(first)
        .map((it) => (flow.literalAt(it)?.includes("/") === false ? unknownAt(it) : it));
    // The members of an injected class are those of its instance.
    if (
      call.name === "inject" &&
      flow.binder.evaluate(first.file, first.expr).some(({ kind }) => kind === "type")
    )
      return [first];
    if (COMPUTE.has(call.name)) return returned(tracer, tracer.values(first));
  }
  const results = (isWithin(frame, call) ? [] : functions).flatMap((it) => {
    const expr = flow.functionAt(it)?.returns ?? UNKNOWN;
    return tracer.values({ file: it.file, expr, frame: tracer.enter(it, call, frame, it) });
  });
  const says = (it: FrameValue) => it.dependsOn || !flow.code(it.file).isOnlyType(it.expr);
  return results.some(says) ? results : [value];
}

/** Replaces each function with what it returns, whatever it is given. */
export function returned(tracer: Tracing, values: readonly FrameValue[]): FrameValue[] {
  return values.flatMap((value) => {
    const expr = value.dependsOn ? undefined : tracer.flow.functionAt(value)?.returns;
    return expr === undefined ? value : tracer.values({ ...value, expr });
  });
}

/** A recursive call adds nothing to what its function returns. */
function isWithin(start: Frame | undefined, call: Call): boolean {
  for (let frame = start; frame; frame = frame.caller) if (frame.invocation?.call === call) return true;
  return false;
}
