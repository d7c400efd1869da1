/** What a route leads to: axum's `get(list).post(create)`, actix-web's `web::get().to(list)`, or attributes. */

import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import { declaredHandler, handlersOf } from "../../../reading/handlers.ts";
import { ANY, METHODS, orElse } from "../../names.ts";
import type { RouteTarget } from "../../route-tree.ts";

const MAX_LINKS = 64;

/** The method of `get`, `get_with` or `get_service`. */
export function verbOf(name: string): string | undefined {
  const method = name.replace(/_(with|service)$/, "").toUpperCase();
  return METHODS.includes(method) || method === ANY ? method : undefined;
}

/** The calls of a chain from its last, with those of the chains that it merges. */
function linksOf(tracer: Tracer, value: FrameValue | undefined): { call: Call; at: FrameValue }[] {
  const pending = tracer.contents(value);
  const links: { call: Call; at: FrameValue }[] = [];
  for (const at of pending) {
    const call = tracer.flow.callAt(at);
    if (!call || links.length >= MAX_LINKS) continue;
    links.push({ call, at });
    const inner = [call.receiver, ...(/^(merge|or|union|guard|Any)$/.test(call.name) ? call.positional : [])];
    pending.push(...inner.flatMap((it) => tracer.contents(it && within(it, at.frame))));
  }
  return links;
}

function handlersIn(tracer: Tracer, value: Origin | undefined, at: FrameValue) {
  const { flow } = tracer;
  const isPassed = value && flow.code(value.file).parameterAt(value.expr);
  const values = isPassed ? tracer.contents(within(value, at.frame)) : [value];
  // In `list.layer(timeout)` the handler is the receiver.
  const bare = (it: Origin | undefined) =>
    flow.callAt(it)?.name === "layer" ? flow.callAt(it)?.receiver : it;
  return values.flatMap((it) => handlersOf(flow, bare(it)));
}

/** The methods of `MethodFilter::GET.or(MethodFilter::HEAD)`, `Method::PUT` or `guard::Post()`. */
function methodsNamed(tracer: Tracer, value: Origin | undefined, at: FrameValue): string[] {
  const { flow } = tracer;
  const given = value && within(value, at.frame);
  const calls = linksOf(tracer, given).map(({ call }) => call);
  const names = [
    ...tracer.contents(given),
    ...calls.flatMap((it) => [it.callee, it.receiver ?? it, ...it.positional]),
  ];
  return [...new Set(names.map((it) => flow.nameAt(it).toUpperCase()))].filter((it) => METHODS.includes(it));
}

/** The methods that the guards of a chain let through. */
export function guardedMethods(tracer: Tracer, value: FrameValue | undefined): string[] {
  return linksOf(tracer, value).flatMap(({ call, at }) => {
    if (call.name === "guard" || call.name === "method") return methodsNamed(tracer, call.positional[0], at);
    return call.positional.length === 0 && /^[a-z]/.test(call.name) ? (verbOf(call.name) ?? []) : [];
  });
}

/** The targets of the value that `route` is given. */
export function targetsOf(tracer: Tracer, value: FrameValue | undefined): RouteTarget[] {
  return linksOf(tracer, value)
    .toReversed()
    .flatMap(({ call, at }) => {
      const [first, second] = call.positional;
      const verb = first && verbOf(call.name);
      if (verb) return { methods: [verb], handlers: handlersIn(tracer, first, at) };
      if (/^on(_service)?$/.test(call.name)) {
        const methods = orElse(methodsNamed(tracer, first, at), [ANY]);
        return { methods, handlers: handlersIn(tracer, second, at) };
      }
      return call.name === "to" ? targetOfTo(tracer, call, at) : [];
    });
}

export function targetOfTo(tracer: Tracer, call: Call, at: FrameValue): RouteTarget {
  const methods = guardedMethods(tracer, call.receiver && within(call.receiver, at.frame));
  return { methods: orElse(methods, [ANY]), handlers: handlersIn(tracer, call.positional[0], at) };
}

export interface AttributeRoute extends RouteTarget {
  path: string;
  line: number;
  /** It is utoipa's description, which serves only when `routes!` is given the function. */
  isDescription: boolean;
}

/** The routes in a function's attributes: `#[get("/a")]`, `#[route("/a", method = "GET")]`, `#[utoipa::path]`. */
export function attributeRoutes(tracer: Tracer, handler: Origin): AttributeRoute[] {
  const { flow } = tracer;
  const { file } = handler;
  const declaration = flow.functionAt(handler) && flow.code(file).declarationAt(handler.expr);
  if (declaration === undefined) return [];
  const site = { file, declaration };
  const handlers = [declaredHandler(flow, site)];
  const line = flow.snapshot.declarationAt(site)?.line ?? 1;
  const routes = flow.decoratorsOf(site).flatMap((attribute) => {
    const call = flow.callAt(attribute);
    const read = call && readAttribute(flow, call);
    return read ? { ...read, handlers, line, isDescription: call.name === "path" } : [];
  });
  return orElse(
    routes.filter((it) => !it.isDescription),
    routes,
  );
}

function readAttribute(flow: Flow, call: Call): { methods: string[]; path: string } | undefined {
  const verb = verbOf(call.name);
  if (!verb && call.name !== "route" && call.name !== "path") return undefined;
  const entries = flow.code(call.file).entriesAmong(call.items);
  const tokens = call.positional.map((it) => flow.literalAt(it) ?? HOLE);
  const keyed = (...names: string[]) =>
    entries.flatMap(({ name, value }) => (names.includes(name) ? (flow.literalAt(value) ?? HOLE) : []));
  // utoipa also takes a list, as in `method(get, head)`.
  const several = tokens.includes("method") ? (tokens[tokens.indexOf("method") + 1] ?? "").split(/\W+/) : [];
  const listed = [...tokens, ...several, ...keyed("method")];
  const methods = verb ? [verb] : listed.map((it) => it.toUpperCase()).filter((it) => METHODS.includes(it));
  const written = keyed("path", "uri")[0] ?? (call.name === "path" ? undefined : tokens[0]);
  if (written === undefined || (call.name === "path" && methods.length === 0)) return undefined;
  // Tokens are kept as text, so a constant's name stands here in place of its value.
  const constant = { file: call.file, expr: flow.code(call.file).facts.exports.get(written) ?? UNKNOWN };
  const whole = /^[A-Z][A-Z_\d]+$/.test(written) ? (textOf(flow, constant) ?? HOLE) : written;
  // Rocket lists the query's parameters after the path.
  const path = whole.includes("{") ? whole : whole.replace(/\?.*/, "");
  return { methods: orElse([...new Set(methods)], [ANY]), path };
}
