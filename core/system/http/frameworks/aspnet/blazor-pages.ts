import { lineFinder } from "../../../../base/lines.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import { textsOf } from "../../../../link/flow/strings.ts";
import { fileHandler } from "../../../reading/handlers.ts";
import type { RouteReader } from "../../framework.ts";

/** Comments are matched so that they are passed over. */
const DIRECTIVE = /@\*[\s\S]*?(?:\*@|$(?![\s\S]))|^[ \t]{0,8}@page[ \t]+"([^"\n]*)"/gm;
/** A named form is posted to its own page. */
const NAMED_FORM = /\s(?:@formname|FormName)=/;

/** A component handles the routes of its `@page` directives and `Route` attributes. */
export const blazorPages: RouteReader = {
  filters: [{ languages: ["razor"], path: /\.razor$/ }],
  configPaths: /\.razor$/,

  read(files, { flow, tree, configFiles }) {
    const shared = { router: tree.router("blazor"), framework: "aspnet" };
    for (const file of files) {
      const text = configFiles.get(file) ?? "";
      const lineAt = lineFinder(text);
      const directives = [...text.matchAll(DIRECTIVE)].flatMap(({ 1: path, index }) =>
        path === undefined ? [] : { path, line: lineAt(index) },
      );
      const attributes = (text.includes("[Route(") ? flow.code(file).callsIn(TOP_LEVEL) : [])
        .filter(({ name }) => name === "Route")
        .flatMap(({ positional, line }) => textsOf(flow, positional[0]).map((path) => ({ path, line })));
      const methods = NAMED_FORM.test(text) ? ["GET", "POST"] : ["GET"];
      for (const route of [...directives, ...attributes])
        tree.routes.push({ ...shared, ...route, file, methods, handlers: [fileHandler(file)] });
    }
  },
};
