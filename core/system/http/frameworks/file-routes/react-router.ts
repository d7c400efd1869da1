import { follow, inFolder } from "../../../../base/folders.ts";
import { groupBy } from "../../../../base/groups.ts";
import { JAVASCRIPT } from "../../../../base/languages.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { CONVENTIONS, modulesIn, type RouteModule } from "./flat-routes.ts";
import { comparedMethods, exported } from "./modules.ts";
import { baseRouter, configuredPath, type Project, projectFinder, scriptAt } from "./projects.ts";
import { configuredModules } from "./route-config.ts";
import { withAndWithoutOptional } from "./segments.ts";

/** The compilers that run loaders on a server. With `react-router` alone they run in the browser. */
const COMPILERS = {
  "@react-router/dev": "react-router",
  "@remix-run/dev": "remix",
  "@remix-run/react": "remix",
};

/** A route module's `loader` answers GET, and its `action` the other methods. */
export const reactRouter: RouteReader = {
  filters: [{ languages: JAVASCRIPT, exports: ["loader", "action"] }],

  read(files, context) {
    const projectOf = projectFinder(context, "react-router.config", "remix.config", "vite.config");
    for (const [project, own] of groupBy(files, projectOf)) {
      const [, framework] = Object.entries(COMPILERS).find(([name]) => project?.dependencies.has(name)) ?? [];
      if (project && framework) addRoutes(project, own, framework, context);
    }
  },
};

function addRoutes(project: Project, files: IndexedFile[], framework: string, context: RouteContext): void {
  const { flow, tree } = context;
  const app = follow(project.folder, configuredPath(flow, project.config, "appDirectory") || "app") ?? ".";
  const router = baseRouter(context, project, "basename");
  const root = scriptAt(flow, app, "root");
  for (const { file, path: written, isPathless, parents } of modulesOf(flow, project, app, files)) {
    if (isPathless) continue;
    const loader = exported(flow, file, "loader");
    const action = exported(flow, file, "action");
    // A module with no component is a resource, for which no layout is loaded.
    const layouts = flow.code(file).facts.exports.has("default") ? [root, ...parents] : [];
    const middleware = layouts.flatMap((it) => exported(flow, it, "loader")?.handlers ?? []);
    for (const path of withAndWithoutOptional(written)) {
      const route = { router, framework, file, path };
      if (loader)
        tree.routes.push({
          ...route,
          methods: ["GET"],
          handlers: loader.handlers,
          line: loader.line,
          middleware,
        });
      if (action)
        tree.routes.push({
          ...route,
          methods: actionMethods(flow, file),
          handlers: action.handlers,
          line: action.line,
        });
    }
  }
}

/** An action gets every method but GET. Forms send POST, and one that expects another looks for it. */
function actionMethods(flow: Flow, file: IndexedFile): string[] {
  return [...new Set(["POST", ...comparedMethods(flow, file)])].filter((it) => it !== "GET" && it !== "HEAD");
}

function modulesOf(flow: Flow, { dependencies }: Project, app: string, files: IndexedFile[]): RouteModule[] {
  const config = exported(flow, scriptAt(flow, app, "routes"), "default");
  if (config) return configuredModules(flow, config.value, files);
  const hasFolders = dependencies.has("@remix-run/v1-route-convention");
  const convention = dependencies.has("remix-flat-routes") ? "hybrid" : hasFolders ? "folders" : "flat";
  return modulesIn(inFolder(app, "routes"), files, CONVENTIONS[convention]);
}
