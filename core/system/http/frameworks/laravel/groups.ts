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
import { Groups, ROUTE_FILES } from "../php/groups.ts";
import { Chain, routePaths } from "./chain.ts";

const MAX_DEPTH = 32;

export const attributesOf = ({ repo }: IndexedFile) => `${repo} route attributes`;

/** Laravel's groups, and the route files that providers load into them. */
export class LaravelGroups {
  readonly #context: RouteContext;
  readonly #groups: Groups;
  readonly #chains = new Map<Router, Chain>();
  readonly #usesSlim = new Map<string, boolean>();

  constructor(files: readonly IndexedFile[], context: RouteContext) {
    this.#context = context;
    this.#groups = new Groups(files, context, {
      framework: "laravel",
      open: (call, parent) => this.#open(call, parent),
      prefixOfFile: (opener, path) =>
        opener.name === "withRouting" ? prefixOfFile(context.flow, opener, path) : "",
    });
    for (const file of files) {
      const own = this.#groups.routerOf({ file, declaration: TOP_LEVEL });
      own.needsMount = ROUTE_FILES.test(file.path) && !/(^|\/)routes(\/web)?\.php$/.test(file.path);
      if (/(^|\/)routes\/api\.php$/.test(file.path))
        own.defaultMount = { parent: this.#application(file), prefix: "api", file, line: 1 };
      this.#groups.read(file);
    }
  }

  routerAround(call: Call): Router {
    return this.#groups.routerAround(call);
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
    if (name === "Route") return true;
    if (namesOf(flow, receiver).some((it) => /^Illuminate\\.*(Facades:Route|:Router|:Registrar)$/.test(it)))
      return true;
    const { file } = receiver;
    const isGiven = /^\$?(router|api)$|^\$app$/.test(name) || receiver.expr === UNKNOWN;
    return (
      (name.endsWith("router") ? isGiven : isGiven && ROUTE_FILES.test(file.path)) &&
      !cached(this.#usesSlim, file.repo, () => importsFrom(flow, file, "Slim"))
    );
  }

  #application({ repo }: IndexedFile): Router {
    return this.#context.tree.router(`${repo} laravel`);
  }

  #open(call: Call, parent: Router): Router | undefined {
    const { flow, tree } = this.#context;
    const { file, line, name } = call;
    if (name === "registerDirectory")
      tree.router(attributesOf(file)).mounts.push({ parent, prefix: "", file, line });
    if (name === "withRouting") return this.#application(file);
    if (name !== "group" && name !== "macro") return undefined;
    const chain = new Chain(flow, call);
    if (!this.isOnRouter(chain)) return undefined;
    const [attributes, routes] = call.positional;
    const made = flow.madeBy(attributes);
    const isArray = (it: Origin) => flow.objectAt(it) ?? flow.listAt(it);
    // That holds for a macro too, which is called under prefixes that are not traced.
    const isUnread = !!routes && !(made ? flow.results(made) : flow.origins(attributes)).some(isArray);
    const router = tree.router(idOf(call));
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
