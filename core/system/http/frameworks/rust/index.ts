/**
 * axum, actix-web and Rocket. Their routers are values that each call builds anew, so routes are found by going
 * down from what is served, and not by asking of each call which object it changes.
 */

import { roleOf } from "../../../../base/file-role.ts";
import { groupBy } from "../../../../base/groups.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { Tracer } from "../../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { METHODS, words } from "../../names.ts";
import { Router } from "../../route-tree.ts";
import { BUILDER_NAMES, builderOf, type Framework, frameworkOfCrate, isLibraryCall } from "./calls.ts";
import { Budget, Collector } from "./collector.ts";
import { attributeRoutes } from "./targets.ts";
import { TABLE_FILES, VariantTables } from "./variant-tables.ts";

const COMMON_NAMES = words("to layer wrap merge");

export const rust: RouteReader = {
  filters: [
    {
      languages: ["rust"],
      words: words("axum aide utoipa_axum actix_web rocket"),
      calls: BUILDER_NAMES.filter((it) => !COMMON_NAMES.includes(it)),
    },
    { languages: ["rust"], words: words("actix_web rocket"), calls: METHODS.map((it) => it.toLowerCase()) },
    {
      languages: ["rust"],
      signs: words("Router ApiRouter OpenApiRouter ServiceConfig"),
      calls: ["route", "merge", "nest", "serve"],
    },
  ],

  configPaths: TABLE_FILES,

  read(files, context) {
    const tracer = new Tracer(context.flow, (call) => isLibraryCall(context.flow, call));
    // What a test builds from an application's routers does not change the application's paths.
    const reached = new Set<string>();
    const groups = groupBy(files, (file) => roleOf(file.path) === "test");
    for (const isTest of [false, true]) readFiles(groups.get(isTest) ?? [], isTest, tracer, reached, context);
  },
};

function readFiles(
  files: readonly IndexedFile[],
  isTest: boolean,
  tracer: Tracer,
  reached: Set<string>,
  context: RouteContext,
): void {
  const { flow, tree } = context;
  const tables = new VariantTables(context);
  const budget = new Budget();
  const collect = (start: Origin, framework?: Framework) => {
    const found = new Collector(tracer, tables, budget).collect([start]);
    const name = found.framework ?? framework;
    if (!name) return;
    const call = flow.callAt(start);
    if (call && isEntryPoint(flow, call)) found.root.needsMount = false;
    for (const route of found.routes)
      if (!isTest || roleOf(route.file.path) === "test") tree.routes.push({ ...route, framework: name });
    for (const id of found.reached) reached.add(id);
  };
  const calls = files.flatMap((file) =>
    flow
      .code(file)
      .calls.filter((call) => builderOf(flow, call) && !isInUnitTest(flow, call.file, call.owner)),
  );
  const isServing = (call: Call) => builderOf(flow, call) === "serve";
  for (const call of calls.filter(isServing)) collect(call);
  const rest = calls.filter((call) => !isServing(call) && !reached.has(idOf(call)));
  const inner = new Collector(tracer, tables, new Budget(), true).collect(rest).reached;
  for (const call of rest) if (!inner.has(idOf(call))) collect(call);

  const router = new Router();
  router.needsMount = true;
  for (const file of files) {
    const crates = flow.binder.module(file).imports.map(({ specifier }) => frameworkOfCrate(specifier));
    const framework = crates.find((it) => it === "actix-web" || it === "rocket");
    if (!framework) continue;
    for (const declaration of flow.snapshot.declarations(file).keys()) {
      const handler = flow.valueOf({ file, declaration });
      if (reached.has(idOf(handler))) continue;
      for (const { isDescription, ...route } of attributeRoutes(tracer, handler)) {
        if (!isDescription && !isInUnitTest(flow, file, declaration))
          tree.routes.push({ ...route, file, router, framework });
      }
    }
  }
}

/** A router that `main` makes and puts into no other is the application, however it is then served. */
function isEntryPoint(flow: Flow, { file, owner }: Call): boolean {
  return flow.snapshot.declarations(file)[owner]?.name === "main";
}

/** Whether a declaration is under `#[test]` or `#[cfg(test)]`. */
function isInUnitTest(flow: Flow, file: IndexedFile, innermost: number): boolean {
  const declarations = flow.snapshot.declarations(file);
  for (let at: number | undefined = innermost; at !== undefined; at = declarations[at]?.parent) {
    const isTest = flow.decoratorsOf({ file, declaration: at }).some((attribute) => {
      const call = flow.callAt(attribute);
      return call?.name === "test" || (call?.name === "cfg" && flow.literalAt(call.positional[0]) === "test");
    });
    if (isTest) return true;
  }
  return false;
}
