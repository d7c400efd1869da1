import { JAVASCRIPT, type Language } from "../../../base/languages.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { ANY, METHODS, words } from "../names.ts";

/** A framework in which routes are added by calling methods of a router object. */
export interface RouterFramework {
  name: string;
  languages: readonly Language[];
  /** Names that a file which makes or receives a router mentions. */
  signs: string;
  /** The `namesOf` the functions that make a router, and of routers' types. */
  factories: RegExp;
  /** Those `factories` whose router serves nothing until it is mounted. */
  needsMount?: RegExp;
  /** An application can be mounted on another, since there is no separate kind of router for that. */
  nests?: boolean;
  /** Those `factories` whose first argument is the prefix, unless an option gives one. */
  takesPrefix?: RegExp;
  /** The `namesOf` a module that is a router itself. */
  global?: RegExp;
  /** Receivers that count as `possible` routers when nothing else is known of them. */
  likelyNames?: RegExp;
  /** What an untyped parameter that holds a router is usually called. */
  parameters?: string;
  /** By method name, the HTTP method of `router.get(path, ...handlers)`. */
  verbs: Record<string, string>;
  /** Methods that take the HTTP method from an option, a first argument, the path or the handler. */
  routes?: Record<string, "option" | "first" | "pattern" | "handler">;
  /** Functions that wrap a route's options and return them unchanged. */
  optionHelpers?: string;
  /** The HTTP method of a route that names none. */
  defaultMethod?: string;
  /** `router.mount(prefix, child)`. */
  mounts?: string;
  /** Methods that give a router for a prefix. */
  groups?: string;
  /** Those `mounts` and `groups` that pass a router to a callback, as its first parameter. */
  blocks?: string;
  /** Methods that add middleware, and others that return their router. */
  chainable?: string;
  /** Every method of a router returns it, as extension methods do by convention. */
  fluent?: boolean;
  /** The options that hold a prefix, in a call of a factory or a mount. */
  prefix?: string;
  /** A mount's prefix takes the place of the router's own. */
  replacesPrefix?: boolean;
  /** The handler comes before its middleware. */
  handlerFirst?: boolean;
  /** Its `verbs` add a route only when they are used as decorators. */
  verbsAreDecorators?: boolean;
  /** No other library has methods named like its `verbs`, so a call of one is a route whatever it is given. */
  verbsAreUnique?: boolean;
  /** A handler may be a class with a method for each HTTP method. */
  hasClassViews?: boolean;
  /** A mount may name its router in a string, such as `"bills.api.router"`. */
  mountsByName?: boolean;
}

const verbs = (spell: (method: string) => string, ...any: string[]) =>
  Object.fromEntries([...METHODS.map((it) => [spell(it), it]), ...any.map((name) => [name, ANY])]);
const lower = (method: string) => method.toLowerCase();
const title = (method: string) => method.charAt(0) + lower(method.slice(1));
const PYTHON = { languages: ["python"], verbsAreDecorators: true, hasClassViews: true } as const;

export const ROUTER_FRAMEWORKS: readonly RouterFramework[] = [
  {
    name: "fastify",
    languages: JAVASCRIPT,
    signs: "fastify Fastify FastifyInstance FastifyPluginAsync FastifyPluginCallback fp register",
    factories: /^(fastify)?:(default\.)?([Ff]astify|FastifyInstance)$|^fastify:$/,
    needsMount: /FastifyInstance$/,
    likelyNames: /^fastify$/,
    parameters: "fastify",
    verbs: verbs(lower, "all"),
    routes: { route: "option" },
    mounts: "register",
    blocks: "register",
    chainable:
      "withTypeProvider addHook addSchema addContentTypeParser decorate decorateRequest decorateReply " +
      "setErrorHandler setNotFoundHandler setValidatorCompiler setSerializerCompiler setSchemaErrorFormatter",
    prefix: "prefix",
  },
  {
    name: "hono",
    languages: JAVASCRIPT,
    signs: "Hono OpenAPIHono",
    factories: /:(OpenAPI)?Hono$|^hono\/factory:.*createApp$/,
    nests: true,
    verbs: verbs(lower, "all"),
    routes: { on: "first", openapi: "option" },
    optionHelpers: "createRoute",
    mounts: "route",
    groups: "basePath",
    chainable: "use onError notFound",
  },
  {
    name: "koa",
    languages: JAVASCRIPT,
    signs: "Koa KoaRouter",
    factories: /^(koa|koa-router|@koa\/router):(Router)?$/,
    needsMount: /router:/,
    verbs: { ...verbs(lower, "all"), del: "DELETE" },
    mounts: "use",
    chainable: "routes middleware",
    prefix: "prefix",
  },
  {
    name: "express",
    languages: JAVASCRIPT,
    signs: "express Express Router Application app router",
    factories:
      /^express(-promise-router|-serve-static-core)?:(I?Router|Express|Application)?$|^:express(\.Router)?$/,
    needsMount: /Router$|promise-router/,
    likelyNames: /^(app|server|router|routes|\w+Router)$/,
    parameters: "app router server",
    verbs: verbs(lower, "all"),
    mounts: "use",
    groups: "route",
    chainable: "set enable disable param",
  },
  {
    name: "fastapi",
    ...PYTHON,
    signs: "FastAPI APIRouter",
    factories: /[:.](FastAPI|APIRouter)$/,
    needsMount: /APIRouter$/,
    verbs: verbs(lower),
    routes: { api_route: "option", add_api_route: "option", add_route: "option" },
    defaultMethod: "GET",
    mounts: "include_router mount",
    prefix: "prefix",
  },
  {
    name: "django-ninja",
    ...PYTHON,
    signs: "NinjaAPI NinjaExtraAPI Router add_router",
    factories: /^ninja(_extra)?[\w.]*:(Ninja(Extra)?API|Router)$/,
    needsMount: /^/,
    verbs: verbs(lower),
    routes: { api_operation: "first" },
    mounts: "add_router",
    mountsByName: true,
  },
  {
    name: "flask-restx",
    ...PYTHON,
    signs: "Api Namespace",
    factories: /^flask_rest(x|plus):(Api|Namespace)$/,
    needsMount: /Namespace$/,
    takesPrefix: /Namespace$/,
    verbs: {},
    routes: { route: "option", add_resource: "option" },
    defaultMethod: "GET",
    mounts: "add_namespace",
    groups: "namespace",
    prefix: "prefix path",
    replacesPrefix: true,
  },
  {
    name: "flask",
    ...PYTHON,
    signs: "Flask Blueprint Quart Api route add_url_rule",
    factories: /[:.](Flask|Blueprint|Quart)$|^flask_restful:Api$|^flask_smorest:Api$/,
    needsMount: /Blueprint$/,
    likelyNames: /^(app|bp|blueprint|\w+_bp)$/,
    verbs: verbs(lower),
    routes: { route: "option", add_url_rule: "option", add_resource: "option" },
    defaultMethod: "GET",
    mounts: "register_blueprint",
    prefix: "url_prefix prefix",
    replacesPrefix: true,
  },
  {
    name: "gin",
    languages: ["go"],
    signs: "gin RouterGroup GET POST PUT DELETE Group",
    factories: /\/gin:(New|Default|Engine|RouterGroup|IRouter|IRoutes)$|^:(Engine|RouterGroup)$/,
    needsMount: /(RouterGroup|IRouter|IRoutes)$/,
    verbs: verbs(String, "Any"),
    routes: { Handle: "first", Match: "first" },
    groups: "Group",
    chainable: "Use",
  },
  {
    name: "echo",
    languages: ["go"],
    signs: "echo",
    factories: /\/echo(\/v\d)?:(New|Echo|Group)$/,
    needsMount: /Group$/,
    verbs: verbs(String, "Any"),
    routes: { Add: "first", Match: "first" },
    groups: "Group",
    chainable: "Use",
    handlerFirst: true,
  },
  {
    name: "chi",
    languages: ["go"],
    signs: "chi Get Post Mount Route",
    factories: /\/chi(\/v\d)?:(NewRouter|NewMux|Router|Mux)$/,
    needsMount: /:Router$/,
    nests: true,
    verbs: verbs(title),
    routes: { Method: "first", MethodFunc: "first", Handle: "pattern", HandleFunc: "pattern" },
    mounts: "Mount",
    groups: "Route Group With",
    blocks: "Route Group",
    chainable: "Use",
  },
  {
    name: "fiber",
    languages: ["go"],
    signs: "fiber",
    factories: /\/fiber(\/v\d)?:(New|App|Router)$/,
    needsMount: /:Router$/,
    verbs: verbs(title, "All"),
    mounts: "Mount",
    groups: "Route Group",
    blocks: "Route",
    chainable: "Use",
  },
  {
    name: "httprouter",
    languages: ["go"],
    signs: "httprouter",
    factories: /\/httprouter:(New|Router)$/,
    verbs: verbs(String),
    routes: { Handle: "first", Handler: "first", HandlerFunc: "first" },
  },
  {
    name: "gorilla",
    languages: ["go"],
    signs: "PathPrefix Subrouter",
    factories: /gorilla\/mux:(NewRouter|Router)$/,
    verbs: {},
    routes: { Handle: "pattern", HandleFunc: "pattern" },
    groups: "PathPrefix NewRoute",
    chainable: "Use Subrouter StrictSlash",
  },
  {
    name: "net/http",
    languages: ["go"],
    signs: "Handle HandleFunc",
    factories: /^net\/http:(NewServeMux|ServeMux)$/,
    global: /^net\/http:(DefaultServeMux)?$/,
    verbs: {},
    routes: { Handle: "pattern", HandleFunc: "pattern" },
  },
  {
    name: "axum",
    languages: ["rust"],
    signs: "Router",
    factories: /^axum\b.*[:.]Router(\.new)?$|^:(axum\.)?Router(\.new)?$/,
    nests: true,
    verbs: {},
    routes: { route: "handler" },
    mounts: "nest merge",
    chainable: "layer route_layer with_state fallback fallback_service nest_service",
  },
  {
    name: "aspnet",
    languages: ["csharp"],
    signs: "MapGet MapPost MapPut MapPatch MapDelete MapMethods MapGroup",
    factories:
      /[:.](WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)(\.Create|\.CreateBuilder\.\(\)\.Build)?$/,
    needsMount: /(IEndpointRouteBuilder|RouteGroupBuilder)$/,
    likelyNames: /^/,
    verbs: verbs((method) => `Map${title(method)}`),
    verbsAreUnique: true,
    groups: "MapGroup",
    fluent: true,
  },
];

/** The methods that add to a router or make one from it. */
export function callsOf({ verbs, routes = {}, mounts = "", groups = "" }: RouterFramework): string[] {
  return [...Object.keys({ ...verbs, ...routes }), ...words(mounts), ...words(groups)].filter(Boolean);
}

/** Whether a field of space-separated names includes one. */
export const lists = (names: string | undefined, name: string) => !!names && words(names).includes(name);

export function frameworksOf({ language }: IndexedFile): RouterFramework[] {
  return ROUTER_FRAMEWORKS.filter(({ languages }) => languages.includes(language));
}
