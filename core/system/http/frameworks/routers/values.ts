import { cached } from "../../../../base/remember.ts";
import { BUILTIN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { argumentFor } from "../../../../link/flow/arguments.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import { casesOf } from "../../../../link/flow/bound/cases.ts";
import { classesOf } from "../../../../link/flow/classes.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Parameter } from "../../../../link/flow/file-values.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { Recursion } from "../../../../link/flow/recursion.ts";
import { storedAt, storedInEmbedded } from "../../../../link/flow/stores.ts";
import { namesOf } from "../../names.ts";
import { ASSUMED } from "../../paths.ts";
import type { Router, RouteTree } from "../../route-tree.ts";
import type { RouterFramework } from "./framework.ts";
import { guessedFramework, hasBody, isOnlyOfItsName } from "./guesses.ts";
import { fixable, type ResolvedRouter, RouterMaker } from "./made.ts";
import { callsOf, frameworksOf, lists } from "./table.ts";

const MAX_DEPTH = 300;
const MAX_STEPS = 50_000;
/** The types that a Go struct embeds to be a router. */
const EMBEDDED_ROUTER = /Router|Mux|Engine|Echo|App|Group/;
/** Another package's name for a router's type. */
const ROUTER_TYPE = /Fastify|Router|Express|Hono|Instance$/;

/** The kinds of evidence that a call's receiver is a router, strongest first. */
export const EVIDENCE = ["origin", "mount", "name"] as const;
type Evidence = (typeof EVIDENCE)[number];

/** Finds the routers that a value may be. As it does, it mounts each group and router parameter on its parent. */
export class RouterResolver {
  readonly maker: RouterMaker;
  readonly #flow: BoundFlow;
  readonly #tree: RouteTree;
  #known = new WeakMap<BoundFlow, Map<string, ResolvedRouter[]>>();
  readonly #guessed = new Map<string, ResolvedRouter[]>();
  /** The parameters of functions that were mounted, like a Fastify plugin. */
  readonly #mountedParameters = new Map<string, RouterFramework>();
  /** Tries again the arguments that were not known to be routers when their parameter was. */
  #retries: (() => boolean)[] = [];
  readonly #recursion = new Recursion(MAX_DEPTH, MAX_STEPS);
  #evidence: Evidence = "origin";

  constructor(flow: BoundFlow, tree: RouteTree) {
    this.#flow = flow;
    this.#tree = tree;
    this.maker = new RouterMaker(tree);
  }

  /** Accepts this kind of evidence from now on, and forgets the values that were not found to be routers. */
  allow(evidence: Evidence): void {
    this.#evidence = evidence;
    const found = [...(this.#known.get(this.#flow) ?? [])].filter(([, resolved]) => resolved.length > 0);
    this.#known = new WeakMap([[this.#flow, new Map(found)]]);
    const retries = this.#retries.splice(0);
    this.#retries = [...retries.filter((retry) => !retry()), ...this.#retries];
  }

  of(value: Origin | undefined, flow = this.#flow): ResolvedRouter[] {
    if (!value) return [];
    let origins: Origin[] = [];
    const met = flow.watch(() => {
      origins = flow.originsUntil(value, (it) => fieldOwners(flow, it).length > 0);
    });
    // Which router is in `context.app` depends on who passes the context.
    const resolved = origins
      .flatMap((origin) => this.#at(origin, flow))
      .map((it) =>
        it.isTyped && it.router === it.root ? { ...it, needs: [...(it.needs ?? []), ...fixable(met)] } : it,
      );
    return [...new Map(resolved.map((it) => [it.router, it])).values()];
  }

  /** The routers that a call is made on: those traced, or else one guessed from the call's form. */
  receiversOf(call: Call, flow = this.#flow): ResolvedRouter[] {
    const resolved = this.of(call.receiver, flow);
    if (resolved.length > 0 || this.#evidence === "origin" || !call.receiver) return resolved;
    const [origin = call.receiver] = flow.origins(call.receiver);
    const name = flow.nameAt(call.receiver);
    // An object that a router is mounted on is a router too.
    const mayMount = frameworksOf(call.file).some(({ mounts }) => lists(mounts, call.name));
    const isOwnMethod = () => flow.binder.named(call.file, call.callee.expr).length > 0;
    const children = mayMount && !isOwnMethod() ? call.positional.flatMap((it) => this.of(it, flow)) : [];
    const mounted = children.find(({ framework }) => lists(framework.mounts, call.name));
    const framework =
      mounted?.framework ?? (this.#evidence === "name" ? guessedFramework(flow, call, name) : undefined);
    if (!framework || (!mounted && flow.objectAt(origin))) return [];
    const router = this.#tree.router(
      flow.isFreeName(origin) || flow.memberAt(origin) ? `${call.file.id} ${name}` : idOf(origin),
    );
    router.isGuessed = mounted?.router.isGuessed ?? true;
    // Where it comes from is not known, and so neither is what it is mounted on.
    router.needsMount = true;
    const guessed = [{ router, framework, root: router }];
    if (origin.expr > BUILTIN) this.#guessed.set(idOf(origin), guessed);
    return guessed;
  }

  /** Makes a router of the first parameter of each mounted function, looking through a wrapper such as `fp(plugin)`. */
  parameterRouters(value: Origin, framework: RouterFramework, flow = this.#flow, depth = 0): Router[] {
    return flow.origins(value).flatMap((origin) => {
      const body = flow.functionAt(origin);
      const call = flow.callAt(origin);
      if (call && depth < 2) {
        return [...call.positional.slice(0, 1), ...flow.results(call)].flatMap((it) =>
          this.parameterRouters(it, framework, flow, depth + 1),
        );
      }
      // `register(import("./bills"))` runs the module's default export.
      const isModule = flow.importAt(origin) !== undefined && depth < 2;
      const exported = isModule ? flow.binder.member(origin.file, origin.expr, "default") : [];
      if (!body)
        return exported.flatMap((it) => this.parameterRouters(flow.valueOf(it), framework, flow, depth + 1));
      const id = parameterId({ file: origin.file, callable: body.index, position: 0 });
      this.#mountedParameters.set(id, framework);
      return [this.#tree.router(id)];
    });
  }

  #at(origin: Origin, given: BoundFlow): ResolvedRouter[] {
    const id = idOf(origin);
    const code = given.code(origin.file);
    const call = code.callAt(origin.expr);
    const parameter = code.parameterAt(origin.expr);
    const known = cached(this.#known, given, () => new Map<string, ResolvedRouter[]>());
    const find = () => {
      known.set(id, []);
      let resolved: ResolvedRouter[];
      if (call) resolved = this.#ofCall(call, given);
      else if (parameter) resolved = this.#ofParameter(parameter, origin, given);
      else resolved = this.#ofField(origin, given) ?? this.#ofTyped(origin);
      known.set(id, resolved);
      return resolved;
    };
    return this.#guessed.get(id) ?? known.get(id) ?? this.#recursion.step(find);
  }

  #ofField(field: Origin, flow: BoundFlow): ResolvedRouter[] | undefined {
    const owners = fieldOwners(flow, field);
    const values = owners.length > 0 ? flow.earlier(field) : undefined;
    // The field got its value before any of the calls that `flow` fixes.
    const held = values?.flatMap((value) => this.of(value)).map((it) => ({ ...it, needs: [] }));
    return held?.flatMap((resolved) => owners.map((type) => this.maker.inSubclass(flow, resolved, type)));
  }

  /** A value of which only the type is known, unless it is a field that some code fills. */
  #ofTyped(origin: Origin): ResolvedRouter[] {
    const flow = this.#flow;
    const [type] = classesOf(flow, origin);
    const typed = this.#ofType(origin, idOf(origin), namesOf(flow, origin));
    const [resolved] = typed;
    if (!resolved) return [];
    const stored = type ? storedInEmbedded(flow, type, EMBEDDED_ROUTER) : storedAt(flow, origin);
    const held = stored.flatMap((value) => this.of(value));
    if (held.length > 0) return held;
    // Whoever holds it may have mounted it.
    resolved.router.needsMount ||= !!resolved.framework.nests;
    if (!type) return [{ ...resolved, isTyped: !resolved.framework.global }];
    const router = this.maker.ofClass(type);
    router.needsMount = resolved.router.needsMount;
    return [{ ...resolved, router, root: router }];
  }

  #ofType(origin: Origin, id: string, names: string[]): ResolvedRouter[] {
    for (const framework of frameworksOf(origin.file)) {
      const isGlobal = names.some((name) => framework.global?.test(name));
      if (!isGlobal && !names.some((name) => framework.factories.test(name))) continue;
      const router = this.#tree.router(isGlobal ? `${origin.file.repo} ${framework.name}` : id);
      router.needsMount = names.some(
        (name) => framework.factories.test(name) && framework.needsMount?.test(name),
      );
      return [{ router, framework, root: router }];
    }
    return [];
  }

  #ofCall(call: Call, flow: BoundFlow): ResolvedRouter[] {
    const knows = (it: RouterFramework) => callsOf(it).includes(call.name) || lists(it.chainable, call.name);
    const isChained = frameworksOf(call.file).some(knows);
    const isFluent = frameworksOf(call.file).some(({ fluent }) => fluent);
    const fluent = () => (isFluent ? this.of(call.receiver, flow) : []);
    const receivers = isChained ? this.receiversOf(call, flow) : fluent();
    // A module that is a router has other functions too, such as `http.HandlerFunc`.
    const outer = receivers.filter(({ framework }) => !framework.global || knows(framework));
    if (outer.length > 0)
      return outer.map((it) =>
        lists(it.framework.groups, call.name) ? this.maker.group(flow, call, it) : it,
      );

    const results = call.constructs ? [] : flow.returnedBy(call);
    const returned = results.flatMap((result) => this.of(result.value, result.flow));
    if (returned.length > 0) return returned;
    const names = [call.callee, call].flatMap((value) => namesOf(flow, value));
    const made = this.#ofType(call, idOf(call), names).map((it) => this.maker.byFactory(flow, call, it));
    // An extension such as `Api(blueprint)` adds its routes to what it was given.
    for (const { router } of made) {
      for (const parent of this.of(call.positional[0] ?? flow.option(call, "app"), flow))
        this.maker.mount(router, { parent: parent.router, prefix: "", file: call.file, line: call.line });
    }
    return made;
  }

  #ofParameter(parameter: Parameter, origin: Origin, given: BoundFlow): ResolvedRouter[] {
    const flow = this.#flow;
    // The callback of a group is given that very group.
    const taker = parameter.position === 0 ? flow.callGiven(parameter) : undefined;
    const isBlock = (it: RouterFramework) =>
      lists(it.groups, taker?.name ?? "") && lists(it.blocks, taker?.name ?? "");
    const groups = taker && frameworksOf(taker.file).some(isBlock) ? this.of(taker, given) : [];
    if (groups.length > 0) return groups;
    if (given !== flow) return this.#at(origin, flow);

    const id = parameterId(parameter);
    const mounted = this.#mountedParameters.get(id);
    const typed = this.#ofType(origin, id, namesOf(flow, origin))[0]?.framework;
    let framework = mounted ?? typed;
    const hasForeignType = () =>
      flow.code(origin.file).hasDeclaredType(origin.expr) &&
      !ROUTER_TYPE.test(flow.nameAt(origin)) &&
      flow.binder.evaluate(origin.file, origin.expr).some(({ kind }) => kind === "external");
    if (!framework && hasForeignType()) return [];
    const router = this.#tree.router(id);
    const link = (call: Call, prefix = "") => {
      const parents = this.#settled(argumentFor(flow, parameter, call), call, flow);
      for (const parent of parents) {
        framework ??= parent.framework;
        this.maker.mount(router, { parent: parent.router, prefix, file: call.file, line: call.line });
      }
      return parents.length > 0;
    };
    const unlinked = flow.callSites(parameter).filter((call) => !link(call));
    if (!framework) return [];
    for (const call of unlinked) this.#retries.push(() => link(call));
    // A method that is called through an interface has no caller of its own.
    const isUncalled = typed && !mounted && router.mounts.length === 0;
    for (const call of isUncalled ? flow.namesakeCalls(parameter) : []) {
      const callees = flow.binder.evaluate(call.file, call.callee.expr);
      if (callees.some((to) => hasBody(flow, to))) continue;
      link(call, callees.length === 0 && isOnlyOfItsName(flow, call) ? "" : ASSUMED);
    }
    // Whoever passes it may have mounted it first.
    router.needsMount ||= !!framework.nests;
    return [{ router, framework, root: router }];
  }

  /** The routers of a value, with each prefix that the callers of the code around it give them. */
  #settled(value: Origin | undefined, call: Call, flow: BoundFlow): ResolvedRouter[] {
    const resolved = this.of(value, flow);
    const cases = casesOf(
      flow,
      call,
      resolved.flatMap(({ needs = [] }) => needs),
    );
    const settled = cases.flatMap((it) => this.#recursion.step(() => this.#settled(value, call, it)));
    return settled.length > 0 ? settled : resolved;
  }
}

/** For `object.name`, the workspace classes of the object. Go has no subclasses. */
function fieldOwners(flow: BoundFlow, value: Origin) {
  const holder = value.file.language === "go" ? undefined : flow.memberAt(value)?.holder;
  return flow.origins(holder).flatMap((it) => classesOf(flow, it));
}

function parameterId({ file, callable, position }: Parameter): string {
  return `${file.id}:${callable}(${position})`;
}
