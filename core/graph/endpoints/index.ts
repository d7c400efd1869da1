import type { Snapshot } from "../../store/snapshot.ts";
import { atlasOf } from "./atlas.ts";
import type { EndpointMap } from "./types.ts";

export type * from "./types.ts";

/** The workspace's endpoints, the documents that describe them and the clients that call them. */
export async function endpointsOf(snapshot: Snapshot): Promise<EndpointMap> {
  const atlas = await atlasOf(snapshot);
  const { map } = atlas;
  await atlas.saved;
  return map;
}
