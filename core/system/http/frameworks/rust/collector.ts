import { isFirst } from "../../../../base/groups.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { argumentFor } from "../../../../link/flow/arguments.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { namesakeMethods } from "../../../../link/flow/functions.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { argumentRows } from "../../../../link/flow/tables.ts";
import { returnedBy } from "../../../../link/flow/trace/contents.ts";
import { type FrameValue, keyOf, within } from "../../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import { handlersOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import { ANY, namesOf } from "../../names.ts";
import { ASSUMED } from "../../paths.ts";
import { type Route, Router, type RouteTarget } from "../../route-tree.ts";
import { tracedPaths, tracedPrefixes } from "../traced-paths.ts";
import {
  baseOf,
  builderOf,
  extendsRouter,
  type Framework,
  frameworkOfCrate,
  isLayer,
  isMacroCall,
  mergedMounts,
} from "./calls.ts";
import { configuredCalls } from "./service-config.ts";
import { attributeRoutes, targetOfTo, targetsOf, verbOf } from "./targets.ts";
import type { VariantTables } from "./variant-tables.ts";

/** Functions that each nest the next one twice multiply, so the values that are read again are counted. */
const MAX_REPEATS = 30_000;
const MAX_MIDDLEWARE = 20;

/** Where the routes of a value go. */
interface Place {
  router: Router;
  middleware: Handler[];
  /** The value is given to actix-web's `service`, so a chain in it is a router of its own. */
  isService?: boolean;
  /** The router that this one is a service of. The `scope` at the start of the chain mounts it there. */
  parent?: Router | undefined;
}

/** What some collectors have read between them. */
export class Budget {
  readonly #read = new Set<string>();
  #repeats = 0;

  allows(value: Origin): boolean {
    return isFirst(this.#read, idOf(value)) || this.#repeats++ < MAX_REPEATS;
  }
}

/** Goes down from a value to every route that is built into it. */
export class Collector {
  readonly root = new Router();
  readonly routes: Omit<Route, "framework">[] = [];
  /** The calls and functions that were met below those given to `collect`. */
  readonly reached = new Set<string>();
  /** Known once a chain has led to one of its routers. Until then `route` may be a method of anything. */
  framework: Framework | undefined;
  readonly #tracer: Tracer;
  readonly #tables: VariantTables;
  readonly #budget: Budget;
  readonly #isSurvey: boolean;
  readonly #seen = new Map<Router, Set<string>>();
  readonly #pending: { value: FrameValue; place: Place }[] = [];

  /** A survey only fills `reached`, and so looks at each value once. */
  constructor(tracer: Tracer, tables: VariantTables, budget: Budget, isSurvey = false) {
    this.#tables = tables;
    this.#budget = budget;
    this.#tracer = tracer;
    this.#isSurvey = isSurvey;
    this.root.needsMount = true;
  }

  collect(starts: readonly FrameValue[]): this {
    for (const value of starts) this.#queue(value, { router: this.root, middleware: [] });
    for (const { value, place } of this.#pending) this.#visit(value, place);
    return this;
  }

  #queue(value: FrameValue, place: Place): void {
    const level = this.#isSurvey ? this.root : place.router;
    const seen = this.#seen.get(level) ?? new Set();
    this.#seen.set(level, seen);
    if (seen.has(keyOf(value)) || !this.#budget.allows(value)) return;
    seen.add(keyOf(value));
    this.#pending.push({ value, place });
  }

  #add(value: Origin | undefined, at: FrameValue, place: Place): void {
    for (const end of this.#tracer.contents(value && within(value, at.frame))) {
      this.reached.add(idOf(end));
      this.#queue(end, place);
    }
  }

  #visit(value: FrameValue, place: Place): void {
    const { flow } = this.#tracer;
    const call = flow.callAt(value);
    if (call) this.#call(call, value, place);
    else if (flow.functionAt(value)) this.#function(value, place);
    else this.#parameter(value, place);
  }

  #function(value: FrameValue, place: Place): void {
    for (const { isDescription, ...route } of attributeRoutes(this.#tracer, value)) {
      if (!isDescription) this.framework ??= place.isService ? "actix-web" : "rocket";
      this.routes.push({ ...route, file: value.file, router: place.router, middleware: place.middleware });
    }
  }

  /** A parameter that no call on the way has filled. */
  #parameter(value: FrameValue, place: Place): void {
    const { flow } = this.#tracer;
    const parameter = flow.code(value.file).parameterAt(value.expr);
    if (!parameter) return;
    const names = namesOf(flow, value);
    const types = names.filter((it) => /(Router|Service|ServiceConfig|Scope|App|Route)$/.test(it));
    if (names.length > 0 && types.length === 0) return;
    this.framework ??= types.map(frameworkOfCrate).find(Boolean);
    if (this.#isSurvey || types.some((it) => it.endsWith("ServiceConfig"))) return;
    for (const caller of flow.callSites(parameter))
      this.#add(argumentFor(flow, parameter, caller), caller, place);
  }

  #call(call: Call, at: FrameValue, outer: Place): void {
    const { flow } = this.#tracer;
    const [first, second] = call.positional;
    const builder = builderOf(flow, call);
    const isLink = outer.isService && (builder || flow.callAt(call.receiver));
    let place: Place = isLink ? { router: unmounted(), middleware: [], parent: outer.router } : outer;
    const here = (value: Origin | undefined) => value && within(value, at.frame);
    switch (builder) {
      case "route":
        for (const [path, to] of argumentRows(flow, call)) {
          const [paths, targets] = [tracedPaths(this.#tracer, here(path)), targetsOf(this.#tracer, here(to))];
          const listed = paths.every((it) => it === HOLE) && this.#tables.pathAt(path);
          // What the method does to the row's path is not known.
          if (listed) this.#route(call, place, [listed + ASSUMED], targets, true);
          else this.#route(call, place, paths, targets);
        }
        break;
      case "routeService":
        this.#route(call, place, tracedPaths(this.#tracer, here(first)), [
          { methods: [ANY], handlers: handlersOf(flow, second) },
        ]);
        break;
      case "nest":
        for (const [path, child] of argumentRows(flow, call))
          this.#nest(call, tracedPrefixes(this.#tracer, here(path)), here(child), place);
        break;
      case "mergedMounts":
        for (const { prefixes, routes } of mergedMounts(this.#tracer, call, at))
          this.#nest(call, prefixes, routes, place);
        break;
      case "merge":
        this.#add(first, at, place);
        break;
      case "service":
        this.#add(first, at, { router: place.router, middleware: place.middleware, isService: true });
        break;
      case "configure":
        for (const link of configuredCalls(this.#tracer, here(first))) this.#add(link, link, place);
        break;
      case "resourceRoute":
        this.#route(call, place, [""], targetsOf(this.#tracer, here(first)));
        break;
      case "resourceTo":
        this.#route(call, place, [""], [targetOfTo(this.#tracer, call, at)]);
        break;
      case "layer": {
        const made = flow.madeBy(first);
        const own = made?.name.startsWith("from_fn") ? handlersOf(flow, made.positional.at(-1)) : [];
        // `layer.layer(router)` wraps its argument.
        if (isLayer(this.#tracer, here(call.receiver))) this.#add(first, at, place);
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
  #other(call: Call, at: FrameValue, place: Place): boolean {
    const tracer = this.#tracer;
    const { flow } = tracer;
    const [first] = call.positional;
    const base = baseOf(flow, call);
    if (base) this.framework ??= base === "router" ? "axum" : "actix-web";
    if (base === "application") place.router.needsMount = false;
    const { router, parent } = place;
    if (base === "scope") {
      const prefixes = tracedPrefixes(tracer, first && within(first, at.frame));
      if (!parent && router === this.root) router.prefix = prefixes[0] ?? "";
      for (const prefix of prefixes)
        if (parent) router.mounts.push({ parent, prefix, file: call.file, line: call.line });
    }
    if (base) return true;
    if (parent && first && verbOf(call.name)) this.#route(call, place, [""], targetsOf(tracer, at).slice(-1));
    const isMacro = isMacroCall(flow, call);
    // A library's function, such as `NormalizePath::new(router)`, serves what it is given.
    const isFunction = !call.receiver || /^[A-Z]/.test(flow.nameAt(call.receiver));
    if (isMacro || isFunction || call.name === "chain")
      for (const it of call.positional) this.#add(it, at, place);
    const methods = isMacro || isFunction ? [] : namesakeMethods(flow, call);
    const extensions = methods.filter((it) => extendsRouter(tracer, it));
    for (const result of returnedBy(tracer, extensions, call, at.frame)) this.#add(result, result, place);
    return false;
  }

  #nest(call: Call, prefixes: string[], child: FrameValue | undefined, place: Place): void {
    // In `if base.is_empty() { app } else { Router::new().nest(base, app) }` the base is a deployment's option.
    const isBeside = (value: FrameValue) => this.#seen.get(place.router)?.has(keyOf(value));
    if (prefixes.every((it) => it.includes(HOLE)) && this.#tracer.contents(child).some(isBeside)) return;
    const router = new Router();
    // Rocket has no nesting: `mount` is a method of the application.
    if (call.name.startsWith("mount")) place.router.needsMount = false;
    for (const prefix of prefixes)
      router.mounts.push({ parent: place.router, prefix, file: call.file, line: call.line });
    if (child) this.#add(child, child, { router, middleware: place.middleware });
  }

  #route(
    { file, line }: Call,
    { router, middleware }: Place,
    paths: string[],
    targets: RouteTarget[],
    mayHavePrefix = false,
  ): void {
    for (const path of paths)
      for (const target of targets)
        this.routes.push({ ...target, router, middleware, file, line, path, mayHavePrefix });
  }
}

function unmounted(): Router {
  const router = new Router();
  router.needsMount = true;
  return router;
}
