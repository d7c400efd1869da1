import type { Flow } from "../../../../link/flow/flow.ts";
import { listedTexts } from "../../../../link/flow/strings.ts";
import { closestFile } from "../../../../store/closest.ts";
import { singular, snakeCase } from "../../../naming.ts";
import { words } from "../../names.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import type { Statement } from "../ruby/statement.ts";
import { joinNames, type Scope } from "./scope.ts";
import { inModule, type Target } from "./targets.ts";

/** An action, its methods, the keys of `path_names` for its segments, and what its name starts with. */
type Row = [action: string, methods: string, segments: string, name?: string];

/** By the module of the model that brings them. */
const GROUPS: Record<string, [group: string, ...rows: Row[]]> = {
  database_authenticatable: [
    "session",
    ["new", "GET", "sign_in", "new"],
    ["create", "POST", "sign_in"],
    ["destroy", "DELETE", "sign_out", "destroy"],
  ],
  recoverable: [
    "password",
    ["new", "GET", "password new", "new"],
    ["edit", "GET", "password edit", "edit"],
    ["update", "PUT PATCH", "password"],
    ["create", "POST", "password"],
  ],
  registerable: [
    "registration",
    ["cancel", "GET", "registration cancel", "cancel"],
    ["new", "GET", "registration sign_up", "new"],
    ["edit", "GET", "registration edit", "edit"],
    ["update", "PUT PATCH", "registration"],
    ["destroy", "DELETE", "registration"],
    ["create", "POST", "registration"],
  ],
  confirmable: [
    "confirmation",
    ["new", "GET", "confirmation new", "new"],
    ["show", "GET", "confirmation"],
    ["create", "POST", "confirmation"],
  ],
};

const USUAL = ["database_authenticatable", "registerable"];

/** What `devise_for :users` adds. That depends on the modules of the model, and sign-out on a setting as well. */
export function deviseTargets(flow: Flow, statement: Statement, scope: Scope): Target[] {
  const [only, skipped] = ["only", "skip"].map((option) => statement.texts(option).map(singular));
  const isKept = (group: string) =>
    (!statement.option("only") || only?.includes(group)) &&
    !skipped?.includes(group) &&
    !skipped?.includes("all");
  return statement.names.flatMap((resource) => {
    const mapping = joinNames(
      scope.as,
      statement.text("singular") ?? singular(statement.text("as") ?? resource),
    );
    const modules = modulesOf(flow, statement, statement.text("class_name") ?? singular(resource));
    const base = joinPath(scope.path, statement.path("path") ?? resource);
    const segment = (key: string) =>
      statement.entryText("path_names", key) ?? (key === "registration" ? "" : key);
    const groups = Object.entries(GROUPS).filter(([module]) => (modules ?? USUAL).includes(module));
    return groups.flatMap(([, [group, ...rows]]) => {
      const given = statement.entryText("controllers", `${group}s`);
      const module = statement.text("module") ?? (scope.module || "devise");
      return (isKept(group) ? rows : []).map(([action, methods, segments, start]) => {
        const isSignOut = segments === "sign_out";
        const via = isSignOut ? statement.texts("sign_out_via").map((it) => it.toUpperCase()) : [];
        return {
          methods: via.length > 0 ? via : words(methods),
          path: joinPath(base, ...words(segments).map(segment)) + (modules && !isSignOut ? "" : ASSUMED),
          name: joinNames(start, mapping, group),
          controller: inModule({ ...scope, module: "" }, given ?? `${module}/${group}s`),
          action,
        };
      });
    });
  });
}

function modulesOf(flow: Flow, { call }: Statement, className: string): string[] | undefined {
  const path = `models/${className.split("::").filter(Boolean).map(snakeCase).join("/")}.rb`;
  const model = closestFile(call.file, flow.snapshot.filesMatching(path));
  const calls = model ? flow.code(model).calls.filter(({ name }) => name === "devise") : [];
  const modules = calls.flatMap(({ positional }) => positional.flatMap((it) => listedTexts(flow, it)));
  if (modules.includes("two_factor_authenticatable")) modules.push("database_authenticatable");
  return modules.length > 0 ? modules : undefined;
}
