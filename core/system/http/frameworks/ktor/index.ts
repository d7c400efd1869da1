/** Ktor, where a route belongs to the block around it, and a function on `Route` to the blocks that call it. */

import { roleOf } from "../../../../base/file-role.ts";
import { groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import { passedFor } from "../../../../link/flow/trace/inputs.ts";
import { type Tracer, tracerOf } from "../../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { ANY, methodsIn, orElse, words } from "../../names.ts";
import { ASSUMED, fromRegExp } from "../../paths.ts";
import { Router } from "../../route-tree.ts";
import { tracedPaths, tracedPrefixes } from "../traced-paths.ts";
import { callsByFunction, functionsCalled, ROUTE_TYPE, routeFunctions, VERBS } from "./functions.ts";
import { resourcePath } from "./resources.ts";

const MAX_STEPS = 20_000;
const MAX_WRAPPERS = 12;
/** Their blocks add nothing to the route around them. */
const NOT_ROUTES = new Set(words("routing install intercept"));

export const ktor: RouteReader = {
  filters: [
    { languages: ["kotlin"], words: ["ktor"], calls: words("routing Routing Route RoutingRoot RoutingNode") },
  ],
  read: (files, context) => new KtorReader(files, context).read(),
};

/** What a block's calls are made on. */
interface Scope {
  router: Router;
  /** Set by `route(path, method)` and `method`, for the `handle` inside. */
  methods: string[];
  /** Shared by all that is below one `routing` block. */
  top: { inTest: boolean; steps: number };
}

const isTest = ({ file }: Origin) => roleOf(file.path) === "test";

function topScope(start: Origin, needsMount: boolean): Scope {
  const router = new Router();
  router.needsMount = needsMount;
  return { router, methods: [], top: { inTest: isTest(start), steps: 0 } };
}

class KtorReader {
  readonly #files: readonly IndexedFile[];
  readonly #flow: Flow;
  readonly #context: RouteContext;
  readonly #tracer: Tracer;
  readonly #bodies = new Map<IndexedFile, Map<string, Call[]>>();
  /** The functions that extend `Route` or are given one. */
  readonly #functions: Map<string, Origin[]>;
  readonly #entered = new Set<string>();

  constructor(files: readonly IndexedFile[], context: RouteContext) {
    this.#files = files;
    this.#context = context;
    this.#flow = context.flow;
    this.#tracer = tracerOf(context.flow);
    const sites = files.flatMap((file) => routeFunctions(context.flow, file));
    const byName = groupBy(sites, (site) => context.flow.snapshot.declarationAt(site)?.name ?? "");
    this.#functions = new Map(
      [...byName].map(([name, all]) => [name, all.map((it) => context.flow.valueOf(it))]),
    );
  }

  read(): void {
    const flow = this.#flow;
    const calls = this.#files.flatMap((file) => flow.code(file).calls);
    for (const call of calls) {
      const isInstall =
        call.name === "install" && call.positional.some((it) => ROUTE_TYPE.test(flow.nameAt(it)));
      if (call.name === "routing" || isInstall) this.#block(call.positional.at(-1), topScope(call, false));
    }
    // Those that others call come last, so that they are read below their callers.
    const called = new Set(calls.flatMap((call) => (isTest(call) ? [] : call.name)));
    const functions = [...this.#functions].sort(([a], [b]) => Number(called.has(a)) - Number(called.has(b)));
    for (const body of functions.flatMap(([, all]) => all))
      if (!this.#entered.has(idOf(body))) this.#body(body, topScope(body, true));
  }

  #block(block: FrameValue | undefined, scope: Scope): void {
    for (const body of this.#tracer.contents(block)) this.#body(body, scope);
  }

  /** What a test builds from an application's functions does not change the application's paths. */
  #body(body: FrameValue, scope: Scope): void {
    const { top } = scope;
    if (!this.#flow.functionAt(body) || (top.inTest && !isTest(body)) || top.steps++ > MAX_STEPS) return;
    this.#entered.add(idOf(body));
    for (const call of this.#callsIn(body)) this.#call(call, body, scope);
  }

  #call(call: Call, at: FrameValue, scope: Scope): void {
    const flow = this.#flow;
    const { name, receiver } = call;
    const last = flow.code(call.file).entry(call.items, "build") ?? call.positional.at(-1);
    const block = last && within(last, at.frame);
    const isPassed = (value: Origin) => flow.code(value.file).parameterAt(value.expr) !== undefined;
    const own = functionsCalled(flow, call, at, this.#functions.get(name) ?? []);
    for (const callee of own) {
      const frame = this.#tracer.enterOnce(callee, call, at.frame);
      if (frame) this.#body({ ...callee, frame }, scope);
    }
    if (own.length > 0) {
      // A helper may keep its block, or run it in a way that is not seen.
      if (block && flow.functionAt(block) && !this.#entered.has(idOf(block)))
        this.#body(block, { ...scope, router: below(scope.router, [ASSUMED], call) });
      return;
    }
    // A helper runs the block that it was given as `build()`, or as `child.build()`.
    const helper = at.frame?.invocation;
    const parameter =
      helper &&
      flow.code(helper.file).facts.callables[helper.callable]?.parameters.find((it) => it.name === name);
    if (isPassed(call.callee)) this.#block(within(call.callee, at.frame), scope);
    else if (parameter && receiver) this.#block({ ...at, expr: parameter.type }, scope);
    if (!block || NOT_ROUTES.has(name)) return;
    const isOnRoute =
      !receiver ||
      flow.isSelf(receiver) ||
      ROUTE_TYPE.test(flow.nameAt(receiver)) ||
      (isPassed(receiver) && !flow.isTyped(receiver));
    const verb = VERBS.get(name);
    if (verb || name === "handle") {
      if (isOnRoute) this.#route(call, block, verb ? [verb] : orElse(scope.methods, [ANY]), scope);
    } else if (isOnRoute && /^(route|method|resource)$/.test(name)) {
      const methods = call.positional.flatMap((it) => (flow.memberAt(it) ? methodsIn(flow, it) : []));
      const router = below(
        scope.router,
        name === "method" ? [""] : this.#paths(call, at, tracedPrefixes),
        call,
      );
      this.#block(block, { ...scope, router, methods: orElse(methods, scope.methods) });
    } else if (flow.functionAt(block) || isPassed(block)) {
      this.#block(block, scope);
    }
  }

  /** A route that a project's helper adds stands where the helper is given the handler. */
  #route(call: Call, block: FrameValue, methods: string[], { router }: Scope): void {
    const tracer = this.#tracer;
    const isCode = (value: FrameValue) => tracer.contents(value).some((it) => this.#flow.functionAt(it));
    let [place, handler] = [call, block];
    for (let steps = 0; steps < MAX_WRAPPERS; steps++) {
      const passed = passedFor(this.#flow, handler);
      const wrapped = this.#flow.callAt(handler)?.positional.at(-1) ?? this.#blockRunBy(handler);
      if (passed) [place, handler] = [passed.call, passed.argument];
      else if (wrapped && isCode(within(wrapped, handler.frame))) handler = within(wrapped, handler.frame);
      else break;
    }
    if (!isCode(handler)) return;
    this.#entered.add(idOf(handler));
    const route = {
      router,
      framework: "ktor",
      file: place.file,
      line: place.line,
      methods,
      handlers: handlersOf(this.#flow, handler),
    };
    for (const path of this.#paths(call, block, tracedPaths))
      this.#context.tree.routes.push({ ...route, path });
  }

  /** The parameter that a helper's own handler hands over to. */
  #blockRunBy(handler: FrameValue): Origin | undefined {
    const isPassed = ({ callee }: Call) => passedFor(this.#flow, within(callee, handler.frame));
    return this.#callsIn(handler).find(isPassed)?.callee;
  }

  #callsIn(body: Origin): Call[] {
    return (
      cached(this.#bodies, body.file, () => callsByFunction(this.#flow, body.file)).get(idOf(body)) ?? []
    );
  }

  #paths(call: Call, at: FrameValue, read: typeof tracedPaths): string[] {
    const flow = this.#flow;
    const given = flow.code(call.file).entry(call.items, "path") ?? call.positional.slice(0, -1)[0];
    const resource = resourcePath(flow, call, at);
    if (resource !== undefined) return [resource];
    const made = flow.madeBy(given);
    if (made?.name === "Regex") return tracedPaths(this.#tracer, made.positional[0]).map(fromRegExp);
    // Libraries that document routes take a block, or a function that gives one, before the handler.
    const isPath = given && !this.#tracer.contents(within(given, at.frame)).some((it) => flow.functionAt(it));
    if (!isPath) return [""];
    // In Ktor a bare star is one segment.
    return read(this.#tracer, within(given, at.frame)).map((it) =>
      it.replace(/(?<=^|\/)\*(?=\/|$)/g, "{segment}"),
    );
  }
}

function below(parent: Router, prefixes: string[], { file, line }: Call): Router {
  const router = new Router();
  for (const prefix of prefixes) router.mounts.push({ parent, prefix, file, line });
  return router;
}
