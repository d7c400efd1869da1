import type { Origin } from "../../../link/bind/index.ts";
import type { Call, Parameter } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import { ANY, METHODS, methodsIn } from "../names.ts";
import type { ClientRequest } from "../types.ts";

export const MAX_WRAPPERS = 3;
const MAX_CALLERS = 400;

export type Request = Omit<ClientRequest, "matches">;

/** A call of a client, before its wrappers' parameters are filled in. */
export interface ClientCall {
  client: string;
  bases: string[];
  url: Origin;
  /** The method itself, or the value that names it. */
  method: string | Origin;
  /** The options, which may hold a method. */
  options?: Origin | undefined;
}

/**
 * A request whose URL or method is a parameter belongs to the callers that fill it in. `calls` leads from the
 * client's own call out to the current caller.
 */
export function throughWrappers(flow: Flow, clientCall: ClientCall, calls: Call[]): Request[] {
  const call = calls.at(-1);
  if (!call) return [];
  let open: Parameter | undefined;
  const given = (value: Origin): Origin | undefined => {
    const parameter = flow.code(value.file).parameterAt(value.expr);
    const caller =
      parameter && calls.find((it) => flow.callers(parameter.file, parameter.callable).includes(it));
    if (!caller) open ??= parameter;
    return parameter && caller && flow.argumentFor(parameter, caller);
  };
  let steps = 0;
  const fill = (value: Origin): string[] | undefined => {
    const argument = steps++ < MAX_CALLERS ? given(value) : undefined;
    const texts = argument && textsOf(flow, argument, fill);
    return texts?.length === 0 ? [HOLE] : texts;
  };
  const texts = textsOf(flow, clientCall.url, fill);
  const urls = (texts.length > 0 ? texts : [HOLE]).map((url) => url.replace(/[?#].*/s, ""));
  const wrapper = urls.every(namesResource) ? undefined : open;
  const callers = wrapper && calls.length <= MAX_WRAPPERS ? flow.callers(wrapper.file, wrapper.callable) : [];
  const outer = callers.filter((it) => !calls.includes(it)).slice(0, MAX_CALLERS / calls.length ** 3);
  const filled = outer.flatMap((caller) => throughWrappers(flow, clientCall, [...calls, caller]));

  const methods = methodsOf(flow, clientCall, given, fill);
  const full = urls.flatMap((url) =>
    clientCall.bases.length === 0 || /^\w+:\/\//.test(url)
      ? [url]
      : clientCall.bases.map((base) => `${base}/${url}`),
  );
  const own = full.flatMap((url) =>
    methods.map((method) => ({
      method,
      url: url.replace(/([^:/])\/{2,}/g, "$1/"),
      client: clientCall.client,
      file: call.file.path,
      line: call.line,
      owner: call.owner,
    })),
  );
  // A caller that only passes an id adds nothing to what the wrapper says itself.
  const better = filled.filter(
    (it) => !own.some(({ url, method }) => url === it.url && method === it.method),
  );
  return better.length > 0 ? filled : own;
}

function methodsOf(
  flow: Flow,
  clientCall: ClientCall,
  given: (value: Origin) => Origin | undefined,
  fill: (value: Origin) => string[] | undefined,
): string[] {
  // Options may be passed on whole, or spread into others.
  const passed = flow
    .origins(clientCall.options)
    .flatMap((origin) => flow.objectAt(origin)?.flatMap(({ value }) => flow.origins(value)) ?? origin);
  const inOptions = passed.flatMap((value) => flow.entry(given(value), "method") ?? [])[0];
  const method = inOptions ?? clientCall.method;
  if (typeof method === "string") return [method];
  const spelt = textsOf(flow, method, fill)
    .map((text) => text.toUpperCase())
    .filter((it) => METHODS.includes(it));
  const named = spelt.length > 0 ? spelt : methodsIn(flow, method);
  return named.length > 0 ? named : [ANY];
}

/** Whether a URL names a resource, so that its holes are only ids. */
function namesResource(url: string): boolean {
  const segments = url.replace(/^\w+:\/\/[^/]*/, "").split("/");
  const isGlued = /[^/]\{\}$/.test(url);
  return !isGlued && segments.some((segment) => /[a-z]/i.test(segment) && !/^(api|v\d+)$/.test(segment));
}
