import { WHOLE_MODULE } from "../../../extract/code.ts";
import { folderOf, follow } from "../../../folders.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../file-code.ts";
import { namesOf } from "../names.ts";
import { pathOf } from "../path-texts.ts";
import { joinPath } from "../paths.ts";
import { HOLE, textOf } from "../texts.ts";
import type { Tracer } from "../tracer.ts";

const AUTOLOAD = /^(@fastify\/|fastify-)autoload:/;

/** The plugins that Fastify's autoload finds in a folder, each with the prefix that its place gives it. */
export function autoloaded(tracer: Tracer, call: Call): { plugin: Origin; prefix: string }[] {
  const [loader] = call.positional;
  if (!loader || !namesOf(tracer, loader).some((name) => AUTOLOAD.test(name))) return [];
  const [dir] = tracer.origins(tracer.option(call, "dir"));
  const parts = dir ? (tracer.callAt(dir)?.positional ?? [dir]) : [];
  const written = parts.flatMap((part) => textOf(tracer, part)?.replace(HOLE, ".") ?? []).join("/");
  const folder = written && follow(folderOf(call.file.path), written);
  if (!folder) return [];
  const common = pathOf(tracer, tracer.entry(tracer.option(call, "options"), "prefix")) ?? "";
  const namesFolders = !tracer.option(call, "dirNameRoutePrefix");

  return tracer.snapshot.files.flatMap((file) => {
    if (!file.path.startsWith(`${folder}/`)) return [];
    const { exports } = tracer.code(file).facts;
    const [plugin, own] = [exports.get("default") ?? exports.get(WHOLE_MODULE), exports.get("autoPrefix")];
    if (plugin === undefined) return [];
    const folders = namesFolders ? folderOf(file.path).slice(folder.length).replaceAll("/_", "/:") : "";
    const prefix = own === undefined ? folders : (textOf(tracer, { file, expr: own }) ?? HOLE);
    return [{ plugin: { file, expr: plugin }, prefix: joinPath(common, prefix) }];
  });
}
