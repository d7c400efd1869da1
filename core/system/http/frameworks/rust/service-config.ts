import type { Origin } from "../../../../link/bind/index.ts";
import { type Contents, type Held, heldIn } from "../../../../link/flow/contents.ts";

const MAX_FUNCTIONS = 5000;

/** The calls that a function makes on actix-web's `ServiceConfig`, its first parameter, or has others make. */
export function configuredCalls(contents: Contents, value: Held | undefined): Held[] {
  const { flow } = contents;
  const found: Held[] = [];
  const pending = contents.of(value).map((body) => ({ body, position: 0 }));
  for (const { body, position } of pending) {
    const code = flow.code(body.file);
    const callable = flow.functionAt(body)?.index;
    if (callable === undefined) continue;
    const isConfig = (given: Origin | undefined) => {
      const parameter = given && code.parameterAt(given.expr);
      return parameter?.callable === callable && parameter.position === position;
    };
    const uses = contents.usesOf({ file: body.file, callable, position });
    const links = new Set(uses.filter(({ receiver }) => isConfig(receiver)));
    for (const link of links) {
      found.push(heldIn(link, body));
      for (const next of code.chainedTo(link.expr)) links.add(next);
    }
    for (const call of uses.filter((it) => !links.has(it))) {
      const known = contents.callees(call, body);
      for (const callee of known.length > 0 || !call.receiver ? known : contents.namesakes(call)) {
        const run = contents.enter(callee, call, body);
        if (run && pending.length < MAX_FUNCTIONS)
          pending.push({ body: { ...callee, run }, position: call.positional.findIndex(isConfig) });
      }
    }
  }
  return found;
}
