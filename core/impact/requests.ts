import type { ImpactEndpoint } from "../api/index.ts";
import { roleOf } from "../base/file-role.ts";
import { groupBy, isFirst } from "../base/groups.ts";
import { compareText } from "../base/paths.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import type { Endpoint, EndpointMap } from "../system/http/index.ts";
import { sendersOf } from "../system/http/senders.ts";
import { type Analysis, remembered, topOf } from "./analysis.ts";
import { templateAt } from "./file-kinds.ts";
import { pastGap } from "./reach/arrivals.ts";
import { bitOf, testsThatLoad } from "./reach/test-sets.ts";
import { attributeUse } from "./reach/top-level.ts";
import type { Use } from "./reach/use.ts";
import type { Arrival } from "./reach/walk.ts";
import { testsSpelling } from "./spelled-paths.ts";
import { testsIn } from "./tests/recognise.ts";
import { isNear } from "./unseen/drivers.ts";
import { CHANCE } from "./weights.ts";

const requestsByKey = remembered((_, { requests }: EndpointMap) => {
  const matched = requests.flatMap((request) => request.matches.map((match) => ({ ...request, match })));
  return groupBy(matched, ({ match }) => match.key);
});

/**
 * The code that calls an endpoint through an HTTP client. Where the product asks for a route by name or in a template, it builds
 * a link or a redirect and runs no handler, so that counts only `withLinks`. Rendering a form or a link runs none either.
 */
export function requestersOf(analysis: Analysis, map: EndpointMap, key: string, withLinks = true): Use[] {
  return (requestsByKey(analysis, map).get(key) ?? []).flatMap(
    ({ file: path, line, owner, match, routeName, inPage }) => {
      const file = analysis.snapshot.fileAt(path);
      if (!file || ((routeName || inPage) && !withLinks && roleOf(path) !== "test")) return [];
      if (templateAt(path) && !(withLinks && routeName)) return [];
      const doubt = match.basis === "possible" ? "url-match" : undefined;
      const user = { file, declaration: owner };
      return attributeUse(analysis, { user, line, relation: "requests", doubt, chance: CHANCE.call });
    },
  );
}

/** The places outside tests that request an endpoint, the proven ones first. */
export function clientsOf(analysis: Analysis, key: string): NonNullable<ImpactEndpoint["requestedBy"]> {
  const places = (requestsByKey(analysis, analysis.routes()).get(key) ?? [])
    .flatMap((request) =>
      sendersOf(analysis.snapshot, analysis.binder, request).map(({ from, line }) => {
        return { path: from.file.path, line, basis: request.match.basis };
      }),
    )
    .sort((a, b) => compareText(b.basis, a.basis) || compareText(a.path, b.path) || a.line - b.line);
  const seen = new Set<string>();
  return places.filter(({ path, line }) => isFirst(seen, `${line} ${path}`));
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
    ...requestersOf(analysis, map, endpoint.key, changesRoute(endpoint, arrival)),
    ...(await testsSpelling(analysis, endpoint)),
  ];
  return clients
    .filter(({ user }) => mayRequest(analysis, user.file, file))
    .map((use) => pastGap(before, use));
}

/** Many applications have the same paths. That of a test file or of an example is served to no unrelated test. */
function mayRequest(analysis: Analysis, client: IndexedFile, server: IndexedFile): boolean {
  if (client === server || !testsIn(analysis, client).isRunnable) return true;
  const { isRunnable, isTestCode } = testsIn(analysis, server);
  if (isRunnable && isTestCode) return (testsThatLoad(analysis, server) & bitOf(analysis, client)) !== 0n;
  return roleOf(server.path) !== "example" || isNear(analysis, { file: client, line: 1 }, server.path);
}

/** Whether the registration or a mount is what was edited, so that the route's URL may be another. */
function changesRoute({ file, line, end, mounts }: Endpoint, { use }: Arrival): boolean {
  const places = [{ file, line, end }, ...mounts.map((mount) => ({ ...mount, end: mount.line }))];
  const holdsUse = (it: (typeof places)[number]) =>
    it.file === use.user.file.path && it.line <= use.line && use.line <= it.end;
  return use.relation === "changed" && places.some(holdsUse);
}
