import { HOLE } from "../../../link/flow/strings.ts";
import { ASSUMED } from "../paths.ts";
import { annotated } from "./annotations.ts";

const CONFIG_FILE = /(^|\/)src\/main\/resources\/application\.(properties|ya?ml)$/;
const CONTEXT_PATH =
  /^(?:server\.(?:servlet\.)?|spring\.webflux\.)?(?:context-path|contextPath|base-path|spring\.mvc\.servlet\.path)[ =:]+["']?(?:\$\{[\w.-]+:)?(\/[\w/.-]*)/;

export const spring = annotated({
  name: "spring",
  languages: ["java", "kotlin"],
  prefix: "RequestMapping",
  verb: (method) => `${method}Mapping`,
  general: "RequestMapping",
  clients: ["FeignClient"],
  // `${api.prefix:/api}` is a setting with a default.
  spell: (path, { setting }) =>
    path.replace(
      /\$\{([\w.-]+)(?::([^${}]*))?\}/g,
      (_, name, fallback) => (setting(name) ?? fallback ?? HOLE) + ASSUMED,
    ),
  configPaths: CONFIG_FILE,

  mount(controllers, _, { tree, configFiles }) {
    for (const [file, text] of configFiles) {
      if (!CONFIG_FILE.test(file.path)) continue;
      const project = file.path.slice(0, file.path.lastIndexOf("src/main/resources/"));
      const lines = text.split("\n");
      let section = "";
      for (const [at, line] of lines.entries()) {
        if (/^\w/.test(line)) section = line;
        const prefix = /^(server|spring)\b/.test(section) && CONTEXT_PATH.exec(line.trim())?.[1];
        if (!prefix) continue;
        for (const { file: controllerFile, router } of controllers) {
          if (controllerFile.path.startsWith(`${project}src/`))
            router.defaultMount = {
              parent: tree.router(file.path),
              prefix: prefix + ASSUMED,
              file,
              line: at + 1,
            };
        }
      }
    }
  },
});
