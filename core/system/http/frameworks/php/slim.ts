import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { handlersOf, methodOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { ANY, METHODS, methodsIn, namesOf, orElse, words } from "../../names.ts";
import { pathOf, pathsOf } from "../../path-texts.ts";
import type { Router } from "../../route-tree.ts";
import { formsOf } from "../optional-parts.ts";
import { actionOf, classesOf } from "./classes.ts";
import { Groups, ROUTE_FILES } from "./groups.ts";
import { barePlaceholders } from "./placeholders.ts";

const VERBS = new Map([
  ...METHODS.map((method) => [method.toLowerCase(), method] as const),
  ...Object.entries({ any: ANY, redirect: "GET" }),
]);
const IMPORTS = words("Slim Slim\\Factory Slim\\Routing Slim\\Interfaces Slim\\Http DI\\Bridge\\Slim");
const MAX_CHAIN = 16;

export const slim: RouteReader = {
  filters: [
    {
      languages: ["php"],
      needs: { languages: ["php"], imports: IMPORTS },
      imports: IMPORTS,
      signs: ["group", "setName"],
      path: ROUTE_FILES,
    },
  ],

  read(files, context) {
    const groups: Groups = new Groups(files, context, {
      framework: "slim",
      open: (call, parent) => openGroup(call, parent, groups, context),
    });
    for (const file of files) groups.read(file);
    for (const call of files.flatMap((file) => context.flow.code(file).calls))
      addRoute(call, groups, context);
  },
};

/** Slim 3 binds `$this` in a group's closure, and a route file may be given `$app` by the file that requires it. */
function isRouter(flow: Flow, receiver: Origin | undefined): boolean {
  if (!receiver) return false;
  if (receiver.expr === UNKNOWN || flow.isSelf(receiver)) return true;
  if (namesOf(flow, receiver).some((name) => /Slim\b.{0,100}:(App|Bridge|RouteCollectorProxy)/.test(name)))
    return true;
  return /(app|slim|group|router|routes)$/i.test(flow.nameAt(receiver)) || isUntypedParameter(flow, receiver);
}

function isUntypedParameter(flow: Flow, { file, expr }: Origin): boolean {
  return !!flow.code(file).parameterAt(expr) && !flow.code(file).hasDeclaredType(expr);
}

function openGroup(
  call: Call,
  parent: Router,
  groups: Groups,
  { flow, tree }: RouteContext,
): Router | undefined {
  const { file, line, positional } = call;
  if (call.name !== "group" || call.items.length !== 2 || !isRouter(flow, call.receiver)) return undefined;
  markIfGroup(flow, call, parent);
  const router = tree.router(`slim ${idOf(call)}`);
  const [prefix = HOLE] = formsIn(pathOf(flow, positional[0]) ?? HOLE);
  router.mounts.push({ parent, prefix, file, line });
  for (const { file: path, declaration } of callableOf(flow, positional[1])) {
    const holder = flow.snapshot.fileAt(path);
    if (holder && declaration !== undefined)
      groups.routerOf({ file: holder, declaration }).mounts.push({ parent: router, prefix: "", file, line });
  }
  return router;
}

/** What is added to a group outside any call of `group` has a prefix that only a mount can tell. */
function markIfGroup(flow: Flow, { receiver }: Call, router: Router): void {
  if (!receiver) return;
  const isGroup = /group|proxy/i.test(flow.nameAt(receiver) + namesOf(flow, receiver));
  if (isGroup) router.needsMount = true;
}

function addRoute(call: Call, groups: Groups, { flow, tree }: RouteContext): void {
  const { name, file, line, positional } = call;
  const verb = VERBS.get(name.toLowerCase());
  if ((!verb && name !== "map") || !isRouter(flow, call.receiver)) return;
  const [path, target] = positional.slice(verb ? 0 : 1);
  const paths = pathsOf(flow, path).filter((it) => /^($|[/[])/.test(it));
  if (!target || paths.length === 0) return;
  const handlers = name === "redirect" ? [] : callableOf(flow, target);
  // An HTTP client is called in the same way, with options in place of a handler.
  const isTyped = !!call.receiver && namesOf(flow, call.receiver).some((it) => it.includes("Slim"));
  if (handlers.length === 0 && !isTyped && !textOf(flow, target)?.includes(":")) return;
  const router = groups.routerAround(call);
  markIfGroup(flow, call, router);
  const methods = verb ? [verb] : orElse(methodsIn(flow, positional[0]), [ANY]);
  for (const [at, form] of paths.flatMap(formsIn).entries()) {
    const names = at === 0 ? namesGiven(flow, call) : [];
    tree.routes.push({ router, framework: "slim", file, line, methods, handlers, names, path: form });
  }
}

const formsIn = (path: string) => formsOf(barePlaceholders(path).replaceAll("[", "(").replaceAll("]", ")"));

function namesGiven(flow: Flow, route: Call): string[] {
  const chain = [route];
  for (const link of chain)
    if (chain.length < MAX_CHAIN) chain.push(...flow.code(route.file).chainedTo(link.expr));
  return chain.flatMap(({ name, positional }) => (name === "setName" && textOf(flow, positional[0])) || []);
}

/** A closure, `[Action::class, "run"]`, `"Action:run"`, or a class that is invoked or handles requests. */
function callableOf(flow: Flow, value: Origin | undefined): Handler[] {
  const [first, second] = flow.items(value);
  if (flow.origins(first).some((it) => flow.functionAt(it))) return handlersOf(flow, first);
  const action = textOf(flow, second) ?? /:(\w+)$/.exec(textOf(flow, first) ?? "")?.[1];
  return classesOf(flow, first).flatMap((type) =>
    actionOf(flow, type, action ?? (methodOf(flow, type, "handle") ? "handle" : "__invoke")),
  );
}
