// Treats an HTTP request as a call of the endpoint's handler, so that a chain can cross from client to server.
import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { endpointIndexOf } from "../../system/http/endpoint-index.ts";

export interface CallEdge {
  from: Site;
  to: Site;
  line: number;
}

/** From each function of the product that makes a request to the named handler that answers it. */
export async function requestsAsCalls(snapshot: Snapshot): Promise<CallEdge[]> {
  const endpointIndex = await endpointIndexOf(snapshot);
  if (!endpointIndex.clientFiles.some(({ path }) => isProduct(path))) return [];
  const { requests, endpoints } = endpointIndex.map;
  await endpointIndex.table();
  const byKey = groupBy(endpoints, ({ key }) => key);
  const siteAt = (path: string, declaration = -1): Site[] => {
    const file = snapshot.fileAt(path);
    return file && declaration >= 0 ? [{ file, declaration }] : [];
  };
  return requests.flatMap(({ file, owner, line, matches: [match, ...others] }) => {
    // A request that fits several endpoints is not followed, since the choice would be arbitrary.
    const answering = match && others.length === 0 ? (byKey.get(match.key) ?? []) : [];
    const handlers = answering.flatMap(({ handlers }) =>
      handlers.flatMap((it) => siteAt(it.file, it.declaration)),
    );
    return siteAt(file, owner).flatMap((from) => handlers.map((to) => ({ from, to, line })));
  });
}
