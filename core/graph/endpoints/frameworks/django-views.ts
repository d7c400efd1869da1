import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../file-code.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../handlers.ts";
import { ANY, METHODS, methodsIn, namesOf, orElse } from "../names.ts";
import { fromRegExp } from "../paths.ts";
import type { Route } from "../route-tree.ts";
import { textOf, textsOf } from "../texts.ts";
import type { Tracer } from "../tracer.ts";
import { annotationsOn } from "./annotations.ts";

type Served = Pick<Route, "methods" | "handlers">;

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
export function servedBy(tracer: Tracer, view: Origin): Served[] {
  let call = tracer.origins(view).flatMap((it) => tracer.callAt(it) ?? [])[0];
  const inner = call?.name === "as_view" ? undefined : call?.positional[0];
  if (inner) call = tracer.callAt(inner);
  if (call?.name === "as_view" && call.receiver) {
    const [actions] = call.positional;
    const served = actions ? mappedActions(tracer, call.receiver, actions) : classView(tracer, call.receiver);
    if (served.length > 0) return served;
    return [{ methods: [ANY], handlers: handlersOf(tracer, call.receiver) }];
  }
  const handlers = handlersOf(tracer, view);
  const methods = handlers.flatMap(({ file: path, declaration }) => {
    const file = tracer.snapshot.fileAt(path);
    if (!file || declaration === undefined) return [];
    return annotationsOn(tracer, { file, declaration }).flatMap(({ name, positional }) => {
      if (!Object.hasOwn(LIMITS, name)) return [];
      return positional[0] ? methodsIn(tracer, positional[0]) : (LIMITS[name] ?? []);
    });
  });
  return [{ methods: methods.length > 0 ? methods : [ANY], handlers }];
}

/** `ViewSet.as_view({"get": "list"})`. The facts keep no keys of a dictionary, so the action's name gives the method. */
function mappedActions(tracer: Tracer, view: Origin, actions: Origin): Served[] {
  const [type] = typesOf(tracer, view);
  const names = tracer.origins(actions).flatMap((origin) => {
    const dictionary = tracer.at(origin);
    return dictionary.kind === "collection"
      ? textsOf(tracer, { file: origin.file, expr: dictionary.of })
      : [];
  });
  return names.map((name) => ({
    methods: [ACTIONS.find((action) => action.name === name)?.method ?? ANY],
    handlers: type ? [declaredHandler(tracer, methodOf(tracer, type, name) ?? type)] : [],
  }));
}

/** All, unless the class lists some in `http_method_names`. */
function allowedMethods(tracer: Tracer, type: Site | undefined): string[] {
  const field = type && methodOf(tracer, type, "http_method_names");
  const listed = field ? methodsIn(tracer, tracer.valueOf(field)) : [];
  return METHODS.filter((method) => listed.length === 0 || listed.includes(method));
}

function classView(tracer: Tracer, view: Origin): Served[] {
  const bases = namesOf(tracer, view);
  const [type] = typesOf(tracer, view);
  const own = (name: string) => type && methodOf(tracer, type, name);
  return allowedMethods(tracer, type).flatMap((method) => {
    const action = ACTIONS.find(
      (it) => it.method === method && bases.some((base) => it.bases.test(base) && base.endsWith("APIView")),
    );
    const isInherited = action || bases.some((base) => GENERIC_VIEWS[method]?.test(base));
    const written = own(method.toLowerCase());
    if (!written && !isInherited) return [];
    const isOwn = written && (written.file === type?.file || !isInherited);
    const site =
      (isOwn ? written : action && (own(action.name) ?? own(action.name.replace("partial_", "")))) ?? type;
    return [{ methods: [method], handlers: site ? [declaredHandler(tracer, site)] : [] }];
  });
}

/** What `router.register(prefix, ViewSet)` adds. */
export function viewSetRoutes(tracer: Tracer, prefix: string, view: Origin): (Served & { path: string })[] {
  const [type] = typesOf(tracer, view);
  if (!type) return [];
  const bases = namesOf(tracer, view);
  const field = methodOf(tracer, type, "lookup_url_kwarg") ?? methodOf(tracer, type, "lookup_field");
  const detail = `${prefix}/{${(field && textOf(tracer, tracer.valueOf(field))) ?? "pk"}}`;
  const route = (path: string, methods: string[], site: Site) => ({
    path,
    methods,
    handlers: [declaredHandler(tracer, site)],
  });

  const allowed = allowedMethods(tracer, type);
  const standard = ACTIONS.filter(({ method }) => allowed.includes(method)).flatMap((action) => {
    const own = methodOf(tracer, type, action.name);
    if (!own && !bases.some((base) => action.bases.test(base))) return [];
    return [route(action.detail ? detail : prefix, [action.method], own ?? type)];
  });
  const extra = tracer.membersOf(type).flatMap((site) =>
    annotationsOn(tracer, site).flatMap((mark) => {
      const action = actionOf(tracer, type, site, mark);
      if (!action) return [];
      return route(`${action.isDetail ? detail : prefix}/${action.segment}`, action.methods, site);
    }),
  );
  return [...standard, ...extra];
}

/** What `@action(...)` says, or `@other.mapping.delete`, which adds a method to the path of another action. */
function actionOf(tracer: Tracer, type: Site, site: Site, mark: Call) {
  const code = tracer.code(site.file);
  const mapping = mark.receiver && tracer.at(mark.receiver);
  const isMapped = mapping?.kind === "member" && mapping.name === "mapping";
  const owner = isMapped ? methodOf(tracer, type, code.nameAt(mapping.of)) : site;
  const marks = isMapped && owner ? annotationsOn(tracer, owner) : [mark];
  const action = marks.find(({ name }) => /^(action|detail_route|list_route)$/.test(name));
  if (!action || !owner) return undefined;
  const listed = methodsIn(tracer, tracer.option(action, "methods") ?? action.positional[0]);
  const name = tracer.declarationAt(owner)?.name ?? "";
  return {
    methods: isMapped ? [mark.name.toUpperCase()] : orElse(listed, ["GET"]),
    isDetail: action.name !== "list_route" && tracer.option(action, "detail")?.expr !== UNKNOWN,
    segment: fromRegExp(textOf(tracer, tracer.option(action, "url_path")) ?? name),
  };
}
