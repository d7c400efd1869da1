import type { Snapshot } from "../../store/snapshot.ts";
import { endpointIndexOf } from "./endpoint-index.ts";
import type { EndpointMap } from "./types.ts";

export type * from "./types.ts";

/** The workspace's endpoints, the documents that describe them and the clients that call them. */
export async function endpointsOf(snapshot: Snapshot): Promise<EndpointMap> {
  const endpointIndex = await endpointIndexOf(snapshot);
  await endpointIndex.save();
  return endpointIndex.map;
}
