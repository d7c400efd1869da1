import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call, FileFlow } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { closestFile, closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { singular } from "../../naming.ts";
import type { RouteContext, RouteReader } from "../framework.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../handlers.ts";
import { ANY, METHODS, methodsIn, words } from "../names.ts";
import { pathOf } from "../path-texts.ts";
import type { RouteTarget } from "../route-tree.ts";
import type { Handler } from "../types.ts";
import { annotated } from "./annotations.ts";
import { type Action, chosenActions, controllerAction, nestedCalls } from "./blocks.ts";

const ACTIONS: readonly Action[] = [
  ["index", "GET", ""],
  ["store", "POST", ""],
  ["show", "GET", ":"],
  ["update", "PUT PATCH", ":"],
  ["destroy", "DELETE", ":"],
  ["create", "GET", "create"],
  ["edit", "GET", ":/edit"],
];
const RESOURCES: Record<string, readonly Action[]> = { resource: ACTIONS, apiResource: ACTIONS.slice(0, 5) };
const FACADE = /^(Route|\$router|\$app|\$api|router)$/;

const MAX_CHAIN = 32;

export const laravel: RouteReader = {
  filters: [{ languages: ["php"], signs: ["Route", "withRouting"], path: /(^|\/)routes\/\w+\.php$/ }],

  read(files, context) {
    for (const file of files) readFile(file, files, context);
  },
};

const attributesOf = ({ repo }: IndexedFile) => `${repo} route attributes`;

/** The attributes of spatie/laravel-route-attributes. */
export const laravelAttributes = annotated({
  name: "laravel",
  languages: ["php"],
  prefix: "Prefix",
  verb: (method) => method,
  general: "Any",
  from: /RouteAttributes/,
  mount(controllers, _, { tree }) {
    for (const { router, file } of controllers)
      router.defaultMount = { parent: tree.router(attributesOf(file)), prefix: "", file, line: 1 };
  },
});

function apiPrefix(flow: Flow, file: IndexedFile, files: readonly IndexedFile[]): string {
  const calls = files.flatMap((it) => flow.code(it).calls).filter(({ name }) => name === "withRouting");
  const [routing] = closestTo(file, calls);
  return (routing && pathOf(flow, flow.option(routing, "apiPrefix"))) ?? "api";
}

/** What the groups around a call give it. */
interface Group {
  routerId: string;
  controller?: Origin | undefined;
}

/** An option of a call: the argument of a link in its chain, such as `->prefix("a")`, or else a keyword. */
type OptionReader = (key: string) => Origin | undefined;

function readFile(file: IndexedFile, files: readonly IndexedFile[], { flow, tree }: RouteContext): void {
  const code = flow.code(file);
  const groups = new Map<Call | undefined, Group>();
  if (/(^|\/)routes\/api\.php$/.test(file.path)) {
    const parent = tree.router(`${file.path} application`);
    tree.router(file.path).defaultMount = { parent, prefix: apiPrefix(flow, file, files), file, line: 1 };
  }

  for (const { call, outer } of nestedCalls(flow, file)) {
    const { name, line } = call;
    const group = groups.get(outer) ?? { routerId: file.path };
    groups.set(call, group);
    const router = tree.router(group.routerId);
    const mount = (id: string, prefix: string) =>
      tree.router(id).mounts.push({ parent: router, prefix, file, line });
    if (name === "registerDirectory") mount(attributesOf(file), "");

    const chain = chainAround(code, call);
    if (!isRouter(code, chain[0]?.receiver)) continue;
    const option: OptionReader = (key) =>
      chain.find((link) => link.name === key)?.positional[0] ?? flow.option(call, key);
    const prefix = pathOf(flow, option("prefix")) ?? "";
    if (name === "group") {
      groups.set(call, { routerId: idOf(call), controller: option("controller") ?? group.controller });
      for (const id of [idOf(call), ...loadedBy(flow, call, files)]) mount(id, prefix);
      continue;
    }
    const routes = Object.hasOwn(RESOURCES, name)
      ? resourceRoutes(flow, call, option)
      : plainRoutes(flow, call, group);
    for (const route of routes) {
      tree.routes.push({
        ...route,
        router,
        framework: "laravel",
        file,
        line,
        path: `${prefix}/${route.path}`,
      });
    }
  }
}

/** All the calls of the chain that one is part of, in order. */
function chainAround(code: FileFlow, call: Call): Call[] {
  const before = (link: Call) => link.receiver && code.callAt(link.receiver.expr);
  const after = (link: Call) => code.chainedTo(link.expr).at(-1);
  const chain = [call];
  for (let link = before(call); link && chain.length < MAX_CHAIN; link = before(link)) chain.unshift(link);
  for (let link = after(call); link && chain.length < MAX_CHAIN; link = after(link)) chain.push(link);
  return chain;
}

function isRouter(code: FileFlow, receiver: Origin | undefined): boolean {
  if (!receiver) return false;
  const isGivenToRouteFile = code.file.path.includes("routes/") && receiver.expr === UNKNOWN;
  return isGivenToRouteFile || FACADE.test(code.nameAt(receiver.expr));
}

type PathRoute = RouteTarget & { path: string };

/** `resource("bills.lines", Controller::class)`. */
function resourceRoutes(flow: Flow, { name, positional }: Call, option: OptionReader): PathRoute[] {
  const parents = textOf(flow, positional[0])?.split(".") ?? [];
  const own = parents.pop();
  if (own === undefined) return [];
  const parameter = (resource: string) => `{${singular(resource.split("/").at(-1) ?? "")}}`;
  const collection = [...parents.map((parent) => `${parent}/${parameter(parent)}`), own].join("/");
  const actions = chosenActions(flow, RESOURCES[name] ?? [], option("only"), option("except"));
  return actions.map(([action, methods, suffix]) => ({
    methods: words(methods),
    path: `${collection}/${suffix.replace(":", parameter(own))}`,
    handlers: actionOf(flow, positional[1], action),
  }));
}

/** `get(path, target)`, `any(path, target)` and `match(methods, path, target)`. */
function plainRoutes(flow: Flow, { name, positional }: Call, { controller }: Group): PathRoute[] {
  const verb = name === "any" ? ANY : METHODS.find((method) => method === name.toUpperCase());
  if (!verb && name !== "match") return [];
  const [pathValue, target] = positional.slice(verb ? 0 : 1);
  const path = textOf(flow, pathValue);
  if (path === undefined || !target) return [];
  const methods = verb ? [verb] : methodsIn(flow, positional[0]);
  return [{ methods, path, handlers: targetOf(flow, target, controller) }];
}

/** The paths of the route files that `group(base_path("routes/api.php"))` loads, or a `require` in its block. */
function loadedBy(flow: Flow, call: Call, files: readonly IndexedFile[]): string[] {
  const inside = flow.code(call.file).values(call.callee.expr + 1, call.expr);
  if (inside.some((it) => flow.callAt(it)?.name === "group")) return [];
  return inside.flatMap((it) => {
    const text = flow.literalAt(it);
    if (!text?.endsWith(".php")) return [];
    const tail = text.replace(/^(\{\}|[./])+/, "");
    const fitting = files.filter(({ path }) => `/${path}`.endsWith(`/${tail}`));
    return closestFile(call.file, fitting)?.path ?? [];
  });
}

/** A closure, `[Controller::class, "action"]`, `"Controller@action"`, an invokable class, or an action of the group's controller. */
function targetOf(flow: Flow, target: Origin, controller: Origin | undefined): Handler[] {
  const [first = target, second] = flow.items(flow.entry(target, "uses") ?? target);
  const text = textOf(flow, first);
  if (controller && text && !second && !text.includes("@")) return actionOf(flow, controller, text);
  const found = actionOf(flow, first, textOf(flow, second) ?? text?.split("@")[1] ?? "__invoke");
  return found.length > 0 ? found : handlersOf(flow, target);
}

function actionOf(flow: Flow, controller: Origin | undefined, action: string): Handler[] {
  if (!controller) return [];
  const name = textOf(flow, controller)?.split("@")[0];
  if (name) return controllerAction(flow, controller.file, name.split("\\").filter(Boolean), action);
  return typesOf(flow, controller).map((type) => declaredHandler(flow, methodOf(flow, type, action) ?? type));
}
