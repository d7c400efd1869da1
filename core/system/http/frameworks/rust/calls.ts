/** The calls that build routers in axum (with aide and utoipa), actix-web and Rocket. */

import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import { namesOf, words } from "../../names.ts";
import { tracedPrefixes } from "../traced-paths.ts";

/** By name and number of arguments, which tells `router.route(path, to)` from a project's own `route()`. */
const BUILDERS = {
  route: "route/2 api_route/2 api_route_with/3 route_with_tsr/2 api_route_with_tsr/2",
  routeService: "route_service/2 route_service_with_tsr/2",
  nest: "nest/2 nest_service/2 nest_api_service/2 mount/2",
  mergedMounts: "mount_endpoints_and_merged_docs/1",
  merge: "merge/1 routes/1 fallback_service/1",
  service: "service/1",
  configure: "configure/1",
  resourceRoute: "route/1",
  resourceTo: "to/1",
  layer: "layer/1 route_layer/1 wrap/1",
  serve:
    "serve/1 serve/2 into_make_service/0 into_make_service/1 into_make_service_with_connect_info/0 into_make_service_with_connect_info/1",
} as const;

export type Builder = keyof typeof BUILDERS;

const BY_SIGNATURE = new Map(
  Object.entries(BUILDERS).flatMap(([builder, all]) =>
    words(all).map((it) => [it, builder as Builder] as const),
  ),
);

export const BUILDER_NAMES = [...new Set([...BY_SIGNATURE.keys()].map((it) => it.replace(/\/\d/, "")))];

export function builderOf(flow: Flow, call: Call): Builder | undefined {
  const builder = BY_SIGNATURE.get(`${call.name}/${call.positional.length}`);
  if (!builder || builder === "serve" || builder === "mergedMounts") return builder;
  // `users::routes(state)` and `self.service(x)` are the project's own functions.
  const isOwn = flow.binder.meanings(call.file, call.callee.expr).some(({ basis }) => basis === "proven");
  return call.receiver && !isOwn ? builder : undefined;
}

export type Framework = "axum" | "actix-web" | "rocket";

const ACTIX = /^(actix_web|utoipa_actix_web|apistos|paperclip)\b/;

/** The framework of a crate, or of the path of an item in one. */
export function frameworkOfCrate(path: string): Framework | undefined {
  if (ACTIX.test(path)) return "actix-web";
  if (/^(axum|aide|utoipa_axum)\b/.test(path)) return "axum";
  return /^(revolt_)?rocket(_okapi)?\b/.test(path) ? "rocket" : undefined;
}

/** What a chain of calls starts from. */
export type Base = "router" | "application" | "scope";

export function baseOf(flow: Flow, call: Call): Base | undefined {
  if (call.name === "scope" || call.name === "resource")
    return call.positional.length === 1 ? "scope" : undefined;
  if (!call.receiver || !/^(new|default|with_openapi)$/.test(call.name)) return undefined;
  const names = [flow.nameAt(call.receiver), ...namesOf(flow, call.receiver)];
  if (names.some((it) => it.endsWith("Router") && !it.endsWith("MethodRouter"))) return "router";
  if (names.some((it) => /\b(Scope|Resource)$/.test(it))) return "scope";
  return call.positional.length === 0 && names.some((it) => /\bApp$/.test(it)) ? "application" : undefined;
}

/** A macro such as `routes!` is given one list. It may share its name with a function. */
export function isMacroCall(flow: Flow, { positional }: Call): boolean {
  return positional.length === 1 && flow.listAt(positional[0]) !== undefined;
}

/** Whether a call is read as it stands, without looking into a function of the workspace. */
export function isLibraryCall(flow: Flow, call: Call): boolean {
  if (call.name === "serve") return flow.results(call).length === 0;
  return isMacroCall(flow, call) || builderOf(flow, call) !== undefined;
}

/** Whether a method is added to a framework's router by a trait of the project. */
export function extendsRouter({ flow }: Tracer, { file, expr }: Origin): boolean {
  const declaration = flow.code(file).declarationAt(expr);
  const extension = declaration === undefined ? undefined : flow.binder.extensionOf({ file, declaration });
  return /(Router|Scope|App|Rocket)$/.test(extension?.name ?? "");
}

/** Whether a value is middleware, whose `layer(router)` wraps its argument. */
export function isLayer(tracer: Tracer, value: FrameValue | undefined): boolean {
  const { flow } = tracer;
  return tracer.contents(value).some((it) => {
    const call = flow.callAt(it);
    const maker = flow.nameAt(call?.receiver ?? it);
    return maker.endsWith("Layer") || /^(from_fn|map_request)/.test(call?.name ?? "");
  });
}

/** okapi's `mount_endpoints_and_merged_docs! { rocket, "/v1", settings, "/bills" => bills::routes() }`. */
export function mergedMounts(
  tracer: Tracer,
  call: Call,
  at: FrameValue,
): { prefixes: string[]; routes: FrameValue }[] {
  const { flow } = tracer;
  const [, base, ...tokens] = (flow.listAt(call.positional[0]) ?? []).map((it) => within(it, at.frame));
  const bases = tracedPrefixes(tracer, base);
  let prefix: string | undefined;
  return tokens.flatMap((routes) => {
    const text = flow.literalAt(routes);
    prefix = text ?? prefix;
    if (text !== undefined || prefix === undefined) return [];
    return { prefixes: bases.map((it) => `${it}/${prefix}`), routes };
  });
}
