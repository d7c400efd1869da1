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
  makers: RegExp;
  /** Those `makers` whose router serves nothing until it is mounted. */
  parts?: RegExp;
  /** Applications and their parts are made alike. */
  nests?: boolean;
  /** Those `makers` whose first argument is the prefix, unless an option gives one. */
  named?: RegExp;
  /** The `namesOf` a module that is a router itself. */
  global?: RegExp;
  /** Receivers that count as `possible` routers when nothing else is known of them. */
  guessed?: RegExp;
  /** What an untyped parameter that holds a router is usually called. */
  parameters?: string;
  /** By method name, the HTTP method of `router.get(path, ...handlers)`. */
  verbs: Record<string, string>;
  /** Methods that take the HTTP method from an option, a first argument, the path or the handler. */
  routes?: Record<string, "option" | "first" | "pattern" | "handler">;
  /** Functions that return the options of a route as they are given. */
  describers?: string;
  /** The method of such a route that names none. */
  usual?: string;
  /** `router.mount(prefix, child)`. */
  mounts?: string;
  /** Methods that give a router for a prefix. */
  groups?: string;
  /** Those mounts and groups that hand their router to a function, as its first parameter. */
  blocks?: string;
  /** Methods that add middleware, and others that return their router. */
  uses?: string;
  /** Every method of a router returns it, as extension methods do by convention. */
  fluent?: boolean;
  /** The options that hold a prefix, in a maker or a mount. */
  prefix?: string;
  /** A mount's prefix takes the place of the router's own. */
  replacesPrefix?: boolean;
  /** The handler comes before its middleware. */
  handlerFirst?: boolean;
}

const verbs = (spell: (method: string) => string, ...any: string[]) =>
  Object.fromEntries([...METHODS.map((it) => [spell(it), it]), ...any.map((name) => [name, ANY])]);
const lower = (method: string) => method.toLowerCase();
const title = (method: string) => method.charAt(0) + lower(method.slice(1));

export const ROUTER_FRAMEWORKS: readonly RouterFramework[] = [
  {
    name: "fastify",
    languages: JAVASCRIPT,
    signs: "fastify Fastify FastifyInstance FastifyPluginAsync FastifyPluginCallback fp register",
    makers: /^(fastify)?:(default\.)?([Ff]astify|FastifyInstance)$|^fastify:$/,
    parts: /FastifyInstance$/,
    guessed: /^fastify$/,
    parameters: "fastify",
    verbs: verbs(lower, "all"),
    routes: { route: "option" },
    mounts: "register",
    blocks: "register",
    uses:
      "withTypeProvider addHook addSchema addContentTypeParser decorate decorateRequest decorateReply " +
      "setErrorHandler setNotFoundHandler setValidatorCompiler setSerializerCompiler setSchemaErrorFormatter",
    prefix: "prefix",
  },
  {
    name: "hono",
    languages: JAVASCRIPT,
    signs: "Hono OpenAPIHono",
    makers: /:(OpenAPI)?Hono$|^hono\/factory:.*createApp$/,
    nests: true,
    verbs: verbs(lower, "all"),
    routes: { on: "first", openapi: "option" },
    describers: "createRoute",
    mounts: "route",
    groups: "basePath",
    uses: "use onError notFound",
  },
  {
    name: "koa",
    languages: JAVASCRIPT,
    signs: "Koa KoaRouter",
    makers: /^(koa|koa-router|@koa\/router):(Router)?$/,
    parts: /router:/,
    verbs: { ...verbs(lower, "all"), del: "DELETE" },
    mounts: "use",
    uses: "routes middleware",
    prefix: "prefix",
  },
  {
    name: "express",
    languages: JAVASCRIPT,
    signs: "express Express Router Application app router",
    makers:
      /^express(-promise-router|-serve-static-core)?:(I?Router|Express|Application)?$|^:express(\.Router)?$/,
    parts: /Router$|promise-router/,
    guessed: /^(app|server|router|routes|\w+Router)$/,
    parameters: "app router server",
    verbs: verbs(lower, "all"),
    mounts: "use",
    groups: "route",
    uses: "set enable disable param",
  },
  {
    name: "fastapi",
    languages: ["python"],
    signs: "FastAPI APIRouter",
    makers: /[:.](FastAPI|APIRouter)$/,
    parts: /APIRouter$/,
    verbs: verbs(lower),
    routes: { api_route: "option", add_api_route: "option", add_route: "option" },
    usual: "GET",
    mounts: "include_router mount",
    prefix: "prefix",
  },
  {
    name: "django-ninja",
    languages: ["python"],
    signs: "NinjaAPI NinjaExtraAPI Router add_router",
    makers: /^ninja(_extra)?[\w.]*:(Ninja(Extra)?API|Router)$/,
    parts: /^/,
    verbs: verbs(lower),
    routes: { api_operation: "first" },
    mounts: "add_router",
  },
  {
    name: "flask-restx",
    languages: ["python"],
    signs: "Api Namespace",
    makers: /^flask_rest(x|plus):(Api|Namespace)$/,
    parts: /Namespace$/,
    named: /Namespace$/,
    verbs: {},
    routes: { route: "option", add_resource: "option" },
    usual: "GET",
    mounts: "add_namespace",
    groups: "namespace",
    prefix: "prefix path",
    replacesPrefix: true,
  },
  {
    name: "flask",
    languages: ["python"],
    signs: "Flask Blueprint Quart Api route add_url_rule",
    makers: /[:.](Flask|Blueprint|Quart)$|^flask_restful:Api$|^flask_smorest:Api$/,
    parts: /Blueprint$/,
    guessed: /^(app|bp|blueprint|\w+_bp)$/,
    verbs: verbs(lower),
    routes: { route: "option", add_url_rule: "option", add_resource: "option" },
    usual: "GET",
    mounts: "register_blueprint",
    prefix: "url_prefix prefix",
    replacesPrefix: true,
  },
  {
    name: "gin",
    languages: ["go"],
    signs: "gin RouterGroup GET POST PUT DELETE Group",
    makers: /\/gin:(New|Default|Engine|RouterGroup|IRouter|IRoutes)$|^:(Engine|RouterGroup)$/,
    parts: /(RouterGroup|IRouter|IRoutes)$/,
    verbs: verbs(String, "Any"),
    routes: { Handle: "first", Match: "first" },
    groups: "Group",
    uses: "Use",
  },
  {
    name: "echo",
    languages: ["go"],
    signs: "echo",
    makers: /\/echo(\/v\d)?:(New|Echo|Group)$/,
    parts: /Group$/,
    verbs: verbs(String, "Any"),
    routes: { Add: "first", Match: "first" },
    groups: "Group",
    uses: "Use",
    handlerFirst: true,
  },
  {
    name: "chi",
    languages: ["go"],
    signs: "chi Get Post Mount Route",
    makers: /\/chi(\/v\d)?:(NewRouter|NewMux|Router|Mux)$/,
    parts: /:Router$/,
    nests: true,
    verbs: verbs(title),
    routes: { Method: "first", MethodFunc: "first", Handle: "pattern", HandleFunc: "pattern" },
    mounts: "Mount",
    groups: "Route Group With",
    blocks: "Route Group",
    uses: "Use",
  },
  {
    name: "fiber",
    languages: ["go"],
    signs: "fiber",
    makers: /\/fiber(\/v\d)?:(New|App|Router)$/,
    parts: /:Router$/,
    verbs: verbs(title, "All"),
    mounts: "Mount",
    groups: "Route Group",
    blocks: "Route",
    uses: "Use",
  },
  {
    name: "httprouter",
    languages: ["go"],
    signs: "httprouter",
    makers: /\/httprouter:(New|Router)$/,
    verbs: verbs(String),
    routes: { Handle: "first", Handler: "first", HandlerFunc: "first" },
  },
  {
    name: "gorilla",
    languages: ["go"],
    signs: "PathPrefix Subrouter",
    makers: /gorilla\/mux:(NewRouter|Router)$/,
    verbs: {},
    routes: { Handle: "pattern", HandleFunc: "pattern" },
    groups: "PathPrefix NewRoute",
    uses: "Use Subrouter StrictSlash",
  },
  {
    name: "net/http",
    languages: ["go"],
    signs: "Handle HandleFunc",
    makers: /^net\/http:(NewServeMux|ServeMux)$/,
    global: /^net\/http:(DefaultServeMux)?$/,
    verbs: {},
    routes: { Handle: "pattern", HandleFunc: "pattern" },
  },
  {
    name: "axum",
    languages: ["rust"],
    signs: "Router",
    makers: /^axum\b.*[:.]Router(\.new)?$|^:(axum\.)?Router(\.new)?$/,
    nests: true,
    verbs: {},
    routes: { route: "handler" },
    mounts: "nest merge",
    uses: "layer route_layer with_state fallback fallback_service nest_service",
  },
  {
    name: "aspnet",
    languages: ["csharp"],
    signs: "MapGet MapPost MapPut MapPatch MapDelete MapMethods MapGroup",
    makers:
      /[:.](WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)(\.Create|\.CreateBuilder\.\(\)\.Build)?$/,
    parts: /(IEndpointRouteBuilder|RouteGroupBuilder)$/,
    guessed: /^/,
    verbs: verbs((method) => `Map${title(method)}`),
    groups: "MapGroup",
    fluent: true,
  },
];

/** The methods that add to a router or make one from it. */
export function callsOf({ verbs, routes = {}, mounts = "", groups = "" }: RouterFramework): string[] {
  return [...Object.keys({ ...verbs, ...routes }), ...words(mounts), ...words(groups)].filter(Boolean);
}

export const lists = (names: string | undefined, name: string) => !!names && words(names).includes(name);

export function frameworksOf({ language }: IndexedFile): RouterFramework[] {
  return ROUTER_FRAMEWORKS.filter(({ languages }) => languages.includes(language));
}
