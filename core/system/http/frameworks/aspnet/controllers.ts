import type { Site } from "../../../../link/bind/index.ts";
import { basesOf } from "../../../../link/flow/classes.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { ANY, METHODS, orElse } from "../../names.ts";
import {
  baseNames,
  isConcrete,
  type Method,
  methodsOf,
  nameOf,
  nearest,
  parametersOf,
  siteId,
} from "../classes.ts";
import { attributesNamed, type RouteAttribute, type RouteAttributes } from "./attributes.ts";
import { partsOf } from "./projects.ts";

/** Public methods that the framework's own bases and interfaces give a controller. */
const NO_ACTION = /^(Dispose(Async)?|On(Action|Result)Execut\w+)$/;

/** One way to reach a method of a controller. */
export interface Action {
  controller: Site;
  handler: Site;
  /** The attribute that gives the route, or else the method. */
  at: Call | { file: Site["file"]; line: number };
  methods: string[];
  /** Undefined where no attribute gives one, so that the conventional routes apply. */
  template: string | undefined;
  /** What fills `[controller]`, `{action}` and the like. */
  values: { area: string | undefined; controller: string; action: string };
  parameters: string[];
  versions: string[];
  /** It derives from the `ApiController` of Web API 2. */
  isWebApi: boolean;
}

/** The actions of a class, by the rules of MVC's application model. */
export function actionsOf(flow: Flow, attributes: RouteAttributes, type: Site): Action[] {
  const parts = partsOf(flow, type);
  if (siteId(parts[0] ?? type) !== siteId(type) || !parts.every((part) => isConcrete(flow, part))) return [];
  if (flow.code(type.file).facts.definitions[type.declaration]?.typeParameters.length) return [];
  const bases = basesOf(flow, type).filter((base) => flow.snapshot.declarationAt(base)?.kind === "class");
  const levels = [parts, ...bases.map((base) => partsOf(flow, base))];
  const hierarchy = levels.flat();
  const named = (sites: readonly Site[], name: string) =>
    nearest(sites, (it) => attributesNamed(flow, it, name));
  const textsOf = (sites: readonly Site[], name: string) =>
    named(sites, name).map(({ positional }) => textOf(flow, positional[0]) ?? HOLE);
  if (named(hierarchy, "NonController").length > 0) return [];

  const prefixes =
    levels.map((level) => level.flatMap((it) => attributes.on(it))).find(({ length }) => length) ?? [];
  const inherited = parts.flatMap((part) => baseNames(flow, part));
  const isWebApi =
    inherited.includes("ApiController") && !inherited.some((it) => /^Controller(Base)?$/.test(it));
  const isController = isWebApi || inherited.some((it) => /Controller(Base)?$/.test(it));

  return methodsOf(flow, hierarchy).flatMap((method) => {
    const [handler] = method;
    const name = nameOf(flow, handler);
    const own = nearest(method, (it) => attributes.on(it));
    if (!isAction(flow, method, own.length > 0) || (own.length === 0 && !isController)) return [];
    const values = {
      area: textsOf([...method, ...hierarchy], "Area")[0],
      controller: nameOf(flow, type).replace(/Controller$/, ""),
      action: textsOf(method, "ActionName")[0] ?? (isWebApi ? name : name.replace(/(?<=.)Async$/, "")),
    };
    const versions = orElse(
      named(method, "MapToApiVersion"),
      orElse(named(method, "ApiVersion"), named(hierarchy, "ApiVersion")),
    ).map(({ positional }) => positional.map((part) => textOf(flow, part) ?? HOLE).join("."));
    // Web API 2 goes by how a method's name starts.
    const implied = isWebApi ? (METHODS.find((it) => name.toUpperCase().startsWith(it)) ?? "POST") : ANY;
    const declared = { file: handler.file, line: flow.snapshot.declarationAt(handler)?.line ?? 1 };
    const parameters = parametersOf(flow, handler).map((it) => it.name.toLowerCase());
    return selectorsOf(own).flatMap(({ call, methods, template }) =>
      templatesOf(prefixes, template).map((whole) => ({
        controller: type,
        handler,
        at: call ?? declared,
        methods: orElse(methods, [implied]),
        template: whole,
        values,
        parameters,
        versions,
        isWebApi,
      })),
    );
  });
}

function isAction(flow: Flow, method: Method, hasAttributes: boolean): boolean {
  const [handler] = method;
  if (!flow.hasModifier(handler, "public") || flow.hasModifier(handler, "static")) return false;
  if (method.some((it) => attributesNamed(flow, it, "NonAction").length > 0)) return false;
  const overridesLibrary = flow.hasModifier(method.at(-1) ?? handler, "override");
  return hasAttributes || !(overridesLibrary || NO_ACTION.test(nameOf(flow, handler)));
}

type Selector = Partial<Pick<RouteAttribute, "call" | "template">> & Pick<RouteAttribute, "methods">;

/** Each attribute that is not silent is a route. Silent verbs limit a `Route`, or without one make a route of their own. */
function selectorsOf(attributes: RouteAttribute[]): Selector[] {
  const silent = attributes.filter(({ isSilent }) => isSilent);
  const routes = attributes.filter(({ isSilent }) => !isSilent);
  const selectors = routes.flatMap((route): Selector[] =>
    route.methods.length > 0
      ? [route]
      : orElse(silent, [route]).map((verb) => ({ ...verb, template: route.template })),
  );
  if (routes.every(({ methods }) => methods.length > 0)) selectors.push(...silent);
  return orElse(selectors, [{ methods: [] }]);
}

function templatesOf(prefixes: RouteAttribute[], own: string | undefined): (string | undefined)[] {
  if (own !== undefined && /^~?\//.test(own)) return [own.replace(/^~/, "")];
  // A `RoutePrefix` alone makes no route.
  const used = prefixes.filter(({ call }) => own !== undefined || !call.name.startsWith("RoutePrefix"));
  if (used.length === 0) return [own];
  return used.map(({ template = "" }) => `${template.replace(/^~/, "")}/${own ?? ""}`);
}
