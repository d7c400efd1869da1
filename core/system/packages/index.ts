import type { GraphNode } from "../../api/graph.ts";
import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import type { WorkspaceManifest } from "../../manifests/manifest.ts";
import { repoNode } from "../../nodes/nodes.ts";
import type { GraphSource, Link } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { PACKAGES } from "./manifests.ts";

export interface Package {
  /** Cited where it is provided, or else where it is first required. */
  node: GraphNode;
  name: string;
  providers: WorkspaceManifest[];
  /** Every line that names it. */
  places: { path: string; line: number }[];
}

export class Packages {
  readonly manifests: readonly WorkspaceManifest[];
  readonly #byIdentity = new Map<string, Package>();

  constructor(manifests: readonly WorkspaceManifest[]) {
    this.manifests = manifests;
    const ordered = manifests.toSorted((a, b) => Number(isProduct(b.path)) - Number(isProduct(a.path)));
    const add = ({ ecosystem, path }: WorkspaceManifest, name: string, line: number) => {
      const node: GraphNode = { key: `package:${ecosystem}:${name}`, kind: "package", path, line };
      const known: Package = this.get(ecosystem, name) ?? { node, name, providers: [], places: [] };
      known.places.push({ path, line });
      this.#byIdentity.set(identityOf(ecosystem, name), known);
      return known;
    };
    for (const manifest of ordered) {
      if (manifest.provides)
        add(manifest, manifest.provides.name, manifest.provides.line).providers.push(manifest);
    }
    for (const manifest of ordered)
      for (const { name, line } of manifest.dependencies) add(manifest, name, line);
  }

  get all(): Package[] {
    return [...this.#byIdentity.values()];
  }

  get(ecosystem: string, name: string): Package | undefined {
    return this.#byIdentity.get(identityOf(ecosystem, name));
  }

  /** By its whole name in any ecosystem, or by a Maven artifact's own. */
  named(typed: string): Package[] {
    const ending = `:${typed.toLowerCase()}`;
    return this.all.filter(({ node }) => {
      const key = node.key.toLowerCase();
      return key.endsWith(key.startsWith("package:pypi:") ? ending.replace(/[_.]/g, "-") : ending);
    });
  }

  /** The other repositories that provide what a manifest requires. None does if its own repository has it. */
  providersFor({ ecosystem, repo }: WorkspaceManifest, name: string): string[] {
    const providers = this.get(ecosystem, name)?.providers.filter(({ path }) => isProduct(path)) ?? [];
    const repos = [...new Set(providers.map((provider) => provider.repo))];
    return repos.includes(repo) ? [] : repos;
  }
}

function identityOf(ecosystem: string, name: string): string {
  return `${ecosystem}:${ecosystem === "pypi" ? name.replace(/[_.]/g, "-") : name}`.toLowerCase();
}

export function packagesOf(snapshot: Snapshot): Promise<Packages> {
  return snapshot.memo(open);
}

async function open(snapshot: Snapshot): Promise<Packages> {
  return new Packages((await PACKAGES.of(snapshot)).manifests);
}

function linksOf(packages: Packages, manifest: WorkspaceManifest): Link[] {
  const { ecosystem, path, provides } = manifest;
  const repo = repoNode(manifest.repo);
  const own = provides && packages.get(ecosystem, provides.name)?.node;
  const links: Link[] = own
    ? [{ from: repo, to: own, relation: "defines", path, line: provides.line, basis: "proven" }]
    : [];
  for (const { name, line } of manifest.dependencies) {
    const to = packages.get(ecosystem, name)?.node;
    const edge = { relation: "depends", path, line, basis: "proven" } as const;
    for (const from of own ? [repo, own] : [repo]) if (to && to !== from) links.push({ from, to, ...edge });
    const providers = packages.providersFor(manifest, name);
    const doubt = providers.length > 1 && ({ basis: "possible", reason: "several-providers" } as const);
    for (const provider of providers) links.push({ from: repo, to: repoNode(provider), ...edge, ...doubt });
  }
  return links;
}

/** Packages, the repositories that provide them, and what depends on each. */
export const packages: GraphSource = {
  relations: ["depends", "defines"],

  async nodes(snapshot) {
    const found = await packagesOf(snapshot);
    const all = () => found.all.map(({ node }) => node);
    // A folder that is no repository has no node yet, but its manifests need one to hang from.
    const isListed = (repo: string) => snapshot.catalog.repos.some(({ path }) => path === repo);
    const folders = [...new Set(found.manifests.map(({ repo }) => repo))]
      .filter((repo) => !isListed(repo))
      .map(repoNode);
    return {
      all: () => [...folders, ...all()],
      containing: all,
      withKey(key) {
        const [kind, ecosystem = "", ...name] = key.split(":");
        return kind === "package"
          ? found.get(ecosystem, name.join(":"))?.node
          : folders.find((node) => node.key === key);
      },
      named: (name) => found.named(name).map(({ node }) => node),
    };
  },

  async edges(snapshot) {
    const found = await packagesOf(snapshot);
    const linksAt = (end: "from" | "to") => {
      let byKey: Map<string, Link[]> | undefined;
      return ({ kind, key }: GraphNode) => {
        if (kind !== "repo" && kind !== "package") return [];
        byKey ??= groupBy(
          found.manifests.flatMap((manifest) => linksOf(found, manifest)),
          (link) => link[end].key,
        );
        return byKey.get(key) ?? [];
      };
    };
    return { outgoing: linksAt("from"), incoming: linksAt("to") };
  },
};
