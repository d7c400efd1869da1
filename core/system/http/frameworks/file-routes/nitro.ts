import { groupBy } from "../../../../base/groups.ts";
import { JAVASCRIPT } from "../../../../base/languages.ts";
import type { RouteReader } from "../../framework.ts";
import { ANY, words } from "../../names.ts";
import { exported } from "./modules.ts";
import { baseRouter, below, configuredPath, type Project, projectFinder } from "./projects.ts";
import { fromBrackets, isGroup } from "./segments.ts";

const IN_NUXT = /^((?:src\/|app\/|layers\/[^/]+\/)?server\/)(api|routes|middleware)\//;
const IN_NITRO = /^((?:src\/)?(?:server\/)?)(api|routes|middleware)\//;
const SUFFIXES = /(?:\.(get|post|put|patch|delete|head|options))?(?:\.(?:dev|prod|prerender))?\.\w+$/;
const IGNORED = /(^|\/)-|\.(d|spec|test)\.\w+$/;

/** The server of Nuxt. A file's default export serves its path, for the method that ends its name or else for all. */
export const nitro: RouteReader = {
  filters: [
    {
      languages: JAVASCRIPT,
      path: /(^|\/)server\/(api|routes)\//,
      signs: words(
        "defineEventHandler eventHandler defineHandler defineCachedEventHandler cachedEventHandler",
      ),
    },
  ],

  read(files, context) {
    const { flow, tree } = context;
    const projectOf = projectFinder(context, "nuxt.config", "nitro.config");
    const scanned = files.flatMap((file) => {
      const project = projectOf(file);
      const inProject = project ? below(project.folder, file.path) : "";
      const [start, , kind] = (project && layoutOf(project)?.exec(inProject)) || [];
      const handler = start && !IGNORED.test(inProject) && exported(flow, file, "default");
      return project && handler ? { file, project, kind, handler, name: inProject.slice(start.length) } : [];
    });
    for (const [project, own] of groupBy(scanned, (it) => it.project)) {
      const isNuxt = layoutOf(project) === IN_NUXT;
      const router = baseRouter(context, project, "baseURL", isNuxt ? "app" : undefined);
      const api = configuredPath(flow, project.config, "apiBaseURL", isNuxt ? "nitro" : undefined) || "api";
      const middleware = own.flatMap(({ kind, handler }) => (kind === "middleware" ? handler.handlers : []));
      for (const {
        file,
        kind,
        name,
        handler: { handlers, line },
      } of own) {
        if (kind === "middleware") continue;
        const methods = [SUFFIXES.exec(name)?.[1]?.toUpperCase() ?? ANY];
        const segments = name
          .replace(SUFFIXES, "")
          .replace(/(^|\/)index$/, "")
          .split("/");
        const path = [
          kind === "api" ? api : "",
          ...segments.filter((it) => !isGroup(it)).map(fromBrackets),
        ].join("/");
        tree.routes.push({
          router,
          framework: isNuxt ? "nuxt" : "nitro",
          file,
          line,
          path,
          methods,
          handlers,
          middleware,
        });
      }
    }
  },
};

function layoutOf({ dependencies, config }: Project): RegExp | undefined {
  const isNuxt = dependencies.has("nuxt") || dependencies.has("nuxt3");
  if (isNuxt && !config?.path.includes("nitro.config")) return IN_NUXT;
  return dependencies.has("nitropack") || dependencies.has("nitro") ? IN_NITRO : undefined;
}
