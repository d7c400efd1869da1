import type { Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { declaredHandler, fileHandler } from "../../../reading/handlers.ts";
import type { RouteReader } from "../../framework.ts";
import { joinPath } from "../../paths.ts";
import type { Route } from "../../route-tree.ts";
import { addRoutes, methodsOf, nameOf, typesIn, typesNamed } from "../classes.ts";
import { attributesNamed } from "./attributes.ts";
import { pageName } from "./names.ts";
import { partsOf } from "./projects.ts";

const PAGE = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.{1,400})\.cshtml$/;
const DIRECTIVE = /^[ \t]{0,8}@page\b(?:[ \t]+"([^"\n]*)")?/m;
const MODEL = /^[ \t]{0,8}@model[ \t]+([\w.]+)/m;
const HANDLER = /^On(Get|Post|Put|Patch|Delete|Head|Options)([A-Z]\w*)?$/;
const HANDLER_PARAMETER = /\{handler\??\}/i;

/** A page's route comes from its file's path and its `@page` directive, and its handlers from its model. */
export const razorPages: RouteReader = {
  filters: [
    { languages: ["csharp"], signs: ["PageModel"], path: /\.cshtml\.cs$/ },
    { languages: ["cshtml"], path: PAGE },
  ],
  configPaths: PAGE,

  read(_, { flow, tree, configFiles }) {
    const shared = { router: tree.router("razor pages"), framework: "aspnet" };
    for (const [file, text] of configFiles) {
      const [, area = "", page] = PAGE.exec(file.path) ?? [];
      const directive = page && DIRECTIVE.exec(text);
      if (!directive) continue;
      const template = directive[1] ?? "";
      const paths = /^~?\//.test(template)
        ? [template.replace(/^~/, "")]
        : [...new Set([page.replace(/(^|\/)Index$/i, ""), page])].map((it) => joinPath(area, it, template));
      const routes = handlersOf(flow, modelOf(flow, file, text)).flatMap(({ site, method, name }): Route[] =>
        paths.map((path) => ({
          ...shared,
          file: site.file,
          line: flow.snapshot.declarationAt(site)?.line ?? 1,
          // Without the parameter, a handler's name goes in the query.
          path: path.replace(HANDLER_PARAMETER, name),
          methods: [method],
          names: [pageName(area, page, name)],
          handlers: [declaredHandler(flow, site)],
        })),
      );
      if (!routes.some(({ methods }) => methods.includes("GET"))) {
        const line = text.slice(0, directive.index).split("\n").length;
        for (const path of paths)
          routes.push({
            ...shared,
            file,
            line,
            path: path.replace(HANDLER_PARAMETER, ""),
            methods: ["GET"],
            handlers: [fileHandler(file)],
            names: [pageName(area, page, "")],
          });
      }
      addRoutes(tree, routes);
    }
  },
};

export const isPage = (text: string) => DIRECTIVE.test(text);

export function modelOf(flow: Flow, page: IndexedFile, text: string): Site | undefined {
  const name = MODEL.exec(text)?.[1]?.split(".").at(-1);
  if (!name) return undefined;
  const behind = flow.snapshot.fileAt(`${page.path}.cs`);
  const own = typesIn(flow, behind ? [behind] : []).find((type) => nameOf(flow, type) === name);
  return own ?? closestTo(page, typesNamed(flow, name))[0];
}

export function handlersOf(
  flow: Flow,
  model: Site | undefined,
): { site: Site; method: string; name: string }[] {
  const hierarchy = model ? hierarchyOf(flow, model).flatMap((type) => partsOf(flow, type)) : [];
  return methodsOf(flow, hierarchy).flatMap(([site]) => {
    const [, verb, name = ""] = HANDLER.exec(nameOf(flow, site).replace(/Async$/, "")) ?? [];
    const isHandler =
      flow.hasModifier(site, "public") && attributesNamed(flow, site, "NonHandler").length === 0;
    return verb && isHandler ? { site, method: verb.toUpperCase(), name } : [];
  });
}
