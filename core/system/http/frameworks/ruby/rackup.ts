import { TOP_LEVEL } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { typesOf } from "../../../reading/handlers.ts";
import type { RouteReader } from "../../framework.ts";
import { joinPath } from "../../paths.ts";
import { constantName, routerOfClass } from "./rack.ts";
import { DslWalk } from "./walk.ts";

const MAX_DEPTH = 4;

export const classicRouterId = (repo: string) => `${repo} Sinatra::Application`;

/** `run`, `use` and `map` in `config.ru`, which say where Grape's and Sinatra's applications are served. */
export const rackup: RouteReader = {
  filters: [{ languages: ["ruby"], path: /config\.ru$/ }],

  read(files, { flow, tree }) {
    const walk: DslWalk<string> = new DslWalk(flow, (statement, prefix) => {
      const { name, file, line } = statement.call;
      const [first] = statement.values;
      if (!first || !/^(map|run|use)$/.test(name)) return false;
      if (name === "map")
        walk.block(statement, joinPath(prefix, statement.pathOf(first).replace(/^\w+:\/\/[^/]*/, "")));
      for (const { type, path } of name === "map" ? [] : applicationsIn(flow, first, prefix)) {
        const router = type ? routerOfClass(tree, type) : tree.router(classicRouterId(file.repo));
        router.mounts.push({ parent: tree.router(file.path), prefix: path, file, line });
      }
      return true;
    });
    for (const file of files) walk.declaration({ file, declaration: TOP_LEVEL }, "");
  },
};

/** A class or an instance, or those in a `Rack::URLMap` or `Rack::Cascade`. The classic application has no type. */
function applicationsIn(flow: Flow, value: Origin, path: string, depth = 0): { type?: Site; path: string }[] {
  if (constantName(flow, value) === "Sinatra::Application") return [{ path }];
  const types = typesOf(flow, value);
  const made = flow.madeBy(value);
  if (types.length > 0 || !made || depth >= MAX_DEPTH) return types.map((type) => ({ type, path }));
  const parts = made.positional.flatMap((it) => flow.items(it));
  const pairs = [
    ...flow.code(made.file).entriesAmong(made.items),
    ...parts.flatMap((it) => flow.objectAt(it) ?? []),
  ];
  return [
    ...parts.flatMap((it) => applicationsIn(flow, it, path, depth + 1)),
    ...pairs.flatMap((it) => applicationsIn(flow, it.value, joinPath(path, it.name), depth + 1)),
  ];
}
