import { groupBy } from "../base/groups.ts";
import type { Endpoint, EndpointMap } from "../system/http/index.ts";
import { type Analysis, remembered, topOf } from "./analysis.ts";
import { attributeUse } from "./reach/top-level.ts";
import type { Use } from "./reach/use.ts";
import type { Arrival } from "./reach/walk.ts";
import { testsSpelling } from "./spelled-paths.ts";
import { CHANCE } from "./weights.ts";

const requestsByKey = remembered((_, { requests }: EndpointMap) => {
  const matched = requests.flatMap((request) => request.matches.map((match) => ({ ...request, match })));
  return groupBy(matched, ({ match }) => match.key);
});

/** The code that calls an endpoint through an HTTP client. */
export function requestersOf(analysis: Analysis, map: EndpointMap, key: string): Use[] {
  return (requestsByKey(analysis, map).get(key) ?? []).flatMap(({ file: path, line, owner, match }) => {
    const file = analysis.snapshot.fileAt(path);
    if (!file) return [];
    const doubt = match.basis === "possible" ? "url-match" : undefined;
    const user = { file, declaration: owner };
    return attributeUse(analysis, { user, line, relation: "requests", doubt, chance: CHANCE.call });
  });
}

/** Goes on from an affected route to its clients, which may be tests or another service. */
export async function pastEndpoint(
  analysis: Analysis,
  map: EndpointMap,
  endpoint: Endpoint,
  arrival: Arrival,
): Promise<Arrival[]> {
  const file = analysis.snapshot.fileAt(endpoint.file);
  if (!file) return [];
  const doubt = endpoint.basis === "possible" ? "registration-shaped" : undefined;
  const handles = { user: topOf(file), line: endpoint.line, relation: "handles", doubt, chance: 1 };
  const before = { ...arrival, use: handles, before: arrival, isProven: arrival.isProven && !doubt };
  const clients = [
    ...requestersOf(analysis, map, endpoint.key),
    ...(await testsSpelling(analysis, map, endpoint)),
  ];
  return clients.map((use) => {
    const isProven = before.isProven && !use.doubt;
    return {
      ...before,
      use,
      before,
      isProven,
      isShape: false,
      isEager: false,
      chance: before.chance * use.chance,
    };
  });
}
