import type { Cited, RepositoryLink, RepositoryOverview } from "../api/wiki.ts";
import { isProduct } from "../base/file-role.ts";
import { groupBy } from "../base/groups.ts";
import { fileImports } from "../link/file-imports.ts";
import { importTableOf } from "../link/import-table.ts";
import { openModules } from "../link/modules.ts";
import type { Snapshot } from "../store/snapshot.ts";

/** One use of something that any of `candidates` may provide. */
interface Use extends Cited {
  from: string;
  candidates: readonly string[];
  through: RepositoryLink["through"];
  name: string;
}

/** Who depends on whom. A link is only possible where several repositories offer the same thing. */
export async function linksBetween(
  snapshot: Snapshot,
  repositories: readonly RepositoryOverview[],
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

  return joined([...uses, ...(await importsAcross(snapshot))]);
}

/** One link for each pair of repositories, way and basis, cited at its first use. */
function joined(uses: readonly Use[]): RepositoryLink[] {
  const links = new Map<string, RepositoryLink>();
  for (const { from, candidates, through, name, path, line } of uses) {
    if (candidates.includes(from)) continue;
    // Nothing says that two repositories use one database.
    const basis = candidates.length > 1 || through === "table" ? "possible" : "proven";
    for (const to of candidates) {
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
