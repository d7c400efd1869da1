import type { ImpactEndpoint, ImpactPath, ImpactStep } from "../api/index.ts";
import type { Endpoint, EndpointMap } from "../system/http/index.ts";
import type { Analysis } from "./analysis.ts";
import type { Found } from "./changes/found.ts";
import { bestArrivals, bestOf } from "./reach/arrivals.ts";
import { evidenceOf } from "./reach/evidence.ts";
import type { Arrival } from "./reach/walk.ts";
import { clientsOf } from "./requests.ts";

export interface AffectedEndpoint {
  endpoint: ImpactEndpoint;
  path: ImpactPath;
}

/** The application's routes whose handler, middleware or registration a path ends in. */
export function reachedEndpoints(map: EndpointMap, arrivals: readonly Arrival[]): Map<Endpoint, Arrival> {
  const relevant = map.endpoints.length > 0 ? arrivals : [];
  const within = bestArrivals(relevant);
  const changedWithin = bestArrivals(relevant.filter(({ use }) => use.relation === "changed"));

  const reached = new Map<Endpoint, Arrival>();
  for (const endpoint of map.endpoints) {
    if (endpoint.inTest) continue;
    const { file, line, end, handlers, middleware, mounts } = endpoint;
    const best = bestOf([
      ...[...handlers, ...middleware, { file, start: line, end }].map(within),
      ...mounts.map((mount) => changedWithin({ file: mount.file, start: mount.line, end: mount.line })),
    ]);
    if (best) reached.set(endpoint, best);
  }
  return reached;
}

export function affectedEndpoints(
  analysis: Analysis,
  reached: Map<Endpoint, Arrival>,
  found: Found,
): AffectedEndpoint[] {
  const affected = Array.from(reached, ([{ key, file, line, basis: own }, arrival]): AffectedEndpoint => {
    const basis = arrival.isProven ? own : "possible";
    const doubt = own === "possible" ? { doubt: "registration-shaped" } : {};
    const last: ImpactStep = {
      path: file,
      line,
      symbol: key.slice("endpoint:".length),
      relation: "handles",
      ...doubt,
    };
    const evidence = [...evidenceOf(analysis, arrival), last];
    return { endpoint: { key, path: file, line, basis }, path: { to: key, basis, evidence } };
  });
  const listed = new Set(affected.map(({ endpoint }) => endpoint.key));
  for (const { change, operation } of found.operations) {
    const { key, file: path, line } = operation;
    if (listed.has(key)) continue;
    listed.add(key);
    const evidence = [{ path, line, symbol: change.symbol ?? key, relation: "changed" }];
    affected.push({
      endpoint: { key, path, line, basis: "proven" },
      path: { to: key, basis: "proven", evidence },
    });
  }
  for (const { endpoint } of affected) {
    const requestedBy = clientsOf(analysis, endpoint.key);
    if (requestedBy.length > 0) endpoint.requestedBy = requestedBy;
  }
  return affected.sort((a, b) => Number(a.path.basis !== "proven") - Number(b.path.basis !== "proven"));
}
