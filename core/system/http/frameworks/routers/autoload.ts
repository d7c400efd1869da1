import { folderOf, follow } from "../../../../base/folders.ts";
import { WHOLE_MODULE } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { namesOf } from "../../names.ts";
import { pathOf } from "../../path-texts.ts";
import { joinPath } from "../../paths.ts";

const AUTOLOAD = /^(@fastify\/|fastify-)autoload:/;

/** The plugins that Fastify's autoload finds in a folder, each with the prefix that its place gives it. */
export function autoloaded(flow: Flow, call: Call): { plugin: Origin; prefix: string }[] {
  const [loader] = call.positional;
  if (!loader || !namesOf(flow, loader).some((name) => AUTOLOAD.test(name))) return [];
  const [dir] = flow.origins(flow.option(call, "dir"));
  const parts = dir ? (flow.callAt(dir)?.positional ?? [dir]) : [];
  const written = parts.flatMap((part) => textOf(flow, part)?.replace(HOLE, ".") ?? []).join("/");
  const folder = written && follow(folderOf(call.file.path), written);
  if (!folder) return [];
  const common = pathOf(flow, flow.entry(flow.option(call, "options"), "prefix")) ?? "";
  const namesFolders = !flow.option(call, "dirNameRoutePrefix");

  return flow.snapshot.filesMatching(`${folder}/`).flatMap((file) => {
    if (!file.path.startsWith(`${folder}/`)) return [];
    const { exports } = flow.code(file).facts;
    const [plugin, own] = [exports.get("default") ?? exports.get(WHOLE_MODULE), exports.get("autoPrefix")];
    if (plugin === undefined) return [];
    const folders = namesFolders ? folderOf(file.path).slice(folder.length).replaceAll("/_", "/:") : "";
    const prefix = own === undefined ? folders : (textOf(flow, { file, expr: own }) ?? HOLE);
    return [{ plugin: { file, expr: plugin }, prefix: joinPath(common, prefix) }];
  });
}
