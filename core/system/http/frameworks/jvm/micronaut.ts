import type { RouteReader } from "../../framework.ts";
import { METHODS } from "../../names.ts";
import { addRoutes } from "../classes.ts";
import { imports, withoutRegexes } from "./annotations.ts";
import { controllerRoutes } from "./controllers.ts";
import { APPLICATION_FILE, JVM, Modules } from "./modules.ts";

const VERBS = METHODS.map((method) => method.charAt(0) + method.slice(1).toLowerCase());

export const micronaut: RouteReader = {
  filters: [{ languages: JVM, signs: ["Controller"] }],
  configPaths: APPLICATION_FILE,

  read(candidates, context) {
    const { flow, tree } = context;
    const files = candidates.filter((file) => imports(flow, file, /^io\.micronaut\.http/));
    if (files.length === 0) return;
    const modules = new Modules(context, []);
    const routes = controllerRoutes(context, files, {
      name: "micronaut",
      controllers: ["Controller"],
      clients: ["Client"],
      prefixes: ["Controller"],
      mappings: VERBS,
      methodsOf: ({ name }) => [name.toUpperCase()],
      spell: (path, { file }) => expanded(withoutRegexes(modules.filled(file, path))),
      routerOf: ({ file }) => modules.routerUnder(modules.setting(file, "micronaut.server.context-path")),
    });
    addRoutes(tree, routes);
  },
};

/** A URI template without its query, and both with and without its optional segments, as `{/id}` is. */
function expanded(template: string): string[] {
  const path = template.replace(/\{[?&#.][^{}]*\}/g, "").replace(/\{\+(\w+)\}/g, "{*$1}");
  const optional = /\{\/(\w+)(:[^{}]*)?\}/g;
  return [
    ...new Set([
      path.replace(optional, (_, name, pattern = "") => withoutRegexes(`/{${name}${pattern}}`)),
      path.replace(optional, ""),
    ]),
  ];
}
