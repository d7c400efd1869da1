import { JAVASCRIPT } from "../../../base/languages.ts";
import type { FileFlow } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { RouteReader } from "../framework.ts";
import { handlersOf } from "../handlers.ts";
import { ANY, METHODS } from "../names.ts";

const ROUTE_FILE = /(^|\/)route\.[cm]?[jt]sx?$/;
const PAGES_API = /(^|\/)pages\/api\//;

/** The file's place gives the path, and its exports the methods. */
export const nextjs: RouteReader = {
  filters: [ROUTE_FILE, PAGES_API].map((path) => ({ languages: JAVASCRIPT, path })),

  read(files, { flow, tree }) {
    for (const file of files) {
      const isPage = PAGES_API.test(file.path);
      const folders = file.path.replace(/\.\w+$/, "").split("/");
      const inRepository = file.repo === "." || file.repo === "" ? 0 : file.repo.split("/").length;
      const below = (name: string) =>
        folders.findIndex(
          (it, at) =>
            it === name && at >= inRepository && folders[at + 1] !== "src" && folders[at + 1] !== name,
        );
      const root = below(isPage ? "pages" : "app");
      if (root < 0) continue;
      const segments = folders.slice(root + 1, isPage && folders.at(-1) !== "index" ? undefined : -1);
      if (segments.some((it) => it.startsWith("_"))) continue;
      const path = segments
        .filter((it) => !/^[(@]/.test(it))
        .map(spell)
        .join("/");
      for (const [name, expr] of flow.code(file).facts.exports) {
        if (isPage ? name !== "default" : !METHODS.includes(name)) continue;
        const handlers = handlersOf(flow, { file, expr });
        const declared = flow.snapshot.declarations(file).find((it) => it.name === name);
        const line = declared?.line ?? handlers.find((it) => it.file === file.path)?.start ?? 1;
        tree.routes.push({
          router: tree.router(file.path),
          framework: "nextjs",
          file,
          line,
          path,
          handlers,
          methods: isPage ? comparedMethods(flow, flow.code(file)) : [name],
        });
      }
    }
  },
};

/** A page's one handler tells the methods apart by comparing `request.method` with their names. */
function comparedMethods(flow: Flow, code: FileFlow): string[] {
  const sent = new Set(code.entries.flatMap(({ name, value }) => (name === "method" ? value.expr : [])));
  const named = code.values().flatMap((it) => (sent.has(it.expr) ? [] : (flow.literalAt(it) ?? [])));
  const isRead = code.values().some((it) => flow.memberAt(it)?.name === "method");
  const methods = METHODS.filter((method) => isRead && method !== "OPTIONS" && named.includes(method));
  return methods.length > 0 ? methods : [ANY];
}

function spell(segment: string): string {
  const [, rest, name] = /^\[\[?(\.\.\.)?([^\]]+)\]/.exec(segment) ?? [];
  return name ? `${rest ? "*" : ":"}${name}` : segment;
}
