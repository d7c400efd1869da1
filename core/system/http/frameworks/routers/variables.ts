import type { Origin } from "../../../../link/bind/index.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Variable } from "../../../../link/flow/bound/watched-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import { words } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { childrenGiven } from "./calls.ts";
import type { RouterFramework } from "./framework.ts";
import { laterLinks } from "./routes.ts";
import { lists } from "./table.ts";

/** The parameters and loops that decide what a call on a router adds: its paths, methods, handler or child. */
export function variablesOf(flow: BoundFlow, call: Call, framework: RouterFramework): Variable[] {
  const mounts = lists(framework.mounts, call.name);
  const style = framework.routes?.[call.name];
  const key = flow.computedCalleeOf(call)?.key;
  const adds = !!(key || style || framework.verbs[call.name]);
  if (!mounts && !adds) return [];
  let isRead = true;
  const variables = flow.watch(() => {
    const options = words(`path url rule method methods ${framework.prefix ?? "prefix"}`);
    const leading = call.positional.slice(
      0,
      style === "first" || call.name === "add_resource" || framework.prefixComesSecond ? 2 : 1,
    );
    const chained = laterLinks(flow, call).flatMap((link) => link.positional);
    const texts: (Origin | undefined)[] = [key, ...leading, ...options.map((it) => flow.option(call, it))];
    const read = [...texts, ...(framework.wholePaths ? chained : [])].flatMap((value) =>
      pathsOf(flow, value),
    );
    isRead = (mounts || read.length > 0) && !read.some((text) => text.includes(HOLE));
    if (mounts) for (const child of childrenGiven(flow, call)) flow.origins(child);
  });
  const last = adds ? flow.items(call.positional.at(-1)).at(-1) : undefined;
  const isHandled = !last || handlersOf(flow, last).length > 0;
  const ofHandler = isHandled ? [] : flow.watch(() => flow.origins(last));
  return [...variables, ...ofHandler].filter(({ kind }) => kind !== "self" || !isRead);
}
