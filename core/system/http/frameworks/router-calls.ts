import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import type { Reading } from "../framework.ts";
import { handlersOf } from "../handlers.ts";
import { orElse, words } from "../names.ts";
import { pathOf, pathsOf } from "../path-texts.ts";
import type { Mount, Router } from "../route-tree.ts";
import { autoloaded } from "./autoload.ts";
import { isUntraced, type OpenMount } from "./inferred-mounts.ts";
import { routesOf } from "./router-routes.ts";
import { lists } from "./router-table.ts";
import type { Held, RouterValues } from "./router-values.ts";

const MAX_WRAPPERS = 12;

interface Registering extends Reading {
  values: RouterValues;
  open: OpenMount[];
}

/** Adds what one call on a router does: a group, a mount, middleware or routes. */
export function register(call: Call, held: Held, registering: Registering): void {
  const { flow, tree, values } = registering;
  const { framework } = held;
  if (lists(framework.groups, call.name)) {
    for (const group of values.of(call)) {
      for (const child of blockRouters(call, held, values))
        child.mounts.push(mountAt(call, group.router, ""));
    }
  } else if (lists(framework.mounts, call.name) || lists(framework.uses, call.name)) {
    mountOrUse(call, held, registering);
  } else if (!mountsThroughHandler(call, held, values, flow)) {
    for (const route of routesOf(flow, call, held)) tree.routes.push(route);
  }
}

function mountAt({ file, line }: Call, parent: Router, prefix: string): Mount {
  return { parent, prefix, file, line };
}

/** The routers that the functions among a call's arguments are handed. */
function blockRouters(call: Call, { framework }: Held, values: RouterValues): Router[] {
  return lists(framework.blocks, call.name)
    ? call.positional.flatMap((it) => values.adopt(it, framework))
    : [];
}

/** Some frameworks have one method for both, so the arguments decide. */
function mountOrUse(call: Call, held: Held, { flow, values, open }: Registering): void {
  const { framework, router } = held;
  const mayMount = lists(framework.mounts, call.name);
  const takesBlock = lists(framework.blocks, call.name);
  const keyed = ["router", "blueprint", "app"].flatMap(
    (name) => flow.code(call.file).entry(call.items, name) ?? [],
  );
  const given = [...call.positional, ...keyed].flatMap((argument) => flow.items(argument));
  const children = new Set(mayMount ? given.filter((it) => values.mounted(it).length > 0) : []);
  const middleware = given.filter((it) => !children.has(it)).flatMap((it) => handlersOf(flow, it));
  const mounted = [
    ...[...children].flatMap((child) => values.mounted(child).map(({ root }) => root)),
    ...blockRouters(call, held, values),
  ];

  const option = framework.prefix ? flow.option(call, ...words(framework.prefix)) : undefined;
  const [first] = given;
  const mayBePath = first && given.length > 1 && !children.has(first) && !takesBlock;
  const prefixes = prefixesIn(flow, option ?? (mayBePath ? call.positional[0] : undefined), !!option);
  const details = {
    replaces: framework.replacesPrefix && !!option,
    middleware: children.size > 0 ? middleware : [],
  };
  for (const child of mounted) {
    for (const prefix of prefixes) child.mounts.push({ ...mountAt(call, router, prefix), ...details });
  }
  for (const { plugin, prefix } of takesBlock ? autoloaded(flow, call) : []) {
    for (const child of values.adopt(plugin, framework)) child.mounts.push(mountAt(call, router, prefix));
  }
  if (mounted.length > 0) return;

  const child = mayBePath ? given.at(-1) : option && first;
  if (mayMount && child && isUntraced(flow, child)) {
    for (const prefix of prefixes.filter(Boolean)) open.push({ ...mountAt(call, router, prefix), framework });
  }
  if (/^use$/i.test(call.name) && prefixes.every((it) => it === "" || it === "*")) {
    router.middleware.push({ ...call, handlers: middleware });
  }
}

/** A value that is no text is an unread prefix if it is a plain name, and middleware if it is made by a call. */
function prefixesIn(flow: Flow, value: Origin | undefined, isPrefix: boolean): string[] {
  const texts = pathsOf(flow, value);
  if (texts.length > 0 || !value) return orElse(texts, [""]);
  const isNamedLikeOne = /prefix|path|url|base|root|version/i.test(flow.nameAt(value));
  return [isPrefix || isNamedLikeOne ? HOLE : ""];
}

/** In `mux.Handle("/api/", http.StripPrefix("/api", api))` only the stripping adds to the inner paths. */
function mountsThroughHandler(call: Call, held: Held, values: RouterValues, flow: Flow): boolean {
  if (held.framework.routes?.[call.name] !== "pattern") return false;
  let prefix = "";
  let handler = call.positional[1];
  for (let depth = 0; handler && depth < MAX_WRAPPERS; depth++) {
    const children = values.of(handler);
    for (const { root } of children) root.mounts.push(mountAt(call, held.router, prefix));
    if (children.length > 0) return true;
    const wrapper = flow.madeBy(handler);
    if (wrapper?.name === "StripPrefix") prefix += pathOf(flow, wrapper.positional[0]) ?? HOLE;
    handler = wrapper?.positional.at(-1);
  }
  return false;
}
