import { folderOf, foldersUpFrom, inFolder } from "../../../../base/folders.ts";
import { isWithin } from "../../../../base/paths.ts";
import { cached } from "../../../../base/remember.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext } from "../../framework.ts";
import { pathsOf } from "../../path-texts.ts";
import { joinPath, unmarked } from "../../paths.ts";
import { Router } from "../../route-tree.ts";

const EXTENSIONS = ["ts", "tsx", "js", "jsx", "mts", "mjs", "cjs"];

/** A configuration file shows that its framework is in use, even if another package brings it. */
const CONFIGURED: Record<string, string> = {
  "next.config": "next",
  "nuxt.config": "nuxt",
  "nitro.config": "nitro",
  "svelte.config": "@sveltejs/kit",
  "astro.config": "astro",
  "react-router.config": "@react-router/dev",
  "remix.config": "@remix-run/dev",
};

/** A folder with a `package.json` or the framework's configuration file. */
export interface Project {
  folder: string;
  config: IndexedFile | undefined;
  /** What it and the packages around it depend on, in any scope, since these frameworks are also build tools. */
  dependencies: ReadonlySet<string>;
}

/** The script at a path that lacks its extension. */
export function scriptAt(flow: Flow, folder: string, stem: string): IndexedFile | undefined {
  return EXTENSIONS.flatMap((it) => flow.snapshot.fileAt(inFolder(folder, `${stem}.${it}`)) ?? [])[0];
}

export function below(folder: string, path: string): string {
  return folder === "." ? path : path.slice(folder.length + 1);
}

/** Finds the project of a file. `configs` are the names of the configuration files, without extensions. */
export function projectFinder(
  { flow, dependenciesIn }: RouteContext,
  ...configs: string[]
): (file: IndexedFile) => Project | undefined {
  const declaredIn = (folder: string) => dependenciesIn(inFolder(folder, "package.json"));
  const known = new Map<string, Project | null>();
  const projectAt = (folder: string, repo: string) =>
    cached(known, folder, () => {
      const [config] = configs.flatMap((name) => scriptAt(flow, folder, name) ?? []);
      if (!config && declaredIn(folder).length === 0) return null;
      const names = foldersUpFrom(folder)
        .filter((it) => isWithin(it, repo || "."))
        .flatMap(declaredIn);
      const shown = configs.flatMap((name) => (scriptAt(flow, folder, name) && CONFIGURED[name]) || []);
      return { folder, config, dependencies: new Set([...names, ...shown]) };
    });
  return ({ path, repo }) => {
    for (const folder of foldersUpFrom(folderOf(path))) {
      const project = projectAt(folder, repo);
      if (project || folder === repo) return project ?? undefined;
    }
    return undefined;
  };
}

/** A path that a configuration file sets. One that may be empty or cannot be read is a deployment's option. */
export function configuredPath(
  flow: Flow,
  config: IndexedFile | undefined,
  key: string,
  within?: string,
): string | undefined {
  const entries = config ? flow.code(config).entries : [];
  const values = entries.flatMap(({ name, value }) => {
    if (name !== (within ?? key)) return [];
    return within ? (flow.entry(value, key) ?? []) : value;
  });
  const paths = values.flatMap((value) => pathsOf(flow, value));
  if (paths.some((path) => joinPath(unmarked(path)) === "/")) return "";
  return paths.find((path) => !path.includes(HOLE));
}

/** The router of a project's routes, below the base path that its configuration sets. */
export function baseRouter(
  { flow, tree }: RouteContext,
  project: Project | undefined,
  key: string,
  within?: string,
): Router {
  const config = project?.config;
  const router = tree.router(`${project?.folder} ${key}`);
  if (!config || router.mounts.length > 0) return router;
  const prefix = configuredPath(flow, config, key, within);
  if (prefix) router.mounts.push({ parent: new Router(), prefix, file: config, line: 1, isBase: true });
  return router;
}
