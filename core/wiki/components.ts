// The services and projects inside one repository, and what passes between them.

import type { ComponentOverview, RepositoryOverview, StoreOverview } from "../api/wiki.ts";
import { isProduct, roleOf } from "../base/file-role.ts";
import { folderOf, foldersUpFrom, nameOf, nearest } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import type { WorkspaceManifest } from "../manifests/manifest.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { EndpointMap } from "../system/http/index.ts";
import type { Service } from "../system/services/types.ts";
import type { Channel } from "../system/wiring/types.ts";
import { channelUses, joined, type Use } from "./links.ts";

interface System {
  services: readonly Service[];
  /** Those of the repository's product. */
  manifests: readonly WorkspaceManifest[];
  channels: readonly Channel[];
  routes: EndpointMap;
  tables: readonly StoreOverview[];
}

export function componentsIn(
  snapshot: Snapshot,
  repo: string,
  system: System,
): Pick<RepositoryOverview, "components" | "componentLinks"> {
  const isOwn = (path: string) => snapshot.fileAt(path)?.repo === repo;
  const definitions = system.services.filter(({ file }) => isOwn(file));
  const all = servicesAndProjects(snapshot, repo, definitions, system.manifests);
  const byFolder = new Map(all.toReversed().flatMap(({ folder, name }) => (folder ? [[folder, name]] : [])));
  const holderOf = (path: string) => (isOwn(path) ? nearest(byFolder, folderOf(path)) : undefined);

  const traffic = joined([
    ...requestUses(system.routes, holderOf),
    ...channelUses(system.channels, holderOf),
    ...tableUses(system.tables, holderOf),
  ]);
  const pairs = new Set(traffic.map(({ from, to }) => `${from}\0${to}`));
  const dependencies = definitions.flatMap(({ name: from, depends }) =>
    depends
      .filter(({ name }) => !pairs.has(`${from}\0${name}`))
      .map(
        ({ name, file: path, line }): Use => ({
          from,
          candidates: [name],
          through: "dependency",
          name,
          path,
          line,
        }),
      ),
  );
  const componentLinks = [...traffic, ...joined(dependencies)];
  const linked = new Set(componentLinks.flatMap(({ from, to }) => [from, to]));
  return { components: all.filter(({ key, name }) => key || linked.has(name)), componentLinks };
}

export function servicesAndProjects(
  snapshot: Snapshot,
  repo: string,
  definitions: readonly Service[],
  manifests: readonly WorkspaceManifest[],
): ComponentOverview[] {
  const services = servicesWithFolders(snapshot, repo, definitions, manifests);
  return [...services, ...projectsBeside(services, manifests, repo)];
}

const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** A definition that builds no image is matched to a folder by its name or its image's. */
function servicesWithFolders(
  snapshot: Snapshot,
  repo: string,
  definitions: readonly Service[],
  manifests: readonly WorkspaceManifest[],
): ComponentOverview[] {
  const dockerfiles = snapshot.filesMatching(/(?:^|\/)Dockerfile$/).filter((file) => file.repo === repo);
  const folders = new Set(
    [...manifests, ...dockerfiles].flatMap(({ path }) => foldersUpFrom(folderOf(path)).slice(0, 2)),
  );
  const byName = groupBy(folders, (folder) => plain(nameOf(folder)));
  const named = (name: string | undefined) =>
    name ? byName.get(plain(name))?.find(isProductFolder) : undefined;
  return Array.from(
    groupBy(definitions, ({ name }) => name),
    ([name, alike]) => {
      const folder =
        alike.find((it) => it.folder)?.folder ??
        [name, ...alike.map(({ image }) => image)].map(named).find(Boolean);
      const sets = [...new Set(alike.flatMap((it) => it.sets.map((variable) => variable.name)))];
      const [{ file: path, line }] = alike as [Service];
      return { name, key: `service:${name}`, ...(folder && { folder }), path, line, sets };
    },
  );
}

const isProductFolder = (folder: string) =>
  isProduct(`${folder}/a`) && !/(?:^|\/)(?:charts|kustomize|k8s|deploy\w*)\//.test(folder);

/** The projects that are no part of a service. One that is built from the root is too wide to tell. */
function projectsBeside(
  services: readonly ComponentOverview[],
  manifests: readonly WorkspaceManifest[],
  repo: string,
): ComponentOverview[] {
  const served = new Set(services.map(({ folder }) => folder));
  const projects = [...groupBy(manifests, ({ path }) => folderOf(path))].filter(
    ([folder]) =>
      !foldersUpFrom(folder).some((above) => served.has(above) && (above !== repo || above === folder)),
  );
  const names = groupBy(
    [...services.map(({ name }) => name), ...projects.map(([folder]) => nameOf(folder))],
    (it) => it,
  );
  return projects.map(([folder, [manifest]]) => {
    const isUnique = names.get(nameOf(folder))?.length === 1;
    const name = folder === repo ? "(root)" : isUnique ? nameOf(folder) : `${folder}/`;
    return { name, folder, path: manifest?.path ?? folder, line: manifest?.provides?.line ?? 1, sets: [] };
  });
}

type HolderOf = (path: string) => string | undefined;

export function requestUses({ endpoints, requests }: EndpointMap, holderOf: HolderOf): Use[] {
  const servers = groupBy(
    endpoints.filter(({ inTest, file }) => !inTest && isProduct(file)),
    ({ key }) => key,
  );
  return requests.flatMap(({ file: path, line, matches, testOf }) => {
    const from = testOf || matches.length === 0 ? undefined : holderOf(path);
    if (!from || roleOf(path) === "test") return [];
    const serving = matches.flatMap(({ key }) => servers.get(key) ?? []);
    const candidates = [
      ...new Set(serving.flatMap(({ file, handlers }) => holderOf(handlers[0]?.file ?? file) ?? [])),
    ];
    const [name, isDoubted] = [
      `${serving[0]?.method} ${serving[0]?.path}`,
      matches.every(({ basis }) => basis === "possible"),
    ];
    return { from, candidates, through: "endpoint", name, path, line, isDoubted };
  });
}

/** From the code that uses a table to the component that first defines it. */
function tableUses(tables: readonly StoreOverview[], holderOf: HolderOf): Use[] {
  return tables.flatMap(({ name, defined, readers, writers, ...table }) => {
    const owner = defined && holderOf(table.path);
    return [...readers, ...writers].flatMap(({ path, line }) => {
      const from = holderOf(path);
      return from && owner ? { from, candidates: [owner], through: "table" as const, name, path, line } : [];
    });
  });
}
