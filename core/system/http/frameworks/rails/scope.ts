/** What the blocks around a route mean for it. The rules are those of `ActionDispatch::Routing::Mapper`. */

import { joinPath } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { formsOf } from "../optional-parts.ts";
import type { Statement } from "../ruby/statement.ts";

export interface Resource {
  isSingular: boolean;
  path: string;
  parameter: string;
  memberName: string;
  collectionName: string;
}

/** An application's routes, or an engine's. */
export interface RouteSet {
  router: Router;
  /** Such an application has no forms. */
  isApiOnly: boolean;
  /** Goes before the names of an engine's routes. */
  namespace: string;
  /** The path of each name that is taken. */
  names: Map<string, string>;
}

export type Level = "resources" | "resource" | "nested" | "member" | "collection" | "new" | "root";

export interface Scope {
  set: RouteSet;
  path: string;
  /** What the names of its routes start with. */
  as: string;
  module: string;
  /** The same two without the resources around it. */
  shallowPath: string;
  shallowAs: string;
  isShallow: boolean;
  /** How many shallow resources lie around it. */
  shallowDepth: number;
  level?: Level;
  resource?: Resource;
  controller?: string | undefined;
  /** The calls that opened it, innermost first. Their options are the defaults of its routes. */
  openers: readonly Statement[];
}

export function topScope(set: RouteSet, module: string): Scope {
  const unnested = { shallowPath: "", shallowAs: "", isShallow: false, shallowDepth: 0 };
  return { set, module, path: "", as: "", openers: [], ...unnested };
}

export const joinNames = (...parts: (string | undefined)[]) => parts.filter(Boolean).join("_");

export interface ScopeOptions {
  path?: string | undefined;
  as?: string | undefined;
  module?: string | undefined;
}

/** Inside `scope` or `namespace`, or the scope that the other options of a resource make. */
export function scoped(
  scope: Scope,
  statement: Statement,
  options: ScopeOptions,
  isNamespace = false,
): Scope {
  // An optional prefix, such as `(:locale)`, would list every route twice.
  const [path = ""] = formsOf(options.path ?? "");
  const unnested = scope.level !== "nested" || isNamespace ? { path, as: options.as } : {};
  return {
    ...scope,
    path: joinPath(scope.path, path),
    as: joinNames(scope.as, options.as),
    module: [scope.module, options.module].filter(Boolean).join("/"),
    shallowPath: joinPath(scope.shallowPath, statement.path("shallow_path") ?? unnested.path ?? ""),
    shallowAs: joinNames(scope.shallowAs, statement.text("shallow_prefix") ?? unnested.as),
    isShallow: statement.option("shallow") ? !statement.isOff("shallow") : scope.isShallow,
    openers: [statement, ...scope.openers],
  };
}

/** The innermost call around a route that gives an option. */
export function openerWith({ openers }: Scope, ...options: string[]): Statement | undefined {
  return openers.find((it) => options.some((option) => it.option(option)));
}

/** The segment for an action, which `path_names` may change. */
export function segmentOf({ openers }: Scope, action: string): string {
  return openers.map((it) => it.entryText("path_names", action)).find((it) => it !== undefined) ?? action;
}

/** One of the levels inside a resource. */
export function atLevel(scope: Scope, level: Level): Scope {
  const { resource } = scope;
  if (!resource) return scope;
  const { path, parameter, memberName, isSingular } = resource;
  const isShallow =
    scope.isShallow && !isSingular && (level === "member" || (level === "nested" && scope.shallowDepth > 0));
  const base = isShallow ? { path: scope.shallowPath, as: scope.shallowAs } : scope;
  const id = isSingular ? "" : level === "nested" ? `:${memberName}_${parameter}` : `:${parameter}`;
  const last = level === "new" ? segmentOf(scope, "new") : level === "member" || level === "nested" ? id : "";
  const as = joinNames(base.as, level === "nested" ? memberName : "");
  return { ...scope, level, as, path: joinPath(base.path, path, last) };
}

/** Where a resource, a namespace or a route goes that stands directly in a resource's block. */
export function nestedIfInResource(scope: Scope): Scope {
  return scope.level === "resources" || scope.level === "resource" ? atLevel(scope, "nested") : scope;
}

/** A route's name, given the part that is its own. */
export function routeName({ level, as, resource }: Scope, own: string | undefined): string {
  const { memberName, collectionName } = resource ?? {};
  switch (level) {
    case "nested":
      return joinNames(as, own);
    case "collection":
      return joinNames(own, as, collectionName);
    case "new":
      return joinNames(own, "new", as, memberName);
    case "member":
      return joinNames(own, as, memberName);
    case "root":
      return joinNames(as, collectionName, own);
    default:
      return joinNames(as, memberName, own);
  }
}
