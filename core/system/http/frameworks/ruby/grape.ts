import type { Site } from "../../../../link/bind/index.ts";
import { basesOf } from "../../../../link/flow/classes.ts";
import { handlersOf, methodOf } from "../../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { ANY, METHODS, methodsIn, orElse } from "../../names.ts";
import { joinPath } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { formsOf } from "../optional-parts.ts";
import { mountedBy, routerOfClass, subclassesIn } from "./rack.ts";
import { NO_BINDINGS, Statement } from "./statement.ts";
import { DslWalk } from "./walk.ts";

const VERBS = METHODS.map((method) => method.toLowerCase());

/** A path is these four in turn. `prefix` and `version` change them for the calls that follow. */
interface Scope {
  router: Router;
  mountPath: string;
  prefix: string;
  versions: string[];
  namespace: string;
}

export const grape: RouteReader = {
  filters: [
    {
      languages: ["ruby"],
      needs: { languages: ["ruby"], signs: ["Grape"] },
      signs: [...VERBS, "route", "mount"],
    },
  ],

  read(files, context) {
    const { flow, tree } = context;
    const apis = subclassesIn(flow, files, /^Grape::API\b/);
    const mounted = new Set(
      [...new Set(apis.map(({ file }) => file))]
        .flatMap((file) => flow.code(file).calls.filter(({ name }) => name === "mount"))
        .flatMap((call) => mountedBy(flow, new Statement(flow, call, NO_BINDINGS)))
        .flatMap(({ types }) => types.map((type) => routerOfClass(tree, type))),
    );
    const reader = new GrapeReader(context, new Set(apis.map((api) => routerOfClass(tree, api))));
    for (const api of apis) {
      const router = routerOfClass(tree, api);
      router.needsMount = true;
      if (router.mounts.length > 0 || !mounted.has(router))
        reader.readClass(api, { router, mountPath: "", prefix: "", versions: [""], namespace: "" });
    }
  },
};

class GrapeReader {
  readonly #context: RouteContext;
  readonly #apis: ReadonlySet<Router>;
  readonly #walk: DslWalk<Scope>;

  constructor(context: RouteContext, apis: ReadonlySet<Router>) {
    this.#context = context;
    this.#apis = apis;
    this.#walk = new DslWalk(context.flow, (statement, scope) => this.#read(statement, scope));
  }

  /** What a module's or a base's hook sets comes first, as `include` stands at the top. */
  readClass(api: Site, scope: Scope): void {
    const { flow } = this.#context;
    for (const base of basesOf(flow, api).reverse()) {
      const isModule = flow.snapshot.declarationAt(base)?.kind === "module";
      const hook = methodOf(flow, base, isModule ? "included" : "inherited");
      if (isModule) this.#walk.declaration(base, scope);
      if (hook) this.#walk.declaration(hook, scope);
    }
    this.#walk.declaration(api, scope);
  }

  #read(statement: Statement, scope: Scope): boolean {
    const { name } = statement.call;
    const [first] = statement.values;
    const path = first ? statement.pathOf(first) : "";
    const under = (part: string) => ({ ...scope, namespace: joinPath(scope.namespace, part) });
    if (VERBS.includes(name) || name === "route") this.#addRoute(statement, scope);
    else if (/^(namespace|group|resources?|segment)$/.test(name)) this.#walk.block(statement, under(path));
    else if (name === "route_param") this.#walk.block(statement, under(`:${path}`));
    else if (name === "scope") this.#walk.block(statement, under(""));
    else if (/^(included|given|mounted)$/.test(name)) this.#walk.block(statement, scope);
    else if (name === "prefix") scope.prefix = path;
    else if (name === "mount") this.#mount(statement, scope);
    else if (name === "version" && first) {
      const isInPath = (statement.text("using") ?? "path") === "path";
      const versions = isInPath ? orElse(statement.names, [path]) : [""];
      if (statement.block) this.#walk.block(statement, { ...scope, versions });
      else scope.versions = versions;
    } else return false;
    return true;
  }

  #mount(statement: Statement, scope: Scope): void {
    const { flow, tree } = this.#context;
    const { file, line } = statement.call;
    for (const { types, path } of mountedBy(flow, statement)) {
      for (const type of types) {
        const router = routerOfClass(tree, type);
        if (this.#apis.has(router))
          this.readClass(type, { ...scope, mountPath: joinPath(scope.mountPath, path) });
        else
          router.mounts.push({ parent: scope.router, prefix: pathsIn(scope, path)[0] ?? path, file, line });
      }
    }
  }

  #addRoute(statement: Statement, scope: Scope): void {
    const { flow, tree } = this.#context;
    const { name, file, line } = statement.call;
    const [first, second] = statement.values;
    const methods = name === "route" ? orElse(methodsIn(flow, first), [ANY]) : [name.toUpperCase()];
    const written = flow.items(name === "route" ? second : first).map((it) => statement.pathOf(it));
    const handlers = handlersOf(flow, statement.block);
    for (const path of orElse(written, [""]).flatMap((it) => pathsIn(scope, it)))
      tree.routes.push({ router: scope.router, framework: "grape", file, line, methods, handlers, path });
  }
}

function pathsIn({ mountPath, prefix, versions, namespace }: Scope, own: string): string[] {
  return versions.flatMap((version) => formsOf(joinPath(mountPath, prefix, version, namespace, own)));
}
