import { roleOf } from "../../../../base/file-role.ts";
import { addTo } from "../../../../base/groups.ts";
import { BUILTIN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestTo } from "../../../../store/closest.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import { ASSUMED, unmarked } from "../../paths.ts";
import type { Mount, Route, Router, RouteTree } from "../../route-tree.ts";
import type { RouterFramework } from "./framework.ts";
import type { ResolvedRouter } from "./made.ts";

/** A mount of something that could not be traced, as when routers are loaded from a folder. */
export interface UnresolvedMount extends Mount {
  framework: RouterFramework;
}

/** Gives each router without a mount the nearest unresolved mount or empty group, if only one fits. */
export function inferMounts(
  tree: RouteTree,
  unresolved: readonly UnresolvedMount[],
  groups: readonly ResolvedRouter[],
): void {
  const routes = tree.routes.filter(({ file }) => roleOf(file.path) !== "test");
  const filled = new Map<Router, Route>();
  for (const route of routes) {
    const above = new Set([route.router]);
    for (const router of above) {
      if (filled.has(router)) continue;
      filled.set(router, route);
      for (const { parent } of router.mounts) above.add(parent);
    }
  }
  // One call makes a group for each caller of the function around it.
  const placeOf = ({ file, line, prefix }: Mount) => `${file.id}:${line} ${prefix}`;
  const used = new Set([...filled.keys()].flatMap(({ mounts }) => mounts.map(placeOf)));
  const empty = groups.flatMap(({ router, framework }) => {
    const [mount] = router.mounts;
    return mount && !used.has(placeOf(mount))
      ? { ...mount, parent: router, prefix: "", framework, name: mount.prefix }
      : [];
  });
  const places = new Map<string, (UnresolvedMount & { name: string })[]>();
  for (const place of [...unresolved.map((it) => ({ ...it, name: it.prefix })), ...empty])
    if (roleOf(place.file.path) !== "test") addTo(places, place.framework.name, place);

  for (const [router, { file, framework }] of filled) {
    if (router.defaultMount || router.mounts.some((mount) => roleOf(mount.file.path) !== "test")) continue;
    const near = closestTo(file, places.get(framework) ?? []).filter(
      (place) => router.needsMount || (place.framework.nests && place.prefix !== "" && place.file !== file),
    );
    const isNamed = ({ name }: { name: string }) => {
      const word = /[a-z]{3,40}$/i.exec(unmarked(name))?.[0].replace(/s$/, "");
      return !!word && file.path.toLowerCase().includes(word.toLowerCase());
    };
    const [only] =
      [near, near.filter(isNamed)].find((it) => new Set(it.map(({ name }) => name)).size === 1) ?? [];
    if (only) router.defaultMount = { ...only, prefix: only.prefix + ASSUMED };
  }
}

/** Whether a value could not be traced to a function, a string, an object or another package. */
export function isUntraced(flow: Flow, value: Origin): boolean {
  const isForeign = ({ file, expr }: Origin) =>
    flow.binder.evaluate(file, expr).some((it) => it.kind === "external" && it.module !== "");
  if (isForeign(value) || handlersOf(flow, value).length > 0) return false;
  return !flow.origins(value).some((it) => flow.isData(it) || flow.functionAt(it) || it.expr === BUILTIN);
}
