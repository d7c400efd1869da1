import type { Origin } from "../../../../../link/bind/index.ts";
import type { Call } from "../../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../../store/snapshot.ts";
import { typesOf } from "../../../../reading/handlers.ts";
import { orElse } from "../../../names.ts";
import { pathOf } from "../../../path-texts.ts";
import { ASSUMED } from "../../../paths.ts";
import type { Prefix } from "../modules.ts";

const SERVLETS = [
  "ServletContainer",
  "GuiceContainer",
  "HttpServletDispatcher",
  "HttpServlet30Dispatcher",
  "CXFServlet",
  "CXFNonSpringJaxrsServlet",
];
const MAX_HOLDERS = 3;
const SETTERS = ["ApplicationPath", "setUrlPattern", "setJerseyRootPath"];
const CONTEXT_SETTERS = ["setContextPath", "setApplicationContextPath"];
const MAPPERS = [
  "addServlet",
  "addServletWithMapping",
  "addMapping",
  "addUrlMappings",
  "ServletRegistrationBean",
  "serve",
  "addFilter",
];
const FACTORIES = ["createHttpServer", "createServer"];
export const ROOT_SIGNS = [...SERVLETS, ...SETTERS, "setApplicationContextPath", "ResourceConfig", "jersey"];

/** A path at which code or `web.xml` serves an application. */
export interface Root extends Prefix {
  isMapping: boolean;
  /** The file of the class that configures the servlet, which usually scans its own package. */
  configuration?: IndexedFile | undefined;
}

const withoutStar = (pattern: string) => pattern.replace(/\/?\*/, "");

export function rootsInCode(flow: Flow, file: IndexedFile): Root[] {
  const code = flow.code(file);
  const at = ({ line }: Call, prefix: string, isMapping = true) => ({
    file,
    line,
    prefix: withoutStar(prefix),
    isMapping,
  });
  const named = (names: string[]) => code.calls.filter(({ name }) => names.includes(name));
  const textIn = ({ positional, items }: Call) =>
    pathOf(flow, code.entry(items, "value") ?? positional[0]) ?? HOLE;
  const set = named(SETTERS).map((call) => at(call, textIn(call), call.name !== "ApplicationPath"));

  const mappers = code.mentionsAny(SERVLETS) ? named(MAPPERS) : [];
  const mapped = mappers.flatMap((call) => {
    const [held] = [call, ...code.chainedTo(call.expr)].flatMap((it) => servletsIn(flow, it, 0));
    const pattern = call.positional.map((it) => pathOf(flow, it)).findLast((it) => it?.includes("/"));
    const [configuration] = flow.callAt(held)?.positional.flatMap((it) => typesOf(flow, it)) ?? [];
    return held ? { ...at(call, pattern ?? ASSUMED), configuration: configuration?.file } : [];
  });
  const served = named(FACTORIES).flatMap((call) => {
    if (!call.receiver || !/(Server|Container)(Factory|Provider)$/.test(flow.nameAt(call.receiver)))
      return [];
    const uri = textOf(flow, flow.madeBy(call.positional[0])?.positional[0]);
    return at(call, uri?.includes("://") ? uri.replace(/^\w+:\/\/[^/]*/, "") : ASSUMED);
  });
  const [untraced] = [...named(SERVLETS), ...mappers];
  const readable = mapped.filter(({ prefix }) => prefix !== ASSUMED);
  const roots: Root[] = [...set, ...orElse(readable, mapped), ...served];
  if (roots.length === 0 && untraced) roots.push(at(untraced, ASSUMED, false));
  const contexts = named(CONTEXT_SETTERS)
    .map((call) => at(call, textIn(call).replaceAll(HOLE, ASSUMED)))
    .filter(({ prefix }) => !/^\/?$/.test(prefix));
  // With several contexts in a file, it is not known which holds the servlet.
  const outer = contexts.length > 1 ? ASSUMED : (contexts[0]?.prefix ?? "");
  return orElse(
    roots.map((root) => ({ ...root, prefix: `${outer}/${root.prefix}` })),
    code.calls.some(({ name }) => name === "setApplicationContextPath") ? contexts : [],
  );
}

/** The framework's servlets that a call is given, perhaps in a holder, or on whose registration it is made. */
function servletsIn(flow: Flow, value: Origin, depth: number): Origin[] {
  const origins = flow.origins(value);
  const found = [...origins, value].filter((it) => SERVLETS.includes(flow.calledNameAt(it)));
  if (found.length > 0 || depth > MAX_HOLDERS) return found;
  return origins
    .flatMap((origin) => flow.callAt(origin) ?? [])
    .flatMap(({ positional, receiver, name }) =>
      receiver && /^add(Url)?Mappings?$/.test(name) ? receiver : positional,
    )
    .flatMap((it) => servletsIn(flow, it, depth + 1));
}

export function rootsInXml(file: IndexedFile, text: string): Root[] {
  const valueIn = (element: string, tag: string) => new RegExp(`<${tag}>([^<]*)<`).exec(element)?.[1]?.trim();
  const parts = text.split(/(?=<(?:servlet|filter)(?:-mapping)?>)/);
  const nameIn = (element: string) => valueIn(element, "(?:servlet|filter)-name");
  const isOurs = (element: string) =>
    SERVLETS.some((it) => element.includes(`.${it}`)) || /\.ws\.rs\.|FilterDispatcher/.test(element);
  const servlets = new Set(parts.filter((it) => /^<(servlet|filter)>/.test(it) && isOurs(it)).map(nameIn));
  let line = 1;
  return parts.flatMap((element) => {
    const start = line;
    line += element.split("\n").length - 1;
    const pattern =
      /^<\w+-mapping>/.test(element) && servlets.has(nameIn(element)) && valueIn(element, "url-pattern");
    return pattern ? { file, line: start, prefix: `/${withoutStar(pattern)}`, isMapping: true } : [];
  });
}
