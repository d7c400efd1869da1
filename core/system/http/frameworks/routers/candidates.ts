import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { functionAround } from "../../../../link/flow/functions.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { words } from "../../names.ts";
import { outerCall } from "./route-handlers.ts";
import { callsOf, frameworksOf } from "./table.ts";

/** The calls that would add to a router, if their receiver is one. */
export function candidatesIn(flow: Flow, file: IndexedFile): Call[] {
  const names = new Set(frameworksOf(file).flatMap((it) => [...callsOf(it), ...words(it.chainable ?? "")]));
  return flow.code(file).calls.flatMap((call) => {
    if (call.items.length === 0) return [];
    const computed = flow.computedCalleeOf(call);
    if (computed) return { ...call, receiver: computed.holder };
    return call.receiver && call.name && names.has(call.name) && !isLookUp(flow, call) ? call : [];
  });
}

/**
 * Most calls named like an HTTP method are a `get` from some map, and tracing their receivers reads much of the
 * workspace. One that adds a route is a decorator, or is given more than strings.
 */
function isLookUp(flow: Flow, call: Call): boolean {
  const { file, name, expr, owner, items, receiver = call } = call;
  const frameworks = frameworksOf(file).filter(({ verbs }) => Object.hasOwn(verbs, name));
  if (frameworks.length === 0) return false;
  const { definitions, callables } = flow.code(file).facts;
  if (definitions[owner]?.decorators.includes(expr) || outerCall(flow, call)) return false;
  if (!frameworks.every((it) => it.verbsAreDecorators))
    return items.every((item) => flow.literalAt({ file, expr: item }) !== undefined);
  // A helper may return the decorator.
  const around = functionAround(flow, call);
  return (
    !around ||
    callables[around.callable]?.returns !== expr ||
    !/app|api|router|bp/i.test(flow.nameAt(receiver))
  );
}

/** For `guarded(router.get, "/bills")`, the calls that the helper makes of the method that it is given. */
export function throughPassedMethods(flow: BoundFlow, file: IndexedFile): { call: Call; flow: BoundFlow }[] {
  const isVerb = (name: string) => frameworksOf(file).some(({ verbs }) => Object.hasOwn(verbs, name));
  return flow.code(file).calls.flatMap((outer) =>
    outer.positional.flatMap((argument, position) => {
      const method = flow.memberAt(argument);
      // The last argument is likelier to be a handler, such as `bills.get`.
      if (!method || position === outer.positional.length - 1 || !isVerb(method.name)) return [];
      return flow.origins(outer.callee).flatMap((helper) => {
        const body = flow.functionAt(helper);
        const inner = body && flow.entering({ file: helper.file, callable: body.index, call: outer });
        const calls = inner ? flow.code(helper.file).callsOfParameter(body.index, position) : [];
        return calls.map((call) => ({
          call: { ...call, name: method.name, receiver: method.holder },
          flow: inner ?? flow,
        }));
      });
    }),
  );
}

/** Whether a call looks like a registration on a router that comes inside a parameter, as `context.app` does. */
export function mayBeCarried(flow: Flow, { receiver, positional, file }: Call): boolean {
  if (!receiver || flow.code(file).parameterAt(receiver.expr)) return false;
  if (flow.memberAt(receiver)) return /^(app|server|fastify|\w*router)$/i.test(flow.nameAt(receiver));
  return positional.length > 1 && /^[/{]/.test(flow.literalAt(positional[0]) ?? "");
}
