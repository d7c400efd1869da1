import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../framework.ts";
import { ANY, METHODS, methodsIn, namesOf, orElse } from "../names.ts";
import { pathOf, pathsOf } from "../path-texts.ts";
import type { Router, RouteTarget } from "../route-tree.ts";
import { PythonLists } from "./python-lists.ts";
import { STARLETTE_NAMING } from "./routers/python-names.ts";

const HOLDERS = /^(Starlette|FastAPI|Router|APIRouter|Mount)$/;

/** Starlette's lists of `Route` and `Mount`. The methods of an application are read with other router objects. */
export const starlette: RouteReader = {
  filters: [
    { languages: ["python"], imports: ["starlette.routing", "starlette.applications"], signs: ["APIRoute"] },
  ],

  read(files, context) {
    const { flow, tree } = context;
    const lists = new PythonLists(flow, files);
    const isOwn = (call: Call) =>
      namesOf(flow, call.callee).some((name) => /^(starlette|fastapi)\b/.test(name));
    const calls = files.flatMap((file) => flow.code(file).calls);
    for (const holder of calls.filter((call) => HOLDERS.test(call.name) && isOwn(call))) {
      const isMount = holder.name === "Mount";
      const parent = isMount ? mountRouter(holder, context) : tree.router(idOf(holder));
      if (holder.name === "Router") parent.needsMount = true;
      const routes =
        flow.option(holder, "routes") ?? (holder.name === "Router" ? holder.positional[0] : undefined);
      const application = isMount ? (flow.option(holder, "app") ?? holder.positional[1]) : undefined;
      const { file, line } = holder;
      for (const child of [...(routes ? lists.flattened(routes) : []), ...flow.origins(application)]) {
        if (flow.callAt(child)) tree.router(idOf(child)).mounts.push({ parent, prefix: "", file, line });
      }
    }
    for (const call of calls.filter((it) => /^(API)?Route$/.test(it.name) && isOwn(it))) {
      const router = tree.router(idOf(call));
      router.needsMount = true;
      const endpoint = flow.option(call, "endpoint") ?? call.positional[1];
      const names = STARLETTE_NAMING.ofRoute(flow, call, endpoint);
      for (const path of pathsOf(flow, call.positional[0] ?? flow.option(call, "path"))) {
        for (const target of targetsOf(flow, call, endpoint))
          tree.routes.push({
            ...target,
            router,
            framework: "starlette",
            file: call.file,
            line: call.line,
            path,
            names,
          });
      }
    }
  },
};

function mountRouter(mount: Call, { flow, tree }: RouteContext): Router {
  const router = tree.router(idOf(mount));
  router.needsMount = true;
  router.prefix = pathOf(flow, mount.positional[0] ?? flow.option(mount, "path")) ?? HOLE;
  router.namespace = STARLETTE_NAMING.ofMount(flow, mount) ?? "";
  return router;
}

/** A function answers GET unless the route lists methods. A class has a method for each. */
function targetsOf(flow: Flow, route: Call, endpoint: Origin | undefined): RouteTarget[] {
  const listed = methodsIn(flow, flow.option(route, "methods"));
  const [type] = endpoint ? typesOf(flow, endpoint) : [];
  const ofClass = orElse(listed, METHODS).flatMap((method) => {
    const site = type && methodOf(flow, type, method.toLowerCase());
    return site ? { methods: [method], handlers: [declaredHandler(flow, site)] } : [];
  });
  return orElse(ofClass, [
    { methods: orElse(listed, [type ? ANY : "GET"]), handlers: handlersOf(flow, endpoint) },
  ]);
}
