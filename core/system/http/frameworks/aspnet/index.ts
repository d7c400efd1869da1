import { cached } from "../../../../base/remember.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { declaredHandler } from "../../../reading/handlers.ts";
import type { RouteReader } from "../../framework.ts";
import { ANY, orElse } from "../../names.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import { addRoutes, isInTest, typesIn } from "../classes.ts";
import { ROUTE_ATTRIBUTES, RouteAttributes } from "./attributes.ts";
import { type Action, actionsOf } from "./controllers.ts";
import { conventionalRoute, conventionalTemplates, DEFAULT_PATTERN, MAPPERS } from "./conventional-routes.ts";
import { CONVENTION_SIGNS, type Conventions, conventionsIn } from "./conventions.ts";
import { actionName, UNTOLD } from "./names.ts";
import { byProject, projectOf } from "./projects.ts";

const VERSION = /\{\w+:apiVersion\}/i;

/** Controllers. Minimal APIs are a row of `ROUTER_FRAMEWORKS`. */
export const aspnet: RouteReader = {
  filters: [
    {
      languages: ["csharp"],
      signs: [
        ...ROUTE_ATTRIBUTES,
        "Controller",
        "ControllerBase",
        "ApiController",
        ...MAPPERS,
        ...CONVENTION_SIGNS,
        "AddControllers",
        "AddMvc",
      ],
      subtypes: true,
      path: /Controller\.cs$|(^|\/)Controllers\//,
    },
  ],

  read(files, { flow, tree }) {
    const attributes = new RouteAttributes(flow);
    const actions = typesIn(flow, files).flatMap((type) => actionsOf(flow, attributes, type));
    if (actions.length === 0) return;
    const sources = files.filter((file) => !isInTest({ file }));
    const conventionsOf = conventionsIn(flow, sources);
    const mapped = sources.flatMap((file) =>
      flow.code(file).calls.flatMap((call) => conventionalRoute(flow, call)),
    );
    const ownRoutes = byProject(flow, mapped);

    /** A library's controllers are mapped by some application, and a verb shows that an action is meant to be reached. */
    const conventional = (action: Action) => {
      const { file } = action.controller;
      const own = ownRoutes.get(projectOf(flow, file));
      if (own) return own.flatMap((route) => conventionalTemplates(route, action));
      const pattern = (action.values.area ? "{area}/" : "") + DEFAULT_PATTERN;
      const usual = action.methods.includes(ANY)
        ? []
        : [{ file, pattern, defaults: new Map(), isWebApi: false }];
      return orElse(closestTo(file, mapped), usual)
        .flatMap((route) => conventionalTemplates(route, action))
        .map((template) => template + ASSUMED);
    };
    const known = new Map<IndexedFile, Conventions>();
    const routes = actions.flatMap((action) => {
      const { controller, handler, at, methods, template } = action;
      const conventions = cached(known, controller.file, () => conventionsOf(controller.file));
      const templates =
        template === undefined ? conventional(action) : [joinPath(conventions.prefix, template)];
      const { area = "", controller: owner, action: own } = action.values;
      const given = "items" in at ? textOf(flow, flow.option(at, "Name")) : undefined;
      const names = [
        actionName(area, owner, own),
        actionName(UNTOLD, owner, own),
        actionName(UNTOLD, UNTOLD, own),
        ...(given ? [given] : []),
      ];
      return templates
        .flatMap((it) => spelt(it, action, conventions.isKebabCase && template !== undefined))
        .map((path) => ({
          router: tree.router("aspnet controllers"),
          framework: "aspnet",
          file: at.file,
          line: at.line,
          path,
          methods,
          names,
          handlers: [declaredHandler(flow, handler)],
        }));
    });
    addRoutes(tree, routes);
  },
};

/** A template with its tokens filled in, once for each API version. */
function spelt(template: string, { values, versions }: Action, isKebabCase: boolean): string[] {
  const texts = new Map(Object.entries(values));
  const path = template.replace(
    /\[(area|controller|action)\]|\{(controller|action)(?:=\w+)?\}/gi,
    (_, token, parameter) => {
      const text = texts.get((token ?? parameter).toLowerCase()) ?? HOLE;
      const words = isKebabCase && token ? text.replace(/([a-z])([A-Z])/g, "$1-$2") : text;
      return words.toLowerCase() + (words === text ? "" : ASSUMED);
    },
  );
  const readable = versions.filter((version) => !version.includes(HOLE));
  if (!VERSION.test(path) || readable.length === 0) return [path];
  return readable.map((version) => path.replace(VERSION, () => version.replace(/\.0$/, "")));
}
