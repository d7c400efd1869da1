import type { Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { declaredHandler } from "../../../reading/handlers.ts";
import type { RouteContext } from "../../framework.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import type { Route, Router } from "../../route-tree.ts";
import { isConcrete, methodsOf, nearest, siteId, typesIn, withSubtypes } from "../classes.ts";
import { type Annotation, annotationsNamed, pathsIn } from "./annotations.ts";
import { implementedBy } from "./generated-apis.ts";

/** A generated controller passes each call on to the class that implements an interface with this ending. */
export const DELEGATE = "ApiDelegate";

/** How Spring or Micronaut spells a controller. In both, a class takes the annotations of its bases and interfaces. */
export interface ControllerStyle {
  name: string;
  /** Annotations that make a class serve its routes. */
  controllers: string[];
  /** Annotations of a type that describes routes in order to call them. */
  clients: string[];
  prefixes: string[];
  mappings: string[];
  /** Whether a mapping describes a request, unless a controller inherits it. */
  isClient?(mapping: Annotation): boolean;
  methodsOf(mapping: Annotation, prefix: Annotation | undefined): string[];
  spell(path: string, controller: Site): string[];
  routerOf(controller: Site): Router;
}

export function controllerRoutes(
  context: RouteContext,
  files: readonly IndexedFile[],
  style: ControllerStyle,
): Route[] {
  const { flow } = context;
  const has = (site: Site, names: string[]) => annotationsNamed(flow, site, names).length > 0;
  const isDelegate = (type: Site) =>
    flow.writtenBasesOf(type).some((base) => flow.nameAt(base).endsWith(DELEGATE));
  const isMapped = (type: Site) =>
    isDelegate(type) ||
    has(type, [...style.controllers, ...style.prefixes]) ||
    flow.membersOf(type).some((it) => has(it, style.mappings));
  const types = withSubtypes(flow, typesIn(flow, files).filter(isMapped)).map((type) => ({
    type,
    hierarchy: hierarchyOf(flow, type),
  }));
  const inherited = new Set(types.flatMap(({ hierarchy }) => hierarchy.slice(1).map(siteId)));

  return types.flatMap(({ type, hierarchy }) => {
    const isServed =
      isConcrete(flow, type) && (isDelegate(type) || hierarchy.some((it) => has(it, style.controllers)));
    // Any other type with routes is served, if at all, by code that is not here.
    if (!isServed && (inherited.has(siteId(type)) || hierarchy.some((it) => has(it, style.clients))))
      return [];
    const [prefix] = nearest(hierarchy, (it) => annotationsNamed(flow, it, style.prefixes));
    const prefixes = prefix ? pathsIn(flow, prefix) : [""];
    const routes = methodsOf(flow, isServed ? hierarchy : [type]).flatMap((method) =>
      nearest(method, (it) => annotationsNamed(flow, it, style.mappings)).flatMap((mapping) => {
        if (!isServed && style.isClient?.(mapping)) return [];
        const [{ file, line }] = mapping.calls;
        const paths = prefixes.flatMap((start) => pathsIn(flow, mapping).map((own) => joinPath(start, own)));
        return paths
          .flatMap((path) => style.spell(path, type))
          .map((path) => ({
            router: style.routerOf(type),
            framework: style.name,
            file,
            line,
            path: isServed ? path : path + ASSUMED,
            methods: style.methodsOf(mapping, prefix),
            handlers: [declaredHandler(flow, method[0])],
          }));
      }),
    );
    const written = new Set(routes.flatMap(({ handlers }) => handlers.map(({ start }) => start)));
    const generated = (isServed ? implementedBy(context, type) : [])
      .filter(({ handlers }) => !handlers.some(({ start }) => written.has(start)))
      .flatMap(({ operation, ...route }) =>
        prefixes
          .flatMap((start) => style.spell(joinPath(start, operation.ownPath), type))
          .map((path) => ({
            ...route,
            router: style.routerOf(type),
            framework: style.name,
            path: path + ASSUMED,
          })),
      );
    return [...routes, ...generated];
  });
}
