import { cached } from "../../../../base/remember.ts";
import type { Site } from "../../../../link/bind/index.ts";
import { basesOf, hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestFile } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { declaredHandler, methodOf } from "../../../reading/handlers.ts";
import type { RouteContext } from "../../framework.ts";
import { ANY, orElse } from "../../names.ts";
import type { Mount, Route, RouteTree } from "../../route-tree.ts";
import { barePlaceholders } from "../php/placeholders.ts";
import { apiRoutes } from "./api-platform.ts";
import type { Imports } from "./imports.ts";
import { attributeMarkings, commentMarkings, type Marking } from "./markings.ts";

export const API_SETTINGS = /config\/packages\/api_platform\.ya?ml$/;

export function addRoute({ routes }: RouteTree, route: Omit<Route, "framework">): void {
  routes.push({
    ...route,
    framework: "symfony",
    path: barePlaceholders(route.path),
    methods: orElse([...route.methods], [ANY]),
  });
}

/** Adds the routes that attributes and doc comments give to the classes of some files. */
export function addControllers(
  files: readonly IndexedFile[],
  texts: Map<IndexedFile, string>,
  imports: Imports,
  { flow, tree, configFiles }: RouteContext,
): void {
  const inComments = new Map<IndexedFile, Map<number, Marking[]>>();
  const markingsOn = ({ file, declaration }: Site) => [
    ...attributeMarkings(flow, { file, declaration }),
    ...(cached(inComments, file, () => commentMarkings(flow, file, texts.get(file) ?? "")).get(declaration) ??
      []),
  ];
  const classes = files.flatMap((file) =>
    flow.snapshot
      .declarations(file)
      .flatMap(({ kind }, declaration) => (kind === "class" ? { file, declaration } : [])),
  );
  const idOf = ({ file, declaration }: Site) => `${file.id} symfony ${declaration}`;
  const bases = new Set(classes.flatMap((type) => basesOf(flow, type)).map(idOf));
  const settings = [...configFiles.keys()].filter(({ path }) => API_SETTINGS.test(path));

  for (const type of classes) {
    const { file } = type;
    const routerFor = (id: string, mounts: () => Mount[]) => {
      const router = tree.router(id);
      if (!router.needsMount) router.mounts.push(...mounts());
      router.needsMount = true;
      return router;
    };
    for (const route of apiRoutes(flow, type, configFiles.get(closestFile(file, settings) ?? file) ?? "")) {
      const router = routerFor(`${idOf(type)} api`, () => imports.apiMounts(file));
      tree.routes.push({ ...route, router, file, framework: "api-platform" });
    }
    const own = markingsOn(type);
    // A base without a prefix is abstract as a rule, and its routes are those of its subclasses.
    if (own.length === 0 && bases.has(idOf(type))) continue;
    const actions = actionsOf(flow, type).flatMap((action) =>
      markingsOn(action).map((it) => ({ action, ...it })),
    );
    const invoke = actions.length === 0 ? methodOf(flow, type, "__invoke") : undefined;
    const [outer] = invoke ? [] : own;
    for (const { action, ...marking } of invoke ? own.map((it) => ({ action: invoke, ...it })) : actions) {
      const route = {
        router: routerFor(idOf(type), () => imports.mountsOf(file)),
        file: invoke ? file : action.file,
        line: marking.line,
        methods: [...new Set([...(outer?.methods ?? []), ...marking.methods])],
        handlers: [declaredHandler(flow, action)],
        names: marking.name ? [(outer?.name ?? "") + marking.name] : [],
      };
      for (const path of pathsUnder(outer?.paths ?? [""], marking.paths)) addRoute(tree, { ...route, path });
    }
  }
}

/** A class's methods, with those that it inherits and does not declare anew. */
function actionsOf(flow: Flow, type: Site): Site[] {
  const members = hierarchyOf(flow, type)
    .flatMap((owner) => flow.membersOf(owner))
    .reverse();
  const methods = members.filter((it) => flow.snapshot.declarationAt(it)?.kind === "method");
  return [...new Map(methods.map((it) => [flow.snapshot.declarationAt(it)?.name, it])).values()];
}

/** Symfony puts no slash between the two. Where both have one for each locale, they go in pairs. */
function pathsUnder(prefixes: string[], paths: string[]): string[] {
  if (prefixes.length === paths.length) return paths.map((path, at) => prefixes[at] + path);
  return prefixes.flatMap((prefix) => paths.map((path) => prefix + path));
}
