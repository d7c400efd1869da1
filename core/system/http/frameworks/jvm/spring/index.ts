import { cached } from "../../../../../base/remember.ts";
import type { Site } from "../../../../../link/bind/index.ts";
import type { RouteReader } from "../../../framework.ts";
import { ANY, METHODS, methodsIn, orElse } from "../../../names.ts";
import type { Router } from "../../../route-tree.ts";
import { addRoutes, siteId } from "../../classes.ts";
import { type Annotation, elementOf, imports, withoutRegexes } from "../annotations.ts";
import { controllerRoutes, DELEGATE } from "../controllers.ts";
import { APPLICATION_FILE, JVM, Modules } from "../modules.ts";
import { functionalRoutes, ROUTER_FUNCTIONS } from "./functions.ts";
import { PREFIX_SIGNS, prefixesInCode } from "./prefixes.ts";

const VERBS = new Map(
  METHODS.flatMap((method) =>
    ["Mapping", "Exchange"].map(
      (it) => [`${method.charAt(0)}${method.slice(1).toLowerCase()}${it}`, method] as const,
    ),
  ),
);
const GENERAL = ["RequestMapping", "HttpExchange"];
const CONTROLLERS = ["RestController", "Controller"];
const STARTER = "SpringBootApplication";

export const spring: RouteReader = {
  filters: [
    {
      languages: JVM,
      signs: [...VERBS.keys(), ...GENERAL, ...CONTROLLERS, STARTER, ...PREFIX_SIGNS, ...ROUTER_FUNCTIONS],
      signEndings: [DELEGATE],
      subtypes: true,
    },
  ],
  configPaths: APPLICATION_FILE,

  read(candidates, context) {
    const { flow, tree } = context;
    const files = candidates.filter((file) => !imports(flow, file, /^io\.micronaut\.http/));
    if (files.length === 0) return;
    const starters = files.filter((file) => flow.code(file).calls.some(({ name }) => name === STARTER));
    const modules = new Modules(context, starters);
    const inCode = prefixesInCode(flow, files, modules);
    const configured = ({ file }: Pick<Site, "file">) => [
      ...modules.setting(
        file,
        "server.servlet.context-path",
        "server.context-path",
        "spring.webflux.base-path",
      ),
      ...modules.setting(file, "spring.mvc.servlet.path", "server.servlet.path", "server.servlet-path"),
    ];
    const routers = new Map<string, Router>();
    const listed = (it: Annotation | undefined) =>
      it ? elementOf(flow, it, "method").flatMap((value) => methodsIn(flow, value)) : [];

    const routes = controllerRoutes(context, files, {
      name: "spring",
      controllers: CONTROLLERS,
      clients: ["FeignClient", "ReactiveFeignClient"],
      prefixes: GENERAL,
      mappings: [...VERBS.keys(), ...GENERAL],
      methodsOf(mapping, prefix) {
        const verb = VERBS.get(mapping.name);
        return orElse([...new Set([...(verb ? [verb] : listed(mapping)), ...listed(prefix)])], [ANY]);
      },
      isClient: ({ name }) => name.endsWith("Exchange"),
      spell: (path, { file }) => [withoutRegexes(modules.filled(file, path))],
      routerOf: (type) =>
        cached(routers, siteId(type), () => modules.routerUnder([...configured(type), ...inCode(type)])),
    });
    addRoutes(tree, routes);
    for (const route of files.flatMap((file) => functionalRoutes(flow, file)))
      tree.routes.push({ ...route, router: modules.routerUnder(configured(route)) });
  },
};
