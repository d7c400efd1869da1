import type { RepositoryOverview } from "../api/wiki.ts";
import { isProduct, roleOf } from "../base/file-role.ts";
import { relativeTo } from "../base/paths.ts";
import type { WorkspaceManifest } from "../manifests/manifest.ts";
import { declaresTerm } from "../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";

/** Files that a runtime or framework starts from, by their path in the repository. */
const CONVENTIONS: [path: RegExp, name: string][] = [
  [/(?:^|\/)(?:manage\.py|artisan|bin\/rails)$/, "management commands"],
  [/(?:^|\/)(?:[aw]sgi\.py|config\.ru|public\/index\.php)$/, "web server entry"],
  [/(?:^|\/)(?:__main__\.py|Program\.cs)$/, "program"],
  [/^(?:[^/]+\/){0,2}src\/(?:main|server)\.[cm]?[jt]sx?$|^(?:main|server|app)\.[cm]?[jt]s$/, "program"],
  [/^(?:[^/]+\/)?(?:main|app|autoapp|server|run)\.py$/, "application"],
  [/^(?:[^/]+\/){0,2}src\/(?:lib\.rs|index\.[cm]?[jt]sx?)$/, "root module"],
  [/(?:^|\/)(?:config\/routes\.rb|routes\/(?:api|web)\.php)$/, "routes"],
  [/^(?:Dockerfile|Procfile|(?:docker-)?compose\.ya?ml)$/, "deployment"],
];

export function entryPointsOf(
  snapshot: Snapshot,
  files: readonly IndexedFile[],
  manifests: readonly WorkspaceManifest[],
): RepositoryOverview["entryPoints"] {
  const mains = snapshot.structure.postings(declaresTerm("main"));
  const inFiles = files.flatMap((file) => {
    const { path } = file;
    const isMain = ({ name = "", kind = "" }) => /^[mM]ain$/.test(name) && /^(?:function|method)$/.test(kind);
    const main = mains.linesIn(file.id).length > 0 ? snapshot.declarations(file).find(isMain) : undefined;
    if (main && roleOf(path) === "source") return { name: "main function", path, line: main.line };
    const name = CONVENTIONS.find(([pattern]) => pattern.test(relativeTo(file.repo, path)))?.[1];
    return name && isProduct(path) ? { name, path, line: 1 } : [];
  });
  const declared = manifests.flatMap(({ path, entries = [] }) =>
    entries.map((entry) => ({ ...entry, path })),
  );
  const depth = ({ path = "" }) => path.split("/").length;
  const isDeployment = ({ name = "" }) => Number(name === "deployment");
  return [...inFiles, ...declared].sort(
    (a, b) => isDeployment(a) - isDeployment(b) || Math.min(depth(a), 4) - Math.min(depth(b), 4),
  );
}
