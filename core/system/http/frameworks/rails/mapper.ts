import { addTo } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import { closestFile } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { methodOf } from "../../../reading/handlers.ts";
import type { RouteContext } from "../../framework.ts";
import { ASSUMED, joinPath, unmarked } from "../../paths.ts";
import type { Route } from "../../route-tree.ts";
import { formsOf } from "../optional-parts.ts";
import { mountedBy, routerOfClass } from "../ruby/rack.ts";
import type { Statement } from "../ruby/statement.ts";
import { DslWalk } from "../ruby/walk.ts";
import { Controllers } from "./controllers.ts";
import { deviseTargets } from "./devise.ts";
import { atLevel, nestedIfInResource, type RouteSet, type Scope, scoped } from "./scope.ts";
import { matchTargets, resourceScope, resourceTargets, type Target } from "./targets.ts";

const ROUTE = /^(root|match|get|post|put|patch|delete|options|head)$/;
/** Their blocks change no path. */
const TRANSPARENT = /^(constraints|defaults|(un)?authenticated?|devise_scope|as|instance_e(val|xec))$/;
/** Their blocks hold no routes. */
const OPAQUE = /^(direct|resolve|redirect|use_doorkeeper\w*)$/;

export const engineRouterId = ({ repo }: IndexedFile, name: string) => `${repo} engine ${name}`;

/** Runs the calls of Rails' routing DSL, and adds the routes that they make. */
export class Mapper {
  readonly walk: DslWalk<Scope>;
  /** The files that were read as a part of another. */
  readonly drawn = new Set<IndexedFile>();
  readonly #files: readonly IndexedFile[];
  readonly #context: RouteContext;
  readonly #controllers: Controllers;
  readonly #concerns = new Map<string, Statement>();
  readonly #lines = new Map<IndexedFile, string[]>();
  readonly #routes: { route: Route; set: RouteSet }[] = [];

  constructor(files: readonly IndexedFile[], context: RouteContext) {
    this.#files = files;
    this.#context = context;
    this.#controllers = new Controllers(context.flow);
    this.walk = new DslWalk(context.flow, (statement, scope) => this.#read(statement, scope));
  }

  /** A name stands for a path, whatever the method: `bill_path` is also what a PUT is sent to. */
  finish(): void {
    const shape = (path: string) => joinPath(unmarked(path)).replace(/[:*]\w+/g, ":");
    const byPath = new Map<RouteSet, Map<string, string[]>>();
    for (const set of new Set(this.#routes.map((it) => it.set))) {
      const names = new Map<string, string[]>();
      for (const [name, path] of set.names) addTo(names, shape(path), set.namespace + name);
      byPath.set(set, names);
    }
    for (const { route, set } of this.#routes)
      this.#context.tree.routes.push({
        ...route,
        names: [...(byPath.get(set)?.get(shape(route.path)) ?? []), ...(route.names ?? [])],
      });
  }

  #read(statement: Statement, scope: Scope): boolean {
    const { name } = statement.call;
    const inner = this.#blockScope(statement, scope);
    if (inner) this.walk.block(statement, inner);
    else if (ROUTE.test(name))
      this.#add(statement, scope, matchTargets(statement, scope, this.#isQuoted(statement)));
    else if (name === "resources" || name === "resource") this.#resources(statement, scope);
    else if (name === "devise_for")
      this.#add(statement, scope, deviseTargets(this.#context.flow, statement, scope));
    else if (name === "concern") this.#concerns.set(statement.names[0] ?? "", statement);
    else if (name === "concerns") this.#useConcerns(statement.names, statement, scope);
    else if (name === "mount") this.#mount(statement, scope);
    else if (name === "draw") this.#draw(statement, scope);
    else if (name === "extend") this.#extend(statement, scope);
    else if (!OPAQUE.test(name)) {
      // A gem's or the project's own method may put the routes of its block under any prefix.
      this.walk.block(statement, { ...scope, path: scope.path + ASSUMED });
      return false;
    }
    return true;
  }

  #blockScope(statement: Statement, scope: Scope): Scope | undefined {
    const { name } = statement.call;
    const written = () => statement.values.map((it) => statement.pathOf(it)).join("/");
    const [as, module] = [statement.text("as"), statement.text("module")];
    const controller = statement.text("controller") ?? scope.controller;
    switch (name) {
      case "scope":
        return {
          ...scoped(scope, statement, { path: written() || statement.path("path"), as, module }),
          controller,
        };
      case "namespace": {
        const own = (option: string) =>
          statement.isOff(option) ? "" : (statement.text(option) ?? written());
        const options = { path: statement.path("path") ?? written(), as: own("as"), module: own("module") };
        return { ...scoped(nestedIfInResource(scope), statement, options, true), controller };
      }
      case "controller":
        return { ...scope, controller: statement.names[0] };
      case "shallow":
        return { ...scope, isShallow: true };
      case "member":
      case "collection":
      case "nested":
        return atLevel(scope, name);
      case "":
        // The facts record `new do` as a construction.
        return statement.call.constructs ? atLevel(scope, "new") : undefined;
      default:
        return TRANSPARENT.test(name) ? scope : undefined;
    }
  }

  #resources(statement: Statement, scope: Scope): void {
    for (const name of statement.names) {
      const inner = resourceScope(statement, name, scope);
      this.walk.block(statement, inner);
      this.#useConcerns(statement.texts("concerns"), undefined, inner);
      this.#add(statement, inner, resourceTargets(statement, inner));
    }
  }

  #useConcerns(names: string[], caller: Statement | undefined, scope: Scope): void {
    for (const concern of names.flatMap((name) => this.#concerns.get(name) ?? []))
      this.walk.block(concern, scope, { caller });
  }

  #mount(statement: Statement, scope: Scope): void {
    const { flow, tree } = this.#context;
    const { file, line } = statement.call;
    for (const { name, types, path } of mountedBy(flow, statement)) {
      const mount = { parent: scope.set.router, prefix: joinPath(scope.path, path), file, line };
      for (const router of [
        tree.router(engineRouterId(file, name)),
        ...types.map((it) => routerOfClass(tree, it)),
      ])
        router.mounts.push(mount);
    }
  }

  /** `draw :admin` reads `config/routes/admin.rb`. */
  #draw({ call, names }: Statement, scope: Scope): void {
    const fitting = this.#files.filter(({ path }) => path.endsWith(`config/routes/${names[0]}.rb`));
    const file = closestFile(call.file, fitting);
    if (!file) return;
    this.drawn.add(file);
    this.walk.declaration({ file, declaration: TOP_LEVEL }, scope);
  }

  /** `extend AdminRoutes` runs that module's `extended` with the router. */
  #extend({ values }: Statement, scope: Scope): void {
    const { flow } = this.#context;
    const modules = values.flatMap(({ file, expr }) => flow.binder.named(file, expr));
    for (const hook of modules.flatMap((module) => methodOf(flow, module, "extended") ?? []))
      this.walk.declaration(hook, scope);
  }

  /** The facts do not tell a string from a symbol, so the line is looked at. */
  #isQuoted({ call: { file, line } }: Statement): (name: string) => boolean {
    const lines = cached(this.#lines, file, () => this.#context.configFiles.get(file)?.split("\n") ?? []);
    const text = (lines[line - 1] ?? "").replaceAll("'", '"');
    return (name) => text.includes(`"${name}"`) && !text.includes(` :${name},`);
  }

  #add(statement: Statement, { set }: Scope, targets: Target[]): void {
    const { file, line } = statement.call;
    this.walk.count(statement, targets.length);
    for (const { methods, path, name, controller, action } of targets) {
      const handlers = controller ? this.#controllers.handlers(file, controller, action) : [];
      const paths = formsOf(path);
      if (name && /^[_a-z]/i.test(name) && !set.names.has(name)) set.names.set(name, paths[0] ?? path);
      for (const form of paths) {
        const route = { router: set.router, framework: "rails", file, line, methods, handlers, path: form };
        // A view may also ask for a route by its controller and action.
        const names = controller ? [`${set.namespace}${controller}#${action}`] : [];
        this.#routes.push({ route: { ...route, names }, set });
      }
    }
  }
}
