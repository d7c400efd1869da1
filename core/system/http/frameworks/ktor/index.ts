/** Ktor, where a route belongs to the block around it, and a function on `Route` to the blocks that call it. */

import { roleOf } from "../../../../base/file-role.ts";
import { groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { Contents, type Held, heldIn } from "../../../../link/flow/contents.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { handlersOf } from "../../handlers.ts";
import { ANY, METHODS, methodsIn, orElse, words } from "../../names.ts";
import { ASSUMED, fromRegExp } from "../../paths.ts";
import { Router } from "../../route-tree.ts";
import { heldPaths, heldPrefixes } from "../held-paths.ts";
import { callsByFunction, ROUTE_TYPE, routeFunctions } from "./functions.ts";
import { resourcePath } from "./resources.ts";

const MAX_STEPS = 200_000;
const VERBS = new Map([
  ...METHODS.map((it) => [it.toLowerCase(), it] as const),
  ...words("webSocket webSocketRaw sse").map((it) => [it, "GET"] as const),
]);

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
}

class KtorReader {
  readonly #files: readonly IndexedFile[];
  readonly #flow: Flow;
  readonly #context: RouteContext;
  readonly #contents: Contents;
  readonly #bodies = new Map<IndexedFile, Map<string, Call[]>>();
  /** The functions that extend `Route` or are given one. */
  readonly #functions: Map<string, Origin[]>;
  readonly #entered = new Set<string>();
  #steps = 0;

  constructor(files: readonly IndexedFile[], context: RouteContext) {
    this.#files = files;
    this.#context = context;
    this.#flow = context.flow;
    this.#contents = new Contents(context.flow);
    const sites = files.flatMap((file) => routeFunctions(context.flow, file));
    const byName = groupBy(sites, (site) => context.flow.snapshot.declarationAt(site)?.name ?? "");
    this.#functions = new Map(
      [...byName].map(([name, all]) => [name, all.map((it) => context.flow.valueOf(it))]),
    );
  }

  read(): void {
    const flow = this.#flow;
    const isTest = ({ file }: Origin) => roleOf(file.path) === "test";
    const calls = this.#files.flatMap((file) => flow.code(file).calls);
    for (const call of calls) {
      const isInstall =
        call.name === "install" && call.positional.some((it) => ROUTE_TYPE.test(flow.nameAt(it)));
      if (call.name === "routing" || isInstall)
        this.#block(call.positional.at(-1), call, { router: new Router(), methods: [] }, isTest(call));
    }
    // Those that others call come last, so that they are read below their callers.
    const called = new Set(calls.flatMap((call) => (isTest(call) ? [] : call.name)));
    const functions = [...this.#functions].sort(([a], [b]) => Number(called.has(a)) - Number(called.has(b)));
    for (const body of functions.flatMap(([, all]) => all)) {
      const router = new Router();
      router.needsMount = true;
      if (!this.#entered.has(idOf(body))) this.#body(body, { router, methods: [] }, isTest(body));
    }
  }

  #block(block: Origin | undefined, at: Held, scope: Scope, inTest: boolean): void {
    for (const body of this.#contents.of(block && heldIn(block, at))) this.#body(body, scope, inTest);
  }

  /** What a test builds from an application's functions does not change the application's paths. */
  #body(body: Held, scope: Scope, inTest: boolean): void {
    if (!this.#flow.functionAt(body) || (inTest && roleOf(body.file.path) !== "test")) return;
    this.#entered.add(idOf(body));
    const bodies = cached(this.#bodies, body.file, () => callsByFunction(this.#flow, body.file));
    for (const call of bodies.get(idOf(body)) ?? [])
      if (this.#steps++ < MAX_STEPS) this.#call(call, body, scope, inTest);
  }

  #call(call: Call, at: Held, scope: Scope, inTest: boolean): void {
    const flow = this.#flow;
    const { file, line, name, receiver } = call;
    const block = call.positional.at(-1);
    const isPassed = (value: Origin | undefined) => !!value && !!flow.code(file).parameterAt(value.expr);
    const isBlock = (value: Origin | undefined) =>
      this.#contents.of(value && heldIn(value, at)).some((it) => flow.functionAt(it));
    const isOnRoute =
      !receiver || flow.isSelf(receiver) || ROUTE_TYPE.test(flow.nameAt(receiver)) || isPassed(receiver);
    const own = this.#ownFunctions(call, at);
    if (own.length > 0) {
      for (const callee of own) {
        const run = this.#contents.enter(callee, call, at);
        if (run) this.#body({ ...callee, run }, scope, inTest);
      }
      // A helper may keep its block, or run it in a way that is not seen.
      if (block && flow.functionAt(block) && !this.#entered.has(idOf(block)))
        this.#block(block, at, { ...scope, router: below(scope.router, [ASSUMED], call) }, inTest);
      return;
    }
    if (isPassed(call.callee)) this.#block(call.callee, at, scope, inTest);
    if (name === "routing" || name === "install" || name === "intercept" || !isBlock(block)) return;
    const verb = isOnRoute ? VERBS.get(name) : undefined;
    if (verb || (isOnRoute && name === "handle")) {
      const [body] = this.#contents.of(block && heldIn(block, at));
      const methods = verb ? [verb] : orElse(scope.methods, [ANY]);
      if (body) this.#entered.add(idOf(body));
      for (const path of this.#paths(call, at, heldPaths)) {
        const route = { router: scope.router, framework: "ktor", file, line, path, methods };
        this.#context.tree.routes.push({ ...route, handlers: handlersOf(flow, body) });
      }
    } else if (isOnRoute && /^(route|method|resource)$/.test(name)) {
      const methods = call.positional.flatMap((it) => (flow.memberAt(it) ? methodsIn(flow, it) : []));
      const router = below(
        scope.router,
        name === "method" ? [""] : this.#paths(call, at, heldPrefixes),
        call,
      );
      this.#block(block, at, { router, methods: orElse(methods, scope.methods) }, inTest);
    } else if (flow.functionAt(block) || isPassed(block)) {
      this.#block(block, at, scope, inTest);
    }
  }

  #ownFunctions(call: Call, at: Held): Origin[] {
    const named = (this.#functions.get(call.name) ?? []).filter(({ file }) => file.repo === call.file.repo);
    if (named.length === 0) return [];
    const bound = new Set(this.#flow.origins(call.callee).map(idOf));
    const isLibraryName = VERBS.has(call.name) || call.name === "route";
    const meant = named.filter((it) => bound.has(idOf(it)) && idOf(it) !== idOf(at));
    const hasBody = (it: Origin) =>
      this.#flow.code(it.file).callsAnything(this.#flow.code(it.file).declarationAt(it.expr) ?? -1);
    if (isLibraryName)
      return meant.filter((it) => this.#flow.functionAt(it)?.parameters.length === call.items.length);
    // A method of an interface stands for those that implement it.
    return orElse(
      meant.filter(hasBody),
      named.filter((it) => !bound.has(idOf(it))),
    );
  }

  #paths(call: Call, at: Held, read: typeof heldPaths): string[] {
    const flow = this.#flow;
    const given = flow.code(call.file).entry(call.items, "path") ?? call.positional.slice(0, -1)[0];
    const made = flow.madeBy(given);
    if (made?.name === "Regex") return heldPaths(this.#contents, made.positional[0]).map(fromRegExp);
    // Libraries that document routes take a block, or a function that gives one, before the handler.
    const isPath = given && !this.#contents.of(heldIn(given, at)).some((it) => flow.functionAt(it));
    if (!isPath) return [resourcePath(flow, call)];
    // In Ktor a bare star is one segment.
    return read(this.#contents, heldIn(given, at)).map((it) =>
      it.replace(/(?<=^|\/)\*(?=\/|$)/g, "{segment}"),
    );
  }
}

function below(parent: Router, prefixes: string[], { file, line }: Call): Router {
  const router = new Router();
  for (const prefix of prefixes) router.mounts.push({ parent, prefix, file, line });
  return router;
}
