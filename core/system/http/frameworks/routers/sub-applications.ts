// A Python application can be served below another's path, and nothing in its own code shows that.

import { roleOf } from "../../../../base/file-role.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { namesOf } from "../../names.ts";
import { ASSUMED } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import type { RegisterContext } from "./calls.ts";
import { isUntraced } from "./inferred-mounts.ts";
import { topsOf } from "./served.ts";
import { routersBehind } from "./wrapped.ts";

const DISPATCHER = "DispatcherMiddleware";
const MAX_WRAPPERS = 3;

/** Mounts what Werkzeug's dispatcher is given. Where a mounted application is not traced, any but its host may be it. */
export function mountSubApplications(flow: BoundFlow, context: RegisterContext): void {
  const { resolver, tree } = context;
  const made = [...resolver.maker.made.values()].filter(({ maker }) => maker?.file.language === "python");
  if (made.length === 0) return;
  const behind = (value: Origin | undefined) =>
    value ? routersBehind(resolver, flow, value).map(({ root }) => root) : [];
  const isLost = (value: Origin | undefined) =>
    !!value && behind(value).length === 0 && mayBeOwn(flow, value);
  const hosts = new Set<Router>();
  const doubted = new Set<string>();

  for (const call of callsNamed(flow, "mount")) {
    const parents = call.receiver ? resolver.of(call.receiver, flow) : [];
    for (const { root } of parents) hosts.add(root);
    if (parents.length > 0 && isLost(flow.option(call, "app") ?? call.positional[1]))
      doubted.add(call.file.repo);
  }
  for (const call of callsNamed(flow, DISPATCHER)) {
    const { file, line } = call;
    const defaults = behind(call.positional[0]);
    for (const root of defaults) hosts.add(root);
    const table = flow.option(call, "mounts") ?? call.positional[1];
    const values = flow.origins(table).flatMap((it) => flow.origins(flow.elementAt(it)));
    if ((table && values.length === 0) || values.some(isLost)) doubted.add(file.repo);
    // The facts keep no keys of a dictionary. With no application at the root, the key is a deployment's option.
    const mount = {
      parent: tree.router(idOf(call)),
      prefix: defaults.length > 0 ? HOLE : ASSUMED,
      file,
      line,
    };
    for (const child of values.flatMap(behind))
      if (!defaults.includes(child)) resolver.maker.mount(child, mount);
  }
  const outermost = new Set([...hosts].flatMap(topsOf));
  for (const { router, maker } of made) {
    if (!maker || !doubted.has(maker.file.repo) || roleOf(maker.file.path) === "test") continue;
    for (const top of topsOf(router)) top.needsMount ||= !outermost.has(top);
  }
}

function callsNamed(flow: BoundFlow, name: string): Call[] {
  return filesWithAny(flow.snapshot, "structure", [TERMS.mention(name)])
    .filter(({ language, path }) => language === "python" && roleOf(path) !== "test")
    .flatMap((file) => flow.code(file).callsNamed(name));
}

/** `StaticFiles(...)` is a library's application, but a module that is imported by name may be the project's. */
function mayBeOwn(flow: BoundFlow, value: Origin, depth = 0): boolean {
  const call = flow.madeBy(value);
  if (call?.name.endsWith("Middleware") && call.positional[0] && depth < MAX_WRAPPERS)
    return mayBeOwn(flow, call.positional[0], depth + 1);
  if (call?.name === "getattr" || namesOf(flow, value).some((it) => it.startsWith("importlib"))) return true;
  return isUntraced(flow, value);
}
