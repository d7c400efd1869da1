import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { singular } from "../../../naming.ts";
import { words } from "../../names.ts";
import { joinPath } from "../../paths.ts";
import type { Chain } from "./chain.ts";

export const RESOURCE = /^(resource|apiResource|singleton|apiSingleton)s?$/;

const ACTIONS: readonly [action: string, methods: string, of: "collection" | "member", segment?: string][] = [
  ["index", "GET", "collection"],
  ["create", "GET", "collection", "create"],
  ["store", "POST", "collection"],
  ["show", "GET", "member"],
  ["edit", "GET", "member", "edit"],
  ["update", "PUT PATCH", "member"],
  ["destroy", "DELETE", "member"],
];

export interface ResourceRoute {
  methods: string[];
  path: string;
  name: string;
  controller: Origin | undefined;
  action: string;
}

/** `resource("bills.lines", Controller::class)` and its kin. The plural forms take a map of the two. */
export function resourceRoutes(flow: Flow, chain: Chain): ResourceRoute[] {
  const [first, second] = chain.call.positional;
  const listed = flow.origins(first).flatMap((it) => flow.objectAt(it) ?? []);
  const resources = chain.call.name.endsWith("s") ? listed : [{ name: textOf(flow, first), value: second }];
  return resources.flatMap(({ name, value }) =>
    name === undefined ? [] : routesOf(flow, chain, name, value),
  );
}

function routesOf(
  flow: Flow,
  chain: Chain,
  written: string,
  controller: Origin | undefined,
): ResourceRoute[] {
  const isSingleton = /singleton/i.test(chain.call.name);
  const folders = written.split("/");
  const resource = folders.pop() ?? "";
  const renamed = (map: string, one: string, key: string) => {
    const link = chain.links.find(
      ({ name, positional }) => name === one && textOf(flow, positional[0]) === key,
    );
    return textOf(flow, link?.positional[1] ?? flow.entry(chain.option(map), key));
  };
  const parameter = (name: string) =>
    `{${(renamed("parameters", "parameter", name) ?? singular(name)).replaceAll("-", "_")}}`;

  return actionsOf(chain, isSingleton).map(([action, methods, of, segment = ""]) => {
    const isShallow = of === "member" && !!(chain.link("shallow") ?? chain.option("shallow"));
    const parts = resource.split(".").slice(isShallow ? -1 : 0);
    const steps = parts.flatMap((part) => [part, parameter(part)]);
    if (isSingleton || of === "collection") steps.pop();
    const usual = [textOf(flow, chain.option("names")) ?? parts.join("."), action].filter(Boolean).join(".");
    return {
      methods: words(methods),
      path: joinPath(...folders, ...steps, segment),
      name: renamed("names", "name", action) ?? (chain.name ? `${chain.name}.${usual}` : usual),
      controller,
      action,
    };
  });
}

function actionsOf(chain: Chain, isSingleton: boolean) {
  const [only, except] = [chain.list("only"), chain.list("except")];
  const has = (option: string) => !!(chain.link(option) ?? chain.option(option));
  const more = has("creatable") ? "create store destroy" : has("destroyable") ? "destroy" : "";
  const ofSingleton = words(`show edit update ${more}`);
  // The API's forms only set `only`, so one that is given takes its place.
  const hasForms = !chain.call.name.startsWith("api") || !!only;
  return ACTIONS.filter(
    ([action, , , form]) =>
      (!isSingleton || ofSingleton.includes(action)) &&
      (hasForms || !form) &&
      (only?.includes(action) ?? true) &&
      !except?.includes(action),
  );
}
