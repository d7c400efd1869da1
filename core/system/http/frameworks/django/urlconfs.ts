import { cached } from "../../../../base/remember.ts";
import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { textOf, textsOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext } from "../../framework.ts";
import { orElse } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { fromRegExp } from "../../paths.ts";
import { type Mount, Router } from "../../route-tree.ts";
import { PythonLists } from "../python-lists.ts";
import { moduleFile } from "../python-modules.ts";
import { restRouters } from "./rest-routers.ts";
import { prefixesOf } from "./settings.ts";
import { targetsOfView } from "./views.ts";

const PATTERNS: Record<string, (text: string) => string> = {
  path: String,
  re_path: fromRegExp,
  url: fromRegExp,
};
const MAX_DEPTH = 64;

/** Makes a router of each URLconf and of each pattern that includes others. */
export class UrlConfs {
  readonly #context: RouteContext;
  readonly #lists: PythonLists;
  readonly #modules = new Map<IndexedFile, Router>();
  readonly #groups = new Map<string, Router>();
  readonly #reached = new Set<string>();
  #depth = 0;

  constructor(context: RouteContext, files: readonly IndexedFile[]) {
    this.#context = context;
    this.#lists = new PythonLists(context.flow, files);
  }

  ofModule(file: IndexedFile): Router {
    const known = this.#modules.get(file);
    if (known) return known;
    const router = new Router();
    this.#modules.set(file, router);
    router.needsMount = true;
    const name = this.#applicationName(file);
    router.namespace = name ? `${name}:` : "";
    const expr = this.#context.flow.code(file).facts.exports.get("urlpatterns") ?? UNKNOWN;
    this.#add({ file, expr }, router, { file, line: 1 });
    return router;
  }

  /** Patterns that no URLconf was seen to hold. Outer ones come last in a file's calls. */
  addUnreached(file: IndexedFile): void {
    const router = new Router();
    router.needsMount = true;
    for (const call of this.#context.flow.code(file).calls.toReversed()) {
      if (Object.hasOwn(PATTERNS, call.name) && !this.#reached.has(idOf(call)))
        this.#addPattern(call, router);
    }
  }

  #add(patterns: Origin, parent: Router, at: Pick<Mount, "file" | "line">): void {
    const { flow } = this.#context;
    if (this.#depth >= MAX_DEPTH) return;
    this.#depth++;
    const mount = (child: Router, prefix = "") => child.mounts.push({ ...at, parent, prefix });
    for (const item of this.#lists.flattened(patterns)) {
      const call = flow.callAt(item);
      const member = flow.memberAt(item);
      if (call && Object.hasOwn(PATTERNS, call.name)) this.#addPattern(call, parent);
      else if (call?.name === "i18n_patterns") {
        const isOptional = flow.option(call, "prefix_default_language")?.expr === UNKNOWN;
        mount(this.#group(call, call.positional), isOptional ? "" : "<language>");
      } else if (call?.name === "get_urls")
        for (const child of restRouters(call.receiver, this.#context)) mount(child);
      else if (call) for (const inner of call.positional) mount(this.#group({ ...call, ...inner }, [inner]));
      else if (member?.name === "urls")
        for (const child of restRouters(member.holder, this.#context)) mount(child);
    }
    this.#depth--;
  }

  /** The one router for the patterns that a call holds. */
  #group(call: Call, patterns: Origin[]): Router {
    const isNew = !this.#groups.has(idOf(call));
    const router = cached(this.#groups, idOf(call), () => new Router());
    for (const value of isNew ? patterns : []) this.#add(value, router, { file: call.file, line: call.line });
    return router;
  }

  #addPattern(call: Call, parent: Router): void {
    const { flow, tree } = this.#context;
    const { file, line } = call;
    this.#reached.add(idOf(call));
    const pattern = call.positional[0] ?? flow.option(call, "route", "regex");
    const view = call.positional[1] ?? flow.option(call, "view");
    // The consumers of Channels take WebSockets.
    if (!pattern || !view || flow.callAt(view)?.name === "as_asgi") return;
    const paths = pathsOf(flow, pattern).map((text) => PATTERNS[call.name]?.(text) ?? text);
    const included = this.#included(call, view);
    if (!included) {
      const names = textsOf(flow, call.positional[3] ?? flow.option(call, "name"));
      for (const target of paths.length > 0 ? targetsOfView(flow, view) : []) {
        for (const path of paths)
          tree.routes.push({ ...target, framework: "django", file, line, router: parent, path, names });
      }
      return;
    }
    for (const prefix of prefixesOf(flow, pattern, paths)) {
      for (const child of included.routers) {
        for (const namespace of included.namespaces)
          child.mounts.push({ parent, prefix, file, line, namespace });
      }
    }
  }

  /** Undefined if the value is a view. Patterns from outside the workspace give no router. */
  #included(
    pattern: Call,
    view: Origin,
  ): { routers: Router[]; namespaces: (string | undefined)[] } | undefined {
    const { flow } = this.#context;
    const made = flow.madeBy(view);
    const include = made && /^(decorator_)?include$/.test(made.name) ? made : undefined;
    const isUrls = flow.origins(view).some((it) => flow.nameAt(it) === "urls" || flow.listAt(it));
    if (!include && !isUrls && flow.nameAt(view) !== "urls") return undefined;
    const argument = include?.positional[include.name === "include" ? 0 : 1] ?? view;
    // In `include((patterns, "app"))` the patterns come first.
    const [first = argument, ...others] = flow.listAt(flow.origins(argument)[0]) ?? [];
    const isTuple =
      others.length > 0 && others.every((it) => it.expr === UNKNOWN || textOf(flow, it) !== undefined);
    const patterns = isTuple ? first : argument;

    const modules = [
      ...textsOf(flow, patterns).flatMap((module) => moduleFile(flow, view.file, module) ?? []),
      ...flow.binder
        .evaluate(patterns.file, patterns.expr)
        .flatMap((it) => (it.kind === "module" ? it.files : [])),
    ];
    const instance =
      include &&
      (flow.option(include, "namespace") ?? include.positional[include.name === "include" ? 1 : 2]);
    // Both the application's name and that of this instance of it lead here.
    const names = [
      ...[instance, ...(isTuple ? others : [])].map((it) => textOf(flow, it)),
      ...modules.map((file) => this.#applicationName(file)),
    ].flatMap((name) => (name ? `${name}:` : []));
    return {
      routers:
        modules.length > 0 ? modules.map((file) => this.ofModule(file)) : [this.#group(pattern, [patterns])],
      namespaces: orElse<string | undefined>([...new Set(names)], [undefined]),
    };
  }

  #applicationName(file: IndexedFile): string | undefined {
    const { flow } = this.#context;
    return textOf(flow, { file, expr: flow.code(file).facts.exports.get("app_name") ?? UNKNOWN });
  }
}
