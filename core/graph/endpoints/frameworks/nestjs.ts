import { JAVASCRIPT } from "../../../extract/language-of.ts";
import { roleOf } from "../../../file-role.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../file-code.ts";
import type { Reading } from "../framework.ts";
import { typesOf } from "../handlers.ts";
import { nearestTo } from "../likely-files.ts";
import { pathOf } from "../path-texts.ts";
import { VERSION_SLOT } from "../paths.ts";
import type { Router } from "../route-tree.ts";
import { HOLE, textOf } from "../texts.ts";
import { idOf } from "../tracer.ts";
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

  mount(controllers, files, reading) {
    const { tracer, tree } = reading;
    const calls = files
      .filter(({ path }) => roleOf(path) !== "test")
      .flatMap((file) => tracer.code(file).calls);
    const isOn = (call: Call, name: string) => !!call.receiver && tracer.nameAt(call.receiver) === name;
    const starts = calls.filter((call) => SET_UP.includes(call.name) || isOn(call, "NestFactory"));
    const setUpFor = ({ file }: Pick<Origin, "file">) =>
      SET_UP.map((name) => nearestTo(file, starts).find((call) => call.name === name));
    const underApplication = (router: Router, at: Pick<Origin, "file">) => {
      const [prefixing, versioning] = setUpFor(at);
      const call = prefixing ?? versioning;
      if (!call) return;
      const global = prefixing ? (pathOf(tracer, prefixing.positional[0]) ?? HOLE) : "";
      const prefix = versioning ? `${global}/${VERSION_SLOT}` : global;
      router.home = { parent: tree.router(idOf(call)), prefix, file: call.file, line: call.line };
    };
    const byRouter = new Map(controllers.map((controller) => [controller.router, controller]));
    for (const controller of controllers) underApplication(controller.router, controller);
    for (const route of [...tree.routes]) {
      const controller = byRouter.get(route.router);
      if (!controller) continue;
      const [prefixing, versioning] = setUpFor(controller);
      if (prefixing && isExcluded(tracer, prefixing, route)) {
        route.router = tree.router(`${idOf(prefixing)} excluded`);
        route.router.prefix = VERSION_SLOT;
      }
      const [first = "", ...others] = versioning ? versionsOf(tracer, versioning, controller, route) : [];
      route.version = first;
      for (const version of others) tree.routes.push({ ...route, version });
    }
    for (const call of calls.filter((it) => isOn(it, "RouterModule"))) {
      const router = tree.router(idOf(call));
      underApplication(router, call);
      mountModules(call.positional[0], router, call, reading, 0);
    }
  },
});

/** `RouterModule.register([{ path, module, children }])`. */
function mountModules(
  list: Origin | undefined,
  parent: Router,
  call: Call,
  reading: Reading,
  depth: number,
): void {
  const { tracer, tree } = reading;
  const { file, line } = call;
  for (const item of depth < MAX_NESTING ? tracer.items(list) : []) {
    const router = tree.router(`${idOf(item)} module`);
    if (router.mounts.length > 0) continue;
    router.mounts.push({ parent, prefix: textOf(tracer, tracer.entry(item, "path")) ?? "", file, line });
    const listed = typesOf(tracer, tracer.entry(item, "module") ?? item)
      .flatMap((module) => annotationsOn(tracer, module))
      .flatMap((annotation) => tracer.items(tracer.option(annotation, "controllers")));
    for (const type of listed.flatMap((controller) => typesOf(tracer, controller))) {
      tree
        .router(`${type.file.id} type ${type.declaration}`)
        .mounts.push({ parent: router, prefix: "", file, line });
    }
    mountModules(tracer.entry(item, "children"), router, call, reading, depth + 1);
  }
}
