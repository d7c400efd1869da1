import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { pathOf } from "../../path-texts.ts";
import { ASSUMED } from "../../paths.ts";
import type { Action } from "./controllers.ts";

const WITH_DEFAULT = ["MapDefaultControllerRoute", "UseMvcWithDefaultRoute"];
const WITH_AREA = ["MapAreaControllerRoute", "MapAreaRoute"];
export const MAPPERS = [...WITH_DEFAULT, ...WITH_AREA, "MapControllerRoute", "MapRoute", "MapHttpRoute"];
export const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const PARAMETER = /^\{\*{0,2}(\w+)(?::[^=?{}]*)?(?:=([^{}]*)|(\?))?\}$/;
const KEYS = ["area", "controller", "action"] as const;

export interface ConventionalRoute {
  file: IndexedFile;
  pattern: string;
  /** By lower-case name. An optional parameter has the empty text. */
  defaults: Map<string, string>;
  isWebApi: boolean;
}

export function conventionalRoute(flow: Flow, call: Call): ConventionalRoute[] {
  if (!MAPPERS.includes(call.name)) return [];
  const route = {
    file: call.file,
    defaults: new Map<string, string>(),
    isWebApi: call.name === "MapHttpRoute",
  };
  if (WITH_DEFAULT.includes(call.name)) return [{ ...route, pattern: DEFAULT_PATTERN }];
  const first = WITH_AREA.includes(call.name) ? 2 : 1;
  const argument = (at: number, ...names: string[]): Origin | undefined =>
    names.map((name) => flow.code(call.file).entry(call.items, name)).find(Boolean) ?? call.positional[at];
  const pattern = argument(first, "pattern", "template", "url", "routeTemplate");
  const [defaults] = flow.origins(argument(first + 1, "defaults"));
  for (const { name, value } of flow.objectAt(defaults) ?? [])
    route.defaults.set(name.toLowerCase(), textOf(flow, value) ?? "");
  if (first === 2) route.defaults.set("area", textOf(flow, argument(1, "areaName")) ?? HOLE);
  return pattern ? [{ ...route, pattern: pathOf(flow, pattern) ?? HOLE }] : [];
}

/** The templates at which a route reaches an action: the whole one, and each that leaves defaults off its end. */
export function conventionalTemplates(route: ConventionalRoute, action: Action): string[] {
  if (route.isWebApi !== action.isWebApi) return [];
  const values = new Map<string, string | undefined>(
    KEYS.map((key) => [key, action.values[key]?.toLowerCase()]),
  );
  const segments = route.pattern
    .replaceAll(ASSUMED, "")
    .split("/")
    .filter(Boolean)
    .map((text) => {
      const [, name = "", inline, optional] = PARAMETER.exec(text) ?? [];
      const key = name.toLowerCase();
      return {
        text,
        name,
        key,
        fallback: (optional ? "" : (inline ?? route.defaults.get(key)))?.toLowerCase(),
      };
    });
  const fits = (key: string) => {
    if (segments.some((it) => it.key === key)) return values.get(key) !== undefined;
    const fixed = route.defaults.get(key)?.toLowerCase() || undefined;
    return fixed === values.get(key) || (key === "action" && route.isWebApi && !fixed);
  };
  if (!KEYS.every(fits)) return [];

  const mark = route.pattern.includes(ASSUMED) ? ASSUMED : "";
  const templates: string[] = [];
  for (let length = segments.length; length >= 0; length--) {
    const last = segments[length - 1];
    const isOptional = last?.fallback !== undefined && !values.has(last.key);
    const isTaken = isOptional && action.parameters.includes(last.key);
    const spelt = segments
      .slice(0, length)
      .map(({ text, name, key, fallback }) =>
        values.has(key) ? `[${key}]` : fallback === undefined ? text : `{${name}}`,
      );
    if (!isOptional || isTaken) templates.push(spelt.join("/") + mark);
    // In Web API 2, the parameter is what tells two actions of one method apart.
    if (
      !last ||
      (isOptional
        ? isTaken && route.isWebApi
        : !last.key || !values.has(last.key) || last.fallback !== values.get(last.key))
    )
      break;
  }
  return templates;
}
