import { isFirst } from "../../../../../base/groups.ts";
import { cached } from "../../../../../base/remember.ts";
import type { Site } from "../../../../../link/bind/index.ts";
import { basesOf } from "../../../../../link/flow/classes.ts";
import { HOLE } from "../../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../../store/snapshot.ts";
import { declaredHandler } from "../../../../reading/handlers.ts";
import type { LoadingRouteReader, RouteContext } from "../../../framework.ts";
import { METHODS } from "../../../names.ts";
import { ASSUMED, joinPath } from "../../../paths.ts";
import type { Route, Router } from "../../../route-tree.ts";
import { addRoutes, isConcrete, isInTest, siteId, typesIn, withSubtypes } from "../../classes.ts";
import { imports } from "../annotations.ts";
import { implementedBy } from "../generated-apis.ts";
import { JVM } from "../modules.ts";
import { ROOT_SIGNS } from "./mappings.ts";
import { marksOn, type ResourceMethod, resourceMethods } from "./resources.ts";
import { dropwizardSettings, ROOT_FILES, rootsIn } from "./roots.ts";

const PACKAGES = /^(javax|jakarta)\.ws\.rs/;
const OTHER_FRAMEWORKS = /^(org\.springframework\.web|io\.micronaut\.http)/;
/** A class that implements a generated interface may name nothing of JAX-RS. */
const IMPLEMENTATION = /(Resource|(Resource|Api|ApiService)Impl)\.(java|kt)$/;

type Roots = (resource: Site) => Router[];

/** Quarkus, Jersey, Dropwizard, RESTEasy and CXF. Only a class is served, so a client's interface has no routes. */
export const jaxRs: LoadingRouteReader = {
  filters: [
    {
      languages: JVM,
      signs: [...METHODS, "Produces", "PathParam", ...ROOT_SIGNS],
      path: IMPLEMENTATION,
      subtypes: true,
    },
  ],
  configPaths: ROOT_FILES,

  async load(snapshot) {
    const settings = await dropwizardSettings(snapshot);
    return { read: (files, context) => read(files, context, settings) };
  },
};

function read(
  files: readonly IndexedFile[],
  context: RouteContext,
  settings: RouteContext["configFiles"],
): void {
  const { flow, tree } = context;
  const hasMarks = (site: Site) => marksOn(flow, site).length > 0;
  const usesJaxRs = (file: IndexedFile) => imports(flow, file, PACKAGES);
  const marked = typesIn(flow, files.filter(usesJaxRs)).filter((type) =>
    [type, ...flow.membersOf(type)].some(hasMarks),
  );
  const types = withSubtypes(flow, marked).filter((type) => isConcrete(flow, type));
  const others = files.filter(
    (file) => (IMPLEMENTATION.test(file.path) || usesJaxRs(file)) && !imports(flow, file, OTHER_FRAMEWORKS),
  );
  const generated = typesIn(flow, others)
    .filter((type) => !flow.membersOf(type).some(hasMarks))
    .flatMap((type) => implementedBy(context, type).map((it) => ({ type, ...it })));
  if (types.length + generated.length === 0) return;

  const rootsOf = rootsIn(files, types, context, settings);
  const routes = writtenRoutes(types, rootsOf, context);
  for (const { type, operation, ...route } of generated) {
    for (const router of rootsOf(type)) {
      // Where nothing else gives the base path, the generator has put it in the interface.
      const path = /\w/.test(router.defaultMount?.prefix ?? "") ? operation.ownPath : operation.path;
      routes.push({ ...route, router, framework: "jax-rs", path: path + ASSUMED });
    }
  }
  addRoutes(tree, routes);
}

function writtenRoutes(types: readonly Site[], rootsOf: Roots, { flow, tree }: RouteContext): Route[] {
  const known = new Map<string, ResourceMethod[]>();
  const methodsOf = (type: Site) => cached(known, siteId(type), () => resourceMethods(flow, type));
  const located = (type: Site) => tree.router(`${siteId(type)} sub-resource`);
  const routes: Route[] = [];
  const pending: Site[] = [];
  const seen = new Set<string>();
  const add = (
    { at: { file, line }, verb, handler, subResources }: ResourceMethod,
    router: Router,
    path: string,
  ) => {
    const handlers = [declaredHandler(flow, handler)];
    if (verb) routes.push({ router, framework: "jax-rs", file, line, path, methods: [verb], handlers });
    for (const { type, isOneOfSeveral } of subResources) {
      located(type).mounts.push({
        parent: router,
        prefix: isOneOfSeveral ? path + ASSUMED : path,
        file,
        line,
      });
      if (isFirst(seen, siteId(type))) pending.push(type);
    }
  };

  const inherited = new Set(types.flatMap((type) => (isInTest(type) ? [] : basesOf(flow, type).map(siteId))));
  const returned = new Set(
    types.flatMap(methodsOf).flatMap(({ subResources }) => subResources.map(({ type }) => siteId(type))),
  );
  for (const type of types) {
    const isReturned = returned.has(siteId(type));
    const roots = rootsOf(type);
    for (const method of methodsOf(type)) {
      const { prefix, path } = method;
      // A class that a locator returns is seldom a root too. One without a path has a locator, even if none was found.
      if (isReturned ? !/\w/.test(prefix ?? "") : prefix === undefined && inherited.has(siteId(type)))
        continue;
      for (const root of roots)
        add(method, root, joinPath(prefix ?? HOLE, path) + (isReturned ? ASSUMED : ""));
    }
  }
  for (const type of pending) for (const method of methodsOf(type)) add(method, located(type), method.path);
  return routes;
}
