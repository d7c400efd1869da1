// A web project without routes is nearly always one whose routes were missed, and that must not pass in silence.

import type { UnmappedProject } from "../../../api/receipt.ts";
import type { Snapshot } from "../../../store/snapshot.ts";
import { PACKAGES } from "../../packages/manifests.ts";
import type { Endpoint } from "../types.ts";
import { type WebProject, webProjects } from "./projects.ts";
import { routesAmong } from "./served.ts";

/** The web projects in which no route was found. Without `endpoints` it looks for one route in each, and stores nothing. */
export async function unmappedProjects(
  snapshot: Snapshot,
  endpoints?: readonly Endpoint[],
): Promise<WebProject[]> {
  const projects = webProjects(snapshot, (await PACKAGES.peek(snapshot)).manifests);
  // In a partial index the files with the routes may not be parsed yet.
  if (snapshot.isPartial || !projects.some(({ isRead }) => isRead))
    return projects.filter(({ isRead }) => !isRead);
  const hasRoutes = endpoints
    ? routesAmong(snapshot, endpoints)
    : await (await import("./probe.ts")).routeProbe(snapshot);
  return projects.filter(({ isRead, family, folder, repo, mayBePart, uses }) => {
    return !isRead || ![folder, ...uses, ...(mayBePart ? [repo] : [])].some((it) => hasRoutes(it, family));
  });
}

export function reported({ framework, isRead, folder, path, line }: WebProject): UnmappedProject {
  return { folder, framework, reason: isRead ? "no-route-found" : "unsupported-framework", path, line };
}
