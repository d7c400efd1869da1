import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import type { RouteContext } from "../../framework.ts";
import { handlersOf } from "../../handlers.ts";
import { orElse, words } from "../../names.ts";
import { pathOf, pathsOf } from "../../path-texts.ts";
import type { Mount, Router } from "../../route-tree.ts";
import { autoloaded } from "./autoload.ts";
import { isUntraced, type UnresolvedMount } from "./inferred-mounts.ts";
import { routesOf } from "./routes.ts";
import { lists } from "./table.ts";
import type { ResolvedRouter, RouterResolver } from "./values.ts";

const MAX_WRAPPERS = 12;

interface RegisterContext extends RouteContext {
  resolver: RouterResolver;
  unresolved: UnresolvedMount[];
}

/** Adds what one call on a router does: a group, a mount, middleware or routes. */
export function register(call: Call, resolved: ResolvedRouter, context: RegisterContext): void {
  const { flow, tree, resolver } = context;
  const { framework } = resolved;
  if (lists(framework.groups, call.name)) {
    for (const group of resolver.of(call)) {
      for (const child of blockRouters(call, resolved, resolver))
        child.mounts.push(mountAt(call, group.router, ""));
    }
  } else if (lists(framework.mounts, call.name) || lists(framework.chainable, call.name)) {
    mountOrUse(call, resolved, context);
  } else if (!mountsThroughHandler(call, resolved, resolver, flow)) {
    for (const route of routesOf(flow, call, resolved)) tree.routes.push(route);
  }
}

function mountAt({ file, line }: Call, parent: Router, prefix: string): Mount {
  return { parent, prefix, file, line };
}

/** The routers that a call passes to its callbacks. */
function blockRouters(call: Call, { framework }: ResolvedRouter, resolver: RouterResolver): Router[] {
  return lists(framework.blocks, call.name)
    ? call.positional.flatMap((it) => resolver.parameterRouters(it, framework))
    : [];
}

/** Some frameworks mount routers and add middleware with the same method, so the arguments decide which it is. */
function mountOrUse(
  call: Call,
  resolved: ResolvedRouter,
  { flow, resolver, unresolved }: RegisterContext,
): void {
  const { framework, router } = resolved;
  const mayMount = lists(framework.mounts, call.name);
  const takesBlock = lists(framework.blocks, call.name);
  const keyed = ["router", "blueprint", "app"].flatMap(
    (name) => flow.code(call.file).entry(call.items, name) ?? [],
  );
  const given = [...call.positional, ...keyed].flatMap((argument) => flow.items(argument));
  const children = new Set(mayMount ? given.filter((it) => resolver.mounted(it, framework).length > 0) : []);
  const middleware = given.filter((it) => !children.has(it)).flatMap((it) => handlersOf(flow, it));
  const mounted = [
    ...[...children].flatMap((child) => resolver.mounted(child, framework).map(({ root }) => root)),
    ...blockRouters(call, resolved, resolver),
  ];

  const option = framework.prefix ? flow.option(call, ...words(framework.prefix)) : undefined;
  const [first] = given;
  const mayBePath = first && given.length > 1 && !children.has(first) && !takesBlock;
  const prefixes = prefixesIn(flow, option ?? (mayBePath ? call.positional[0] : undefined), !!option);
  const details = {
    replaces: framework.replacesPrefix && !!option,
    middleware: children.size > 0 ? middleware : [],
    namespace: framework.naming?.ofMount(flow, call),
  };
  for (const child of mounted) {
    for (const prefix of prefixes) child.mounts.push({ ...mountAt(call, router, prefix), ...details });
  }
  for (const { plugin, prefix } of takesBlock ? autoloaded(flow, call) : []) {
    for (const child of resolver.parameterRouters(plugin, framework))
      child.mounts.push(mountAt(call, router, prefix));
  }
  if (mounted.length > 0) return;

  const child = mayBePath ? given.at(-1) : option && first;
  if (mayMount && child && isUntraced(flow, child)) {
    for (const prefix of prefixes.filter(Boolean))
      unresolved.push({ ...mountAt(call, router, prefix), framework });
  }
  if (/^use$/i.test(call.name) && prefixes.every((it) => it === "" || it === "*")) {
    router.middleware.push({ ...call, handlers: middleware });
  }
}

/** A value that is not a known string counts as an unknown prefix if it `isPrefix` or is named like one. */
function prefixesIn(flow: Flow, value: Origin | undefined, isPrefix: boolean): string[] {
  const texts = pathsOf(flow, value);
  if (texts.length > 0 || !value) return orElse(texts, [""]);
  const isNamedLikeOne = /prefix|path|url|base|root|version/i.test(flow.nameAt(value));
  return [isPrefix || isNamedLikeOne ? HOLE : ""];
}

/** In `mux.Handle("/api/", http.StripPrefix("/api", api))` only the stripping adds to the inner paths. */
function mountsThroughHandler(
  call: Call,
  resolved: ResolvedRouter,
  resolver: RouterResolver,
  flow: Flow,
): boolean {
  if (resolved.framework.routes?.[call.name] !== "pattern") return false;
  let prefix = "";
  let handler = call.positional[1];
  for (let depth = 0; handler && depth < MAX_WRAPPERS; depth++) {
    const children = resolver.of(handler);
    for (const { root } of children) root.mounts.push(mountAt(call, resolved.router, prefix));
    if (children.length > 0) return true;
    const wrapper = flow.madeBy(handler);
    if (wrapper?.name === "StripPrefix") prefix += pathOf(flow, wrapper.positional[0]) ?? HOLE;
    handler = wrapper?.positional.at(-1);
  }
  return false;
}
