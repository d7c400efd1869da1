import { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import { casesOf } from "../../../../link/flow/bound/cases.ts";
import { functionAround } from "../../../../link/flow/bound/frames.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteReader } from "../../framework.ts";
import { words } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { type RegisterContext, register } from "./calls.ts";
import { inferMounts } from "./inferred-mounts.ts";
import type { ResolvedRouter } from "./made.ts";
import { outerCall } from "./route-handlers.ts";
import { doubtUnserved } from "./served.ts";
import { callsOf, frameworksOf, ROUTER_FRAMEWORKS } from "./table.ts";
import { EVIDENCE, RouterResolver } from "./values.ts";
import { variablesOf } from "./variables.ts";

const MAX_ROUNDS = 12;
/** Past this many cases of one call, the rest are read with their unknown parts as `{}`. */
const MAX_CASES = 5000;

/** A call on what may be a router, as one caller or one row of a table runs it. */
interface Case {
  call: Call;
  flow: BoundFlow;
  /** The router that it was made on before the caller was fixed. */
  outer?: ResolvedRouter | undefined;
  budget: { cases: number };
}

/** Reads every framework of `ROUTER_FRAMEWORKS`. */
export const routers: RouteReader = {
  filters: ROUTER_FRAMEWORKS.map((it) => ({
    languages: it.languages,
    signs: words(it.signs),
    calls: [...callsOf(it), ...words(it.tableKeys ?? "").filter(Boolean)],
    words: it.parameters ? words(it.parameters) : [],
  })),

  read(files, { flow: shared, tree }) {
    const flow = new BoundFlow(shared);
    const resolver = new RouterResolver(flow, tree);
    const context: RegisterContext = { tree, resolver, unresolved: [] };
    let pending = files.flatMap((file) =>
      candidatesIn(flow, file).map((call): Case => ({ call, flow, budget: { cases: MAX_CASES } })),
    );
    // A plugin's parameter is known to be a router only once its mount has been read.
    for (const evidence of EVIDENCE) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const before = pending;
        resolver.allow(evidence);
        pending = before.flatMap((it) => settle(it, context));
        if (pending.length === before.length && pending.every((it, at) => it === before[at])) break;
      }
    }
    // A helper's caller passed a router that could not be traced.
    for (const it of pending) {
      if (!it.outer) continue;
      const router = tree.router(`untraced ${idOf(it.call)}`);
      router.needsMount = true;
      settle(it, context, [{ framework: it.outer.framework, router, root: router }]);
    }
    doubtUnserved(flow, resolver, context.unresolved);
    inferMounts(tree, context.unresolved, resolver.maker.groups);
  },
};

/** Registers a case, or each that it splits into. Returns those whose receiver is not known to be a router. */
function settle(given: Case, context: RegisterContext, assumed?: ResolvedRouter[]): Case[] {
  const { call, flow, budget } = given;
  const receivers = assumed ?? context.resolver.receiversOf(call, flow);
  const [outer] = receivers;
  if (!outer) return [given];
  const needs = receivers.flatMap((it) => it.needs ?? []);
  const variables = budget.cases > 0 ? [...variablesOf(flow, call, outer.framework), ...needs] : [];
  const cases = casesOf(flow, call, variables);
  budget.cases -= cases.length;
  if (cases.length > 0)
    return cases.flatMap((it) => settle({ call, flow: it, outer, budget }, context, assumed));
  const key = flow.computedCalleeOf(call)?.key;
  for (const name of key ? pathsOf(flow, key).map((it) => it.toLowerCase()) : [call.name]) {
    for (const resolved of receivers) register(flow, { ...call, name }, resolved, context);
  }
  return [];
}

function candidatesIn(flow: Flow, file: IndexedFile): Call[] {
  const names = new Set(frameworksOf(file).flatMap((it) => [...callsOf(it), ...words(it.chainable ?? "")]));
  return flow.code(file).calls.flatMap((call) => {
    if (call.items.length === 0) return [];
    const computed = flow.computedCalleeOf(call);
    if (computed) return { ...call, receiver: computed.holder };
    return call.receiver && call.name && names.has(call.name) && !isLookUp(flow, call) ? call : [];
  });
}

/**
 * Most calls named like an HTTP method are a `get` from some map, and tracing their receivers reads much of the
 * workspace. One that adds a route is a decorator, or is given more than strings.
 */
function isLookUp(flow: Flow, call: Call): boolean {
  const { file, name, expr, owner, items, receiver = call } = call;
  const frameworks = frameworksOf(file).filter(({ verbs }) => Object.hasOwn(verbs, name));
  if (frameworks.length === 0) return false;
  const { definitions, callables } = flow.code(file).facts;
  if (definitions[owner]?.decorators.includes(expr) || outerCall(flow, call)) return false;
  if (!frameworks.every((it) => it.verbsAreDecorators))
    return items.every((item) => flow.literalAt({ file, expr: item }) !== undefined);
  // A helper may return the decorator.
  const around = functionAround(flow, call);
  return (
    !around ||
    callables[around.callable]?.returns !== expr ||
    !/app|api|router|bp/i.test(flow.nameAt(receiver))
  );
}
