import { roleOf } from "../../../base/file-role.ts";
import type { Origin } from "../../../link/bind/index.ts";
import { argumentFor } from "../../../link/flow/arguments.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textOf, textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { ANY, METHODS, namesOf, words } from "../names.ts";
import { defineClient } from "./reader.ts";
import type { Request } from "./wrappers.ts";

const BUILDERS = words("reverse reverse_lazy resolve_url url_for url_path_for");
/** A browser follows each of these with a GET. */
const REDIRECTS = /^(redirect|assertRedirects|(Http)?Response\w*Redirect|RedirectResponse)$/;
const MAX_DEPTH = 3;

/** A call that gives the URL of a named route. */
interface NamedUrl {
  call: Call;
  names: string[];
}

/** Django's `reverse` and `redirect`, and the `url_for` of Flask and Starlette. */
export const pythonRouteNames = defineClient({
  name: "python",
  filters: [{ languages: ["python"], signs: [...BUILDERS, "redirect"] }],

  inFile: (flow, file) => ({
    built: flow.code(file).calls.flatMap((call) => outermost(flow, call).map((url) => useOf(url, url.call))),
    sent: sentIn(flow, file).map((it) => {
      return { ...useOf(it.url, it.by), method: it.method, isLeft: isLeftToTestClient(flow, it) };
    }),
  }),

  read(files, foundIn, { flow, endpoints }) {
    const known = new Set(endpoints.flatMap(({ names }) => names));
    if (known.size === 0) return [];
    const built = files.flatMap((file) => foundIn(file).built);
    const users = new Set([...files, ...built.flatMap(({ file }) => flow.snapshot.fileAt(file) ?? [])]);
    const sent = [...users].flatMap((file) => foundIn(file).sent);
    const isSent = new Set(sent.map(({ id }) => id));
    // A URL that is only built is taken for a link. A test may send it in ways that are not seen.
    const linkable = new Set(endpoints.flatMap(({ names, method }) => (method === "GET" ? names : [])));
    const isLink = ({ client, file, names }: UrlUse) =>
      client === "redirect" || (roleOf(file) !== "test" && names.every((it) => linkable.has(it)));
    const unsent = built
      .filter(({ id }) => !isSent.has(id))
      .map((use) => ({ ...use, method: isLink(use) ? "GET" : ANY }));
    return [...sent.filter(({ isLeft }) => !isLeft), ...unsent].flatMap(
      ({ names, method, client, file, line, owner }) =>
        names
          .filter((name) => known.has(name))
          .map((routeName): Request => ({ method, url: "", routeName, client, file, line, owner })),
    );
  },
});

/** A place where a named URL is built or sent. `id` stands for the call that builds it. */
type UrlUse = Pick<Request, "client" | "file" | "line" | "owner"> & { id: string; names: string[] };

function useOf({ call, names }: NamedUrl, { file, line, owner }: Call): UrlUse {
  return { id: `${call.expr} ${call.file.path}`, names, client: call.name, file: file.path, line, owner };
}

/** The name of the route whose URL a value is, as for `reverse("bills:list") + "?page=2"`. */
export function routeNameAt(flow: Flow, value: Origin | undefined): string | undefined {
  return urlsAt(flow, value)[0]?.names[0];
}

/** The reader of test clients asks `routeNameAt`, which gives one name. */
function isLeftToTestClient(flow: Flow, { url, by }: { url: NamedUrl; by: Call }): boolean {
  const isOfClient = roleOf(by.file.path) === "test" && by.receiver && flow.nameAt(by.receiver) === "client";
  return !!isOfClient && url.names.length === 1 && routeNameAt(flow, by.positional[0]) === url.names[0];
}

/** The named URLs that a file sends a request or a browser to, which tells their method. */
function sentIn(flow: Flow, file: IndexedFile): { url: NamedUrl; by: Call; method: string }[] {
  return flow.code(file).calls.flatMap((by) => {
    const method = REDIRECTS.test(by.name) ? "GET" : by.receiver && by.name.toUpperCase();
    if (!method || !METHODS.includes(method)) return [];
    const target = by.positional[by.name === "assertRedirects" ? 1 : 0] ?? flow.option(by, "url", "path");
    return urlsAt(flow, target).map((url) => ({ url, by, method }));
  });
}

function urlsAt(flow: Flow, value: Origin | undefined, depth = 0): NamedUrl[] {
  if (depth > MAX_DEPTH) return [];
  return flow.origins(value).flatMap((origin) => {
    const call = flow.callAt(origin);
    if (!call) return wholeUrlsIn(flow, origin).flatMap((part) => urlsAt(flow, part, depth + 1));
    const name = nameArgument(flow, call);
    if (name) return { call, names: namesIn(flow, name, call) };
    if (/^(str|build_absolute_uri)$/.test(call.name)) return urlsAt(flow, call.positional[0], depth + 1);
    // A helper of the project's own returns the URL, and may be given the name.
    return flow
      .results(call)
      .flatMap((result) => urlsAt(flow, result, depth + 1))
      .map((inner) => {
        const parameter = parameterOf(flow, nameArgument(flow, inner.call));
        const given = parameter && argumentFor(flow, parameter, call);
        return given ? { call, names: namesIn(flow, given, call) } : inner;
      });
  });
}

/** The parts of a template that adds only a host or a query to them. */
function wholeUrlsIn(flow: Flow, { file, expr }: Origin): Origin[] {
  const path = flow.literalAt({ file, expr })?.replace(/[?#].*/s, "") ?? "/";
  if (path.replace(/^\w+:\/\//, "").includes("/")) return [];
  const holes = flow.code(file).facts.holes.get(expr) ?? [];
  return holes.slice(0, path.split(HOLE).length - 1).map((hole) => ({ file, expr: hole }));
}

function nameArgument(flow: Flow, call: Call): Origin | undefined {
  const isDjangoRedirect =
    call.name === "redirect" && namesOf(flow, call.callee).some((name) => name.startsWith("django"));
  if (!isDjangoRedirect && !BUILDERS.includes(call.name)) return undefined;
  return call.positional[0] ?? flow.option(call, "viewname", "endpoint", "name", "to");
}

function parameterOf(flow: Flow, value: Origin | undefined) {
  return flow.origins(value).flatMap(({ file, expr }) => flow.code(file).parameterAt(expr) ?? [])[0];
}

/** A name that is a parameter belongs to the callers that give it. */
function outermost(flow: Flow, call: Call): NamedUrl[] {
  const name = nameArgument(flow, call);
  const parameter = parameterOf(flow, name);
  const callers = parameter ? flow.callers(parameter.file, parameter.callable) : [];
  const given = callers.map((caller) => ({
    call: caller,
    names: namesIn(flow, parameter && argumentFor(flow, parameter, caller), caller),
  }));
  return name ? [{ call, names: namesIn(flow, name, call) }, ...given] : [];
}

function namesIn(flow: Flow, value: Origin | undefined, call: Call): string[] {
  return textsOf(flow, value).map((name) => (name.startsWith(".") ? blueprintOf(flow, call) + name : name));
}

/** In Flask, `.index` is a route of the blueprint that serves the request. */
function blueprintOf(flow: Flow, { file, owner }: Call): string {
  const decorators = flow.decoratorsOf({ file, declaration: owner }).flatMap((it) => flow.callAt(it) ?? []);
  const isOnBlueprint = ({ receiver }: Call) => flow.madeBy(receiver)?.name.endsWith("Blueprint");
  const route = decorators.find(isOnBlueprint) ?? flow.code(file).callsNamed("route").find(isOnBlueprint);
  return textOf(flow, flow.madeBy(route?.receiver)?.positional[0]) ?? "";
}
