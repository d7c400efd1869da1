import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import { namesOf } from "../../names.ts";

/** Reads the name in the call that adds a route, and the namespace in the calls that make and mount a router. */
export interface RouteNaming {
  ofRoute(flow: Flow, call: Call, handler: Origin | undefined): string[];
  ofRouter(flow: Flow, call: Call): string | undefined;
  ofMount(flow: Flow, call: Call): string | undefined;
}

const ending = (name: string | undefined, separator: string) => (name ? name + separator : undefined);

/** The declared name of the function or class that a call decorates or is given. */
export function handlerName(flow: Flow, call: Call, handler: Origin | undefined): string[] {
  if (flow.code(call.file).facts.definitions[call.owner]?.decorators.includes(call.expr))
    return [flow.snapshot.declarations(call.file)[call.owner]?.name ?? ""];
  return handlersOf(flow, handler).flatMap(({ file: path, declaration }) => {
    const file = flow.snapshot.fileAt(path);
    return (file && declaration !== undefined && flow.snapshot.declarations(file)[declaration]?.name) || [];
  });
}

function named(option: string): RouteNaming["ofRoute"] {
  return (flow, call, handler) => {
    const given = textOf(flow, flow.option(call, option));
    return given ? [given] : handlerName(flow, call, handler);
  };
}

export const FLASK_NAMING: RouteNaming = {
  ofRoute(flow, call, handler) {
    const second = call.name === "add_url_rule" ? call.positional[1] : undefined;
    const view = flow.madeBy(handler);
    const ofClass = view?.name === "as_view" ? (view.positional[0] ?? flow.option(view, "name")) : undefined;
    const given = textOf(flow, flow.option(call, "endpoint") ?? second) ?? textOf(flow, ofClass);
    if (given) return [given];
    if (call.name !== "add_resource") return handlerName(flow, call, handler);
    return handlerName(flow, call, call.positional[0]).map((name) => name.toLowerCase());
  },
  ofRouter(flow, call) {
    if (!namesOf(flow, call.callee).some((name) => name.endsWith("Blueprint"))) return undefined;
    return ending(textOf(flow, call.positional[0] ?? flow.option(call, "name")), ".");
  },
  ofMount: (flow, call) => ending(textOf(flow, flow.option(call, "name")), "."),
};

export const STARLETTE_NAMING: RouteNaming = {
  ofRoute: named("name"),
  ofRouter: () => undefined,
  ofMount: (flow, call) => ending(textOf(flow, flow.option(call, "name")), ":"),
};

export const NINJA_NAMING: RouteNaming = {
  ofRoute: named("url_name"),
  ofRouter(flow, call) {
    if (!namesOf(flow, call.callee).some((name) => name.endsWith("API"))) return undefined;
    const version = textOf(flow, flow.option(call, "version")) ?? "1.0.0";
    return `${textOf(flow, flow.option(call, "urls_namespace")) ?? `api-${version}`}:`;
  },
  ofMount: () => undefined,
};
