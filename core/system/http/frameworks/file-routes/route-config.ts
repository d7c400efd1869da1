import { folderOf, follow } from "../../../../base/folders.ts";
import { globMatcher } from "../../../../base/glob.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE, listedTexts, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { namesOf, orElse } from "../../names.ts";
import { pathOf } from "../../path-texts.ts";
import { CONVENTIONS, modulesIn, type RouteModule } from "./flat-routes.ts";
import { below } from "./projects.ts";

const MAX_DEPTH = 32;
const MAX_VISITS = 20_000;

type Place = Pick<RouteModule, "path" | "parents">;

/** Reads the tree of routes that React Router's `routes.ts` exports. `files` are those that a folder may give. */
export function configuredModules(flow: Flow, config: Origin, files: readonly IndexedFile[]): RouteModule[] {
  const app = folderOf(config.file.path);
  const modules: RouteModule[] = [];
  const open = new Set<string>();
  let visits = 0;

  const add = (at: Place, path: Origin | undefined, module: Origin | undefined, isIndex: boolean): Place => {
    const full = path ? `${at.path}/${pathOf(flow, path) ?? HOLE}` : at.path;
    const written = textOf(flow, module);
    // After `relative(import.meta.dirname)`, a path starts at the file that names it.
    const [file] = [app, folderOf(module?.file.path ?? "")].flatMap(
      (folder) => (written && flow.snapshot.fileAt(follow(folder, written) ?? "")) || [],
    );
    if (file) modules.push({ file, path: full, isPathless: !path && !isIndex, parents: at.parents });
    return { path: full, parents: file ? [...at.parents, file] : at.parents };
  };

  const addFolders = (call: Call, at: Place) => {
    const isHybrid = namesOf(flow, call.callee).some((name) => name.startsWith("remix-flat-routes"));
    const convention = call.name === "flatRoutes" ? (isHybrid ? "hybrid" : "flat") : "folders";
    const given = isHybrid ? call.positional[0] : flow.option(call, "rootDirectory", "routesDir");
    const ignored = listedTexts(flow, flow.option(call, "ignoredRouteFiles")).flatMap(
      (it) => globMatcher(it) ?? [],
    );
    const kept = files.filter(({ path }) => !ignored.some((matches) => matches(below(app, path))));
    for (const folder of orElse(listedTexts(flow, given), ["routes"])) {
      for (const it of modulesIn(follow(app, folder) ?? app, kept, CONVENTIONS[convention]))
        modules.push({ ...it, path: `${at.path}/${it.path}`, parents: [...at.parents, ...it.parents] });
    }
  };

  const visitCall = (call: Call, at: Place) => {
    const [first, second] = call.positional;
    const children = (after: number) => (call.positional.length > after ? call.positional.at(-1) : undefined);
    if (call.name === "route") visit(children(2), add(at, first, second, false));
    else if (call.name === "index") add(at, undefined, first, true);
    else if (call.name === "layout") visit(children(1), add(at, undefined, first, false));
    else if (call.name === "prefix") visit(second, add(at, first, undefined, false));
    else if (/^(flatRoutes|autoRoutes|createRoutesFromFolders)$/.test(call.name)) addFolders(call, at);
    else
      for (const inner of orElse(flow.results(call), [
        ...call.positional,
        ...(call.receiver ? [call.receiver] : []),
      ]))
        visit(inner, at);
  };

  const visit = (value: Origin | undefined, at: Place) => {
    for (const origin of flow.origins(value)) {
      const id = idOf(origin);
      if (open.has(id) || open.size > MAX_DEPTH || visits++ > MAX_VISITS) continue;
      open.add(id);
      const call = flow.callAt(origin);
      const returned = flow.functionAt(origin)?.returns;
      const field = (name: string) => flow.entry(origin, name);
      if (call) visitCall(call, at);
      else if (returned !== undefined) visit({ file: origin.file, expr: returned }, at);
      else if (field("file"))
        visit(field("children"), add(at, field("path"), field("file"), !!field("index")));
      else for (const item of flow.listAt(origin) ?? []) visit(item, at);
      open.delete(id);
    }
  };

  visit(config, { path: "", parents: [] });
  return modules;
}
