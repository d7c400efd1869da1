import { cached } from "../../../../base/remember.ts";
import { TOP_LEVEL, UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext } from "../../framework.ts";
import { namesOf } from "../../names.ts";
import { ASSUMED } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { importsFrom } from "../php/classes.ts";
import { filesNamedAt } from "../php/includes.ts";
import { Chain, routePaths } from "./chain.ts";

export const ROUTE_FILES = /(^|\/)routes(\/.+|[-_.]\w+)?\.php$/i;
const MAX_DEPTH = 32;

export const attributesOf = ({ repo }: IndexedFile) => `${repo} route attributes`;

/** Laravel's groups as routers. A route file, or a function, is one too, and is mounted wherever it is loaded. */
export class Groups {
  readonly #context: RouteContext;
  readonly #files: readonly IndexedFile[];
  readonly #chains = new Map<Router, Chain>();
  readonly #routers = new Map<Call, Router>();
  readonly #usesSlim = new Map<string, boolean>();

  constructor(files: readonly IndexedFile[], context: RouteContext) {
    this.#context = context;
    this.#files = files;
    for (const file of files) this.#read(file);
  }

  routerAround(call: Call): Router {
    return this.#routers.get(call) ?? this.#routerOf(call.file, call.owner);
  }

  /** The calls of `group` around a router, innermost first. */
  around(router: Router): Chain[] {
    const chains: (Chain | undefined)[] = [];
    for (let at: Router | undefined = router; at && chains.length < MAX_DEPTH; at = at.mounts[0]?.parent)
      chains.push(this.#chains.get(at));
    return chains.flatMap((it) => it ?? []);
  }

  /** Whether a chain starts at the facade, or at a router that a route file or a closure is given. */
  isOnRouter({ links: [first] }: Chain): boolean {
    const { flow } = this.#context;
    const receiver = first?.receiver;
    if (!receiver) return false;
    const name = flow.nameAt(receiver);
    if (name === "Route" || name === "Volt") return true;
    if (namesOf(flow, receiver).some((it) => /^Illuminate\\.*:(Route|Router|Registrar)$/.test(it)))
      return !/^\$?route$/.test(name);
    const isGiven = /^\$?(router|api)$|^\$app$/.test(name) || receiver.expr === UNKNOWN;
    const { file } = receiver;
    return (
      isGiven &&
      (ROUTE_FILES.test(file.path) || name.endsWith("router")) &&
      !cached(this.#usesSlim, file.repo, () => importsFrom(flow, file, "Slim"))
    );
  }

  #routerOf(file: IndexedFile, owner: number): Router {
    return this.#context.tree.router(`${file.id} laravel ${owner}`);
  }

  #read(file: IndexedFile): void {
    const { flow, tree } = this.#context;
    const code = flow.code(file);
    const own = this.#routerOf(file, TOP_LEVEL);
    own.needsMount = ROUTE_FILES.test(file.path) && !/(^|\/)routes(\/web)?\.php$/.test(file.path);
    const application = tree.router(`${file.repo} laravel`);
    if (/(^|\/)routes\/api\.php$/.test(file.path))
      own.defaultMount = { parent: application, prefix: "api", file, line: 1 };

    // Going backwards meets a call before all that its arguments hold.
    const open: { call: Call; router: Router }[] = [];
    const isRouting = ROUTE_FILES.test(file.path) || code.calls.some(({ name }) => name === "group");
    let latest: Call | undefined;
    for (const value of code.values().reverse()) {
      while (value.expr < (open.at(-1)?.call.callee.expr ?? 0)) open.pop();
      const call = code.callAt(value.expr);
      const inGroup = open.at(-1)?.router;
      latest = call ?? latest;
      const line = latest?.line ?? 1;
      const owner = latest && latest.callee.expr < value.expr ? latest.owner : TOP_LEVEL;
      const parent = inGroup ?? this.#routerOf(file, owner);
      const routing = open.at(-1)?.call.name === "withRouting" ? open.at(-1)?.call : undefined;
      for (const loaded of filesNamedAt(flow, value, this.#files)) {
        const prefix = routing ? prefixOfFile(flow, routing, value) : "";
        const { mounts } = this.#routerOf(loaded, TOP_LEVEL);
        if (!mounts.some((it) => it.parent === parent && it.file === file))
          mounts.push({ parent, prefix, file, line });
      }
      if (!call) continue;
      if (inGroup) this.#routers.set(call, inGroup);
      const router = this.#opened(call);
      if (router) open.push({ call, router });
      else if (isRouting) this.#mountCalled(call);
    }
  }

  /** The router for what a call's arguments hold, if it has one of its own. */
  #opened(call: Call): Router | undefined {
    const { flow, tree } = this.#context;
    const { file, line, name } = call;
    const parent = this.routerAround(call);
    if (name === "registerDirectory")
      tree.router(attributesOf(file)).mounts.push({ parent, prefix: "", file, line });
    if (name === "withRouting") return tree.router(`${file.repo} laravel`);
    if (name !== "group" && name !== "macro") return undefined;
    const chain = new Chain(flow, call);
    if (!this.isOnRouter(chain)) return undefined;
    const router = tree.router(idOf(call));
    const [attributes, routes] = call.positional;
    const isRead = (it: Origin) => flow.objectAt(it) ?? flow.listAt(it);
    const made = flow.madeBy(attributes);
    // A macro is called under prefixes that are not traced.
    const isUnread = !!routes && !(made ? flow.results(made) : flow.origins(attributes)).some(isRead);
    router.mounts.push({
      parent,
      prefix: chain.prefix + (isUnread ? ASSUMED : ""),
      namespace: chain.name,
      file,
      line,
    });
    this.#chains.set(router, chain);
    return router;
  }

  /** The routes of a function belong to the group that calls it. */
  #mountCalled(call: Call): void {
    const { file, line, callee } = call;
    for (const site of this.#context.flow.binder.named(file, callee.expr))
      this.#routerOf(site.file, site.declaration).mounts.push({
        parent: this.routerAround(call),
        prefix: "",
        file,
        line,
      });
  }
}

/** `withRouting(api: $file, apiPrefix: "v1")`. */
function prefixOfFile(flow: Flow, routing: Call, path: Origin): string {
  const text = textOf(flow, path)?.replace(HOLE, "") ?? "";
  const [api, prefix] = [flow.option(routing, "api"), flow.option(routing, "apiPrefix")];
  const isApi = flow
    .items(api)
    .some((it) => textOf(flow, flow.callAt(it)?.positional[0] ?? it)?.endsWith(text));
  return !isApi ? "" : prefix ? (routePaths(flow, prefix)[0] ?? HOLE) : "api";
}
