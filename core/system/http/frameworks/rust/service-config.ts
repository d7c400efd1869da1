import type { Origin } from "../../../../link/bind/index.ts";
import { namesakeMethods } from "../../../../link/flow/functions.ts";
import { calleesOf } from "../../../../link/flow/trace/contents.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";

const MAX_FUNCTIONS = 5000;

/** The calls that a function makes on actix-web's `ServiceConfig`, its first parameter, or has others make. */
export function configuredCalls(tracer: Tracer, value: FrameValue | undefined): FrameValue[] {
  const { flow } = tracer;
  const found: FrameValue[] = [];
  const pending = tracer.contents(value).map((body) => ({ body, position: 0 }));
  for (const { body, position } of pending) {
    const code = flow.code(body.file);
    const callable = flow.functionAt(body)?.index;
    if (callable === undefined) continue;
    const isConfig = (given: Origin | undefined) => {
      const parameter = given && code.parameterAt(given.expr);
      return parameter?.callable === callable && parameter.position === position;
    };
    const uses = code.usesOfParameter(callable, position);
    const links = new Set(uses.filter(({ receiver }) => isConfig(receiver)));
    for (const link of links) {
      found.push(within(link, body.frame));
      for (const next of code.chainedTo(link.expr)) links.add(next);
    }
    for (const call of uses.filter((it) => !links.has(it))) {
      const known = calleesOf(tracer, call, body.frame);
      for (const callee of known.length > 0 || !call.receiver ? known : namesakeMethods(flow, call)) {
        const frame = tracer.enterOnce(callee, call, body.frame);
        if (frame && pending.length < MAX_FUNCTIONS)
          pending.push({ body: { ...callee, frame }, position: call.positional.findIndex(isConfig) });
      }
    }
  }
  return found;
}
