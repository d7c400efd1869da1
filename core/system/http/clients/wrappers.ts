import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { type Invocation, isSameFunction } from "../../../link/flow/functions.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { callersOf, wrappersAround } from "../../../link/flow/trace/callers.ts";
import type { Frame, Input } from "../../../link/flow/trace/frames.ts";
import { tracerOf } from "../../../link/flow/trace/tracer.ts";
import type { ClientRequest } from "../types.ts";
import { type ClientCall, readCall } from "./client-call.ts";
import { namesResource, withoutQueryHole } from "./urls.ts";

export type { ClientCall };

const MAX_WRAPPERS = 6;
/** The callers that are read for one call of a client, through all its wrappers. */
const MAX_CALLERS = 5000;
/** The name of a parameter that holds a part of a path, and not an id. */
const PATH_PART = /path|ur[li]|endpoint|resource|route|action|suffix/i;

export type Request = Omit<ClientRequest, "matches">;

/** A request whose URL or method is a parameter belongs to the callers that fill it in. `calls` holds the client's own call. */
export function throughWrappers(flow: Flow, clientCall: ClientCall, calls: Call[]): Request[] {
  const tracer = tracerOf(flow);
  const start = calls.at(-1);
  let budget = MAX_CALLERS;
  let unread = 0;

  const from = (call: Call, steps: Invocation[]): Request[] => {
    const frame = steps.reduceRight<Frame | undefined>(
      (caller, step) => tracer.enter(step, step.call, caller),
      undefined,
    );
    const { urls, methods, isUncertain, urlInputs, methodInputs } = readCall(tracer, clientCall, frame);
    const own = urls.flatMap(({ url, path, isGuess }) =>
      methods.map((method): Request => {
        const request = {
          method,
          url,
          client: clientCall.client,
          file: call.file.path,
          line: call.line,
          owner: call.owner,
        };
        const lacksPath = path.includes(HOLE) && !namesResource(withoutQueryHole(path));
        return isUncertain || isGuess || lacksPath ? { ...request, isUncertain: true } : request;
      }),
    );
    const isWhole = urls.every(({ path }) => namesResource(path));
    const hasInnerHole = urls.some(({ path }) => path.lastIndexOf(HOLE) > 0);
    const inputs = [
      ...urlInputs.filter((it) => !isWhole || (hasInnerHole && holdsPath(flow, it))),
      ...methodInputs,
    ];
    const unreadBefore = unread;
    for (const callee of wrappersAround(flow, call, inputs)) {
      if (steps.some((step) => isSameFunction(step, callee))) continue;
      const all = callersOf(tracer, callee);
      const callers = steps.length < MAX_WRAPPERS ? all.slice(0, budget) : [];
      unread += all.length - callers.length;
      budget -= callers.length;
      const filled = callers.flatMap((caller) => from(caller, [...steps, { ...callee, call: caller }]));
      // A caller that only passes an id adds nothing to what the wrapper says itself.
      if (filled.some((it) => !own.some((other) => isSame(it, other)))) return filled;
    }
    // A caller that was not read may give another method or path.
    return unread > unreadBefore ? own.map((it) => ({ ...it, isUncertain: true })) : own;
  };
  return start ? from(start, []) : [];
}

const isSame = (a: Request, b: Request) =>
  a.method === b.method && withoutQueryHole(a.url) === withoutQueryHole(b.url);

function holdsPath(flow: Flow, input: Input): boolean {
  if (input === "receiver") return false;
  const { file, callable, position } = input;
  return PATH_PART.test(flow.code(file).facts.callables[callable]?.parameters[position]?.name ?? "");
}
