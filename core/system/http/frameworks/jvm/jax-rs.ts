import { isFirst } from "../../../../base/groups.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import type { RouteReader } from "../../framework.ts";
import { basesOf, declaredHandler, typesOf } from "../../handlers.ts";
import { METHODS, orElse } from "../../names.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import type { Route, Router } from "../../route-tree.ts";
import {
  addRoutes,
  isConcrete,
  isInTest,
  type Method,
  methodsOf,
  nearest,
  siteId,
  typesIn,
  withSubtypes,
} from "../classes.ts";
import {
  type Annotation,
  annotationsNamed,
  elementOf,
  imports,
  pathsIn,
  withoutRegexes,
} from "./annotations.ts";
import { implementedBy } from "./generated-apis.ts";
import { ROOT_FILES, ROOT_SIGNS, rootsIn } from "./jax-rs-roots.ts";
import { JVM } from "./modules.ts";

const MARKS = [...METHODS, "HttpMethod", "Path"];
const IMPLEMENTATION = /(Resource|(Resource|Api|ApiService)Impl)\.(java|kt)$/;
const OTHER_FRAMEWORKS = /^(org\.springframework\.web|io\.micronaut\.http)/;
const PACKAGES = /^(javax|jakarta)\.ws\.rs/;

/** A method that answers requests, or that returns the object which does. */
interface ResourceMethod {
  method: Method;
  path: Annotation | undefined;
  verb: Annotation | undefined;
}

/** Quarkus, Jersey, Dropwizard, RESTEasy and CXF. Only a class is served, so a client's interface has no routes. */
export const jaxRs: RouteReader = {
  filters: [
    {
      languages: JVM,
      signs: [...METHODS, "Produces", "PathParam", ...ROOT_SIGNS],
      path: IMPLEMENTATION,
      subtypes: true,
    },
  ],
  configPaths: ROOT_FILES,

  read(files, context) {
    const { flow, tree } = context;
    const annotated = files.filter((file) => imports(flow, file, PACKAGES));
    const isMarked = (type: Site) =>
      [type, ...flow.membersOf(type)].some((it) => marksOn(flow, it).length > 0);
    const types = withSubtypes(flow, typesIn(flow, annotated).filter(isMarked)).filter((it) =>
      isConcrete(flow, it),
    );
    const generated = typesIn(
      flow,
      files.filter((file) => IMPLEMENTATION.test(file.path) || imports(flow, file, PACKAGES)),
    )
      .filter(
        (type) =>
          !imports(flow, type.file, OTHER_FRAMEWORKS) &&
          !flow.membersOf(type).some((it) => marksOn(flow, it).length > 0),
      )
      .flatMap((type) => implementedBy(context, type).map((it) => ({ type, ...it })));
    if (types.length + generated.length === 0) return;
    const rootOf = rootsIn(files, context);
    const located = (type: Site) => tree.router(`${siteId(type)} sub-resource`);
    const routes: Route[] = [];

    const add = (type: Site, router: Router, prefix: string): Site[] =>
      resourceMethods(flow, type).flatMap(({ method, path, verb }) => {
        const [{ file, line }] = (verb ?? path)?.calls ?? [{ ...method[0], line: 1 }];
        const whole = joinPath(prefix, pathOf(flow, path));
        if (verb) {
          const named =
            verb.name === "HttpMethod" ? textOf(flow, verb.calls.at(-1)?.positional[0]) : verb.name;
          const handlers = [declaredHandler(flow, method[0])];
          routes.push({
            router,
            framework: "jax-rs",
            file,
            line,
            path: whole,
            methods: [named ?? verb.calls[0].name],
            handlers,
          });
          return [];
        }
        const children = returnedBy(flow, method).filter((child) => isInTest(type) || !isInTest(child));
        for (const child of children)
          located(child).mounts.push({ parent: router, prefix: whole, file, line });
        return children;
      });

    const pathOn = (type: Site) =>
      nearest([type, ...basesOf(flow, type)], (it) => annotationsNamed(flow, it, ["Path"]))[0];
    const inherited = new Set(
      types.flatMap((type) =>
        basesOf(flow, type)
          .filter(() => !isInTest(type))
          .map(siteId),
      ),
    );
    const returned = new Set(
      types.flatMap((type) =>
        resourceMethods(flow, type).flatMap(({ method, verb }) =>
          verb ? [] : returnedBy(flow, method).map(siteId),
        ),
      ),
    );
    const children = types.flatMap((type) => {
      const path = pathOn(type);
      const prefix = pathOf(flow, path);
      // A class that a locator returns is seldom registered as a root too, and one without a path is served by a locator or not at all.
      if (returned.has(siteId(type)) && !/\w/.test(prefix)) return [];
      if (!path && inherited.has(siteId(type))) return [];
      const isSure = path && !returned.has(siteId(type));
      return rootOf(type).flatMap((root) =>
        add(type, root, isSure ? prefix : `${path ? prefix : HOLE}${ASSUMED}`),
      );
    });
    const seen = new Set<string>();
    for (const child of children) {
      if (isFirst(seen, siteId(child))) children.push(...add(child, located(child), ""));
    }
    for (const { type, operation, ...route } of generated) {
      for (const router of rootOf(type)) {
        // Where nothing else gives the base path, the generator has put it in the interface.
        const path = /\w/.test(router.defaultMount?.prefix ?? "") ? operation.ownPath : operation.path;
        routes.push({ ...route, router, framework: "jax-rs", path: path + ASSUMED });
      }
    }
    addRoutes(tree, routes);
  },
};

/** Retrofit has annotations of the same names, whose verbs take a path. */
function marksOn(flow: Flow, site: Site): Annotation[] {
  return annotationsNamed(flow, site, MARKS).filter(
    ({ name, calls }) => !METHODS.includes(name) || calls[0].items.length === 0,
  );
}

function pathOf(flow: Flow, path: Annotation | undefined): string {
  return path && elementOf(flow, path, "value").length > 0
    ? withoutRegexes(pathsIn(flow, path)[0] ?? "")
    : "";
}

/** A method that has any of the annotations itself inherits none. */
function resourceMethods(flow: Flow, type: Site): ResourceMethod[] {
  return methodsOf(flow, [type, ...basesOf(flow, type)]).flatMap((method) => {
    const marks = nearest(method, (it) => marksOn(flow, it));
    const path = marks.find(({ name }) => name === "Path");
    const verbs = marks.filter(({ name }) => name !== "Path");
    return orElse<Annotation | undefined>(verbs, path ? [undefined] : []).map((verb) => ({
      method,
      path,
      verb,
    }));
  });
}

/** The classes that a sub-resource locator makes, or else those of its declared type. */
function returnedBy(flow: Flow, [method]: Method): Site[] {
  const returns = flow.functionAt(flow.valueOf(method))?.returns;
  if (returns === undefined) return [];
  const declared = { file: method.file, expr: returns };
  // As in `context.getResource(Lines.class)`.
  const given = (value: Origin) =>
    /^(getResource|initResource|select|getInstance)$/.test(flow.callAt(value)?.name ?? "")
      ? flow.callAt(value)?.positional
      : undefined;
  const made = flow.origins(declared).flatMap((value) => given(value) ?? value);
  const classesOf = (values: Origin[]) =>
    withSubtypes(
      flow,
      values.flatMap((value) => typesOf(flow, value)),
    ).filter((type) => isConcrete(flow, type));
  return orElse(classesOf(made), classesOf([declared, ...flow.typeArgumentsAt(declared)]));
}
