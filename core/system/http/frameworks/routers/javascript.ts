import { JAVASCRIPT } from "../../../../base/languages.ts";
import { lower, type RouterFramework, verbs } from "./framework.ts";

export const JAVASCRIPT_ROUTERS: readonly RouterFramework[] = [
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
];
