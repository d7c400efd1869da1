import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import type { RouteReader } from "../../framework.ts";
import { ANY, METHODS, methodsIn } from "../../names.ts";
import type { RouteTarget } from "../../route-tree.ts";
import { annotated } from "../annotations.ts";
import { actionOf, classesOf } from "../php/classes.ts";
import { ROUTE_FILES } from "../php/groups.ts";
import { Chain, routePaths } from "./chain.ts";
import { attributesOf, LaravelGroups } from "./groups.ts";
import { Middleware } from "./middleware.ts";
import { RESOURCE, resourceRoutes } from "./resources.ts";

/** The calls that add a route, other than `match`, with their methods. */
const VERBS = new Map([
  ...METHODS.map((method) => [method.toLowerCase(), method] as const),
  ...Object.entries({ any: ANY, livewire: "GET", view: "GET", inertia: "GET" }),
  ...Object.entries({ redirect: ANY, permanentRedirect: ANY }),
]);
/** The framework answers these itself. */
const STATIC = /^(view|inertia|redirect|permanentRedirect)$/;

export const laravel: RouteReader = {
  filters: [{ languages: ["php"], signs: ["Route", "withRouting", "loadRoutesFrom"], path: ROUTE_FILES }],

  read(files, context) {
    const { flow, tree } = context;
    const groups = new LaravelGroups(files, context);
    const middleware = new Middleware(flow);
    for (const call of files.flatMap((file) => flow.code(file).calls)) {
      const { name, file, line } = call;
      if (!VERBS.has(name) && name !== "match" && !RESOURCE.test(name)) continue;
      const chain = new Chain(flow, call);
      if (!groups.isOnRouter(chain) || !chain.links.slice(0, chain.links.indexOf(call)).every(isAttribute))
        continue;
      const router = groups.routerAround(call);
      const chains = [chain, ...groups.around(router)];
      for (const { path, name, ...target } of routesOf(flow, chain, chains)) {
        const names = name ? [name] : [];
        tree.routes.push({
          ...target,
          router,
          framework: "laravel",
          file,
          line,
          names,
          middleware: middleware.of(chains),
          path: `${chain.prefix}/${path}`,
        });
      }
    }
  },
};

/** The attributes of spatie/laravel-route-attributes. */
export const laravelAttributes = annotated({
  name: "laravel",
  languages: ["php"],
  prefix: "Prefix",
  verb: (method) => method,
  general: "Any",
  from: /RouteAttributes/,
  mount(controllers, _, { tree }) {
    for (const { router, file } of controllers)
      router.defaultMount = { parent: tree.router(attributesOf(file)), prefix: "", file, line: 1 };
  },
});

/** `Route::getRoutes()->get("GET")` adds no route. */
const isAttribute = ({ name }: { name: string }) => !/^(get[A-Z]|current)/.test(name);

function routesOf(
  flow: Flow,
  chain: Chain,
  around: Chain[],
): (RouteTarget & { path: string; name: string })[] {
  const { name, positional } = chain.call;
  const namespace = namespaceOf(flow, around);
  const handlersFor = (controller: Origin | undefined, action: string) =>
    classesOf(flow, controller, namespace).flatMap((type) => actionOf(flow, type, action));
  if (RESOURCE.test(name)) {
    return resourceRoutes(flow, chain).map(({ controller, action, ...route }) => ({
      ...route,
      handlers: handlersFor(controller, action),
    }));
  }
  const verb = VERBS.get(name);
  const named = (keyword: string) => flow.code(chain.call.file).entry(chain.call.items, keyword);
  const [path = named("uri"), target = named("action") ?? chain.option("uses")] = positional.slice(
    verb ? 0 : 1,
  );
  if (!path || !target) return [];
  const methods = verb ? [verb] : methodsIn(flow, positional[0]);
  const controller = around.map((it) => it.option("controller")).find(Boolean);
  const handlers = STATIC.test(name) ? [] : targetOf(flow, target, controller, handlersFor);
  return routePaths(flow, path).map((it) => ({ methods, path: it, handlers, name: chain.name }));
}

/** What the groups put before the name of a controller that is given as a string. */
function namespaceOf(flow: Flow, around: Chain[]): string {
  const parts = around.flatMap((it) => textOf(flow, it.option("namespace"))?.replaceAll(HOLE, "") ?? []);
  return parts.reverse().join("\\");
}

/** A closure, `[Controller::class, "action"]`, `"Controller@action"`, an invokable class, or an action of the group's controller. */
function targetOf(
  flow: Flow,
  target: Origin,
  controller: Origin | undefined,
  handlersFor: (controller: Origin | undefined, action: string) => Handler[],
): Handler[] {
  const [first = target, second] = flow.items(flow.entry(target, "uses") ?? target);
  if (flow.origins(first).some((it) => flow.functionAt(it))) return handlersOf(flow, first);
  const text = textOf(flow, first);
  if (controller && text && !second && !text.includes("@")) return handlersFor(controller, text);
  return handlersFor(first, textOf(flow, second) ?? text?.split("@")[1] ?? "__invoke");
}
