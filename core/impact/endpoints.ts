import type { ImpactEndpoint, ImpactPath, ImpactStep } from "../api/index.ts";
import type { Endpoint, EndpointMap, Handler } from "../graph/endpoints/index.ts";
import { addTo } from "../link/folders.ts";
import type { Found } from "./changes/found.ts";
import { linesIn } from "./edits/edit.ts";
import { evidenceOf } from "./reach/evidence.ts";
import type { Arrival } from "./reach/walk.ts";
import type { Scene } from "./scene.ts";

export interface AffectedEndpoint {
  endpoint: ImpactEndpoint;
  path: ImpactPath;
}

/** Relations by which a line is reached without anything on it being affected. */
const WHOLE_FILE = /^(?:imports|loads|runs-under)$/;

/** The application's routes whose handler, middleware or registration a path ends in. */
export function reachedEndpoints(map: EndpointMap, arrivals: readonly Arrival[]): Map<Endpoint, Arrival> {
  const within = arrivalsByHandler(map.endpoints.length > 0 ? arrivals : []);
  const reached = new Map<Endpoint, Arrival>();
  for (const endpoint of map.endpoints) {
    if (endpoint.inTest) continue;
    const { file, line, end, mounts } = endpoint;
    const registration = within({ file, start: line, end });
    const mounted = mounts.flatMap((mount) =>
      within({ file: mount.file, start: mount.line, end: mount.line }),
    );
    const ways = [
      ...[...endpoint.handlers, ...endpoint.middleware].flatMap(within),
      ...registration,
      ...mounted.filter(({ use }) => use.relation === "changed"),
    ];
    const best = ways.find(({ isProven }) => isProven) ?? ways[0];
    if (best) reached.set(endpoint, best);
  }
  return reached;
}

/** Gives the arrivals in a declaration, or on some lines, in their own order. */
function arrivalsByHandler(arrivals: readonly Arrival[]): (handler: Handler) => Arrival[] {
  const positions = new Map<string, number[]>();
  for (const [position, { use }] of arrivals.entries()) {
    if (WHOLE_FILE.test(use.relation) || use.isHolder) continue;
    addTo(positions, `line ${use.line} ${use.user.file.path}`, position);
    addTo(positions, `declaration ${use.user.declaration} ${use.user.file.path}`, position);
  }
  return ({ file, declaration, start, end }) => {
    const places =
      declaration === undefined
        ? Array.from(linesIn([{ start, end }]), (line) => `line ${line}`)
        : [`declaration ${declaration}`];
    const found = places.flatMap((place) => positions.get(`${place} ${file}`) ?? []);
    return found.sort((a, b) => a - b).flatMap((position) => arrivals[position] ?? []);
  };
}

export function affectedEndpoints(
  scene: Scene,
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
    const evidence = [...evidenceOf(scene, arrival), last];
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
  return affected.sort((a, b) => Number(a.path.basis !== "proven") - Number(b.path.basis !== "proven"));
}
