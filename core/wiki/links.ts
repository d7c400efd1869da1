import type { Cited, RepositoryLink, RepositoryOverview } from "../api/wiki.ts";
import { isProduct } from "../base/file-role.ts";
import { groupBy } from "../base/groups.ts";
import { fileImports } from "../link/file-imports.ts";
import { importTableOf } from "../link/import-table.ts";
import { openModules } from "../link/modules.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { Channel } from "../system/wiring/types.ts";

/** One use of something that any of `candidates` may provide. */
export interface Use extends Cited {
  from: string;
  candidates: readonly string[];
  through: RepositoryLink["through"];
  isDoubted?: boolean;
  name: string;
}

/** Who depends on whom. A link is only possible where several repositories offer the same thing. */
export async function linksBetween(
  snapshot: Snapshot,
  repositories: readonly RepositoryOverview[],
  channels: readonly Channel[],
): Promise<RepositoryLink[]> {
  const defined = repositories.flatMap(({ path, tables }) =>
    tables.flatMap(({ key, defined }) => (defined ? { key, repo: path } : [])),
  );
  const owners = groupBy(defined, ({ key }) => key.toLowerCase());
  const uses = repositories.flatMap(({ path: from, packages, requests, tables }): Use[] => [
    ...packages.map((used) => ({ ...used, from, candidates: used.providers, through: "package" as const })),
    ...requests.map(({ method, url, servedBy, path, line }): Use => {
      return { from, candidates: servedBy, through: "endpoint", name: `${method} ${url}`, path, line };
    }),
    ...tables.map((used) => {
      const candidates = (owners.get(used.key.toLowerCase()) ?? []).map(({ repo }) => repo);
      return { ...used, from, candidates, through: "table" as const };
    }),
  ]);

  return joined([
    ...uses,
    ...channelUses(channels, (path) => snapshot.fileAt(path)?.repo),
    ...(await importsAcross(snapshot)),
  ]);
}

/** The product's RPC calls and messages, between whatever `holderOf` says that a file belongs to. */
export function channelUses(
  channels: readonly Channel[],
  holderOf: (path: string) => string | undefined,
): Use[] {
  return channels.flatMap(({ kind: through, name, offers, requests }) => {
    const handlers = offers.flatMap(({ handlers }) => handlers).filter(({ file }) => isProduct(file));
    const candidates = [...new Set(handlers.flatMap(({ file }) => holderOf(file) ?? []))];
    return requests.flatMap(({ file: path, line, basis }) => {
      const from = isProduct(path) && holderOf(path);
      return from ? { from, candidates, through, name, path, line, isDoubted: basis === "possible" } : [];
    });
  });
}

/** The others that a use reaches, and how surely. */
export function usedBy({ from, candidates, through, isDoubted }: Use): {
  targets: string[];
  basis: RepositoryLink["basis"];
} {
  // A topic goes to all its subscribers.
  const isBroadcast = through === "topic";
  // Nothing says that two repositories use one database.
  const isUnsure = isDoubted || (candidates.length > 1 && !isBroadcast) || through === "table";
  const targets =
    candidates.includes(from) && !isBroadcast ? [] : candidates.filter((other) => other !== from);
  return { targets, basis: isUnsure ? "possible" : "proven" };
}

/** One link for each pair, way and basis, cited at its first use. */
export function joined(uses: readonly Use[]): RepositoryLink[] {
  const links = new Map<string, RepositoryLink>();
  for (const use of uses) {
    const { from, through, name, path, line } = use;
    const { targets, basis } = usedBy(use);
    for (const to of targets) {
      const identity = [from, to, through, basis].join("\0");
      const link = links.get(identity) ?? { from, to, through, basis, names: [], path, line };
      link.names.push(name);
      links.set(identity, link);
    }
  }
  return [...links.values()].map((link) => ({ ...link, names: [...new Set(link.names)] }));
}

async function importsAcross(snapshot: Snapshot): Promise<Use[]> {
  const [table, modules] = [await importTableOf(snapshot), await openModules(snapshot)];
  return snapshot.files
    .filter(
      ({ id, repo, path }) =>
        table.importsOf(id).some((other) => snapshot.file(other).repo !== repo) && isProduct(path),
    )
    .flatMap((file) =>
      fileImports(modules, file).map(({ imported: { specifier, line }, files }): Use => {
        const candidates = [...new Set(files.map(({ repo }) => repo))];
        return { from: file.repo, candidates, through: "import", name: specifier, path: file.path, line };
      }),
    );
}
