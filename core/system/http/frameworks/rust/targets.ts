/** What a route leads to: axum's `get(list).post(create)`, actix-web's `web::get().to(list)`, or attributes. */

import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { type Contents, type Held, heldIn } from "../../../../link/flow/contents.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { declaredHandler, handlersOf } from "../../handlers.ts";
import { ANY, METHODS, orElse } from "../../names.ts";
import type { RouteTarget } from "../../route-tree.ts";

const MAX_LINKS = 64;

/** The method of `get`, `get_with` or `get_service`. */
export function verbOf(name: string): string | undefined {
  const method = name.replace(/_(with|service)$/, "").toUpperCase();
  return METHODS.includes(method) || method === ANY ? method : undefined;
}

/** The calls of a chain from its last, with those of the chains that it merges. */
function linksOf(contents: Contents, value: Held | undefined): { call: Call; at: Held }[] {
  const pending = contents.of(value);
  const links: { call: Call; at: Held }[] = [];
  for (const at of pending) {
    const call = contents.flow.callAt(at);
    if (!call || links.length >= MAX_LINKS) continue;
    links.push({ call, at });
    const inner = [call.receiver, ...(/^(merge|or|union|guard|Any)$/.test(call.name) ? call.positional : [])];
    pending.push(...inner.flatMap((it) => contents.of(it && heldIn(it, at))));
  }
  return links;
}

function handlersIn(contents: Contents, value: Origin | undefined, at: Held) {
  const { flow } = contents;
  const isPassed = value && flow.code(value.file).parameterAt(value.expr);
  const values = isPassed ? contents.of(heldIn(value, at)) : [value];
  // In `list.layer(timeout)` the handler is the receiver.
  const bare = (it: Origin | undefined) =>
    flow.callAt(it)?.name === "layer" ? flow.callAt(it)?.receiver : it;
  return values.flatMap((it) => handlersOf(flow, bare(it)));
}

/** The methods of `MethodFilter::GET.or(MethodFilter::HEAD)`, `Method::PUT` or `guard::Post()`. */
function methodsNamed(contents: Contents, value: Origin | undefined, at: Held): string[] {
  const { flow } = contents;
  const held = value && heldIn(value, at);
  const calls = linksOf(contents, held).map(({ call }) => call);
  const names = [
    ...contents.of(held),
    ...calls.flatMap((it) => [it.callee, it.receiver ?? it, ...it.positional]),
  ];
  return [...new Set(names.map((it) => flow.nameAt(it).toUpperCase()))].filter((it) => METHODS.includes(it));
}

/** The methods that the guards of a chain let through. */
export function guardedMethods(contents: Contents, value: Held | undefined): string[] {
  return linksOf(contents, value).flatMap(({ call, at }) => {
    if (call.name === "guard" || call.name === "method")
      return methodsNamed(contents, call.positional[0], at);
    return call.positional.length === 0 && /^[a-z]/.test(call.name) ? (verbOf(call.name) ?? []) : [];
  });
}

/** The targets of the value that `route` is given. */
export function targetsOf(contents: Contents, value: Held | undefined): RouteTarget[] {
  return linksOf(contents, value)
    .toReversed()
    .flatMap(({ call, at }) => {
      const [first, second] = call.positional;
      const verb = first && verbOf(call.name);
      if (verb) return { methods: [verb], handlers: handlersIn(contents, first, at) };
      if (/^on(_service)?$/.test(call.name)) {
        const methods = orElse(methodsNamed(contents, first, at), [ANY]);
        return { methods, handlers: handlersIn(contents, second, at) };
      }
      return call.name === "to" ? targetOfTo(contents, call, at) : [];
    });
}

export function targetOfTo(contents: Contents, call: Call, at: Held): RouteTarget {
  const methods = guardedMethods(contents, call.receiver && heldIn(call.receiver, at));
  return { methods: orElse(methods, [ANY]), handlers: handlersIn(contents, call.positional[0], at) };
}

export interface AttributeRoute extends RouteTarget {
  path: string;
  line: number;
  /** It is utoipa's description, which serves only when `routes!` is given the function. */
  isDescription: boolean;
}

/** The routes in a function's attributes: `#[get("/a")]`, `#[route("/a", method = "GET")]`, `#[utoipa::path]`. */
export function attributeRoutes(contents: Contents, handler: Origin): AttributeRoute[] {
  const { flow } = contents;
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
