import { folderOf, foldersUpFrom, follow } from "../../../../base/folders.ts";
import { JAVASCRIPT } from "../../../../base/languages.ts";
import { SPREAD } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import type { RouteReader } from "../../framework.ts";
import { ANY } from "../../names.ts";
import type { RouteTarget } from "../../route-tree.ts";
import { exported, exportedMethods } from "./modules.ts";
import { baseRouter, below, configuredPath, projectFinder, scriptAt } from "./projects.ts";
import { fromBrackets, isGroup, withAndWithoutOptional } from "./segments.ts";

type Target = RouteTarget & { line: number; middleware?: Handler[] };

/** `+server` has an export for each method. A page's `load` answers GET, and each of its form actions POST. */
export const sveltekit: RouteReader = {
  filters: [{ languages: JAVASCRIPT, path: /(^|\/)(\+server|(\+page|\+layout|hooks)\.server)\.[jt]s$/ }],

  read(files, context) {
    const { flow, tree } = context;
    const projectOf = projectFinder(context, "svelte.config");
    for (const file of files) {
      const isPage = file.path.includes("+page.server.");
      const project = isPage || file.path.includes("+server.") ? projectOf(file) : undefined;
      if (!project?.dependencies.has("@sveltejs/kit")) continue;
      const root = follow(
        project.folder,
        configuredPath(flow, project.config, "routes", "files") || "src/routes",
      );
      if (!root || !file.path.startsWith(`${root}/`)) continue;
      const segments = below(root, file.path).split("/").slice(0, -1);
      const router = baseRouter(context, project, "base", "paths");
      const hooks =
        exported(flow, scriptAt(flow, project.folder, "src/hooks.server"), "handle")?.handlers ?? [];
      const targets = isPage ? pageTargets(flow, file, segments.length) : serverTargets(flow, file);
      for (const path of withAndWithoutOptional(
        segments
          .filter((it) => !isGroup(it))
          .map(spell)
          .join("/"),
      )) {
        for (const { methods, handlers, line, middleware: layouts = [] } of targets) {
          const middleware = [...hooks, ...layouts];
          tree.routes.push({
            router,
            framework: "sveltekit",
            file,
            line,
            path,
            methods,
            handlers,
            middleware,
          });
        }
      }
    }
  },
};

function spell(segment: string): string {
  const plain = segment.replace(/\[[xu]\+([\da-f]{2,5})\]/gi, (_, code) =>
    String.fromCodePoint(Number.parseInt(code, 16)),
  );
  return fromBrackets(plain) + (/^\[\[[^\]]*\]\]$/.test(plain) ? "?" : "");
}

function serverTargets(flow: Flow, file: IndexedFile): Target[] {
  const fallback = exported(flow, file, "fallback");
  return [...exportedMethods(flow, file), ...(fallback ? [{ ...fallback, methods: [ANY] }] : [])];
}

function pageTargets(flow: Flow, file: IndexedFile, depth: number): Target[] {
  const load = exported(flow, file, "load");
  const middleware = foldersUpFrom(folderOf(file.path))
    .slice(0, depth + 1)
    .reverse()
    .flatMap((folder) => exported(flow, scriptAt(flow, folder, "+layout.server"), "load")?.handlers ?? []);
  const actions = exported(flow, file, "actions");
  const each = actions ? actionsIn(flow, actions.value).flatMap((it) => handlersOf(flow, it)) : [];
  return [
    ...(load ? [{ ...load, methods: ["GET"], middleware }] : []),
    ...(actions
      ? [{ line: actions.line, methods: ["POST"], handlers: each.length > 0 ? each : actions.handlers }]
      : []),
  ];
}

function actionsIn(flow: Flow, table: Origin, isSpread = false): Origin[] {
  return flow
    .origins(table)
    .flatMap((origin) => flow.objectAt(origin) ?? [])
    .flatMap(({ name, value }) => (name === SPREAD && !isSpread ? actionsIn(flow, value, true) : value));
}
