import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf, textsOf } from "../../../link/flow/strings.ts";
import { plural, singular } from "../../naming.ts";
import type { RouteContext } from "../framework.ts";
import { ANY, METHODS, methodsIn, orElse, words } from "../names.ts";
import { joinPath } from "../paths.ts";
import type { RouteTree } from "../route-tree.ts";
import { type Action, chosenActions, controllerAction } from "./blocks.ts";
import { deviseRoutes } from "./devise.ts";

const ACTIONS: readonly Action[] = [
  ["index", "GET", ""],
  ["create", "POST", ""],
  ["new", "GET", "new"],
  ["edit", "GET", ":/edit"],
  ["show", "GET", ":"],
  ["update", "PUT PATCH", ":"],
  ["destroy", "DELETE", ":"],
];

/** What a block means for the routes in it. */
export interface Scope {
  path: string;
  modules: string[];
  /** Such an application has no forms. */
  isApiOnly: boolean;
  controller?: string | undefined;
  /** Inside a resource. */
  member?: string;
  collection?: string;
}

/** Adds the routes of one call in a file of routes, and gives the scope of its block. */
export function readCall(call: Call, scope: Scope, context: RouteContext): Scope {
  const routing = new RoutingCall(call, scope, context);
  switch (call.name) {
    case "resource":
    case "resources":
      return routing.addResources();
    case "devise_for":
      routing.addDevise();
      return scope;
    default:
      routing.addRoute();
      return { ...scope, ...routing.blockScope() };
  }
}

class RoutingCall {
  readonly #call: Call;
  readonly #scope: Scope;
  readonly #flow: Flow;
  readonly #tree: RouteTree;
  /** Its positional strings and symbols. */
  readonly #names: string[];
  readonly #modules: string[];

  constructor(call: Call, scope: Scope, { flow, tree }: RouteContext) {
    this.#call = call;
    this.#scope = scope;
    this.#flow = flow;
    this.#tree = tree;
    this.#names = call.positional.flatMap((it) => textsOf(flow, it));
    this.#modules = [...scope.modules, ...(this.#text("module")?.split("/") ?? [])];
  }

  addDevise(): void {
    for (const { method, path, controller, action } of deviseRoutes(this.#flow, this.#call)) {
      this.#add([method], joinPath(this.#scope.path, path), controller, action);
    }
  }

  /** Returns the scope inside the last of them. */
  addResources(): Scope {
    const isPlural = this.#call.name === "resources";
    const [only, except] = [this.#option("only"), this.#option("except")];
    const hasForms = !this.#scope.isApiOnly || only;
    const usual = ACTIONS.slice(isPlural ? 0 : 1).filter(
      ([name]) => hasForms || (name !== "new" && name !== "edit"),
    );
    const actions = chosenActions(this.#flow, usual, only, except);
    const parameter = this.#text("param") ?? "id";
    let inner = this.#scope;
    for (const name of this.#names) {
      const collection = joinPath(this.#scope.path, this.#text("path") ?? name);
      const member = isPlural ? `${collection}/:${parameter}` : collection;
      const controller = this.#text("controller") ?? (isPlural ? name : plural(name));
      for (const [action, methods, suffix] of actions) {
        const path = suffix.startsWith(":") ? member + suffix.slice(1) : joinPath(collection, suffix);
        this.#add(words(methods), path, controller, action);
      }
      const path = isPlural ? `${collection}/:${singular(name)}_${parameter}` : collection;
      inner = { ...this.#scope, path, modules: this.#modules, controller, member, collection };
    }
    return inner;
  }

  /** `root`, `match`, or the name of a method. Any other call adds nothing. */
  addRoute(): void {
    const { name, file, items } = this.#call;
    const isRoot = name === "root";
    const verb = isRoot ? "GET" : METHODS.find((method) => method === name.toUpperCase());
    if (!verb && name !== "match") return;
    // In `get "bills" => "bills#index"` the path is the first key.
    const firstKey = this.#flow.code(file).entriesAmong(items.slice(0, 1))[0]?.name;
    const path = isRoot ? "" : (this.#names[0] ?? firstKey);
    if (path === undefined) return;

    const target = this.#text("to") ?? (isRoot ? this.#names[0] : this.#text(path));
    const [controller, action] = target?.split("#") ?? [];
    const on = this.#text("on");
    const base = (on === "member" || on === "collection" ? this.#scope[on] : undefined) ?? this.#scope.path;
    this.#add(
      verb ? [verb] : orElse(methodsIn(this.#flow, this.#option("via")), [ANY]),
      joinPath(base, path),
      controller ?? this.#text("controller") ?? this.#scope.controller,
      action ?? this.#text("action") ?? path,
    );
  }

  /** What the call changes for the routes in its block. */
  blockScope(): Partial<Scope> {
    const scope = this.#scope;
    const [name = ""] = this.#names;
    const path = joinPath(scope.path, this.#text("path") ?? name);
    switch (this.#call.name) {
      case "namespace":
        return { path, modules: [...scope.modules, this.#text("module") ?? name] };
      case "scope":
        return { path, modules: this.#modules, controller: this.#text("controller") ?? scope.controller };
      case "controller":
        return { controller: name };
      case "member":
      case "collection":
        return { path: scope[this.#call.name] ?? scope.path };
      default:
        return {};
    }
  }

  #add(methods: string[], written: string, controller: string | undefined, action: string): void {
    const { file, line } = this.#call;
    const parts = [...this.#modules, ...`${controller}_controller`.split("/")];
    const handlers = controller ? controllerAction(this.#flow, file, parts, action) : [];
    const path = written.replace(/\([^()]*\)/g, "");
    this.#tree.routes.push({
      router: this.#tree.router(file.path),
      framework: "rails",
      file,
      line,
      methods,
      handlers,
      path,
    });
  }

  #option(name: string): Origin | undefined {
    return this.#flow.option(this.#call, name);
  }

  #text(name: string): string | undefined {
    return textOf(this.#flow, this.#option(name));
  }
}
