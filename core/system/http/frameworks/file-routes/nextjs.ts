import { JAVASCRIPT } from "../../../../base/languages.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteReader } from "../../framework.ts";
import { exportedMethods } from "./modules.ts";
import { pageTargets } from "./nextjs-pages.ts";
import { baseRouter, below, type Project, projectFinder } from "./projects.ts";
import { fromBrackets, isGroup } from "./segments.ts";

const ROUTE_FILE = /(^|\/)route\.[cm]?[jt]sx?$/;
const PAGES_API = /(^|\/)pages\/api\//;

/** The file's place gives the path, and its exports the methods. */
export const nextjs: RouteReader = {
  filters: [ROUTE_FILE, PAGES_API].map((path) => ({ languages: JAVASCRIPT, path })),

  read(files, context) {
    const { flow, tree } = context;
    const projectOf = projectFinder(context, "next.config");
    for (const file of files) {
      const project = projectOf(file);
      if (project && !project.dependencies.has("next")) continue;
      const isPage = PAGES_API.test(file.path);
      const names = namesBelow(isPage ? "pages" : "app", file, project);
      if (!names) continue;
      const segments = isPage && names.at(-1) !== "index" ? names : names.slice(0, -1);
      if (!isPage && segments.some((it) => it.startsWith("_"))) continue;
      const path = segments
        .filter((it) => isPage || !(isGroup(it) || it.startsWith("@")))
        .map((it) => fromBrackets(it.replace(/^%5F/i, "_")))
        .join("/");
      const router = baseRouter(context, project, "basePath");
      for (const { methods, handlers, line } of isPage
        ? pageTargets(flow, file)
        : exportedMethods(flow, file))
        tree.routes.push({ router, framework: "nextjs", file, line, path, handlers, methods });
    }
  },
};

/** The folders and the file's stem, from below the `app` or `pages` folder. */
function namesBelow(top: string, file: IndexedFile, project: Project | undefined): string[] | undefined {
  const names = below(project?.folder ?? (file.repo || "."), file.path)
    .replace(/\.\w+$/, "")
    .split("/");
  const usual = names[0] === "src" ? 1 : 0;
  if (project && names[usual] === top) return names.slice(usual + 1);
  if (project?.config) return undefined;
  // The application is somewhere below, and its own folder may be called `app` too.
  const at = names.findIndex((it, at) => it === top && names[at + 1] !== "src" && names[at + 1] !== top);
  return at < 0 ? undefined : names.slice(at + 1);
}
