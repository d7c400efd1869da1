import { annotated } from "./annotations.ts";

/** Controllers. Minimal APIs are a row of `ROUTER_FRAMEWORKS`. */
export const aspnet = annotated({
  name: "aspnet",
  languages: ["csharp"],
  prefix: "Route",
  verb: (method) => `Http${method}`,
  general: "Route",
  spell: (path, { type, method }) =>
    path
      .replace(/^\//, "~/")
      .replace("[controller]", type.replace(/Controller$/, "").toLowerCase())
      .replace("[action]", method.replace(/Async$/, "").toLowerCase()),
});
