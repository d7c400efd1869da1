/** The routes that one call adds, before their controllers are looked up. */

import { HOLE } from "../../../../link/flow/strings.ts";
import { plural, singular } from "../../../naming.ts";
import { ANY, METHODS } from "../../names.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import type { Statement } from "../ruby/statement.ts";
import {
  atLevel,
  type Level,
  nestedIfInResource,
  openerWith,
  routeName,
  type Scope,
  scoped,
  segmentOf,
} from "./scope.ts";

export interface Target {
  methods: string[];
  path: string;
  name: string | undefined;
  /** With its modules, as in `admin/bills`. A redirect or a Rack application has none. */
  controller: string | undefined;
  action: string;
}

const ACTIONS: readonly [action: string, level: Level, ...methods: string[]][] = [
  ["index", "collection", "GET"],
  ["create", "collection", "POST"],
  ["new", "new", "GET"],
  ["edit", "member", "GET"],
  ["show", "member", "GET"],
  ["update", "member", "PUT", "PATCH"],
  ["destroy", "member", "DELETE"],
];
/** These add nothing to the path or the name of a member or collection. */
const CANONICAL = /^(index|create|new|show|update|destroy)$/;

export function inModule({ module }: Scope, controller: string | undefined): string | undefined {
  // `get :show` directly in `namespace :bills` goes to `bills#show`.
  if (controller === undefined) return module || undefined;
  return controller.startsWith("/") ? controller.slice(1) : joinPath(module, controller).slice(1);
}

/** The scope in the block of `resources :name` or `resource :name`. */
export function resourceScope(statement: Statement, name: string, outer: Scope): Scope {
  const isSingular = statement.call.name === "resource";
  const scope = scoped(nestedIfInResource(outer), statement, { module: statement.text("module") });
  const own = statement.text("as") ?? name;
  const memberName = isSingular ? own : singular(own);
  const resource = {
    isSingular,
    path: statement.isOff("path") ? name : (statement.path("path") ?? name),
    parameter: statement.text("param") ?? "id",
    memberName,
    collectionName: !isSingular && memberName === own ? `${own}_index` : own,
  };
  return {
    ...scope,
    resource,
    level: isSingular ? "resource" : "resources",
    controller: statement.text("controller") ?? (isSingular ? plural(name) : name),
    shallowDepth: scope.shallowDepth + Number(scope.isShallow),
  };
}

/** The usual actions of the resource that a scope is in. */
export function resourceTargets(statement: Statement, scope: Scope): Target[] {
  const scopes = scope.openers.filter((it) => it === statement || !/^resources?$/.test(it.call.name));
  const limits = openerWith({ ...scope, openers: scopes }, "only", "except");
  const isUsual = (action: string) =>
    !(scope.resource?.isSingular && action === "index") &&
    !(scope.set.isApiOnly && /^(new|edit)$/.test(action));
  const isUnread = (option: string) =>
    !!limits?.option(option) && !limits.isOff(option) && !limits.isList(option);
  const only = limits?.isList("only") ? limits.texts("only") : undefined;
  const except = limits?.texts("except") ?? [];
  const doubt = isUnread("only") || isUnread("except") ? ASSUMED : "";
  return ACTIONS.filter(
    ([action]) => (only?.includes(action) ?? isUsual(action)) && !except.includes(action),
  ).map(([action, level, ...methods]) => {
    const inner = atLevel(scope, level);
    const own = action === "edit" ? action : undefined;
    const path = joinPath(inner.path, own ? segmentOf(scope, own) : "") + doubt;
    return {
      methods,
      path,
      action,
      name: routeName(inner, own),
      controller: inModule(scope, scope.controller),
    };
  });
}

/** `root`, `match`, or the name of a method. `isQuoted` tells a string from a symbol. */
export function matchTargets(
  statement: Statement,
  outer: Scope,
  isQuoted: (name: string) => boolean,
): Target[] {
  const { name: verb } = statement.call;
  const isRoot = verb === "root";
  const scope = levelOfRoute(statement, outer);
  // In `get "bills" => "bills#index"` the path is the first key.
  const [pair] = isRoot || statement.values.length > 0 ? [] : statement.pairs;
  const written = pair
    ? [pair.name.replace(/#\{[^{}]*\}/g, HOLE)]
    : statement.values.map((it) => statement.pathOf(it));
  const option = (name: string) => (statement.option(name) ? statement : openerWith(scope, name));
  const given = isRoot ? statement.values[0] : pair?.value;
  const to = given ? statement.textsOf(given)[0] : option("to")?.text("to");
  const isRackApplication = to === undefined && !!(given ?? option("to"));
  const via = (option("via")?.texts("via") ?? [])
    .map((it) => it.toUpperCase())
    .filter((it) => METHODS.includes(it));
  const methods = verb !== "match" ? [isRoot ? "GET" : verb.toUpperCase()] : via.length > 0 ? via : [ANY];

  return (isRoot ? [""] : written.filter((it, at) => at === 0 || it !== HOLE)).map((text) => {
    const word = /^[\w\-/]+$/.test(text) ? text : undefined;
    const isCanonical = CANONICAL.test(text) && /^(member|collection|new)$/.test(scope.level ?? "");
    const isSymbol = !pair && /^\w+$/.test(text) && !isQuoted(text);
    const segment = isSymbol ? (statement.path("path") ?? (isCanonical ? "" : segmentOf(scope, text))) : text;
    const action = statement.text("action") ?? option("action")?.text("action");
    const short = action === undefined ? shorthand(text) : undefined;
    const [controller, toAction] = splitTarget(to ?? short, !!pair && !!to && isQuoted(to));
    const own = statement.text("as") ?? (isRoot ? "root" : isCanonical ? "" : word);
    const isNamed = !statement.isOff("as") && (own !== undefined || !scope.resource);
    const named = controller ?? statement.text("controller") ?? scope.controller ?? defaultOf("controller");
    return {
      methods,
      path: joinPath(scope.path) + (/^\(+[/.]/.test(segment) ? "" : "/") + segment,
      name: isNamed
        ? routeName(scope, own?.split("/").filter(Boolean).join("_").replaceAll("-", "_"))
        : undefined,
      controller: isRackApplication ? undefined : inModule(scope, named),
      action: toAction ?? action ?? defaultOf("action") ?? text.replaceAll("-", "_"),
    };
  });

  function defaultOf(key: string): string | undefined {
    return [statement, ...scope.openers].map((it) => it.entryText("defaults", key)).find(Boolean);
  }
}

function levelOfRoute(statement: Statement, scope: Scope): Scope {
  const on = statement.text("on");
  if (on === "member" || on === "collection" || on === "new") return atLevel(scope, on);
  if (scope.level === "resources") return atLevel(scope, statement.call.name === "root" ? "root" : "nested");
  return scope.level === "resource" ? atLevel(scope, "member") : scope;
}

/** `reports/summary` as `reports#summary`. */
function shorthand(path: string): string | undefined {
  const bare = path.replace(/\(\.:format\)$/, "").replace(/^\//, "");
  const at = bare.lastIndexOf("/");
  if (at < 1 || !/^[\w\-/]+$/.test(bare)) return undefined;
  return `${bare.slice(0, at)}#${bare.slice(at + 1)}`.replaceAll("-", "_");
}

/** A target without a `#` names an action, unless it is a string after `=>`. */
function splitTarget(to: string | undefined, namesController: boolean): (string | undefined)[] {
  if (to === undefined || to.includes("#")) return to?.split("#").map((it) => it || undefined) ?? [];
  return namesController ? [to] : [undefined, to];
}
