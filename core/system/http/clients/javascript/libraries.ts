import { roleOf } from "../../../../base/file-role.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import { ANY, METHODS, namesOf, orElse } from "../../names.ts";
import type { ClientCall } from "../client-call.ts";
import type { Bases } from "./bases.ts";
import { LIBRARIES, type Library } from "./table.ts";

/** What projects call a client that they have set up. */
const CLIENT_NAME = /fetch|axios|api|http|client|instance|service|request|swr|eventsource|agent|^(ky|got)$/i;
/** The same, for one that comes from a plugin, a context or another package, and so is known by its name alone. */
const SURE_NAME = /^([$_]|use)?(api|http|axios)(Client|Service|Instance)?$/i;

export const METHOD_NAMES = new Set([
  ...METHODS,
  ...METHODS.map((it) => it.toLowerCase()),
  "request",
  ...LIBRARIES.flatMap(({ senders = [], verbs = {} }) => [...senders, ...Object.keys(verbs)]),
]);

/** A call of one of `LIBRARIES`. */
export function libraryCall(tracer: Tracer, bases: Bases, call: Call): ClientCall | undefined {
  const { flow } = tracer;
  const [first, second, third] = call.positional;
  const isMethod = call.receiver !== undefined && METHOD_NAMES.has(call.name);
  if (!first || !(isMethod || CLIENT_NAME.test(call.name))) return undefined;
  const subject = (isMethod && call.receiver) || call.callee;
  const library = libraryOf(tracer, subject);
  const verb = isMethod ? (library?.verbs?.[call.name] ?? call.name.toUpperCase()) : "";
  if (!library) return METHODS.includes(verb) ? lookalike(tracer, call, verb) : undefined;
  const isCallable = !["jquery", "angular", "nestjs", "openapi-fetch"].includes(library.name);
  if (isMethod ? library.method || library.name === "fetch" : !isCallable) return undefined;
  if (call.constructs !== (library.name === "EventSource") || isMaker(tracer, call)) return undefined;

  // A fetcher that takes no key has its own URL, and the key only names what it gives.
  if (library.hasFetcher && tracer.values(second).some((it) => flow.functionAt(it)?.parameters.length === 0))
    return undefined;

  const options = METHODS.includes(verb) ? (third ?? second) : (second ?? first);
  const basesIn: ClientCall["basesIn"] = (frame) =>
    bases.of(library, within(subject, frame), options && within(options, frame));
  const common = { client: library.name, bases: [], basesIn, url: first };
  if (METHODS.includes(verb) || library.method) return { ...common, method: library.method ?? verb };
  const methodComesFirst = library.name === "angular" || library.name === "superagent";
  if (methodComesFirst && second) return { ...common, url: second, method: first };
  // `fetch(...args)` has its options somewhere among them.
  const isSpread = flow.code(call.file).entry(call.items, "...") !== undefined;
  return {
    ...common,
    method: isSpread ? ANY : "GET",
    options,
    keys: library.methodKeys && { method: library.methodKeys },
  };
}

/** `createClient(options)` makes a client, though the binder calls it by the name of its module. */
const isMaker = ({ flow }: Tracer, call: Call) => /^create/.test(flow.nameAt(call.callee));

function libraryOf(tracer: Tracer, subject: Origin): Library | undefined {
  const { flow } = tracer;
  const named = (value: Origin) => {
    const names = namesOf(flow, value);
    return LIBRARIES.find((it) => names.some((name) => it.names.test(name)));
  };
  const direct = named(subject);
  if (direct) return direct;
  const values = tracer.values(subject);
  for (const value of values) {
    const made = flow.callAt(value);
    const library = named((made?.name === "inject" && made.positional[0]) || value);
    if (library) return library;
  }
  if (values.some((it) => isOwn(tracer, it))) return undefined;
  // A `fetch` of something else is a method of a cache or a store.
  const { holder } = flow.memberAt(subject) ?? {};
  const isPassed = !holder || flow.isSelf(holder) || flow.code(holder.file).parameterAt(holder.expr);
  const name = flow.variableNameAt(subject);
  return LIBRARIES.find(({ spelt }) => spelt?.test(name) && (isPassed || name !== "fetch"));
}

/** Whether the workspace has the code of a value. Its callers are then found from the client that it calls. */
function isOwn(tracer: Tracer, value: FrameValue): boolean {
  const { binder, snapshot } = tracer.flow;
  const isClass = binder
    .evaluate(value.file, value.expr)
    .some((it) => it.kind === "instance" && snapshot.declarationAt(it.site)?.kind === "class");
  return isClass || tracer.isWritten(value);
}

/** `api.get("/bills")`, where nothing says what `api` is. */
function lookalike(tracer: Tracer, call: Call, method: string): ClientCall | undefined {
  const { flow } = tracer;
  const { receiver, positional, file } = call;
  const [url] = positional;
  if (!receiver || !url || !SURE_NAME.test(flow.calledNameAt(receiver)) || roleOf(file.path) === "test")
    return undefined;
  const isRoute = positional.slice(1).some((it) => tracer.values(it).some((value) => flow.functionAt(value)));
  const values = orElse(tracer.values(receiver), [receiver]);
  if (isRoute || values.some((it) => isOwn(tracer, it))) return undefined;
  return { client: flow.calledNameAt(receiver), bases: [HOLE], url, method, isUncertain: true };
}

/** `request.open(method, url)` and `navigator.sendBeacon(url)`. */
export function browserCall({ flow }: Tracer, { name, receiver, positional }: Call): ClientCall | undefined {
  const [first, second] = positional;
  if (!receiver || !first) return undefined;
  if (name === "sendBeacon") return { client: name, bases: [], url: first, method: "POST" };
  const isRequest =
    name === "open" && namesOf(flow, receiver).some((it) => /^:(window\.)?XMLHttpRequest$/.test(it));
  return isRequest && second
    ? { client: "XMLHttpRequest", bases: [], url: second, method: first }
    : undefined;
}
