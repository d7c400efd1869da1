import { roleOf } from "../../../base/file-role.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { HOLE, textOf } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { RouteContext } from "../framework.ts";
import { typesOf } from "../handlers.ts";
import { pathOf } from "../path-texts.ts";
import { VERSION_SLOT } from "../paths.ts";
import type { Router } from "../route-tree.ts";
import { annotated, annotationsOn } from "./annotations.ts";
import { isExcluded, versionsOf } from "./nestjs-options.ts";

const MAX_NESTING = 8;
const SET_UP = ["setGlobalPrefix", "enableVersioning"];

export const nestjs = annotated({
  name: "nestjs",
  languages: JAVASCRIPT,
  prefix: "Controller",
  needsPrefix: true,
  verb: (method) => method,
  general: "All",
  guards: ["UseGuards", "UseInterceptors", "UsePipes"],
  signs: ["setGlobalPrefix", "enableVersioning", "NestFactory", "RouterModule"],

  mount(controllers, files, context) {
    const { flow, tree } = context;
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
      const global = prefixing ? (pathOf(flow, prefixing.positional[0]) ?? HOLE) : "";
      const prefix = versioning ? `${global}/${VERSION_SLOT}` : global;
      router.defaultMount = { parent: tree.router(idOf(call)), prefix, file: call.file, line: call.line };
    };
    const byRouter = new Map(controllers.map((controller) => [controller.router, controller]));
    for (const controller of controllers) underApplication(controller.router, controller);
    for (const route of [...tree.routes]) {
      const controller = byRouter.get(route.router);
      if (!controller) continue;
      const [prefixing, versioning] = setUpFor(controller);
      if (prefixing && isExcluded(flow, prefixing, route)) {
        route.router = tree.router(`${idOf(prefixing)} excluded`);
        route.router.prefix = VERSION_SLOT;
      }
      const [first = "", ...others] = versioning ? versionsOf(flow, versioning, controller, route) : [];
      route.version = first;
      for (const version of others) tree.routes.push({ ...route, version });
    }
    for (const call of calls.filter((it) => isOn(it, "RouterModule"))) {
      const router = tree.router(idOf(call));
      underApplication(router, call);
      mountModules(call.positional[0], router, call, context, 0);
    }
  },
});

/** `RouterModule.register([{ path, module, children }])`. */
function mountModules(
  list: Origin | undefined,
  parent: Router,
  call: Call,
  context: RouteContext,
  depth: number,
): void {
  const { flow, tree } = context;
  const { file, line } = call;
  for (const item of depth < MAX_NESTING ? flow.items(list) : []) {
    const router = tree.router(`${idOf(item)} module`);
    if (router.mounts.length > 0) continue;
    router.mounts.push({ parent, prefix: textOf(flow, flow.entry(item, "path")) ?? "", file, line });
    const listed = typesOf(flow, flow.entry(item, "module") ?? item)
      .flatMap((module) => annotationsOn(flow, module))
      .flatMap((annotation) => flow.items(flow.option(annotation, "controllers")));
    for (const type of listed.flatMap((controller) => typesOf(flow, controller))) {
      tree
        .router(`${type.file.id} type ${type.declaration}`)
        .mounts.push({ parent: router, prefix: "", file, line });
    }
    mountModules(flow.entry(item, "children"), router, call, context, depth + 1);
  }
}
