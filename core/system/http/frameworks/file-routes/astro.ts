import { JAVASCRIPT } from "../../../../base/languages.ts";
import type { RouteReader } from "../../framework.ts";
import { ANY, METHODS } from "../../names.ts";
import { exported, exportedMethods } from "./modules.ts";
import { baseRouter, below, projectFinder } from "./projects.ts";
import { fromBrackets } from "./segments.ts";

const ENDPOINT = /^src\/pages\/(.+)\.[jt]s$/;

/** A script among the pages has an export for each method. */
export const astro: RouteReader = {
  filters: [{ languages: JAVASCRIPT, exports: [...METHODS, "ALL"] }],

  read(files, context) {
    const { flow, tree } = context;
    const projectOf = projectFinder(context, "astro.config");
    for (const file of files) {
      const project = file.path.includes("src/pages/") ? projectOf(file) : undefined;
      const name = project?.dependencies.has("astro") && ENDPOINT.exec(below(project.folder, file.path))?.[1];
      if (!name || /(^|\/)_/.test(name)) continue;
      const path = name
        .replace(/(^|\/)index$/, "")
        .split("/")
        .map(fromBrackets)
        .join("/");
      const router = baseRouter(context, project, "base");
      const all = exported(flow, file, "ALL");
      for (const { methods, handlers, line } of [
        ...exportedMethods(flow, file),
        ...(all ? [{ ...all, methods: [ANY] }] : []),
      ])
        tree.routes.push({ router, framework: "astro", file, line, path, methods, handlers });
    }
  },
};
