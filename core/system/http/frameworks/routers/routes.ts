import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { listedTexts } from "../../../../link/flow/strings.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../../handlers.ts";
import { ANY, METHODS, methodsIn, orElse } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import type { Route, RouteTarget } from "../../route-tree.ts";
import type { Handler } from "../../types.ts";
import { lists } from "./table.ts";
import type { ResolvedRouter } from "./values.ts";

/** The routes that one call on a router adds. */
export function routesOf(flow: Flow, registration: Call, { router, framework }: ResolvedRouter): Route[] {
  const call = withPlainOptions(flow, registration, framework.optionHelpers);
  const verb = framework.verbs[call.name];
  const style = framework.routes?.[call.name];
  if (!verb && !style) return [];
  if (router.isGuessed && lists(framework.ambiguous, call.name)) return [];
  const given = call.positional
    .slice(style === "first" ? 1 : 0)
    .filter((_, at) => style !== "second" || at !== 1);
  const written = given.find((it) => listedTexts(flow, it).length > 0);
  const pathValue = written && (written === given[0] || call.name === "add_resource") ? written : undefined;
  const texts = pathsOf(flow, pathValue ?? flow.option(call, "path", "url", "rule"));
  const paths = texts.length > 0 ? texts : chainedPaths(flow, call);

  const rest = given.filter((it) => it !== pathValue).flatMap((it) => flow.items(it));
  const isCode = (it: Origin) => !flow.origins(it).every((at) => flow.isData(at));
  const stack = rest.filter(isCode);
  const handler =
    flow.option(call, "handler", "view_func", "endpoint") ??
    (framework.handlerFirst ? stack.shift() : stack.pop());
  const decorated = decoratedBy(flow, call);
  // With nothing to run, `app.get("port")` reads a setting.
  if (!handler && decorated.length === 0) return [];
  const handlers = decorated.length > 0 ? decorated : handlersOf(flow, handler);
  // A browser's `router.post("/bills", form)` is named like a router too, but is given no function.
  const isDoubtful = router.isGuessed && !framework.verbsAreUnique;
  if (isDoubtful && handlers.length === 0 && handler && !flow.isFreeName(handler)) return [];
  const hooks = ["preHandler", "onRequest", "preValidation"].flatMap((it) =>
    flow.items(flow.option(call, it)),
  );
  const middleware = [...hooks, ...stack].flatMap((it) => handlersOf(flow, it));

  const { file, line } = call;
  return paths.flatMap((pattern) => {
    const [, inPattern, path = pattern] = (style === "pattern" && /^([A-Z]+) +(\S+)$/.exec(pattern)) || [];
    if (isDoubtful && !/^[/*{]/.test(path)) return [];
    const named = verb ?? inPattern;
    const methods = named ? [named] : methodsOf(flow, call, style);
    const views = framework.hasClassViews ? classView(flow, call, handler, methods) : [];
    const parts = style === "handler" ? methodRouter(flow, handler) : views;
    const targets = orElse(parts, [{ methods: orElse(methods, [framework.defaultMethod ?? ANY]), handlers }]);
    return targets.map((part) => ({
      ...part,
      router,
      framework: framework.name,
      file,
      line,
      path,
      names: framework.naming?.ofRoute(flow, call, handler) ?? [],
      middleware,
    }));
  });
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
    if (link?.name === "route" || link?.name === "basePath") return [""];
    const texts =
      link && METHODS.includes(link.name.toUpperCase()) ? listedTexts(flow, link.positional[0]) : [];
    if (texts.length > 0) return texts;
  }
  return [];
}

function methodsOf(flow: Flow, call: Call, style: string | undefined): string[] {
  if (style === "first") return methodsIn(flow, call.positional[0]);
  if (style === "second") return methodsIn(flow, call.positional[1]);
  if (style === "option") return methodsIn(flow, flow.option(call, "methods", "method"));
  const limit = flow
    .code(call.file)
    .chainedTo(call.expr)
    .find(({ name }) => name === "Methods");
  return limit?.positional.flatMap((it) => methodsIn(flow, it)) ?? [];
}

function decoratedBy(flow: Flow, { file, expr, owner }: Call): Handler[] {
  const isDecorator = flow.code(file).facts.definitions[owner]?.decorators.includes(expr);
  return isDecorator ? [declaredHandler(flow, { file, declaration: owner })] : [];
}

/** axum's `get(list).post(create)`. */
function methodRouter(flow: Flow, value: Origin | undefined): RouteTarget[] {
  const targets: RouteTarget[] = [];
  for (let steps = 0; value && steps < 2 * METHODS.length; steps++) {
    const call = flow.madeBy(value);
    const method = call?.name.toUpperCase().replace(/_SERVICE$/, "") ?? "";
    if (METHODS.includes(method))
      targets.unshift({ methods: [method], handlers: handlersOf(flow, call?.positional[0]) });
    value = call?.receiver;
  }
  return targets;
}

/** A class with a method for each verb, given as `View`, as `View.as_view("name")`, or under a decorator. */
function classView(flow: Flow, call: Call, handler: Origin | undefined, only: string[]): RouteTarget[] {
  const made = flow.madeBy(handler);
  const view = made?.name === "as_view" ? made.receiver : handler;
  const isDecorated = !view && flow.snapshot.declarations(call.file)[call.owner]?.kind === "class";
  const given = view ? typesOf(flow, view) : [];
  const types = isDecorated ? [{ file: call.file, declaration: call.owner }] : given;
  return types.flatMap((type) =>
    orElse(only, METHODS).flatMap((method) => {
      const site = methodOf(flow, type, method.toLowerCase());
      return site ? [{ methods: [method], handlers: [declaredHandler(flow, site)] }] : [];
    }),
  );
}
