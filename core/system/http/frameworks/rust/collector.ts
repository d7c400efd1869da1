import type { Origin } from "../../../../link/bind/index.ts";
import { type Contents, type Held, heldIn, keyOfHeld } from "../../../../link/flow/contents.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { handlersOf } from "../../handlers.ts";
import { ANY, namesOf } from "../../names.ts";
import { type Route, Router, type RouteTarget } from "../../route-tree.ts";
import type { Handler } from "../../types.ts";
import { heldPaths, heldPrefixes } from "../held-paths.ts";
import { baseOf, builderOf, type Framework, frameworkOfCrate, isMacroCall } from "./calls.ts";
import { attributeRoutes, targetOfTo, targetsOf, verbOf } from "./targets.ts";

const MAX_STEPS = 100_000;
const MAX_MIDDLEWARE = 20;
/** Functions of libraries whose result serves what they are given. */
const WRAPS = /^(from|new|chain|layer|service|run|Shared)$/;

/** Where the routes of a value go. */
interface Place {
  router: Router;
  middleware: Handler[];
  /** The value is given to actix-web's `service`, so a chain in it is a router of its own. */
  isService?: boolean;
  /** The router that this one is a service of. The `scope` at the start of the chain mounts it there. */
  parent?: Router | undefined;
}

/** Goes down from a value to every route that is built into it. */
export class Collector {
  readonly root = new Router();
  readonly routes: Omit<Route, "framework">[] = [];
  /** The calls and functions that were met below those given to `collect`. */
  readonly reached = new Set<string>();
  /** Known once a chain has led to one of its routers. Until then `route` may be a method of anything. */
  framework: Framework | undefined;
  readonly #contents: Contents;
  readonly #isSurvey: boolean;
  readonly #seen = new Map<Router, Set<string>>();
  readonly #pending: { value: Held; place: Place }[] = [];

  /** A survey only fills `reached`, and so looks at each value once. */
  constructor(contents: Contents, isSurvey = false) {
    this.#contents = contents;
    this.#isSurvey = isSurvey;
    this.root.needsMount = true;
  }

  collect(starts: readonly Held[]): this {
    for (const value of starts) this.#queue(value, { router: this.root, middleware: [] });
    for (const { value, place } of this.#pending) this.#visit(value, place);
    return this;
  }

  #queue(value: Held, place: Place): void {
    const level = this.#isSurvey ? this.root : place.router;
    const seen = this.#seen.get(level) ?? new Set();
    this.#seen.set(level, seen);
    if (seen.has(keyOfHeld(value)) || this.#pending.length >= MAX_STEPS) return;
    seen.add(keyOfHeld(value));
    this.#pending.push({ value, place });
  }

  #add(value: Origin | undefined, at: Held, place: Place): void {
    for (const end of this.#contents.of(value && heldIn(value, at))) {
      this.reached.add(idOf(end));
      this.#queue(end, place);
    }
  }

  #visit(value: Held, place: Place): void {
    const { flow } = this.#contents;
    const call = flow.callAt(value);
    if (call) this.#call(call, value, place);
    else if (flow.functionAt(value)) this.#function(value, place);
    else this.#parameter(value, place);
  }

  #function(value: Held, place: Place): void {
    for (const { isDescription, ...route } of attributeRoutes(this.#contents, value)) {
      if (!isDescription) this.framework ??= place.isService ? "actix-web" : "rocket";
      this.routes.push({ ...route, file: value.file, router: place.router, middleware: place.middleware });
    }
  }

  /** A parameter that no call on the way has filled. */
  #parameter(value: Held, place: Place): void {
    const { flow } = this.#contents;
    const parameter = flow.code(value.file).parameterAt(value.expr);
    if (!parameter) return;
    const types = namesOf(flow, value).filter((it) => /(Router|ServiceConfig|Scope|App)$/.test(it));
    this.framework ??= types.map(frameworkOfCrate).find(Boolean);
    if (this.#isSurvey || types.some((it) => it.endsWith("ServiceConfig"))) return;
    for (const caller of flow.callSites(parameter))
      this.#add(flow.argumentFor(parameter, caller), caller, place);
  }

  #call(call: Call, at: Held, outer: Place): void {
    const { flow } = this.#contents;
    const [first, second] = call.positional;
    const builder = builderOf(flow, call);
    const isLink = outer.isService && (builder || flow.callAt(call.receiver));
    let place: Place = isLink ? { router: unmounted(), middleware: [], parent: outer.router } : outer;
    const held = (value: Origin | undefined) => value && heldIn(value, at);
    switch (builder) {
      case "route":
        for (const [path, to] of this.#pairs(call, at))
          this.#route(call, place, heldPaths(this.#contents, path), targetsOf(this.#contents, to));
        break;
      case "routeService":
        this.#route(call, place, heldPaths(this.#contents, held(first)), [
          { methods: [ANY], handlers: handlersOf(flow, second) },
        ]);
        break;
      case "nest":
        for (const [path, child] of this.#pairs(call, at)) this.#nest(call, path, child, place);
        break;
      case "merge":
        this.#add(first, at, place);
        break;
      case "service":
        this.#add(first, at, { router: place.router, middleware: place.middleware, isService: true });
        break;
      case "configure":
        for (const body of this.#contents.of(held(first))) this.#configure(body, 0, place, new Set());
        break;
      case "resourceRoute":
        this.#route(call, place, [""], targetsOf(this.#contents, held(first)));
        break;
      case "resourceTo":
        this.#route(call, place, [""], [targetOfTo(this.#contents, call, at)]);
        break;
      case "layer": {
        const made = flow.madeBy(first);
        const own = made?.name.startsWith("from_fn") ? handlersOf(flow, made.positional.at(-1)) : [];
        // `layer.layer(router)` wraps its argument.
        if (call.name === "layer" && !this.#isRouterChain(call.receiver, at)) this.#add(first, at, place);
        place = { ...place, middleware: [...place.middleware, ...own].slice(0, MAX_MIDDLEWARE) };
        break;
      }
      case "serve":
        this.root.needsMount = false;
        this.#add(call.positional.at(-1) ?? call.receiver, at, place);
        return;
      default:
        if (this.#other(call, at, place)) return;
    }
    this.#add(call.receiver, at, place);
  }

  /** True if the chain ends here. */
  #other(call: Call, at: Held, place: Place): boolean {
    const contents = this.#contents;
    const { flow } = contents;
    const [first] = call.positional;
    const base = baseOf(flow, call);
    if (base) this.framework ??= base === "router" ? "axum" : "actix-web";
    if (base === "application") place.router.needsMount = false;
    const { router, parent } = place;
    if (base === "scope") {
      const prefixes = heldPrefixes(contents, first && heldIn(first, at));
      if (!parent && router === this.root) router.prefix = prefixes[0] ?? "";
      for (const prefix of prefixes)
        if (parent) router.mounts.push({ parent, prefix, file: call.file, line: call.line });
    }
    if (base) return true;
    if (parent && first && verbOf(call.name))
      this.#route(call, place, [""], targetsOf(contents, at).slice(-1));
    const isMacro = isMacroCall(flow, call);
    if (isMacro || WRAPS.test(call.name)) for (const it of call.positional) this.#add(it, at, place);
    const methods = call.receiver && !isMacro && !WRAPS.test(call.name) ? contents.namesakes(call) : [];
    for (const result of contents.resultsOf(
      methods.filter((it) => extendsRouter(contents, it)),
      call,
      at,
    ))
      this.#add(result, result, place);
    return false;
  }

  #isRouterChain(value: Origin | undefined, at: Held): boolean {
    const [made] = this.#contents.of(value && heldIn(value, at));
    const call = this.#contents.flow.callAt(made);
    return !!call && !/Layer$/.test(call.receiver ? this.#contents.flow.nameAt(call.receiver) : "");
  }

  /** A call's two arguments, once for each row if a loop takes both from a table. */
  #pairs(call: Call, at: Held): (Held | undefined)[][] {
    const given = call.positional.map((it) => heldIn(it, at));
    const parts = given.map((it) => this.#contents.tuplePartAt(it));
    const rows = parts.flatMap((it) => (it ? [this.#contents.rowsAt(it.tuple)] : []))[0] ?? [];
    if (rows.length === 0) return [given];
    return rows.map((row) =>
      parts.map((part, column) => {
        const cell = part && this.#contents.flow.listAt(row)?.[part.position];
        return cell ? heldIn(cell, row) : given[column];
      }),
    );
  }

  #nest(call: Call, path: Held | undefined, child: Held | undefined, place: Place): void {
    const router = new Router();
    // Rocket has no nesting: `mount` is a method of the application.
    if (call.name === "mount") place.router.needsMount = false;
    for (const prefix of heldPrefixes(this.#contents, path))
      router.mounts.push({ parent: place.router, prefix, file: call.file, line: call.line });
    if (child) this.#add(child, child, { router, middleware: place.middleware });
  }

  /** Adds what a function does to the `ServiceConfig` that is its parameter, or has others do. */
  #configure(body: Held, position: number, place: Place, entered: Set<string>): void {
    const contents = this.#contents;
    const code = contents.flow.code(body.file);
    const callable = contents.flow.functionAt(body)?.index;
    if (callable === undefined || entered.has(keyOfHeld(body)) || entered.size > MAX_STEPS) return;
    entered.add(keyOfHeld(body));
    const isConfig = (value: Origin | undefined) => {
      const parameter = value && code.parameterAt(value.expr);
      return parameter?.callable === callable && parameter.position === position;
    };
    const uses = contents.usesOf({ file: body.file, callable, position });
    const links = new Set(uses.filter(({ receiver }) => isConfig(receiver)));
    for (const link of links) for (const next of code.chainedTo(link.expr)) links.add(next);
    for (const link of links) this.#add(link, body, place);
    for (const call of uses.filter((it) => !links.has(it))) {
      const known = contents.callees(call, body);
      for (const callee of known.length > 0 || !call.receiver ? known : contents.namesakes(call)) {
        const run = contents.enter(callee, call, body);
        if (run) this.#configure({ ...callee, run }, call.positional.findIndex(isConfig), place, entered);
      }
    }
  }

  #route({ file, line }: Call, { router, middleware }: Place, paths: string[], targets: RouteTarget[]): void {
    for (const path of paths)
      for (const target of targets) this.routes.push({ ...target, router, middleware, file, line, path });
  }
}

function unmounted(): Router {
  const router = new Router();
  router.needsMount = true;
  return router;
}

/** Whether a method is added to a framework's router by a trait of the project. */
function extendsRouter({ flow }: Contents, { file, expr }: Origin): boolean {
  const declaration = flow.code(file).declarationAt(expr);
  const extension = declaration === undefined ? undefined : flow.binder.extensionOf({ file, declaration });
  return /(Router|Scope|App|Rocket)$/.test(extension?.name ?? "");
}
