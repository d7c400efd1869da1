import { groupBy } from "../../../base/groups.ts";
import { ANY, orElse } from "../names.ts";
import type { ClientRequest, Endpoint } from "../types.ts";
import type { Request } from "./wrappers.ts";

/** Finds the endpoints of a request that asks for a route by its name. */
export function nameMatcher(
  endpoints: readonly Endpoint[],
  repoOf: (path: string) => string | undefined,
): (request: Request) => ClientRequest["matches"] {
  const named = endpoints.flatMap((endpoint) => endpoint.names.map((name) => ({ name, endpoint })));
  const byName = groupBy(named, ({ name, endpoint }) => `${repoOf(endpoint.file)}\0${name}`);
  return ({ routeName, method, file }) => {
    const fitting = (byName.get(`${repoOf(file)}\0${routeName}`) ?? [])
      .map(({ endpoint }) => endpoint)
      .filter((it) => method === ANY || it.method === ANY || it.method === method);
    // A route for the very method goes before one for any.
    const best = orElse(
      fitting.filter((it) => it.method === method && method !== ANY),
      fitting,
    );
    const keys = [...new Set(best.map(({ key }) => key))];
    // One registration has a path for each of its optional parts.
    const isOne =
      keys.length === 1 || new Set(best.map((it) => `${it.method} ${it.line} ${it.file}`)).size === 1;
    return keys.map((key) => ({ key, basis: isOne ? "proven" : "possible" }));
  };
}
