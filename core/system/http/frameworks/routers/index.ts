import { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import { casesOf } from "../../../../link/flow/bound/cases.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import type { RouteReader } from "../../framework.ts";
import { words } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { type RegisterContext, register } from "./calls.ts";
import { candidatesIn, mayBeCarried, throughPassedMethods } from "./candidates.ts";
import { inferMounts } from "./inferred-mounts.ts";
import { fixable, type ResolvedRouter } from "./made.ts";
import { doubtUnserved } from "./served.ts";
import { mountStripped } from "./stripped.ts";
import { mountSubApplications } from "./sub-applications.ts";
import { callsOf, ROUTER_FRAMEWORKS } from "./table.ts";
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
      [...candidatesIn(flow, file).map((call) => ({ call, flow })), ...throughPassedMethods(flow, file)].map(
        (it): Case => ({ ...it, budget: { cases: MAX_CASES } }),
      ),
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
    mountStripped(flow, context);
    mountSubApplications(flow, context);
    doubtUnserved(flow, resolver, context.unresolved);
    inferMounts(tree, context.unresolved, resolver.maker.groups);
  },
};

/** Registers a case, or each that it splits into. Returns those whose receiver is not known to be a router. */
function settle(given: Case, context: RegisterContext, assumed?: ResolvedRouter[]): Case[] {
  const { call, flow, budget } = given;
  const receivers = assumed ?? context.resolver.receiversOf(call, flow);
  const [outer] = receivers;
  if (!outer) {
    const isCarried = budget.cases > 0 && mayBeCarried(flow, call);
    const carriers = isCarried
      ? casesOf(flow, call, fixable(flow.watch(() => flow.origins(call.receiver))))
      : [];
    budget.cases -= carriers.length;
    return carriers.length > 0 ? carriers.flatMap((it) => settle({ ...given, flow: it }, context)) : [given];
  }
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
