import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../file-code.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../handlers.ts";
import { ANY, METHODS, methodsIn, orElse } from "../names.ts";
import { pathsOf } from "../path-texts.ts";
import type { Route } from "../route-tree.ts";
import { listedTexts } from "../texts.ts";
import type { Tracer } from "../tracer.ts";
import type { Handler } from "../types.ts";
import { lists } from "./router-table.ts";
import type { Held } from "./router-values.ts";

type Served = Pick<Route, "methods" | "handlers">;

/** The routes that one call on a router adds. */
export function routesOf(tracer: Tracer, registration: Call, { router, framework }: Held): Route[] {
  const call = withPlainOptions(tracer, registration, framework.describers);
  const verb = framework.verbs[call.name];
  const style = framework.routes?.[call.name];
  if (!verb && !style) return [];
  const given = call.positional.slice(style === "first" ? 1 : 0);
  const written = given.find((it) => listedTexts(tracer, it).length > 0);
  const pathValue = written && (written === given[0] || call.name === "add_resource") ? written : undefined;
  const texts = pathsOf(tracer, pathValue ?? tracer.option(call, "path", "url", "rule"));
  const paths = texts.length > 0 ? texts : chainedPaths(tracer, call);

  const rest = given.filter((it) => it !== pathValue).flatMap((it) => tracer.items(it));
  const isCode = (it: Origin) => !tracer.origins(it).every((at) => /object|string/.test(tracer.at(at).kind));
  const stack = rest.filter(isCode);
  const handler =
    tracer.option(call, "handler", "view_func", "endpoint") ??
    (framework.handlerFirst ? stack.shift() : stack.pop());
  const decorated = decoratedBy(tracer, call);
  // With nothing to run, `app.get("port")` reads a setting.
  if (!handler && decorated.length === 0) return [];
  const handlers = decorated.length > 0 ? decorated : handlersOf(tracer, handler);
  // A browser's `router.post("/bills", form)` is named like a router too, but is given no function.
  const isDoubtful = router.isGuessed && call.file.language !== "csharp";
  if (isDoubtful && handlers.length === 0 && handler && tracer.at(handler).kind !== "free") return [];
  const hooks = ["preHandler", "onRequest", "preValidation"].flatMap((it) =>
    tracer.items(tracer.option(call, it)),
  );
  const middleware = [...hooks, ...stack].flatMap((it) => handlersOf(tracer, it));

  const { file, line } = call;
  return paths.flatMap((pattern) => {
    const [, inPattern, path = pattern] = (style === "pattern" && /^([A-Z]+) +(\S+)$/.exec(pattern)) || [];
    if (isDoubtful && !/^[/*{]/.test(path)) return [];
    const named = verb ?? inPattern;
    const methods = named ? [named] : methodsOf(tracer, call, style);
    const parts =
      style === "handler" ? methodRouter(tracer, handler) : classView(tracer, call, handler, methods);
    const served = orElse(parts, [{ methods: orElse(methods, [framework.usual ?? ANY]), handlers }]);
    return served.map((part) => ({
      ...part,
      router,
      framework: framework.name,
      file,
      line,
      path,
      middleware,
    }));
  });
}

function withPlainOptions(tracer: Tracer, call: Call, describers: string | undefined): Call {
  const [first, ...rest] = call.positional;
  const [origin] = describers ? tracer.origins(first) : [];
  const made = tracer.callAt(origin);
  return made && lists(describers, made.name) ? { ...call, positional: [...made.positional, ...rest] } : call;
}

/** `route("/a").get(f)` and Hono's `get("/a", f).post(g)` name their path earlier in the chain. */
function chainedPaths(tracer: Tracer, call: Call): string[] {
  const [first] = call.positional;
  const isUnreadPath =
    first && /path|url|route/i.test(tracer.nameAt(first)) && handlersOf(tracer, first).length === 0;
  if (isUnreadPath) return [];
  for (let link: Call | undefined = call, steps = 0; link && steps < METHODS.length; steps++) {
    link = tracer.madeBy(link.receiver);
    if (link?.name === "route" || link?.name === "basePath") return [""];
    const texts =
      link && METHODS.includes(link.name.toUpperCase()) ? listedTexts(tracer, link.positional[0]) : [];
    if (texts.length > 0) return texts;
  }
  return [];
}

function methodsOf(tracer: Tracer, call: Call, style: string | undefined): string[] {
  if (style === "first") return methodsIn(tracer, call.positional[0]);
  if (style === "option") return methodsIn(tracer, tracer.option(call, "methods", "method"));
  const limit = tracer
    .code(call.file)
    .chainedTo(call.expr)
    .find(({ name }) => name === "Methods");
  return limit?.positional.flatMap((it) => methodsIn(tracer, it)) ?? [];
}

function decoratedBy(tracer: Tracer, { file, expr, owner }: Call): Handler[] {
  const isDecorator = tracer.code(file).facts.definitions[owner]?.decorators.includes(expr);
  return isDecorator ? [declaredHandler(tracer, { file, declaration: owner })] : [];
}

/** axum's `get(list).post(create)`. */
function methodRouter(tracer: Tracer, value: Origin | undefined): Served[] {
  const served: Served[] = [];
  for (let steps = 0; value && steps < 2 * METHODS.length; steps++) {
    const call = tracer.madeBy(value);
    const method = call?.name.toUpperCase().replace(/_SERVICE$/, "") ?? "";
    if (METHODS.includes(method))
      served.unshift({ methods: [method], handlers: handlersOf(tracer, call?.positional[0]) });
    value = call?.receiver;
  }
  return served;
}

/** A class with a method for each verb, given as `View`, as `View.as_view("name")`, or under a decorator. */
function classView(tracer: Tracer, call: Call, handler: Origin | undefined, only: string[]): Served[] {
  if (call.file.language !== "python") return [];
  const made = tracer.madeBy(handler);
  const view = made?.name === "as_view" ? made.receiver : handler;
  const isDecorated = !view && tracer.snapshot.declarations(call.file)[call.owner]?.kind === "class";
  const given = view ? typesOf(tracer, view) : [];
  const types = isDecorated ? [{ file: call.file, declaration: call.owner }] : given;
  return types.flatMap((type) =>
    orElse(only, METHODS).flatMap((method) => {
      const site = methodOf(tracer, type, method.toLowerCase());
      return site ? [{ methods: [method], handlers: [declaredHandler(tracer, site)] }] : [];
    }),
  );
}
