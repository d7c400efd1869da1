import { BUILTIN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { spreadAt } from "../../../../link/flow/arguments.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import { namesOf, words } from "../../names.ts";
import { pathsOf, prefixOf } from "../../path-texts.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import type { Mount, Router, RouteTree } from "../../route-tree.ts";
import { dottedValues } from "../python-modules.ts";
import { autoloaded } from "./autoload.ts";
import type { RouterFramework } from "./framework.ts";
import { isUntraced, type UnresolvedMount } from "./inferred-mounts.ts";
import type { ResolvedRouter } from "./made.ts";
import { routesOf } from "./routes.ts";
import { lists } from "./table.ts";
import type { RouterResolver } from "./values.ts";
import { routersBehind, type WrappedRouter } from "./wrapped.ts";

export interface RegisterContext {
  tree: RouteTree;
  resolver: RouterResolver;
  unresolved: UnresolvedMount[];
}

/** Adds what one call on a router does: a group, a mount, middleware or routes. */
export function register(
  flow: BoundFlow,
  call: Call,
  resolved: ResolvedRouter,
  context: RegisterContext,
): void {
  const { tree, resolver } = context;
  const { framework, root } = resolved;
  if (lists(framework.groups, call.name)) {
    const group = resolver.maker.group(flow, call, resolved);
    for (const child of blockRouters(flow, call, framework, resolver))
      resolver.maker.mount(child, mountAt(call, group.router, ""));
  } else if (lists(framework.setsPrefix, call.name)) {
    root.prefix = prefixOf(flow, call.positional[0]) ?? HOLE;
    for (const { parent, isCopy } of root.mounts) if (isCopy) parent.prefix = root.prefix;
  } else if (lists(framework.attaches, call.name)) {
    for (const parent of resolver.of(call.positional[0], flow))
      resolver.maker.mount(root, mountAt(call, parent.router, ""));
  } else if (lists(framework.mounts, call.name) || lists(framework.chainable, call.name)) {
    mountOrUse(flow, call, resolved, context);
  } else if (!mountsThroughHandler(flow, call, resolved, context)) {
    for (const route of routesOf(flow, call, resolved)) tree.routes.push(route);
  }
}

function mountAt({ file, line }: Call, parent: Router, prefix: string): Mount {
  return { parent, prefix, file, line };
}

/** The routers that a call passes to its callbacks. */
function blockRouters(
  flow: BoundFlow,
  call: Call,
  framework: RouterFramework,
  resolver: RouterResolver,
): Router[] {
  return lists(framework.blocks, call.name)
    ? call.positional.flatMap((it) => resolver.parameterRouters(it, framework, flow))
    : [];
}

/** The arguments of a mount that may be routers. */
export function childrenGiven(flow: Flow, call: Call): Origin[] {
  const keyed = ["router", "blueprint", "app"].flatMap(
    (name) => flow.code(call.file).entry(call.items, name) ?? [],
  );
  return [...call.positional, ...keyed].flatMap((argument) => flow.items(argument));
}

/** Some frameworks mount routers and add middleware with the same method, so the arguments decide which it is. */
function mountOrUse(flow: BoundFlow, call: Call, resolved: ResolvedRouter, context: RegisterContext): void {
  const { resolver, unresolved } = context;
  const { framework, router } = resolved;
  const mayMount = lists(framework.mounts, call.name);
  const takesBlock = lists(framework.blocks, call.name);
  const given = childrenGiven(flow, call);
  const routersIn = (value: Origin) =>
    [value, ...(framework.mountsByName ? dottedValues(flow, value) : [])]
      .flatMap((it) => routersBehind(resolver, flow, it))
      .filter(({ root }) => root !== resolved.root);
  const children = given.map((it) => (mayMount && !takesBlock ? routersIn(it) : []));
  const middleware = given.filter((_, at) => !children[at]?.length).flatMap((it) => handlersOf(flow, it));

  const second = framework.prefixComesSecond ? call.positional[1] : undefined;
  const option = second ?? (framework.prefix ? flow.option(call, ...words(framework.prefix)) : undefined);
  const [first] = given;
  const mayBePath = first && given.length > 1 && !children[0]?.length && !takesBlock;
  let prefixes = prefixesIn(flow, option ?? (mayBePath ? call.positional[0] : undefined), !!option);
  if (!option && framework.prefix && hidesOptions(flow, call, takesBlock))
    prefixes = prefixes.map((it) => it + ASSUMED);
  if (takesBlock && ignoresPrefix(flow, first)) prefixes = [""];
  const details = {
    replaces: !!framework.replacesPrefix && !!option,
    middleware: takesBlock ? [] : middleware,
    namespace: framework.naming?.ofMount(flow, call),
  };
  const mount = (child: Router, prefix: string) =>
    resolver.maker.mount(child, { ...mountAt(call, router, prefix), ...details });
  const blocks = blockRouters(flow, call, framework, resolver);
  for (const prefix of prefixes) {
    for (const child of children.flat()) mount(child.root, prefixFor(child, framework, prefix));
    for (const child of blocks) mount(child, prefix);
  }
  for (const { plugin, prefix } of takesBlock ? autoloaded(flow, call) : []) {
    for (const child of resolver.parameterRouters(plugin, framework)) mount(child, prefix);
  }
  if (blocks.length > 0 || children.flat().length > 0) return;

  const child = mayBePath ? given.at(-1) : option && first;
  if (mayMount && child && isUntraced(flow, child)) {
    for (const prefix of prefixes.filter(Boolean))
      unresolved.push({ ...mountAt(call, router, prefix), framework });
  }
  if (/^use$/i.test(call.name) && prefixes.every((it) => it === "" || it === "*")) {
    router.middleware.push({ ...call, handlers: middleware });
  }
}

/** In Go a mount leaves the request's path whole, so a router of another framework sees only what was stripped. */
function prefixFor(child: WrappedRouter, parent: RouterFramework, prefix: string): string {
  if (!parent.languages.includes("go")) return child.stripped ? joinPath(prefix, child.stripped) : prefix;
  return child.framework === parent ? prefix : child.stripped;
}

/** A value that is not a known string counts as an unknown prefix if it `isPrefix` or is named like one. */
function prefixesIn(flow: Flow, value: Origin | undefined, isPrefix: boolean): string[] {
  if (!value) return [""];
  const texts = pathsOf(flow, value);
  if (texts.length > 0) return texts;
  const name = flow.nameAt(value) || flow.calledNameAt(value);
  const isNamedLikeOne = /prefix|path|url|base|root|version|route$|endpoint/i.test(name);
  const isCode = handlersOf(flow, value).length > 0;
  if (isPrefix || (isNamedLikeOne && !isCode && !/urlencoded/.test(name)) || value.file.language === "go")
    return [HOLE];
  // It is likelier to be middleware.
  return [flow.origins(value).every((it) => it.expr <= BUILTIN) || isUntraced(flow, value) ? ASSUMED : ""];
}

/** Whether a mount has options that could not be read, and so may have a prefix. */
function hidesOptions(flow: Flow, { positional }: Call, takesBlock: boolean): boolean {
  if (!takesBlock) return positional.some((it) => it.file.language === "python" && spreadAt(flow, it));
  return flow.origins(positional[1]).some((it) => !flow.objectAt(it));
}

/** A plugin that fastify-plugin wraps runs in its parent's context, unless it is told to `encapsulate`. */
function ignoresPrefix(flow: Flow, plugin: Origin | undefined): boolean {
  const made = flow.madeBy(plugin);
  const isWrapped = made && namesOf(flow, made.callee).some((name) => name.startsWith("fastify-plugin:"));
  return !!isWrapped && !flow.option(made, "encapsulate");
}

/** In `mux.Handle("/api/", http.StripPrefix("/api", api))` only the stripping adds to the inner paths. */
function mountsThroughHandler(
  flow: BoundFlow,
  call: Call,
  resolved: ResolvedRouter,
  context: RegisterContext,
): boolean {
  const { framework, router, root } = resolved;
  const handler = call.positional.at(-1);
  const style = framework.routes?.[call.name];
  const isAdapted = /^Wrap(H|Handler)$/.test(flow.callAt(handler)?.name ?? "");
  if (!handler || (style !== "pattern" && style !== "chain" && !isAdapted) || call.name.endsWith("Func"))
    return false;
  const children = routersBehind(context.resolver, flow, handler).filter((it) => it.root !== root);
  // The groups on the way only match, as does the route's own path.
  for (const child of children) context.resolver.maker.mount(child.root, mountAt(call, root, child.stripped));
  const stripping = children.length === 0 ? flow.madeBy(handler) : undefined;
  const [prefix, inner] = stripping?.name === "StripPrefix" ? stripping.positional : [];
  if (inner && isUntraced(flow, inner))
    context.unresolved.push({ ...mountAt(call, router, prefixOf(flow, prefix) ?? HOLE), framework });
  return children.length > 0;
}
