import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf, textsOf } from "../../../../link/flow/strings.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../../../reading/handlers.ts";
import { ANY, METHODS, methodsIn, namesOf, orElse } from "../../names.ts";
import { fromRegExp } from "../../paths.ts";
import type { RouteTarget } from "../../route-tree.ts";
import { annotationsOn } from "../annotations.ts";

/** Django REST framework's actions, and the base classes that bring each. */
const ACTIONS = [
  { name: "list", method: "GET", detail: false, bases: /List\w{0,40}(APIView|ModelMixin)$|ModelViewSet$/ },
  { name: "create", method: "POST", detail: false, bases: /Create(APIView|ModelMixin)$|[:.]ModelViewSet$/ },
  {
    name: "retrieve",
    method: "GET",
    detail: true,
    bases: /Retrieve\w{0,40}(APIView|ModelMixin)$|ModelViewSet$/,
  },
  {
    name: "update",
    method: "PUT",
    detail: true,
    bases: /Update\w{0,40}(APIView|ModelMixin)$|[:.]ModelViewSet$/,
  },
  {
    name: "partial_update",
    method: "PATCH",
    detail: true,
    bases: /Update\w{0,40}(APIView|ModelMixin)$|[:.]ModelViewSet$/,
  },
  {
    name: "destroy",
    method: "DELETE",
    detail: true,
    bases: /Destroy(APIView|ModelMixin)$|[:.]ModelViewSet$/,
  },
];

/** The methods of Django's own generic views. */
const GENERIC_VIEWS: Record<string, RegExp> = {
  GET: /[:.](Template|List|Detail|Redirect|Form|Create|Update|Delete|Login)View$/,
  POST: /[:.](Form|Create|Update|Delete|Login|Logout)View$/,
};

const LIMITS: Record<string, string[]> = {
  require_GET: ["GET"],
  require_POST: ["POST"],
  require_safe: ["GET"],
  api_view: ["GET"],
  require_http_methods: [],
};

/** The methods that a view answers, and the code for each. */
export function targetsOfView(flow: Flow, view: Origin): RouteTarget[] {
  let call = flow.origins(view).flatMap((it) => flow.callAt(it) ?? [])[0];
  const inner = call?.name === "as_view" ? undefined : call?.positional[0];
  if (inner) call = flow.callAt(inner);
  if (call?.name === "as_view" && call.receiver) {
    const [actions] = call.positional;
    const targets = actions ? mappedActions(flow, call.receiver, actions) : classView(flow, call.receiver);
    if (targets.length > 0) return targets;
    return [{ methods: [ANY], handlers: handlersOf(flow, call.receiver) }];
  }
  const handlers = handlersOf(flow, view);
  const methods = handlers.flatMap(({ file: path, declaration }) => {
    const file = flow.snapshot.fileAt(path);
    if (!file || declaration === undefined) return [];
    return annotationsOn(flow, { file, declaration }).flatMap(({ name, positional }) => {
      if (!Object.hasOwn(LIMITS, name)) return [];
      return positional[0] ? methodsIn(flow, positional[0]) : (LIMITS[name] ?? []);
    });
  });
  return [{ methods: methods.length > 0 ? methods : [ANY], handlers }];
}

/** The methods and actions of a mapping such as `{"get": "list"}`. */
export function mappingOf(flow: Flow, value: Origin | undefined): { method: string; name: string }[] {
  return flow
    .origins(value)
    .flatMap((origin) => flow.objectAt(origin) ?? [])
    .flatMap((entry) =>
      textsOf(flow, entry.value).map((name) => ({ method: entry.name.toUpperCase(), name })),
    );
}

/** `ViewSet.as_view({"get": "list"})`. */
function mappedActions(flow: Flow, view: Origin, actions: Origin): RouteTarget[] {
  const [type] = typesOf(flow, view);
  return mappingOf(flow, actions).map(({ method, name }) => ({
    methods: [method],
    handlers: type ? [declaredHandler(flow, methodOf(flow, type, name) ?? type)] : [],
  }));
}

/** One action that a router maps, for every view set that has it. */
export interface RouterAction {
  /** With `{prefix}` and `{lookup}`. */
  url: string;
  /** What follows the basename in its name. */
  suffix: string;
  method: string;
  name: string;
}

export const STANDARD_ACTIONS: RouterAction[] = ACTIONS.map(({ name, method, detail }) => ({
  name,
  method,
  url: detail ? "{prefix}/{lookup}" : "{prefix}",
  suffix: detail ? "detail" : "list",
}));

/** All, unless the class lists some in `http_method_names`. */
function allowedMethods(flow: Flow, type: Site | undefined): string[] {
  const field = type && methodOf(flow, type, "http_method_names");
  const listed = field ? methodsIn(flow, flow.valueOf(field)) : [];
  return METHODS.filter((method) => listed.length === 0 || listed.includes(method));
}

function classView(flow: Flow, view: Origin): RouteTarget[] {
  const bases = namesOf(flow, view);
  const [type] = typesOf(flow, view);
  const own = (name: string) => type && methodOf(flow, type, name);
  return allowedMethods(flow, type).flatMap((method) => {
    const action = ACTIONS.find(
      (it) => it.method === method && bases.some((base) => it.bases.test(base) && base.endsWith("APIView")),
    );
    const isInherited = action || bases.some((base) => GENERIC_VIEWS[method]?.test(base));
    const written = own(method.toLowerCase());
    if (!written && !isInherited) return [];
    const isOwn = written && (written.file === type?.file || !isInherited);
    const site =
      (isOwn ? written : action && (own(action.name) ?? own(action.name.replace("partial_", "")))) ?? type;
    return [{ methods: [method], handlers: site ? [declaredHandler(flow, site)] : [] }];
  });
}

export interface ViewSetRoute extends RouteTarget {
  path: string;
  /** What follows the basename in its name. */
  suffix: string;
}

/** What `router.register(prefix, ViewSet)` adds. */
export function viewSetRoutes(
  flow: Flow,
  prefix: string,
  view: Origin,
  actions: RouterAction[],
): ViewSetRoute[] {
  const [type] = typesOf(flow, view);
  if (!type) return [];
  const bases = namesOf(flow, view);
  const field = methodOf(flow, type, "lookup_url_kwarg") ?? methodOf(flow, type, "lookup_field");
  const lookup = `{${(field && textOf(flow, flow.valueOf(field))) ?? "pk"}}`;
  const detail = `${prefix}/${lookup}`;
  const route = (path: string, suffix: string, methods: string[], site: Site) => ({
    path,
    suffix,
    methods,
    handlers: [declaredHandler(flow, site)],
  });

  const allowed = allowedMethods(flow, type);
  const standard = actions
    .filter(({ method }) => allowed.includes(method))
    .flatMap(({ name, method, url, suffix }) => {
      const own = methodOf(flow, type, name);
      const inherited = ACTIONS.find((action) => action.name === name)?.bases;
      if (!own && !bases.some((base) => inherited?.test(base))) return [];
      const path = url.replace("{prefix}", () => prefix).replace("{lookup}", () => lookup);
      return [route(path, suffix, [method], own ?? type)];
    });
  // An action may come from a mixin, unless a nearer class has a method of its name.
  const members = hierarchyOf(flow, type).flatMap((owner) => flow.membersOf(owner));
  const nearest = new Map(
    members.toReversed().map((site) => [flow.snapshot.declarationAt(site)?.name, site]),
  );
  const extra = [...nearest.values()].reverse().flatMap((site) =>
    annotationsOn(flow, site).flatMap((annotation) => {
      const action = actionOf(flow, type, site, annotation);
      if (!action) return [];
      return route(
        `${action.isDetail ? detail : prefix}/${action.segment}`,
        action.suffix,
        action.methods,
        site,
      );
    }),
  );
  return [...standard, ...extra];
}

/** What `@action(...)` says, or `@other.mapping.delete`, which adds a method to the path of another action. */
function actionOf(flow: Flow, type: Site, site: Site, annotation: Call) {
  const mapping = flow.memberAt(annotation.receiver);
  const isMapped = mapping?.name === "mapping";
  const owner = isMapped ? methodOf(flow, type, flow.nameAt(mapping.holder)) : site;
  const annotations = isMapped && owner ? annotationsOn(flow, owner) : [annotation];
  const action = annotations.find(({ name }) => /^(action|detail_route|list_route)$/.test(name));
  if (!action || !owner) return undefined;
  const listed = methodsIn(flow, flow.option(action, "methods") ?? action.positional[0]);
  const name = flow.snapshot.declarationAt(owner)?.name ?? "";
  return {
    methods: isMapped ? [annotation.name.toUpperCase()] : orElse(listed, ["GET"]),
    isDetail: action.name !== "list_route" && flow.option(action, "detail")?.expr !== UNKNOWN,
    segment: fromRegExp(textOf(flow, flow.option(action, "url_path")) ?? name),
    suffix: textOf(flow, flow.option(action, "url_name")) ?? name.replaceAll("_", "-"),
  };
}
