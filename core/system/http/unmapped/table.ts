import type { Family } from "../../../base/languages.ts";
import type { Ecosystem } from "../../../manifests/manifest.ts";

/** A framework whose projects usually have routes. */
export interface WebFramework {
  name: string;
  /** The names of its packages. */
  packages: RegExp;
  /** repocite has no reader for it. */
  isUnread?: true;
  /** For a package that has other uses, the names of which a server's code mentions one. */
  signs?: string;
}

const unread = (name: string, packages: RegExp, signs?: string): WebFramework => ({
  name,
  packages,
  isUnread: true,
  ...(signs && { signs }),
});

/** Of those that are read, one that is built on another comes first. */
export const WEB_FRAMEWORKS: Record<Ecosystem, { family: Family; frameworks: WebFramework[] }> = {
  npm: {
    family: "javascript",
    frameworks: [
      { name: "NestJS", packages: /^@nestjs\/platform-(express|fastify)$/ },
      { name: "Express", packages: /^express$/ },
      { name: "Fastify", packages: /^fastify$/ },
      { name: "Koa", packages: /^koa$/ },
      { name: "Hono", packages: /^hono$/ },
      unread("Hapi", /^(@hapi\/)?hapi$/),
      unread("AdonisJS", /^@adonisjs\/core$/),
      unread("Elysia", /^elysia$/),
      unread("Restify", /^restify$/),
      unread("Sails", /^sails$/),
      unread("Feathers", /^@feathersjs\/(express|koa)$/),
      unread("LoopBack", /^(@loopback\/rest|loopback)$/),
      unread("Ts.ED", /^@tsed\/platform-(express|koa|fastify)$/),
      unread("routing-controllers", /^routing-controllers$/),
      unread("Strapi", /^@strapi\/strapi$/),
      unread("Polka", /^polka$/),
      unread("itty-router", /^itty-router$/),
    ],
  },
  pypi: {
    family: "python",
    frameworks: [
      { name: "Django", packages: /^django$/, signs: "urlpatterns ROOT_URLCONF" },
      { name: "FastAPI", packages: /^fastapi(-slim)?$/, signs: "FastAPI APIRouter" },
      { name: "Starlette", packages: /^starlette$/, signs: "Starlette" },
      { name: "Flask", packages: /^flask$/, signs: "Flask Blueprint" },
      { name: "Quart", packages: /^quart$/ },
      unread(
        "aiohttp",
        /^aiohttp$/,
        "RouteTableDef add_routes add_get add_post run_app AppRunner json_response",
      ),
      unread("Tornado", /^tornado$/, "RequestHandler"),
      unread("Sanic", /^sanic$/),
      unread("Litestar", /^(litestar|starlite)$/),
      unread("Falcon", /^falcon$/),
      unread("Bottle", /^bottle$/),
      unread("Pyramid", /^pyramid$/),
      unread("CherryPy", /^cherrypy$/),
      unread("BlackSheep", /^blacksheep$/),
    ],
  },
  go: {
    family: "go",
    frameworks: [
      { name: "gin", packages: /^github\.com\/gin-gonic\/gin$/ },
      { name: "echo", packages: /^github\.com\/labstack\/echo(\/v\d)?$/ },
      { name: "fiber", packages: /^github\.com\/gofiber\/fiber(\/v\d)?$/ },
      { name: "chi", packages: /^github\.com\/go-chi\/chi(\/v\d)?$/ },
      { name: "gorilla/mux", packages: /^github\.com\/gorilla\/mux$/ },
      { name: "httprouter", packages: /^github\.com\/julienschmidt\/httprouter$/ },
      unread("Beego", /^github\.com\/(astaxie|beego)\/beego(\/v\d)?$/),
      unread("Iris", /^github\.com\/kataras\/iris(\/v\d+)?$/),
      unread("Buffalo", /^github\.com\/gobuffalo\/buffalo$/),
      unread("Hertz", /^github\.com\/cloudwego\/hertz$/),
      unread("go-restful", /^github\.com\/emicklei\/go-restful(\/v\d)?$/),
    ],
  },
  cargo: {
    family: "rust",
    frameworks: [
      { name: "axum", packages: /^axum$/ },
      { name: "actix-web", packages: /^actix-web$/ },
      { name: "Rocket", packages: /^rocket$/ },
      unread("warp", /^warp$/),
      unread("Poem", /^poem$/),
      unread("Salvo", /^salvo$/),
      unread("Tide", /^tide$/),
    ],
  },
  maven: {
    family: "jvm",
    frameworks: [
      {
        name: "Spring",
        packages: /^org\.springframework(\.boot:spring-boot-starter-web(mvc|flux)?|:spring-webmvc)$/,
      },
      { name: "Quarkus", packages: /^io\.quarkus:quarkus-(rest|resteasy(-reactive)?)(-jackson|-jsonb)?$/ },
      { name: "Dropwizard", packages: /^io\.dropwizard:dropwizard-core$/ },
      { name: "Jersey", packages: /^org\.glassfish\.jersey\.(containers:|core:jersey-server$)/ },
      { name: "Micronaut", packages: /^io\.micronaut:micronaut-http-server/ },
      { name: "Ktor", packages: /^io\.ktor:ktor-server-(core|netty|cio|jetty)/ },
      unread("Javalin", /^io\.javalin:javalin(-bundle)?$/),
      unread("Vert.x", /^io\.vertx:vertx-web$/),
      unread("Spark", /^com\.sparkjava:spark-core$/),
      unread("http4k", /^org\.http4k:http4k-server-/),
      unread("http4s", /^org\.http4s:http4s-\w+-server$/),
      unread("Scalatra", /^org\.scalatra:scalatra(-javax|-jakarta)?$/),
      unread("Struts", /^org\.apache\.struts:struts2-core$/),
    ],
  },
  pub: {
    family: "dart",
    frameworks: [
      unread("Dart Frog", /^dart_frog$/),
      unread("Serverpod", /^serverpod$/),
      unread("Shelf", /^shelf_router$/),
    ],
  },
  rubygems: {
    family: "ruby",
    frameworks: [
      { name: "Rails", packages: /^rails$/ },
      { name: "Grape", packages: /^grape$/ },
      { name: "Sinatra", packages: /^sinatra$/ },
      unread("Hanami", /^hanami(-router|-api)?$/),
      unread("Roda", /^roda$/),
    ],
  },
  // Phoenix is known by its router, below.
  hex: { family: "elixir", frameworks: [] },
  cocoapods: { family: "c", frameworks: [unread("GCDWebServer", /^GCDWebServer$/)] },
  luarocks: { family: "lua", frameworks: [unread("Lapis", /^lapis$/)] },
  composer: {
    family: "php",
    frameworks: [
      { name: "Laravel", packages: /^laravel\/(lumen-)?framework$/ },
      { name: "Symfony", packages: /^symfony\/framework-bundle$/ },
      { name: "Slim", packages: /^slim\/slim$/ },
      unread("CakePHP", /^cakephp\/cakephp$/),
      unread("CodeIgniter", /^codeigniter4?\/framework$/),
      unread("Yii", /^yiisoft\/yii2$/),
      unread("Laminas", /^(laminas\/laminas-mvc|mezzio\/mezzio)$/),
    ],
  },
  nuget: {
    family: "csharp",
    frameworks: [
      { name: "FastEndpoints", packages: /^FastEndpoints$/ },
      unread("Nancy", /^Nancy$/),
      unread("ServiceStack", /^ServiceStack$/),
    ],
  },
};

/**
 * Frameworks that are known by a project's file and what lies below it. No list of dependencies that is read shows
 * them, or their projects often have pages alone.
 */
export const UNLISTED_FRAMEWORKS: (Omit<WebFramework, "packages"> & {
  family: Family;
  project: RegExp;
  marker?: RegExp;
})[] = [
  {
    name: "ASP.NET",
    family: "csharp",
    project: /\.csproj$/,
    signs: "WebApplication ConfigureWebHostDefaults",
  },
  {
    name: "Phoenix",
    family: "elixir",
    project: /(^|\/)mix\.exs$/,
    marker: /(^|[/_])web\/router\.ex$/,
    isUnread: true,
  },
  {
    name: "Vapor",
    family: "swift",
    project: /(^|\/)Package\.swift$/,
    signs: "Vapor RouteCollection RoutesBuilder",
    isUnread: true,
  },
  {
    name: "Play",
    family: "jvm",
    project: /(^|\/)build\.sbt$/,
    marker: /(^|\/)conf\/routes$/,
    isUnread: true,
  },
  {
    name: "Next.js",
    family: "javascript",
    project: /(^|\/)next\.config\.\w+$/,
    marker: /(^|\/)(pages\/api\/|route\.[jt]s$)/,
  },
  {
    name: "Nuxt",
    family: "javascript",
    project: /(^|\/)nuxt\.config\.\w+$/,
    marker: /(^|\/)server\/(api|routes)\//,
  },
  {
    name: "SvelteKit",
    family: "javascript",
    project: /(^|\/)svelte\.config\.\w+$/,
    marker: /\/\+server\.[jt]s$/,
  },
  {
    name: "React Router",
    family: "javascript",
    project: /(^|\/)(react-router|remix)\.config\.\w+$/,
    signs: "LoaderArgs ActionArgs LoaderFunctionArgs ActionFunctionArgs",
  },
];
