import { type RouterFramework, title, verbs } from "./framework.ts";

export const DOTNET_ROUTERS: readonly RouterFramework[] = [
  {
    name: "aspnet",
    languages: ["csharp"],
    signs:
      "MapGet MapPost MapPut MapPatch MapDelete MapMethods MapGroup WebApplication IEndpointRouteBuilder UseEndpoints",
    factories:
      /[:.](WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)(\.Create|\.CreateBuilder\.\(\)\.Build)?$/,
    needsMount: /(IEndpointRouteBuilder|RouteGroupBuilder)$/,
    likelyNames: /^/,
    verbs: verbs((method) => `Map${title(method)}`, "Map"),
    routes: { MapMethods: "second" },
    ambiguous: "Map",
    verbsAreUnique: true,
    groups: "MapGroup",
    fluent: true,
  },
];
