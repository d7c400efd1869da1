import type { Origin } from "../../../../link/bind/index.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { listedTexts } from "../../../../link/flow/strings.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../../../reading/handlers.ts";
import { ANY, METHODS, methodsIn, orElse } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { ASSUMED } from "../../paths.ts";
import type { Route, RouteTarget } from "../../route-tree.ts";
import type { RouterFramework } from "./framework.ts";
import type { ResolvedRouter } from "./made.ts";
import { chosenHandlers, decoratedBy, mayBeSwitchedOff, outerCall } from "./route-handlers.ts";
import { lists } from "./table.ts";

const MAX_LINKS = 12;
const MAX_OPTIONAL_PARTS = 3;

/** The routes that one call on a router adds. */
export function routesOf(flow: BoundFlow, registration: Call, resolved: ResolvedRouter): Route[] {
  const { router, framework } = resolved;
  const call = withPlainOptions(flow, registration, framework.optionHelpers);
  const verb = Object.hasOwn(framework.verbs, call.name) ? framework.verbs[call.name] : undefined;
  const style = framework.routes?.[call.name];
  if (!verb && !style) return [];
  if (router.isGuessed && lists(framework.ambiguous, call.name)) return [];
  const { texts, handler, stack } = argumentsOf(flow, call, framework);
  const paths = style === "chain" ? linkedPaths(flow, call) : orElse(texts, chainedPaths(flow, call));
  const decorated = decoratedBy(flow, call);
  // With nothing to run, `app.get("port")` reads a setting.
  if (!handler && !decorated) return [];
  const { handlers, call: owner } = decorated
    ? { handlers: [decorated.handler], call: decorated.call }
    : chosenHandlers(flow, call, (it) => (it === flow ? handler : argumentsOf(it, call, framework).handler));
  // A browser's `router.post("/bills", form)` is named like a router too, but is given no function.
  const isDoubtful = router.isGuessed && !framework.verbsAreUnique;
  if (isDoubtful && handlers.length === 0 && handler && !flow.isFreeName(handler)) return [];
  const hooks = ["preHandler", "onRequest", "preValidation"].flatMap((it) =>
    flow.items(flow.option(call, it)),
  );
  const middleware = [...hooks, ...stack].flatMap((it) => handlersOf(flow, it));

  const { file, line } = owner;
  const doubt = mayBeSwitchedOff(flow, call, framework) ? ASSUMED : "";
  return (framework.hasOptionalParts ? paths.flatMap(withOptionalParts) : paths).flatMap((pattern) => {
    const [, inPattern, path = pattern] = (style === "pattern" && /^([A-Z]+) +(\S+)$/.exec(pattern)) || [];
    if (isDoubtful && !/^[/*{]/.test(path)) return [];
    const named = verb ?? inPattern;
    const methods = named ? [named] : orElse(methodsOf(flow, call, style), [...(resolved.methods ?? [])]);
    const views = framework.hasClassViews ? classView(flow, decorated?.call ?? call, handler, methods) : [];

    const targets = orElse(views, [{ methods: orElse(methods, [framework.defaultMethod ?? ANY]), handlers }]);
    return targets.map((part) => ({
      ...part,
      router,
      framework: framework.name,
      file,
      line,
      path: (framework.plainPath?.(path) ?? path) + doubt,
      names: framework.naming?.ofRoute(flow, call, handler) ?? [],
      isAppended: !!framework.appendsPaths,
      middleware,
    }));
  });
}

/** Sorts a registration's arguments into paths, the handler and the middleware beside it. */
function argumentsOf(flow: Flow, call: Call, framework: RouterFramework) {
  const style = framework.routes?.[call.name];
  const given = call.positional.filter(
    (_, at) => at !== (style === "first" ? 0 : style === "second" ? 1 : -1),
  );
  const isText = (value: Origin | undefined) => pathsOf(flow, value).length > 0;
  const [first, second] = given;
  const isUnread =
    first && second && !isText(first) && handlersOf(flow, first).length === 0 && !flow.madeBy(first);
  const leading = framework.namesComeFirst && isText(second) ? 2 : isText(first) || isUnread ? 1 : 0;
  const isResource = call.name === "add_resource";
  const written = isResource
    ? given.slice(1)
    : framework.hasManyPaths
      ? given
      : given.slice(Math.max(0, leading - 1), leading);
  const isCode = (it: Origin) => !flow.origins(it).every((at) => flow.isData(at));
  const rest = isResource
    ? given.slice(0, 1)
    : [...given.slice(leading), ...(outerCall(flow, call)?.positional ?? [])];
  const stack = rest.flatMap((it) => flow.items(it)).filter(isCode);
  // Flask's `endpoint` is a name.
  const option = flow.option(call, "handler", "view_func") ?? flow.option(call, "endpoint");
  const handler = option && isCode(option) ? option : framework.handlerFirst ? stack.shift() : stack.pop();
  const texts = written.flatMap((it) => pathsOf(flow, it));
  return { texts: orElse(texts, pathsOf(flow, flow.option(call, "path", "url", "rule"))), handler, stack };
}

/** `/users{/:id}` as `/users` and `/users/:id`. */
function withOptionalParts(path: string): string[] {
  const parts = path.split(/\{([^{}/:*]*[/:*][^{}]*)\}/);
  if (parts.length > 2 * MAX_OPTIONAL_PARTS + 1) return [path];
  return parts.reduce(
    (starts, part, at) => starts.flatMap((start) => (at % 2 === 1 ? [start, start + part] : start + part)),
    [""],
  );
}

/** The calls that are chained to a call. */
export function laterLinks(flow: Flow, call: Call): Call[] {
  const links = [call];
  for (const link of links)
    if (links.length < MAX_LINKS) links.push(...flow.code(call.file).chainedTo(link.expr));
  return links.slice(1);
}

/** gorilla's `Path("/a").HandlerFunc(f)`, whose path is that of its group unless it comes later. */
function linkedPaths(flow: Flow, call: Call): string[] {
  const later = laterLinks(flow, call).find(({ name }) => name === "Path");
  if (later) return pathsOf(flow, later.positional[0]);
  let link = flow.madeBy(call.receiver);
  for (let steps = 0; link && steps < MAX_LINKS && !link.name.startsWith("Path"); steps++)
    link = flow.madeBy(link.receiver);
  return link?.name === "Path" ? [""] : link?.name === "PathPrefix" ? ["*"] : [];
}

function withPlainOptions(flow: Flow, call: Call, describers: string | undefined): Call {
  const [first, ...rest] = call.positional;
  const [origin] = describers ? flow.origins(first) : [];
  const made = flow.callAt(origin);
  return made && lists(describers, made.name) ? { ...call, positional: [...made.positional, ...rest] } : call;
}

/** `route("/a").get(f)` and Hono's `get("/a", f).post(g)` name their path earlier in the chain. */
function chainedPaths(flow: Flow, call: Call): string[] {
  const [first] = call.positional;
  const isUnreadPath =
    first && /path|url|route/i.test(flow.nameAt(first)) && handlersOf(flow, first).length === 0;
  if (isUnreadPath) return [];
  for (let link: Call | undefined = call, steps = 0; link && steps < METHODS.length; steps++) {
    link = flow.madeBy(link.receiver);
    if (/^(route|basePath|Route|RouteChain)$/.test(link?.name ?? "")) return [""];
    const texts =
      link && METHODS.includes(link.name.toUpperCase()) ? listedTexts(flow, link.positional[0]) : [];
    if (texts.length > 0) return texts;
  }
  return [];
}

function methodsOf(flow: Flow, call: Call, style: string | undefined): string[] {
  if (style === "first") {
    // WebDAV has methods of its own, such as `LOCK`.
    const others = listedTexts(flow, call.positional[0]).filter((it) => /^[A-Z]+$/.test(it));
    return orElse(methodsIn(flow, call.positional[0]), others);
  }
  if (style === "second") return methodsIn(flow, call.positional[1]);
  if (style === "option") return methodsIn(flow, flow.option(call, "methods", "method"));
  const limit = laterLinks(flow, call).find(({ name }) => name === "Methods");
  return limit?.positional.flatMap((it) => methodsIn(flow, it)) ?? [];
}

/** A class with a method for each verb, given as `View`, as `View.as_view("name")`, or under a decorator. */
function classView(flow: Flow, call: Call, handler: Origin | undefined, only: string[]): RouteTarget[] {
  const made = flow.madeBy(handler);
  const view = made?.name === "as_view" ? made.receiver : handler;
  const isDecorated = !view && flow.snapshot.declarations(call.file)[call.owner]?.kind === "class";
  const given = flow.origins(view).flatMap((it) => typesOf(flow, it));
  const types = isDecorated ? [{ file: call.file, declaration: call.owner }] : given;
  return types.flatMap((type) =>
    orElse(only, METHODS).flatMap((method) => {
      const site = methodOf(flow, type, method.toLowerCase());
      return site ? [{ methods: [method], handlers: [declaredHandler(flow, site)] }] : [];
    }),
  );
}
