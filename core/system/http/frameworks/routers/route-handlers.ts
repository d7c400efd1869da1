import { BUILTIN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { isInside, isSameFunction } from "../../../../link/flow/functions.ts";
import { declaredHandler, handlersOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import type { RouterFramework } from "./framework.ts";

const MAX_CLOSURES = 4;
/** A closure that is longer does more than pass a request on. */
const MAX_CLOSURE_LINES = 60;

/** In `app.get("/a")(handler)`, the second call. */
export function outerCall(flow: Flow, call: Call): Call | undefined {
  return call.file.language === "python" ? flow.code(call.file).callOf(call.expr) : undefined;
}

/** What a decorator stands on, be it the registration itself or a helper that does it. */
export function decoratedBy(flow: BoundFlow, call: Call): { call: Call; handler: Handler } | undefined {
  const decorator = [call, ...flow.stack.map((frame) => frame.call)].find(({ file, expr, owner }) =>
    flow.code(file).facts.definitions[owner]?.decorators.includes(expr),
  );
  return (
    decorator && {
      call: decorator,
      handler: declaredHandler(flow, { ...decorator, declaration: decorator.owner }),
    }
  );
}

/** A route's handlers, and the call that it belongs to: that of a helper, if its caller chose the handler. */
export function chosenHandlers(flow: BoundFlow, call: Call, pick: (flow: BoundFlow) => Origin | undefined) {
  const read = (it: BoundFlow) => JSON.stringify(handlersOf(it, passedOn(it, pick(it))));
  const handlers = handlersOf(flow, passedOn(flow, pick(flow)));
  let chooser = flow;
  while (chooser.outer && read(chooser.outer) === JSON.stringify(handlers)) chooser = chooser.outer;
  return { handlers, call: chooser.stack.at(-1)?.call ?? call };
}

/** For a helper's closure that only wraps a function which the helper was given, that function. */
function passedOn(flow: BoundFlow, start: Origin | undefined): Origin | undefined {
  let value = start;
  for (let steps = 0; flow.stack.length > 0 && steps < MAX_CLOSURES; steps++) {
    const [origin] = flow.origins(value);
    const body = flow.functionAt(origin);
    if (!origin || !body || body.end - body.start > MAX_CLOSURE_LINES) break;
    const code = flow.code(origin.file);
    const lines = Array.from({ length: body.end - body.start + 1 }, (_, at) => body.start + at);
    const isGiven = ({ callee }: Call) =>
      flow.unbound.origins(callee).some(({ file, expr }) => {
        const parameter = flow.code(file).parameterAt(expr);
        return parameter && flow.stack.some((frame) => isSameFunction(frame, parameter));
      });
    const inner = lines
      .flatMap((line) => code.callsOn(line))
      .findLast((it) => isInside(flow, it, { file: origin.file, callable: body.index }) && isGiven(it));
    if (!inner || handlersOf(flow, inner.callee).length === 0) break;
    value = inner.callee;
  }
  return value;
}

/** Whether a helper that adds several routes is given a flag, which may turn this one off. */
export function mayBeSwitchedOff(flow: BoundFlow, call: Call, { verbs }: RouterFramework): boolean {
  const frame = flow.stack.find((it) => isInside(flow, call, it));
  if (!frame) return false;
  const code = flow.code(frame.file);
  const isFlag = ({ type }: { type: number }) => code.nameAt(type) === "bool";
  const hasFlag =
    code.facts.callables[frame.callable]?.parameters.some(isFlag) ||
    frame.call.positional.some(({ expr }) => expr === BUILTIN);
  const isBeside = (it: Call) => it.expr !== call.expr && isInside(flow, it, frame);
  return hasFlag && Object.keys(verbs).some((name) => code.callsNamed(name).some(isBeside));
}
