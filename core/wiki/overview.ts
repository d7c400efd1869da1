import type { Receipt } from "../api/receipt.ts";
import type { Overview, RepositoryOverview } from "../api/wiki.ts";
import { isProduct } from "../base/file-role.ts";
import { groupBy } from "../base/groups.ts";
import { compareText, relativeTo } from "../base/paths.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { databaseOf } from "../system/database/index.ts";
import { variablesOf } from "../system/environment/variables.ts";
import { endpointsOf } from "../system/http/index.ts";
import { reported, unmappedProjects } from "../system/http/unmapped/index.ts";
import { MESSAGES } from "../system/messages/index.ts";
import { packagesOf } from "../system/packages/index.ts";
import { RPC } from "../system/rpc/index.ts";
import { servicesOf } from "../system/services/services.ts";
import { centralFiles } from "./central.ts";
import { channelsIn } from "./channels.ts";
import { foldersOf, languagesOf } from "./code.ts";
import { componentsIn } from "./components.ts";
import { entryPointsOf } from "./entry-points.ts";
import { linksBetween } from "./links.ts";
import { summaryOf } from "./summary.ts";
import { endpointsIn, environmentIn, packagesIn, requestsIn, tablesOf } from "./system.ts";

export const WORKSPACE_PAGE = "index.md";

/** `name` is the root folder's. Files outside any repository are described as one. */
export async function overviewOf(
  snapshot: Snapshot,
  name: string,
  states: Receipt["repos"],
): Promise<Overview> {
  const database = await databaseOf(snapshot);
  const packages = await packagesOf(snapshot);
  const routes = await endpointsOf(snapshot);
  const unmapped = await unmappedProjects(snapshot, routes.endpoints);
  const channels = [...(await RPC.of(snapshot)).channels, ...(await MESSAGES.of(snapshot)).channels];
  const variables = [...(await variablesOf(snapshot)).values()];
  const services = await servicesOf(snapshot);
  const pageNames = new Set([WORKSPACE_PAGE]);
  const repositories: RepositoryOverview[] = [];
  const groups = [...groupBy(snapshot.files, ({ repo }) => repo)].sort(([a], [b]) => compareText(a, b));
  for (const [path, files] of groups) {
    const { head, stale = false, dirty = false } = states.find((state) => state.path === path) ?? {};
    const manifests = packages.manifests.filter(
      (manifest) => manifest.repo === path && isProduct(relativeTo(path, manifest.path)),
    );
    const summary = await summaryOf(snapshot, files);
    const tables = await tablesOf(snapshot, database, files);
    const shownName = path === "." ? name : path;
    repositories.push({
      path,
      name: shownName,
      page: unusedPageName(shownName, pageNames),
      ...(head && { head }),
      stale,
      dirty,
      ...(summary && { summary }),
      files: files.length,
      languages: languagesOf(files),
      folders: foldersOf(path, files),
      entryPoints: entryPointsOf(snapshot, files, manifests),
      centralFiles: await centralFiles(snapshot, files),
      endpoints: endpointsIn(snapshot, routes, path),
      unmapped: unmapped.filter(({ repo }) => repo === path).map(reported),
      requests: requestsIn(snapshot, routes, path),
      channels: channelsIn(snapshot, channels, path),
      tables,
      packages: packagesIn(packages, manifests),
      environment: environmentIn(snapshot, variables, path),
      ...componentsIn(snapshot, path, { services, manifests, channels, routes, tables }),
    });
  }
  return { name, repositories, links: await linksBetween(snapshot, repositories, channels) };
}

/** A name that is safe on every file system, even one that ignores case. */
function unusedPageName(repository: string, used: Set<string>): string {
  const safe = repository.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "");
  const stem = [...safe]
    .slice(0, 60)
    .join("")
    .replace(/^(?:con|prn|aux|nul|com\d|lpt\d|)$/i, "$&_");
  let name = `${stem}.md`;
  for (let number = 2; used.has(name.toLowerCase()); number++) name = `${stem}-${number}.md`;
  used.add(name.toLowerCase());
  return name;
}
