import { type Endpoint, endpointsOf } from "../graph/endpoints/index.ts";
import { reachedEndpoints } from "./endpoints.ts";
import { type Arrival, type Reach, type Seed, startAt, walk } from "./reach/walk.ts";
import { pastEndpoint } from "./requests.ts";
import type { Scene } from "./scene.ts";

/** Walks the code from the changes, and on from each route that it reaches to the route's clients. */
export async function trace(scene: Scene, seeds: readonly Seed[]) {
  const reach: Reach = { arrivals: [], unfollowed: [], searched: 0 };
  const routes = new Map<Endpoint, Arrival>();
  let starts = seeds.map(startAt);
  while (starts.length > 0) {
    const arrivals = walk(scene, starts, reach);
    const map = await endpointsOf(scene.snapshot);
    const fresh = [...reachedEndpoints(map, arrivals)].filter(([endpoint]) => !routes.has(endpoint));
    for (const [endpoint, arrival] of fresh) routes.set(endpoint, arrival);
    const onward: Arrival[][] = [];
    for (const [endpoint, arrival] of fresh) onward.push(await pastEndpoint(scene, map, endpoint, arrival));
    starts = onward.flat();
  }
  return { reach, routes };
}
