import { cached } from "../../../../base/remember.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { snakeCase } from "../../../naming.ts";
import { typesOf } from "../../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { ASSUMED } from "../../paths.ts";
import { constantName } from "../ruby/rack.ts";
import { NO_BINDINGS, Statement } from "../ruby/statement.ts";
import { isolatedEngines } from "./engines.ts";
import { linesOutsideProduction } from "./environments.ts";
import { engineRouterId, Mapper } from "./mapper.ts";
import { type RouteSet, type Scope, topScope } from "./scope.ts";

const APPLICATION = /(^|\/)config\/application\.rb$/;
const ROUTE_FILES = /(^|\/)(routes|engine|plugin)\.rb$|(^|\/)config\/routes\/.{0,200}\.rb$/;
const API_ONLY = /^[ \t]{0,16}config\.api_only ?= ?true/m;

export const rails: RouteReader = {
  filters: [{ languages: ["ruby"], path: ROUTE_FILES }],

  configPaths: new RegExp(`${APPLICATION.source}|${ROUTE_FILES.source}`),

  read(files, context) {
    const { flow } = context;
    const before = context.tree.routes.length;
    const mapper = new Mapper(files, context);
    const sets = new Map<string, RouteSet>();
    const parts: IndexedFile[] = [];
    for (const file of files) {
      const draws = flow.code(file).calls.filter((call) => isDraw(flow, call));
      if (draws.length === 0 && file.path.includes("config/routes")) parts.push(file);
      for (const call of draws) {
        const scope = scopeOf(file, engineOf(flow, call), sets, context);
        mapper.walk.block(new Statement(flow, call, NO_BINDINGS), scope);
      }
    }
    for (const file of parts) {
      if (mapper.drawn.has(file)) continue;
      const scope = scopeOf(file, undefined, sets, context);
      // A plugin's `routes.rb` is run as it stands. Any other file may be read in under a prefix.
      const path = file.path.endsWith("config/routes.rb") ? "" : ASSUMED;
      mapper.walk.declaration({ file, declaration: TOP_LEVEL }, { ...scope, path });
    }
    mapper.finish();
    const conditional = new Map<IndexedFile, Set<number>>();
    for (const route of context.tree.routes.slice(before)) {
      const { file, line } = route;
      const lines = cached(conditional, file, () =>
        linesOutsideProduction(context.configFiles.get(file) ?? ""),
      );
      if (lines.has(line)) route.path += ASSUMED;
    }
  },
};

/** `Rails.application.routes.draw do`, and the same with `append` or `prepend`. */
function isDraw(flow: Flow, { name, receiver }: Call): boolean {
  return (
    /^(draw|append|prepend|add_routes)$/.test(name) &&
    !!receiver &&
    (name === "add_routes" || flow.callAt(receiver)?.name === "routes")
  );
}

interface Engine {
  /** As it is written. */
  constant: string;
  module: string;
  namespace: string;
}

/** The `Blog::Engine` of `Blog::Engine.routes.draw`. */
function engineOf(flow: Flow, draw: Call): Engine | undefined {
  const owner = flow.callAt(draw.receiver)?.receiver ?? draw.receiver;
  const constant = owner && constantName(flow, owner);
  if (!owner || !constant?.endsWith("Engine")) return undefined;
  const types = typesOf(flow, owner);
  // A gem's engine is isolated in its outermost module as a rule.
  if (types.length === 0)
    return { constant, module: snakeCase(constant.split("::")[0] ?? ""), namespace: "" };
  const isolated = isolatedEngines(flow).find(({ file }) => types.some((type) => type.file === file));
  return { constant, module: isolated?.module ?? "", namespace: isolated ? `${isolated.name}.` : "" };
}

function scopeOf(
  file: IndexedFile,
  engine: Engine | undefined,
  sets: Map<string, RouteSet>,
  { tree, configFiles }: RouteContext,
): Scope {
  const applications = [...configFiles].flatMap(([it, text]) =>
    APPLICATION.test(it.path) ? { file: it, text } : [],
  );
  const [application] = closestTo(file, applications);
  const id = engine ? engineRouterId(file, engine.constant) : `${file.repo} rails ${application?.file.path}`;
  const set = cached(sets, id, () => ({
    router: tree.router(id),
    isApiOnly: !engine && API_ONLY.test(application?.text ?? ""),
    namespace: engine?.namespace ?? "",
    names: new Map(),
  }));
  set.router.needsMount = !!engine;
  return topScope(set, engine?.module ?? "");
}
