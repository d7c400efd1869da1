import type { Origin } from "../../../../link/bind/index.ts";
import { argumentFor } from "../../../../link/flow/arguments.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import { classesOf } from "../../../../link/flow/classes.ts";
import { isInside } from "../../../../link/flow/functions.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { storedAt, storedInEmbedded } from "../../../../link/flow/stores.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { namesOf } from "../../names.ts";
import { prefixOf } from "../../path-texts.ts";
import { joinPath } from "../../paths.ts";
import type { ResolvedRouter } from "./made.ts";
import type { RouterResolver } from "./values.ts";

const MAX_VALUES = 200;
/** In JavaScript a function that is given a router mostly adds to it. These serve it. */
const SERVES_ARGUMENT = /^(koa-mount|koa-compose|vhost):/;
const AS_HANDLER = /^(fetch|ServeHTTP|callback|wsgi_app)$/;

/** A router behind a handler, and the start of the path that is taken off on the way to it. */
export interface WrappedRouter extends ResolvedRouter {
  stripped: string;
}

interface Wrapper {
  value: Origin;
  flow: BoundFlow;
  stripped: string;
}

/** The routers that a handler passes its requests to: itself, or those inside middleware and structs. */
export function routersBehind(resolver: RouterResolver, flow: BoundFlow, value: Origin): WrappedRouter[] {
  const found: WrappedRouter[] = [];
  const pending = new Map([[idOf(value), { value, flow, stripped: "" }]]);
  for (const outer of pending.values()) {
    const origins = outer.flow.origins(outer.value);
    const direct = resolver.of(outer.value, outer.flow);
    for (const resolved of direct) found.push({ ...resolved, stripped: outer.stripped });
    const rest =
      direct.length > 0 ? origins.filter((it) => resolver.of(it, outer.flow).length === 0) : origins;
    for (const inner of rest.flatMap((origin) => inside({ ...outer, value: origin }))) {
      const key = idOf(inner.value) + inner.stripped;
      if (pending.size < MAX_VALUES && !pending.has(key)) pending.set(key, inner);
    }
  }
  return found;
}

function inside(outer: Wrapper): Wrapper[] {
  const { value, flow } = outer;
  const { language } = value.file;
  const here = (values: readonly Origin[], stripped = outer.stripped) =>
    values.map((it) => ({ value: it, flow, stripped }));
  const call = flow.callAt(value);
  const member = flow.memberAt(call?.callee ?? value);
  if (member && AS_HANDLER.test(member.name)) return here([member.holder]);
  if (call) {
    const [first, ...others] = call.positional;
    const serves = namesOf(flow, call.callee).some((name) => SERVES_ARGUMENT.test(name));
    if (others.length > 0 && (call.name === "StripPrefix" || (serves && call.name !== "vhost")))
      return here(others, joinPath(outer.stripped, prefixOf(flow, first) ?? HOLE));
    const given = serves || language === "go" || language === "python" ? call.positional : [];
    const results = flow.returnedBy(call).map((result) => ({ ...outer, ...result }));
    return [...results, ...here(given.flatMap((it) => flow.items(it)))];
  }
  if (language !== "go") return [];
  const parameter = flow.code(value.file).parameterAt(value.expr);
  if (parameter)
    return here(flow.callSites(parameter).flatMap((it) => argumentFor(flow, parameter, it) ?? []));
  const embedded = classesOf(flow, value).flatMap((type) => storedInEmbedded(flow, type, /^Handler$/));
  return here([...storedAt(flow, value), ...embedded, ...delegatesOf(flow, value)]);
}

/** The handlers whose `ServeHTTP` a function, or the `ServeHTTP` of a struct, calls. */
function delegatesOf(flow: BoundFlow, value: Origin): Origin[] {
  const methods = flow.binder.member(value.file, value.expr, "ServeHTTP").map((site) => flow.valueOf(site));
  return [value, ...methods].flatMap(({ file, expr }) => {
    const body = flow.functionAt({ file, expr });
    const calls = body ? flow.code(file).callsNamed("ServeHTTP") : [];
    return calls.flatMap(
      (it) => (body && isInside(flow, it, { file, callable: body.index }) && it.receiver) || [],
    );
  });
}
