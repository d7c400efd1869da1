/** Rack applications, which Rails, Grape, Sinatra and `config.ru` may each mount. */

import type { Origin, Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { typesOf } from "../../../reading/handlers.ts";
import type { Router, RouteTree } from "../../route-tree.ts";
import type { Statement } from "./statement.ts";

export function routerOfClass(tree: RouteTree, { file, declaration }: Site): Router {
  return tree.router(`${file.id} rack ${declaration}`);
}

export interface Mounted {
  /** As it is written, such as `Blog::Engine`. */
  name: string;
  types: Site[];
  path: string;
}

/** What `mount App => "/path"` and `mount App, at: "/path"` mount. */
export function mountedBy(flow: Flow, statement: Statement): Mounted[] {
  const { file, callee } = statement.call;
  const [first] = statement.values;
  if (first)
    return [
      { name: constantName(flow, first), types: typesOf(flow, first), path: statement.path("at") ?? "" },
    ];
  return statement.pairs
    .filter(({ name }) => /^[A-Z]/.test(name))
    .map(({ name, value }) => {
      // The facts keep a pair's key as text. Its expression is among those before the value.
      const constant = name.replace(/[.(].*/s, "");
      const key = flow
        .code(file)
        .values(callee.expr + 1, value.expr > callee.expr ? value.expr : statement.call.expr)
        .findLast((it) => constantName(flow, it) === constant);
      return { name: constant, types: key ? typesOf(flow, key) : [], path: statement.pathOf(value) };
    });
}

/** `A::B` as it is written. */
export function constantName(flow: Flow, value: Origin): string {
  const names = [flow.nameAt(value)];
  for (let member = flow.memberAt(value); member; member = flow.memberAt(member.holder))
    names.unshift(flow.nameAt(member.holder));
  return names.join("::");
}

/** The classes of some files that inherit from one of a gem, such as `Grape::API`, directly or not. */
export function subclassesIn(flow: Flow, files: readonly IndexedFile[], base: RegExp): Site[] {
  const inherits = (type: Site) =>
    flow.writtenBasesOf(type).some((it) => base.test(constantName(flow, flow.declaredTypeAt(it) ?? it)));
  return files.flatMap((file) =>
    flow.snapshot.declarations(file).flatMap(({ kind }, declaration) => {
      const type = { file, declaration };
      return kind === "class" && hierarchyOf(flow, type).some(inherits) ? type : [];
    }),
  );
}
