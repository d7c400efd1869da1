import { BUILTIN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call, Parameter } from "../../../../link/flow/file-flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { Recursion } from "../../../../link/flow/recursion.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import type { RouteContext } from "../../framework.ts";
import { handlersOf } from "../../handlers.ts";
import { namesOf, words } from "../../names.ts";
import { pathOf } from "../../path-texts.ts";
import { ASSUMED } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { dottedValues } from "../python-modules.ts";
import type { RouterFramework } from "./framework.ts";
import { guessedFramework, hasBody, isBareFactory } from "./guesses.ts";
import { callsOf, frameworksOf, lists } from "./table.ts";

const MAX_DEPTH = 400;

/** The kinds of evidence that a call's receiver is a router, strongest first. */
export const EVIDENCE = ["origin", "mount", "name"] as const;
type Evidence = (typeof EVIDENCE)[number];

/** A router that a value was traced to. */
export interface ResolvedRouter {
  router: Router;
  framework: RouterFramework;
  /** The router that a group was made from. Mounting a group mounts that. */
  root: Router;
}

/** Finds the routers that a value may be. As it does, it mounts each group and router parameter on its parent. */
export class RouterResolver {
  /** The groups that have a prefix. One that gets no routes was passed to code that could not be traced. */
  readonly groups: ResolvedRouter[] = [];
  readonly #context: RouteContext;
  readonly #known = new Map<string, ResolvedRouter[]>();
  /** The parameters of functions that were mounted, like a Fastify plugin. */
  readonly #mountedParameters = new Map<string, ResolvedRouter>();
  /** Each value is worked out once, so only the depth needs a bound. */
  readonly #recursion = new Recursion(MAX_DEPTH);
  #evidence: Evidence = "origin";

  constructor(context: RouteContext) {
    this.#context = context;
  }

  /** Accepts this kind of evidence from now on, and forgets the values that were not found to be routers. */
  allow(evidence: Evidence): void {
    this.#evidence = evidence;
    for (const [id, resolved] of this.#known) if (resolved.length === 0) this.#known.delete(id);
  }

  of(value: Origin | undefined): ResolvedRouter[] {
    const resolved = this.#context.flow.origins(value).flatMap((origin) => this.#at(origin));
    return resolved.filter((one, at) => resolved.findIndex(({ router }) => router === one.router) === at);
  }

  /** The routers that an argument of a mount stands for. */
  mounted(value: Origin, { mountsByName }: RouterFramework): ResolvedRouter[] {
    const named = mountsByName ? dottedValues(this.#context.flow, value) : [];
    return [value, ...named].flatMap((it) => this.of(it));
  }

  /** The routers that a call is made on: those traced, or else one guessed from the call's form. */
  receiversOf(call: Call): ResolvedRouter[] {
    const resolved = this.of(call.receiver);
    if (resolved.length > 0 || this.#evidence === "origin" || !call.receiver) return resolved;
    const { flow, tree } = this.#context;
    const [origin = call.receiver] = flow.origins(call.receiver);
    const name = flow.nameAt(call.receiver);
    // An object that a router is mounted on is a router too.
    const mayMount = frameworksOf(call.file).some(({ mounts }) => lists(mounts, call.name));
    const children = mayMount ? call.positional.flatMap((argument) => this.of(argument)) : [];
    const mounted = children.find(({ framework }) => lists(framework.mounts, call.name));
    const framework =
      mounted?.framework ?? (this.#evidence === "name" ? guessedFramework(flow, call, name) : undefined);
    if (!framework || (!mounted && flow.objectAt(origin))) return [];
    const router = tree.router(
      flow.isFreeName(origin) || flow.memberAt(origin) ? `${call.file.id} ${name}` : idOf(origin),
    );
    router.isGuessed = mounted?.router.isGuessed ?? true;
    const guessed = [{ router, framework, root: router }];
    if (origin.expr > BUILTIN) this.#known.set(idOf(origin), guessed);
    return guessed;
  }

  /** Makes a router of the first parameter of each mounted function, looking through a wrapper such as `fp(plugin)`. */
  parameterRouters(value: Origin, framework: RouterFramework, isWrapped = false): Router[] {
    const { flow, tree } = this.#context;
    return flow.origins(value).flatMap((origin) => {
      const body = flow.functionAt(origin);
      const call = flow.callAt(origin);
      if (call && !isWrapped) {
        return [...call.positional.slice(0, 1), ...flow.results(call)].flatMap((it) =>
          this.parameterRouters(it, framework, true),
        );
      }
      if (!body) return [];
      const id = parameterId({ file: origin.file, callable: body.index, position: 0 });
      const router = tree.router(id);
      this.#mountedParameters.set(id, { router, framework, root: router });
      return [router];
    });
  }

  #at(origin: Origin): ResolvedRouter[] {
    const id = idOf(origin);
    return this.#known.get(id) ?? this.#recursion.step(() => this.#find(origin, id));
  }

  #find(origin: Origin, id: string): ResolvedRouter[] {
    let resolved: ResolvedRouter[] = [];
    this.#known.set(id, resolved);
    const code = this.#context.flow.code(origin.file);
    const call = code.callAt(origin.expr);
    const parameter = code.parameterAt(origin.expr);
    if (call) resolved = this.#ofCall(call);
    else resolved = parameter ? this.#ofParameter(parameter, origin) : this.#ofType(origin, id);
    this.#known.set(id, resolved);
    return resolved;
  }

  #ofType(origin: Origin, id: string, names = namesOf(this.#context.flow, origin)): ResolvedRouter[] {
    for (const framework of frameworksOf(origin.file)) {
      const isGlobal = names.some((name) => framework.global?.test(name));
      if (!isGlobal && !names.some((name) => framework.factories.test(name))) continue;
      const router = this.#context.tree.router(isGlobal ? `${origin.file.repo} ${framework.name}` : id);
      router.needsMount = names.some(
        (name) => framework.factories.test(name) && framework.needsMount?.test(name),
      );
      return [{ router, framework, root: router }];
    }
    return [];
  }

  #ofCall(call: Call): ResolvedRouter[] {
    const { flow } = this.#context;
    const knows = (it: RouterFramework) => callsOf(it).includes(call.name) || lists(it.chainable, call.name);
    const isChained = frameworksOf(call.file).some(knows);
    const isFluent = frameworksOf(call.file).some(({ fluent }) => fluent);
    const fluent = () => (isFluent ? this.of(call.receiver) : []);
    const receivers = isChained ? this.receiversOf(call) : fluent();
    // A module that is a router has other functions too, such as `http.HandlerFunc`.
    const outer = receivers.filter(({ framework }) => !framework.global || knows(framework));
    if (outer.length > 0)
      return outer.map((resolved) =>
        lists(resolved.framework.groups, call.name) ? this.#group(call, resolved) : resolved,
      );

    const returned = call.constructs ? [] : flow.results(call).flatMap((result) => this.#at(result));
    // A function that only makes a router, like `createRouter()`, gives each caller one of its own.
    const isFactory = returned.length === 1 && isBareFactory(flow, call);
    if (returned.length > 0 && !isFactory) return returned;
    const names = [call.callee, call].flatMap((value) => namesOf(flow, value));
    const made = isFactory
      ? returned.map((resolved) => this.#copy(call, resolved))
      : this.#ofType(call, idOf(call), names);
    for (const { router, framework } of made) {
      const option = framework.prefix && flow.option(call, ...words(framework.prefix));
      const isNamed = names.some((name) => framework.takesPrefix?.test(name));
      if (option || isNamed) router.prefix = pathOf(flow, option || call.positional[0]) ?? HOLE;
      router.namespace = framework.naming?.ofRouter(flow, call) ?? "";
      // A factory of applications often declares a result type that `needsMount`, so its own name decides.
      const factories = namesOf(flow, call.callee).filter((name) => framework.factories.test(name));
      if (factories.length > 0)
        router.needsMount = factories.some((name) => framework.needsMount?.test(name));
      // An extension such as `Api(blueprint)` adds its routes to what it was given.
      for (const parent of isFactory ? [] : this.of(call.positional[0]))
        this.#mount(router, parent.router, call, "");
    }
    return made;
  }

  #copy(call: Call, { framework, router: model }: ResolvedRouter): ResolvedRouter {
    const router = this.#context.tree.router(idOf(call));
    router.prefix = model.prefix;
    router.needsMount = model.needsMount;
    return { router, framework, root: router };
  }

  #group(call: Call, outer: ResolvedRouter): ResolvedRouter {
    const { flow, tree } = this.#context;
    const router = tree.router(`${idOf(call)} ${outer.framework.name}`);
    const [first] = call.positional;
    const middleware = call.positional.flatMap((argument) => handlersOf(flow, argument));
    const prefix =
      pathOf(flow, first) ?? (first && middleware.length === 0 && call.name !== "With" ? HOLE : "");
    const isNew = this.#mount(router, outer.router, call, prefix);
    if (isNew && prefix) this.groups.push({ ...outer, router });
    if (isNew && !lists(outer.framework.blocks, call.name))
      router.middleware.push({ ...call, handlers: middleware });
    return { ...outer, router };
  }

  #ofParameter(parameter: Parameter, origin: Origin): ResolvedRouter[] {
    const { flow, tree } = this.#context;
    const id = parameterId(parameter);
    const mounted = this.#mountedParameters.get(id);
    let framework = mounted?.framework ?? this.#ofType(origin, id)[0]?.framework;
    const hasForeignType = () =>
      flow.code(origin.file).hasDeclaredType(origin.expr) &&
      flow.binder.evaluate(origin.file, origin.expr).some(({ kind }) => kind === "external");
    if (!framework && hasForeignType()) return [];
    const router = tree.router(id);
    for (const call of flow.callSites(parameter)) {
      for (const given of this.of(flow.argumentFor(parameter, call))) {
        framework ??= given.framework;
        this.#mount(router, given.router, call, "");
      }
    }
    // A method that is called through an interface has no caller of its own.
    const isUncalled = router.needsMount && !mounted && router.mounts.length === 0;
    for (const call of isUncalled ? flow.namesakeCalls(parameter) : []) {
      const callsAnother = flow.binder.evaluate(call.file, call.callee.expr).some((to) => hasBody(flow, to));
      for (const given of callsAnother ? [] : this.of(flow.argumentFor(parameter, call)))
        this.#mount(router, given.router, call, ASSUMED);
    }
    return framework ? [{ router, framework, root: router }] : [];
  }

  #mount(child: Router, parent: Router, call: Call, prefix: string): boolean {
    const isNew = !child.mounts.some((mount) => mount.parent === parent && mount.line === call.line);
    if (isNew) child.mounts.push({ parent, prefix, file: call.file, line: call.line });
    return isNew;
  }
}

function parameterId({ file, callable, position }: Parameter): string {
  return `${file.id}:${callable}(${position})`;
}
