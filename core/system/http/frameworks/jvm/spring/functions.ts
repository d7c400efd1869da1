import type { Origin } from "../../../../../link/bind/index.ts";
import type { Call } from "../../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../../link/flow/flow.ts";
import { HOLE } from "../../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../../store/snapshot.ts";
import { handlersOf } from "../../../../reading/handlers.ts";
import { METHODS } from "../../../names.ts";
import { pathOf } from "../../../path-texts.ts";
import { ASSUMED, joinPath } from "../../../paths.ts";
import type { Route } from "../../../route-tree.ts";
import { annotationsOn } from "../../annotations.ts";
import { imports } from "../annotations.ts";

export const ROUTER_FUNCTIONS = ["RouterFunction", "RouterFunctions", "coRouter", "router"];
const PACKAGES = /^org\.springframework\.web\.(reactive\.function\.server|servlet\.function)$/;
const NESTS = ["nest", "andNest", "path"];
const MAX_CHAIN = 8;

interface Nest {
  prefix: string;
  /** The last expression before what it holds. */
  after: number;
}

/** `route().GET("/a", handler)`, `route(GET("/a"), handler)` and Kotlin's `router { GET("/a", handler) }`. */
export function functionalRoutes(flow: Flow, file: IndexedFile): Omit<Route, "router">[] {
  if (!imports(flow, file, PACKAGES)) return [];
  const { calls } = flow.code(file);
  const prefixes = prefixesOf(flow, calls);
  return calls.flatMap((call) => {
    const isPair = /^(route|andRoute)$/.test(call.name) && call.positional.length === 2;
    const verb = isPair ? chainOf(flow, call.positional[0]).find(({ name }) => METHODS.includes(name)) : call;
    const handler = call.positional.slice(0, 3).findLast((it) => handlersOf(flow, it).length > 0);
    if (!verb || !METHODS.includes(verb.name) || !handler) return [];

    const [first] = verb.positional;
    const own = pathOf(flow, first) ?? (first === handler || flow.callAt(first) ? "" : HOLE);
    // What a plain method returns may be nested by its caller.
    const isBean = annotationsOn(flow, { file, declaration: call.owner }).some(({ name }) => name === "Bean");
    const path = joinPath(prefixes.get(call) ?? "", own) + (isBean ? "" : ASSUMED);
    return {
      framework: "spring",
      file,
      line: verb.line,
      path,
      methods: [verb.name],
      handlers: handlersOf(flow, handler),
    };
  });
}

/** For each call, the path of the nests around it. */
function prefixesOf(flow: Flow, calls: readonly Call[]): Map<Call, string> {
  const prefixes = new Map<Call, string>();
  const open: Nest[] = [];
  for (const call of calls.toReversed()) {
    while (call.expr <= (open.at(-1)?.after ?? -1)) open.pop();
    const outer = open.at(-1)?.prefix ?? "";
    prefixes.set(call, outer);
    const nest = NESTS.includes(call.name) ? nestAt(flow, call) : undefined;
    if (nest) open.push({ ...nest, prefix: `${outer}/${nest.prefix}` });
  }
  return prefixes;
}

/** The calls of `a().and(b()).and(c())`. */
function chainOf(flow: Flow, value: Origin | undefined, depth = 0): Call[] {
  const call = depth < MAX_CHAIN ? flow.madeBy(value) : undefined;
  if (call?.name !== "and") return call ? [call] : [];
  return [call.receiver, call.positional[0]].flatMap((it) => chainOf(flow, it, depth + 1));
}

function nestAt(flow: Flow, call: Call): Nest | undefined {
  const isInfix = call.positional.length === 1;
  if (isInfix && call.name !== "nest") return undefined;
  const condition = isInfix ? call.receiver : call.positional[0];
  const inPredicate = chainOf(flow, condition).find(({ name }) => name === "path")?.positional[0];
  const prefix =
    pathOf(flow, inPredicate ?? condition) ?? (inPredicate || !flow.madeBy(condition) ? HOLE : "");
  // The parts of a value come before it, so what is nested lies between the condition and the call.
  return condition && { prefix, after: Math.max(condition.expr, call.callee.expr) };
}
