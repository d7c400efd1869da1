import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { methodOf, typesOf } from "../../../reading/handlers.ts";
import type { RouteContext } from "../../framework.ts";
import { namesOf } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { fromRegExp } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { actionsOf } from "./custom-routers.ts";
import { viewSetRoutes } from "./views.ts";

const MAX_NESTING = 8;
const REST_ROUTER = /(Simple|Default)Router$|^(rest_framework|dynamic_rest)[\w.]*:[\w.]*Router$/;
/** Its routes are read with those of other router objects. */
const NINJA = /^ninja\w*:Ninja\w*API$/;

/** The routers of Django REST framework or Django Ninja that a value may be. */
export function restRouters(value: Origin | undefined, { flow, tree }: RouteContext): Router[] {
  return flow.origins(value).flatMap((origin) => {
    const call = flow.callAt(origin);
    return (call ? [call, ...flow.results(call)] : []).flatMap((result) => {
      const made = flow.callAt(result);
      const names = made ? namesOf(flow, made.callee) : [];
      if (names.some((name) => NINJA.test(name))) return tree.router(idOf(result));
      if (!names.some((name) => REST_ROUTER.test(name))) return [];
      const router = tree.router(`${idOf(result)} viewsets`);
      router.needsMount = true;
      router.prefix = nestedPrefix(flow, made);
      return router;
    });
  });
}

/** Adds what `router.register(...)` and `router.registry.extend(other.registry)` do in a file. */
export function addViewSets(file: IndexedFile, context: RouteContext): void {
  const { flow, tree } = context;
  const owners = (registry: Origin | undefined) => {
    const member = flow.memberAt(registry);
    return member?.name === "registry" ? restRouters(member.holder, context) : [];
  };
  for (const call of flow.code(file).calls) {
    const { line } = call;
    for (const parent of call.name === "extend" ? owners(call.receiver) : []) {
      for (const child of owners(call.positional[0])) child.mounts.push({ parent, prefix: "", file, line });
    }
    const view = call.name === "register" && (call.positional[1] ?? flow.option(call, "viewset"));
    if (!view) continue;
    for (const router of restRouters(call.receiver, context)) {
      const base = basenameOf(flow, call, view);
      const prefixes = pathsOf(flow, call.positional[0] ?? flow.option(call, "prefix"));
      for (const { suffix, ...route } of prefixes.flatMap((it) =>
        viewSetRoutes(flow, fromRegExp(it), view, actionsOf(flow, call.receiver)),
      )) {
        const names = base ? [`${base}-${suffix}`] : [];
        tree.routes.push({ ...route, names, router, framework: "django", file, line });
      }
    }
  }
}

/** It defaults to the name of the model of the view set's `queryset`. */
function basenameOf(flow: Flow, call: Call, view: Origin): string | undefined {
  const given = textOf(flow, call.positional[2] ?? flow.option(call, "basename", "base_name"));
  if (given) return given;
  const [type] = typesOf(flow, view);
  const field = type && methodOf(flow, type, "queryset");
  // The model starts the chain in `models.Bill.objects.filter(...)`, which a helper may wrap.
  for (let link = field && flow.valueOf(field); link; ) {
    const name = flow.nameAt(link);
    if (/^[A-Z]/.test(name)) return name.toLowerCase();
    const made = flow.callAt(link);
    link = made ? (made.receiver ?? made.positional[0]) : flow.memberAt(link)?.holder;
  }
  return undefined;
}

/** `NestedSimpleRouter(parent, "bills", lookup="bill")` serves below one object of its parent. */
function nestedPrefix(flow: Flow, made: Call | undefined, depth = 0): string {
  if (!made || !namesOf(flow, made.callee).some((name) => name.includes("Nested"))) return "";
  if (depth > MAX_NESTING) return HOLE;
  const parent = flow.madeBy(made.positional[0] ?? flow.option(made, "parent_router"));
  const prefix = textOf(flow, made.positional[1] ?? flow.option(made, "parent_prefix")) ?? "";
  const lookup = textOf(flow, flow.option(made, "lookup")) ?? `nested_${depth + 1}`;
  return `${nestedPrefix(flow, parent, depth + 1)}/${fromRegExp(prefix)}/{${lookup}_pk}`;
}
