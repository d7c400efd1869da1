import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { words } from "../names.ts";
import { nameBehind, namedRoutes, type RouteNaming } from "./named-routes.ts";

/** Laravel's, Symfony's and Slim's calls that take a route's name first, whatever they are called on. */
const BUILDERS = words(
  "to_route signedRoute temporarySignedRoute redirectToRoute redirectRoute generateUrl urlFor fullUrlFor relativeUrlFor pathFor",
);
/** `$request->route("id")` reads a parameter, and many things have a `generate`. */
const URL_MAKER = /redirect|url|rout(er|ing)|generator/i;

const PHP: RouteNaming = {
  client: "php",
  filters: [{ languages: ["php"], signs: [...BUILDERS, "route", "generate"] }],
  nameOf: routeNameOf,
  senders: /^((get|post|put|patch|delete|options|head)(Json)?|json|call|request|jsonRequest|xmlHttpRequest)$/,
};

/** `route("bills.show")` and the like. */
export const phpRouteNames = namedRoutes(PHP);

/** `bills.show` for a value that `route("bills.show", $bill)` made. */
export function routeNameAt(flow: Flow, value: Origin | undefined): string | undefined {
  return nameBehind(flow, value, PHP);
}

export function routeNameOf(flow: Flow, call: Call): string | undefined {
  const { name, receiver, positional } = call;
  const isShared = name === "route" || name === "generate";
  const isBuilder = isShared
    ? receiver
      ? URL_MAKER.test(flow.calledNameAt(receiver))
      : name === "route"
    : BUILDERS.includes(name);
  if (!isBuilder) return undefined;
  const keyword = (key: string) => flow.code(call.file).entry(call.items, key);
  return textOf(flow, positional[name === "fullUrlFor" ? 1 : 0] ?? keyword("name") ?? keyword("route"));
}
