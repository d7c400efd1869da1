import { groupBy } from "../../../../base/groups.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Site } from "../../../../link/bind/index.ts";
import { basesOf } from "../../../../link/flow/classes.ts";
import { closestTo } from "../../../../store/closest.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { handlersOf, methodOf, typesOf } from "../../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../../framework.ts";
import { METHODS, methodsIn } from "../../names.ts";
import { joinPath } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { formsOf } from "../optional-parts.ts";
import { routerOfClass, subclassesIn } from "./rack.ts";
import { classicRouterId } from "./rackup.ts";
import type { Statement } from "./statement.ts";
import { DslWalk } from "./walk.ts";

const VERBS = METHODS.map((method) => method.toLowerCase());
/** Requiring this makes the top level of every file an application. */
const CLASSIC = "sinatra";

interface Scope {
  router: Router;
  prefix: string;
}

export const sinatra: RouteReader = {
  filters: [
    {
      languages: ["ruby"],
      needs: { languages: ["ruby"], signs: ["Sinatra"], imports: [CLASSIC, "sinatra/base"] },
      signs: [...VERBS, "route", "Sinatra", "run!"],
    },
  ],

  read(files, context) {
    const { flow, tree } = context;
    const walk: DslWalk<Scope> = new DslWalk(flow, (statement, scope) =>
      read(statement, scope, walk, context),
    );
    const applications = subclassesIn(flow, files, /^Sinatra::(Base|Application)$/);
    const nameOf = (type: Site) => {
      const { container, name } = flow.snapshot.declarationAt(type) ?? {};
      return `${container} ${name}`;
    };
    const defined = groupBy(
      applications.filter((it) => flow.writtenBasesOf(it).length > 0),
      nameOf,
    );
    for (const type of applications) {
      // A class is often opened again in other files, to add routes.
      const [first = type] = closestTo(type.file, defined.get(nameOf(type)) ?? []);
      const router = routerOfClass(tree, flow.writtenBasesOf(type).length > 0 ? type : first);
      router.needsMount = true;
      walk.declaration(type, { router, prefix: "" });
      // A subclass serves the routes of its base as well.
      const [base] = basesOf(flow, type).filter((it) => flow.snapshot.declarationAt(it)?.kind === "class");
      const line = flow.snapshot.declarationAt(type)?.line ?? 1;
      if (base)
        routerOfClass(tree, base).defaultMount ??= { parent: router, prefix: "", file: type.file, line };
    }
    const classic = new Set(
      filesWithAny(flow.snapshot, "structure", [TERMS.import(CLASSIC)]).map(({ repo }) => repo),
    );
    for (const file of files) {
      for (const { receiver, line, owner } of flow.code(file).calls.filter(({ name }) => name === "run!")) {
        for (const type of receiver ? typesOf(flow, receiver) : [{ file, declaration: owner }])
          routerOfClass(tree, type).defaultMount = { parent: tree.router(file.path), prefix: "", file, line };
      }
      const scope = { router: tree.router(classicRouterId(file.repo)), prefix: "" };
      if (classic.has(file.repo) && !file.path.includes("config/routes"))
        walk.declaration({ file, declaration: TOP_LEVEL }, scope);
    }
  },
};

function read(
  statement: Statement,
  scope: Scope,
  walk: DslWalk<Scope>,
  { flow, tree }: RouteContext,
): boolean {
  const { name, file, line } = statement.call;
  const { values, block } = statement;
  const { router, prefix } = scope;
  if (name === "namespace") {
    walk.block(statement, { router, prefix: joinPath(prefix, values[0] ? statement.pathOf(values[0]) : "") });
  } else if (name === "register") {
    const extensions: Site[] = values.flatMap((it) => flow.binder.named(it.file, it.expr));
    for (const hook of extensions.flatMap((it) => methodOf(flow, it, "registered") ?? []))
      walk.declaration(hook, scope);
  } else if (name === "use") {
    for (const type of values.slice(0, 1).flatMap((it) => typesOf(flow, it)))
      routerOfClass(tree, type).mounts.push({ parent: router, prefix: "", file, line });
  } else if (name === "configure") {
    walk.block(statement, scope);
  } else if (block && (VERBS.includes(name) || name === "route")) {
    // With sinatra-contrib, `route :get, :post, "/a", "/b"` takes several of each.
    const verbs = name === "route" ? values.flatMap((it) => methodsIn(flow, it)) : [name.toUpperCase()];
    const written = values.filter((it) => methodsIn(flow, it).length === 0).flatMap((it) => flow.items(it));
    const paths = written.length > 0 ? written.map((it) => statement.pathOf(it)) : [""];
    const route = {
      router,
      framework: "sinatra",
      file,
      line,
      methods: verbs,
      handlers: handlersOf(flow, block),
    };
    for (const path of paths.flatMap(formsIn)) tree.routes.push({ ...route, path: joinPath(prefix, path) });
  } else return false;
  return true;
}

/** A `?` makes what is before it optional, such as a slash, a format or a group. */
function formsIn(path: string): string[] {
  const bare = path
    .replace(/\.\?:\w+\?/, "")
    .replaceAll("/?", "/")
    .replaceAll(")?", ")");
  return formsOf(bare);
}
