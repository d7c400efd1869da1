import type {
  Actor,
  EndpointOverview,
  PackageOverview,
  RepositoryOverview,
  StoreOverview,
} from "../api/wiki.ts";
import { isProduct, roleOf } from "../base/file-role.ts";
import { groupBy } from "../base/groups.ts";
import { compareText } from "../base/paths.ts";
import { qualifiedName } from "../extract/facts.ts";
import type { WorkspaceManifest } from "../manifests/manifest.ts";
import { nameOfNode } from "../nodes/nodes.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { schemaOf } from "../system/database/columns/index.ts";
import { byCitation, type Database, identityOf } from "../system/database/database.ts";
import type { TableReference } from "../system/database/types.ts";
import type { Variable } from "../system/environment/variables.ts";
import type { EndpointMap } from "../system/http/index.ts";
import type { Packages } from "../system/packages/index.ts";
import type { Handler } from "../system/reading/places.ts";
import { withMentions } from "./mentions.ts";

function firstOfEach<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...groupBy(items, keyOf).values()].flatMap(([first]) => first ?? []);
}

function actorsOf(references: readonly TableReference[], act: TableReference["act"]): Actor[] {
  const acts = references
    .filter((reference) => reference.act === act)
    .sort((a, b) => compareText(b.basis, a.basis));
  return firstOfEach(acts, ({ from }) => from.key).map(({ from, file, line, basis }) => {
    return {
      key: from.key,
      name: from.kind === "file" ? "" : nameOfNode(from),
      path: file.path,
      line,
      basis,
    };
  });
}

export async function tablesOf(
  snapshot: Snapshot,
  database: Database,
  files: readonly IndexedFile[],
): Promise<StoreOverview[]> {
  const references = files
    .filter(({ path }) => isProduct(path))
    .flatMap((file) => database.referencesFrom(file));
  const groups = [...groupBy(references.sort(byCitation), identityOf)].sort(([a], [b]) => compareText(a, b));
  const tables = groups.flatMap(([, group]) =>
    group.slice(0, 1).map(({ kind, name, act, file, line }) => ({
      key: `${kind}:${name}`,
      kind,
      name,
      path: file.path,
      line,
      defined: act === "defines",
      readers: actorsOf(group, "reads"),
      writers: actorsOf(group, "writes"),
      cited: group.map((reference) => ({ path: reference.file.path, line: reference.line })),
    })),
  );
  const mentioned = await withMentions(snapshot, files[0]?.repo ?? ".", tables, ({ name, cited }) => ({
    names: [name],
    cited,
  }));
  const schema = await schemaOf(snapshot);
  return Promise.all(
    mentioned.map(async ({ cited: _, ...table }) => {
      const columns = (table.kind === "table" && (await schema?.columnsOf(table.name))) || [];
      return { ...table, columns: columns.flatMap(({ name, isDropped }) => (isDropped ? [] : name)) };
    }),
  );
}

export function endpointsIn(snapshot: Snapshot, map: EndpointMap, repo: string): EndpointOverview[] {
  const isOwn = ({ file = "" }) => snapshot.fileAt(file)?.repo === repo && isProduct(file);
  const handlerOf = ({ file: path, declaration = -1, start }: Handler) => {
    const file = snapshot.fileAt(path);
    const declared = file && snapshot.declarations(file)[declaration];
    return { name: declared ? qualifiedName(declared) : "", path, line: declared?.line ?? start };
  };
  const served = map.endpoints.filter((endpoint) => !endpoint.inTest && isOwn(endpoint));
  const described = map.operations
    .filter((operation) => operation.endpoints.length === 0 && isOwn(operation))
    .map((operation) => ({ ...operation, handlers: [], basis: "possible" as const }));
  return [...served, ...described]
    .map(({ key, method, path, file, line, basis, handlers }) => {
      return { key, method, route: path, path: file, line, basis, handlers: handlers.map(handlerOf) };
    })
    .sort((a, b) => compareText(a.route, b.route) || compareText(a.method, b.method));
}

export function requestsIn(
  snapshot: Snapshot,
  map: EndpointMap,
  repo: string,
): RepositoryOverview["requests"] {
  const servers = groupBy(
    map.endpoints.filter(({ inTest, file }) => !inTest && isProduct(file)),
    ({ key }) => key,
  );
  return (
    map.requests
      .filter(({ file, inPage }) => !inPage && snapshot.fileAt(file)?.repo === repo)
      // A generated client counts where it calls a route of the workspace.
      .filter(({ file, matches }) => isProduct(file) || (roleOf(file) === "vendored" && matches.length > 0))
      .filter(({ url, matches }) => matches.length > 0 || /[\p{L}\d]/u.test(url))
      .map(({ method, url: sent, file, line, matches }) => {
        // A request by a route's name has no URL of its own, and an unknown host tells the reader nothing.
        const url = sent.replace(/^\{\}(?=\/)/, "") || (servers.get(matches[0]?.key ?? "")?.[0]?.path ?? "");
        const repos = matches
          .flatMap(({ key }) => servers.get(key) ?? [])
          .flatMap((endpoint) => snapshot.fileAt(endpoint.file)?.repo ?? []);
        return { method, url, path: file, line, servedBy: [...new Set(repos)].sort() };
      })
  );
}

export function packagesIn(packages: Packages, manifests: readonly WorkspaceManifest[]): PackageOverview[] {
  const listed = manifests.flatMap((manifest) => {
    const { ecosystem, path, provides, dependencies } = manifest;
    const own = provides ? [{ ...provides, scope: "provided" as const, version: undefined }] : [];
    return [...own, ...dependencies].flatMap(({ name, line, scope, version }): PackageOverview[] => {
      const key = packages.get(ecosystem, name)?.node.key;
      if (key === undefined || scope === "indirect") return [];
      const providers = packages.providersFor(manifest, name);
      return [{ key, ecosystem, name, role: scope, ...(version && { version }), providers, path, line }];
    });
  });
  const roles = ["provided", "runtime", "development"];
  return firstOfEach(
    listed.sort((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role)),
    ({ key }) => key,
  );
}

export function environmentIn(
  snapshot: Snapshot,
  variables: readonly Variable[],
  repo: string,
): RepositoryOverview["environment"] {
  return variables
    .flatMap(({ name, reads }) => {
      const read = reads.find(({ file }) => snapshot.fileAt(file)?.repo === repo && isProduct(file));
      return read ? { name, path: read.file, line: read.line } : [];
    })
    .sort((a, b) => compareText(a.name, b.name));
}
