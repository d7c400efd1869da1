import { roleOf } from "../../../../base/file-role.ts";
import { JAVASCRIPT } from "../../../../base/languages.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import { typesOf } from "../../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { orElse } from "../../names.ts";
import { pathOf } from "../../path-texts.ts";
import { ASSUMED, VERSION_SLOT } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { annotationsOn } from "../annotations.ts";
import { typesIn } from "../classes.ts";
import { controllerAt, routerOf, VERBS } from "./controllers.ts";
import { isExcluded, versionsOf } from "./options.ts";

const SET_UP = ["setGlobalPrefix", "enableVersioning"];

export const nestjs: RouteReader = {
  filters: [
    {
      languages: JAVASCRIPT,
      signs: ["Controller", ...VERBS.keys(), ...SET_UP, "NestFactory", "RouterModule"],
    },
  ],

  read(files, context) {
    const { flow, tree } = context;
    const controllers = typesIn(flow, files).flatMap((type) => controllerAt(context, type));
    if (controllers.length === 0) return;
    const calls = files
      .filter(({ path }) => roleOf(path) !== "test")
      .flatMap((file) => flow.code(file).calls);
    const isOn = (call: Call, name: string) => !!call.receiver && flow.nameAt(call.receiver) === name;
    const starts = calls.filter((call) => SET_UP.includes(call.name) || isOn(call, "NestFactory"));
    const setUpFor = ({ file }: Pick<Origin, "file">) =>
      SET_UP.map((name) => closestTo(file, starts).find((call) => call.name === name));
    const underApplication = (router: Router, at: Pick<Origin, "file">) => {
      const [prefixing, versioning] = setUpFor(at);
      const call = prefixing ?? versioning;
      if (!call) return;
      const global = prefixing ? globalPrefix(flow, prefixing) : "";
      const prefix = versioning ? `${global}/${VERSION_SLOT}` : global;
      router.defaultMount = { parent: tree.router(idOf(call)), prefix, file: call.file, line: call.line };
    };
    for (const controller of controllers) {
      underApplication(routerOf(context, controller), controller);
      const [prefixing, versioning] = setUpFor(controller);
      for (const { route, method } of controller.routes) {
        if (prefixing && isExcluded(flow, prefixing, route)) {
          route.router = tree.router(`${idOf(prefixing)} excluded`);
          route.router.prefix = VERSION_SLOT;
        }
        const versions = versioning ? versionsOf(flow, versioning, controller, method) : [];
        for (const version of orElse(versions, [""])) tree.routes.push({ ...route, version });
      }
    }
    for (const call of calls.filter((it) => isOn(it, "RouterModule"))) {
      const router = tree.router(idOf(call));
      underApplication(router, call);
      mountModules(router, call, context);
    }
  },
};

/** One that cannot be read, and is named like the path of a deployment, is usually empty. */
function globalPrefix(flow: Flow, { positional: [given] }: Call): string {
  return pathOf(flow, given) ?? (given && /path$/i.test(flow.nameAt(given)) ? ASSUMED : HOLE);
}

/** `RouterModule.register([{ path, module, children }])`. */
function mountModules(top: Router, call: Call, context: RouteContext): void {
  const { flow, tree } = context;
  const { file, line } = call;
  const pending = flow.items(call.positional[0]).map((item) => ({ item, parent: top }));
  for (const { item, parent } of pending) {
    const router = tree.router(`${idOf(item)} module`);
    if (router.mounts.length > 0) continue;
    const path = flow.entry(item, "path");
    router.mounts.push({ parent, prefix: path ? (pathOf(flow, path) ?? HOLE) : "", file, line });
    const listed = typesOf(flow, flow.entry(item, "module") ?? item)
      .flatMap((module) => annotationsOn(flow, module))
      .flatMap((annotation) => flow.items(flow.option(annotation, "controllers")));
    for (const type of listed.flatMap((controller) => typesOf(flow, controller))) {
      routerOf(context, type).mounts.push({ parent: router, prefix: "", file, line });
    }
    for (const child of flow.items(flow.entry(item, "children")))
      pending.push({ item: child, parent: router });
  }
}
