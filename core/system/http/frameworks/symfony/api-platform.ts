import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { plural, snakeCase } from "../../../naming.ts";
import { declaredHandler } from "../../../reading/handlers.ts";
import { methodsIn, namesOf } from "../../names.ts";
import { joinPath } from "../../paths.ts";
import type { Route } from "../../route-tree.ts";
import { actionOf, classesOf } from "../php/classes.ts";

export const OPERATIONS = ["Get", "GetCollection", "Post", "Put", "Patch", "Delete", "HttpOperation"];
/** Since version 4 there is no `Put` among them. */
const DEFAULTS = ["Get", "GetCollection", "Post", "Patch", "Delete"];

type ApiRoute = Pick<Route, "line" | "path" | "methods" | "handlers" | "names">;

/** The operations that a class's `ApiResource` attributes list, those that stand beside them, or else the usual ones. */
export function apiRoutes(flow: Flow, type: Site, settings: string): ApiRoute[] {
  const kindOf = ({ callee }: Call) =>
    namesOf(flow, callee)
      .find((name) => /^ApiPlatform\\Metadata:/.test(name))
      ?.split(/[:.]/)
      .at(-1) ?? "";
  // An operation belongs to the resource above it.
  const resources: { resource?: Call; beside: Call[] }[] = [];
  for (const attribute of flow.decoratorsOf(type).flatMap((it) => flow.callAt(it) ?? [])) {
    const kind = kindOf(attribute);
    if (kind === "ApiResource") resources.push({ resource: attribute, beside: [] });
    else if (OPERATIONS.includes(kind) && resources.length === 0) resources.push({ beside: [attribute] });
    else if (OPERATIONS.includes(kind)) resources.at(-1)?.beside.push(attribute);
  }
  return resources.flatMap(({ resource, beside }) => {
    const listed = keyword(flow, resource, "operations");
    const calls = [...flow.items(listed).flatMap((it) => flow.madeBy(it) ?? []), ...beside];
    const operations =
      listed || beside.length > 0
        ? calls.map((call) => ({ kind: kindOf(call), call }))
        : DEFAULTS.map((kind) => ({ kind, call: undefined }));
    return operations
      .filter(({ kind, call }) => OPERATIONS.includes(kind) && !keyword(flow, call, "routeName"))
      .map(({ kind, call }) => routeOf(flow, { type, kind, call, resource }, settings));
  });
}

function keyword(flow: Flow, call: Call | undefined, name: string): Origin | undefined {
  const found = call && flow.code(call.file).entry(call.items, name);
  return found ?? (name === "uriTemplate" ? call?.positional[0] : undefined);
}

interface Operation {
  type: Site;
  kind: string;
  call: Call | undefined;
  resource: Call | undefined;
}

function routeOf(flow: Flow, { type, kind, call, resource }: Operation, settings: string): ApiRoute {
  const option = (name: string) => keyword(flow, call, name) ?? keyword(flow, resource, name);
  const text = (name: string) => option(name) && (textOf(flow, option(name)) ?? HOLE);
  const [method = "GET"] =
    kind === "HttpOperation"
      ? methodsIn(flow, option("method"))
      : [kind.replace("Collection", "").toUpperCase()];
  const words = plural(snakeCase(text("shortName") ?? flow.snapshot.declarationAt(type)?.name ?? ""));
  const collection = /^[^#\n]*generator\.dash/m.test(settings) ? words.replaceAll("_", "-") : words;
  const usual = kind === "GetCollection" || kind === "Post" ? collection : `${collection}/{id}`;
  const prefix = text("routePrefix") ?? /^ {1,16}route_?[pP]refix: ["']?([\w/-]+)/m.exec(settings)?.[1] ?? "";
  const serving = [
    ["controller", "__invoke"],
    method === "GET" ? ["provider", "provide"] : ["processor", "process"],
  ].map(([name = "", action = ""]) =>
    classesOf(flow, flow.items(option(name))[0]).flatMap((it) =>
      actionOf(flow, it, textOf(flow, flow.items(option(name))[1]) ?? text(name)?.split("::")[1] ?? action),
    ),
  );
  const name = textOf(flow, keyword(flow, call, "name"));
  return {
    line: (call ?? resource)?.line ?? 1,
    methods: [method],
    path: joinPath(prefix, (text("uriTemplate") ?? usual).replace(/\{\._format\}|\.\{_format\}/, "")),
    // Without code of its own, the operation reads or writes the class.
    handlers: serving.find(({ length }) => length > 0) ?? [declaredHandler(flow, type)],
    names: name ? [name] : [],
  };
}
