import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { textOf, textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { RouteContext, RouteReader } from "../framework.ts";
import { namesOf } from "../names.ts";
import { pathsOf } from "../path-texts.ts";
import { fromRegExp } from "../paths.ts";
import type { Router } from "../route-tree.ts";
import { targetsOfView, viewSetRoutes } from "./django-views.ts";
import { moduleNamed } from "./python-modules.ts";

const PATTERNS: Record<string, (text: string) => string> = {
  path: String,
  re_path: fromRegExp,
  url: fromRegExp,
};
const MAX_NESTING = 8;
const REST_ROUTER = /(Simple|Default)Router$/;
/** Its routes are read with those of other router objects. */
const NINJA = /^ninja\w*:Ninja\w*API$/;

/** Each list of patterns is a router, which is mounted on its file unless an `include` mounts it elsewhere. */
export const django: RouteReader = {
  filters: [
    {
      languages: ["python"],
      signs: [
        "urlpatterns",
        "re_path",
        "DefaultRouter",
        "SimpleRouter",
        "NestedSimpleRouter",
        "NestedDefaultRouter",
      ],
    },
  ],

  read(files, context) {
    for (const file of files) readFile(file, files, context);
  },
};

function readFile(file: IndexedFile, files: readonly IndexedFile[], context: RouteContext): void {
  const { flow, tree } = context;
  const code = flow.code(file);
  const listOf = new Map(
    code.values().flatMap((list) => flow.listAt(list)?.map((item) => [item.expr, list.expr] as const) ?? []),
  );
  for (const call of code.calls) {
    const isViewSet = call.name === "register";
    if (!isViewSet && !Object.hasOwn(PATTERNS, call.name)) continue;
    const pattern = call.positional[0] ?? flow.option(call, "route", "prefix");
    const view = call.positional[1] ?? flow.option(call, "view", "viewset");
    if (!view) continue;
    const { line } = call;
    const place = { framework: "django", file, line };
    for (const text of pathsOf(flow, pattern)) {
      if (isViewSet) {
        for (const router of restRouters(call.receiver, context)) {
          for (const route of viewSetRoutes(flow, fromRegExp(text), view))
            tree.routes.push({ ...route, ...place, router });
        }
        continue;
      }
      const path = PATTERNS[call.name]?.(text) ?? text;
      const router = inFile({ file, expr: listOf.get(call.expr) ?? call.expr }, line, context);
      const children = included(view, files, context);
      if (children)
        for (const child of children) child.mounts.push({ parent: router, prefix: path, file, line });
      else
        for (const target of targetsOfView(flow, view))
          tree.routes.push({ ...target, ...place, router, path });
    }
  }
}

function inFile(origin: Origin, line: number, { tree }: RouteContext): Router {
  const router = tree.router(`${idOf(origin)} patterns`);
  router.defaultMount ??= { parent: tree.router(origin.file.path), prefix: "", file: origin.file, line };
  return router;
}

function restRouters(value: Origin | undefined, context: RouteContext): Router[] {
  const { flow } = context;
  return flow.origins(value).flatMap((origin) => {
    const made = flow.callAt(origin);
    if (!made) return [];
    const names = namesOf(flow, made.callee);
    if (names.some((name) => NINJA.test(name))) return context.tree.router(idOf(made));
    if (!names.some((name) => REST_ROUTER.test(name))) return [];
    const router = inFile(origin, made.line, context);
    router.prefix = nestedPrefix(flow, made);
    return router;
  });
}

/** `NestedSimpleRouter(parent, "bills", lookup="bill")` serves below one object of its parent. */
function nestedPrefix(flow: Flow, made: Call | undefined, depth = 0): string {
  if (!made?.name.startsWith("Nested") || depth > MAX_NESTING) return "";
  const [parent] = flow.origins(made.positional[0]);
  const above = nestedPrefix(flow, flow.callAt(parent), depth + 1);
  const lookup = textOf(flow, flow.option(made, "lookup")) ?? `nested_${depth + 1}`;
  return `${above}/${fromRegExp(textOf(flow, made.positional[1]) ?? "")}/{${lookup}_pk}`;
}

/** Undefined if the value is a view. Patterns from outside the workspace give no router. */
function included(view: Origin, files: readonly IndexedFile[], context: RouteContext): Router[] | undefined {
  const { flow, tree } = context;
  const call: Call | undefined = flow.callAt(view);
  const isUrls = (value: Origin) => flow.nameAt(value) === "urls";
  if (call?.name !== "include" && !isUrls(view) && !flow.listAt(view)) return undefined;
  const argument = call?.positional[0] ?? view;
  // In `include((patterns, "app"))` the patterns come first.
  const [first = argument, ...others] = flow.items(argument);
  const isTuple =
    others.length > 0 && others.every((it) => it.expr === UNKNOWN || flow.literalAt(it) !== undefined);
  const patterns = isTuple ? first : argument;

  const named = textsOf(flow, patterns).flatMap((module) => moduleNamed(view.file, module, files) ?? []);
  const modules = flow.binder
    .evaluate(patterns.file, patterns.expr)
    .flatMap((it) => (it.kind === "module" ? it.files : []));
  return [
    ...[...named, ...modules].map((file) => tree.router(file.path)),
    ...flow.origins(patterns).flatMap((origin) => {
      const member = flow.memberAt(origin);
      if (member) return restRouters(member.holder, context);
      const holder = flow.code(origin.file).declarationAt(origin.expr) ?? -1;
      const isWholeFile =
        origin.file !== view.file && flow.snapshot.declarations(origin.file)[holder]?.name === "urlpatterns";
      return flow.listAt(origin)
        ? tree.router(isWholeFile ? origin.file.path : `${idOf(origin)} patterns`)
        : [];
    }),
  ];
}
