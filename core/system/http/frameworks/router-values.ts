import { BUILTIN } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call, Parameter } from "../../../link/flow/file-flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { Recursion } from "../../../link/flow/recursion.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import type { Reading } from "../framework.ts";
import { handlersOf } from "../handlers.ts";
import { namesOf, words } from "../names.ts";
import { pathOf } from "../path-texts.ts";
import { ASSUMED } from "../paths.ts";
import type { Router } from "../route-tree.ts";
import { dottedValues } from "./python-modules.ts";
import { guessedFramework, hasBody, isBareFactory } from "./router-guesses.ts";
import { callsOf, frameworksOf, lists, type RouterFramework } from "./router-table.ts";

const MAX_DEPTH = 400;

/** What may show that a receiver is a router, the surest first. */
export const EVIDENCE = ["origin", "mount", "name"] as const;
type Evidence = (typeof EVIDENCE)[number];

export interface Held {
  router: Router;
  framework: RouterFramework;
  /** The router that a group was made from. Mounting a group mounts that. */
  root: Router;
}

/** Says which routers a value holds. On the way it hangs each group and parameter under its parent. */
export class RouterValues {
  /** The groups that have a prefix. One that stays empty was passed on in a way that could not be followed. */
  readonly groups: Held[] = [];
  readonly #reading: Reading;
  readonly #known = new Map<string, Held[]>();
  /** The parameters of functions that were mounted, like a Fastify plugin. */
  readonly #adopted = new Map<string, Held>();
  /** Each value is worked out once, so only the depth needs a bound. */
  readonly #recursion = new Recursion(MAX_DEPTH);
  #evidence: Evidence = "origin";

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** What was found to be no router may be one by now. */
  reconsider(evidence: Evidence): void {
    this.#evidence = evidence;
    for (const [id, held] of this.#known) if (held.length === 0) this.#known.delete(id);
  }

  of(value: Origin | undefined): Held[] {
    const held = this.#reading.flow.origins(value).flatMap((origin) => this.#at(origin));
    return held.filter((one, at) => held.findIndex(({ router }) => router === one.router) === at);
  }

  /** As `of`, for what a mount is given, which may be a router's dotted name. */
  mounted(value: Origin): Held[] {
    return [value, ...dottedValues(this.#reading.flow, value)].flatMap((it) => this.of(it));
  }

  /** As `of`, or else by what the call looks like. */
  receiving(call: Call): Held[] {
    const held = this.of(call.receiver);
    if (held.length > 0 || this.#evidence === "origin" || !call.receiver) return held;
    const { flow, tree } = this.#reading;
    const [origin = call.receiver] = flow.origins(call.receiver);
    const name = flow.nameAt(call.receiver);
    // Whatever mounts a router is one.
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

  /** The routers that mounted functions receive, through any wrapper such as `fp(plugin)`. */
  adopt(value: Origin, framework: RouterFramework, isWrapped = false): Router[] {
    const { flow, tree } = this.#reading;
    return flow.origins(value).flatMap((origin) => {
      const body = flow.functionAt(origin);
      const call = flow.callAt(origin);
      if (call && !isWrapped) {
        return [...call.positional.slice(0, 1), ...flow.results(call)].flatMap((it) =>
          this.adopt(it, framework, true),
        );
      }
      if (!body) return [];
      const id = parameterId({ file: origin.file, callable: body.index, position: 0 });
      const router = tree.router(id);
      this.#adopted.set(id, { router, framework, root: router });
      return [router];
    });
  }

  #at(origin: Origin): Held[] {
    const id = idOf(origin);
    return this.#known.get(id) ?? this.#recursion.step(() => this.#find(origin, id));
  }

  #find(origin: Origin, id: string): Held[] {
    let held: Held[] = [];
    this.#known.set(id, held);
    const code = this.#reading.flow.code(origin.file);
    const call = code.callAt(origin.expr);
    const parameter = code.parameterAt(origin.expr);
    if (call) held = this.#result(call);
    else held = parameter ? this.#passed(parameter, origin) : this.#typed(origin, id);
    this.#known.set(id, held);
    return held;
  }

  #typed(origin: Origin, id: string, names = namesOf(this.#reading.flow, origin)): Held[] {
    for (const framework of frameworksOf(origin.file)) {
      const isGlobal = names.some((name) => framework.global?.test(name));
      if (!isGlobal && !names.some((name) => framework.makers.test(name))) continue;
      const router = this.#reading.tree.router(isGlobal ? `${origin.file.repo} ${framework.name}` : id);
      router.needsMount = names.some((name) => framework.makers.test(name) && framework.parts?.test(name));
      return [{ router, framework, root: router }];
    }
    return [];
  }

  #result(call: Call): Held[] {
    const { flow } = this.#reading;
    const knows = (it: RouterFramework) => callsOf(it).includes(call.name) || lists(it.uses, call.name);
    const isChained = frameworksOf(call.file).some(knows);
    const isFluent = frameworksOf(call.file).some(({ fluent }) => fluent);
    const fluent = () => (isFluent ? this.of(call.receiver) : []);
    const receivers = isChained ? this.receiving(call) : fluent();
    // A module that is a router has other functions too, such as `http.HandlerFunc`.
    const outer = receivers.filter(({ framework }) => !framework.global || knows(framework));
    if (outer.length > 0)
      return outer.map((held) => (lists(held.framework.groups, call.name) ? this.#group(call, held) : held));

    const returned = call.constructs ? [] : flow.results(call).flatMap((result) => this.#at(result));
    // A function that only makes a router, like `createRouter()`, gives each caller one of its own.
    const isFactory = returned.length === 1 && isBareFactory(flow, call);
    if (returned.length > 0 && !isFactory) return returned;
    const names = [call.callee, call].flatMap((value) => namesOf(flow, value));
    const made = isFactory
      ? returned.map((held) => this.#own(call, held))
      : this.#typed(call, idOf(call), names);
    for (const { router, framework } of made) {
      const option = framework.prefix && flow.option(call, ...words(framework.prefix));
      const isNamed = names.some((name) => framework.named?.test(name));
      if (option || isNamed) router.prefix = pathOf(flow, option || call.positional[0]) ?? HOLE;
      // A maker's declared result is often the type of a part, although it makes an application.
      const makers = namesOf(flow, call.callee).filter((name) => framework.makers.test(name));
      if (makers.length > 0) router.needsMount = makers.some((name) => framework.parts?.test(name));
      // An extension such as `Api(blueprint)` adds its routes to what it was given.
      for (const parent of isFactory ? [] : this.of(call.positional[0]))
        this.#link(router, parent.router, call, "");
    }
    return made;
  }

  #own(call: Call, { framework, router: model }: Held): Held {
    const router = this.#reading.tree.router(idOf(call));
    router.prefix = model.prefix;
    router.needsMount = model.needsMount;
    return { router, framework, root: router };
  }

  #group(call: Call, outer: Held): Held {
    const { flow, tree } = this.#reading;
    const router = tree.router(`${idOf(call)} ${outer.framework.name}`);
    const [first] = call.positional;
    const middleware = call.positional.flatMap((argument) => handlersOf(flow, argument));
    const prefix =
      pathOf(flow, first) ?? (first && middleware.length === 0 && call.name !== "With" ? HOLE : "");
    const isNew = this.#link(router, outer.router, call, prefix);
    if (isNew && prefix) this.groups.push({ ...outer, router });
    if (isNew && !lists(outer.framework.blocks, call.name))
      router.middleware.push({ ...call, handlers: middleware });
    return { ...outer, router };
  }

  #passed(parameter: Parameter, origin: Origin): Held[] {
    const { flow, tree } = this.#reading;
    const id = parameterId(parameter);
    const adopted = this.#adopted.get(id);
    let framework = adopted?.framework ?? this.#typed(origin, id)[0]?.framework;
    const hasForeignType = () =>
      flow.code(origin.file).hasDeclaredType(origin.expr) &&
      flow.binder.evaluate(origin.file, origin.expr).some(({ kind }) => kind === "external");
    if (!framework && hasForeignType()) return [];
    const router = tree.router(id);
    for (const call of flow.callSites(parameter)) {
      for (const given of this.of(flow.argumentFor(parameter, call))) {
        framework ??= given.framework;
        this.#link(router, given.router, call, "");
      }
    }
    // A method that is called through an interface has no caller of its own.
    const isUncalled = router.needsMount && !adopted && router.mounts.length === 0;
    for (const call of isUncalled ? flow.namesakeCalls(parameter) : []) {
      const isAnothers = flow.binder.evaluate(call.file, call.callee.expr).some((to) => hasBody(flow, to));
      for (const given of isAnothers ? [] : this.of(flow.argumentFor(parameter, call)))
        this.#link(router, given.router, call, ASSUMED);
    }
    return framework ? [{ router, framework, root: router }] : [];
  }

  #link(child: Router, parent: Router, call: Call, prefix: string): boolean {
    const isNew = !child.mounts.some((mount) => mount.parent === parent && mount.line === call.line);
    if (isNew) child.mounts.push({ parent, prefix, file: call.file, line: call.line });
    return isNew;
  }
}

function parameterId({ file, callable, position }: Parameter): string {
  return `${file.id}:${callable}(${position})`;
}
