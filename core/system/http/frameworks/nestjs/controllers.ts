import type { Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import { declaredHandler, handlersOf } from "../../../reading/handlers.ts";
import type { RouteContext } from "../../framework.ts";
import { ANY, METHODS } from "../../names.ts";
import { joinPath } from "../../paths.ts";
import type { Route, Router } from "../../route-tree.ts";
import { annotationsOn } from "../annotations.ts";
import { nameOf, nearest, siteId } from "../classes.ts";
import { type Decorator, decoratorsNamed, pathsIn } from "./decorators.ts";

export const VERBS = new Map([
  ...[...METHODS, "SEARCH"].map((it) => [it.charAt(0) + it.slice(1).toLowerCase(), it] as const),
  ["All", ANY],
  ["Sse", "GET"],
]);
const GUARDS = ["UseGuards", "UseInterceptors", "UsePipes"];

export interface Controller extends Site {
  decorator: Decorator;
  routes: { route: Route; method: Site }[];
}

export const routerOf = ({ tree }: RouteContext, type: Site): Router =>
  tree.router(`${siteId(type)} controller`);

/** A method that overrides another keeps none of its decorators. */
export function controllerAt(context: RouteContext, type: Site): Controller[] {
  const { flow } = context;
  const [decorator] = decoratorsNamed(flow, type, ["Controller"]);
  if (!decorator) return [];
  const hierarchy = hierarchyOf(flow, type);
  const guardsOn = (site: Site) =>
    annotationsOn(flow, site)
      .filter(({ name }) => GUARDS.includes(name))
      .flatMap(({ positional }) => positional.flatMap((guard) => handlersOf(flow, guard)));
  const [prefixes, guards] = [pathsIn(flow, decorator), nearest(hierarchy, guardsOn)];
  const names = new Set<string>();
  const methods = hierarchy.flatMap((owner) => {
    const own = flow.membersOf(owner).filter((it) => !names.has(nameOf(flow, it)));
    for (const member of own) names.add(nameOf(flow, member));
    return own;
  });
  const routes = methods.flatMap((method) =>
    decoratorsNamed(flow, method, [...VERBS.keys()]).flatMap((verb) => {
      const { file, line } = verb.wrappers.at(-1) ?? verb.call;
      const shared = {
        router: routerOf(context, type),
        framework: "nestjs",
        file,
        line,
        methods: [VERBS.get(verb.call.name) ?? ANY],
        handlers: [declaredHandler(flow, method)],
        middleware: [...guards, ...guardsOn(method)],
      };
      return prefixes.flatMap((prefix) =>
        pathsIn(flow, verb).map((own) => ({ route: { ...shared, path: joinPath(prefix, own) }, method })),
      );
    }),
  );
  return [{ ...type, decorator, routes }];
}
