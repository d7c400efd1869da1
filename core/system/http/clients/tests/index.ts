import type { Language } from "../../../../base/languages.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { ANY, methodsIn, orElse, words } from "../../names.ts";
import { methodInChain } from "../libraries/index.ts";
import { IN_CHAIN } from "../libraries/library.ts";
import { routeNameAt as phpRouteName } from "../php-names.ts";
import { routeNameAt as pythonRouteName } from "../python-route-names.ts";
import { type ClientContext, defineClient } from "../reader.ts";
import { routeNameAt as rubyRouteName } from "../ruby-names.ts";
import { type ClientCall, type Request, throughWrappers } from "../wrappers.ts";
import { actionFinder } from "./actions.ts";
import { TEST_CLIENTS } from "./table.ts";
import { spellingsOf, type TestClient } from "./test-client.ts";

/** The requests that tests send to their own application. One whose URL cannot be read is kept for its method. */
export const testClients = defineClient({
  name: "tests",
  filters: TEST_CLIENTS.map(({ languages, calls }) => ({
    languages,
    signs: Object.keys(calls),
    inTests: true,
  })),
  inFile,
  read,
});

const ROUTE_NAME_AT: Partial<Record<Language, typeof phpRouteName>> = {
  php: phpRouteName,
  python: pythonRouteName,
  ruby: rubyRouteName,
};

/** A request, or with `isAction` one whose `url` names an action of the controller under test. */
type Found = Request & { isAction?: true };

function inFile(flow: Flow, file: IndexedFile): Found[] {
  const code = flow.code(file);
  const clients = TEST_CLIENTS.filter(
    ({ languages, signs }) => languages.includes(file.language) && (!signs || code.mentionsAny(words(signs))),
  );
  const addressed = ({ bases, addsSlash }: TestClient, request: Request): Found[] => {
    const { url } = request;
    if (bases && code.mentionsAny(words(bases))) return [{ ...request, url: `${HOLE}/${url}` }];
    if (/^(\/|\w+:\/\/|\{\})/.test(url)) return [request];
    if (addsSlash) return [{ ...request, url: `/${url}` }];
    if (file.language === "ruby") return [{ ...request, isAction: true }];
    // Without a slash, it is the key of a cache or a map.
    return url.includes("/") ? [request] : [];
  };
  return code.calls.flatMap((call) => {
    const { client, isUncertain } = clientOf(flow, clients, call) ?? {};
    const clientCall = client && clientCallOf(flow, client, call);
    if (!client || !clientCall) return [];
    const routeName = ROUTE_NAME_AT[file.language]?.(flow, clientCall.url);
    return throughWrappers(flow, clientCall, [call]).flatMap(({ isUncertain: isUnsure, ...sent }) => {
      const request: Request = {
        ...sent,
        method: overridden(flow, call, sent.method),
        testOf: client.isRemote ? "server" : "application",
        ...(client.followsRedirects && { followsRedirects: true }),
        ...((isUncertain || (isUnsure && !routeName)) && { isUncertain: true }),
      };
      return routeName ? { ...request, url: "", routeName } : addressed(client, request);
    });
  });
}

function read(
  files: readonly IndexedFile[],
  foundIn: (file: IndexedFile) => Found[],
  { flow, endpoints }: ClientContext,
): Request[] {
  if (endpoints.length === 0) return [];
  const pathsOfAction = actionFinder(flow.snapshot, endpoints);
  return files.flatMap((file) =>
    foundIn(file).flatMap(({ isAction, ...request }) => {
      const paths = isAction
        ? orElse(pathsOfAction(file, request.url, request.method), [HOLE])
        : [request.url];
      return paths.map((url) => ({ ...request, url }));
    }),
  );
}

function clientOf(flow: Flow, clients: readonly TestClient[], call: Call) {
  const candidates = clients.filter(({ calls }) => Object.hasOwn(calls, call.name));
  if (candidates.length === 0 || call.constructs) return undefined;
  const spellings = spellingsOf(flow, call);
  const fits = (pattern: RegExp | undefined) => spellings.some((spelling) => pattern?.test(spelling));
  const sure = candidates.find(({ after }) => fits(after));
  const client = sure ?? candidates.find(({ mayBeAfter }) => fits(mayBeAfter));
  // A function of the workspace is read as a wrapper, if it leads to a client at all.
  const isOwn = () => !call.receiver && flow.binder.named(call.file, call.callee.expr).length > 0;
  return client && !isOwn() ? { client, isUncertain: !sure } : undefined;
}

function clientCallOf(flow: Flow, client: TestClient, call: Call): ClientCall | undefined {
  const sending = client.calls[call.name];
  if (!sending) return undefined;
  const keyword = (name: string) => flow.code(call.file).entry(call.items, name);
  const [first, second] = call.positional;
  // `cy.request("PUT", url)` beside `cy.request(url)`.
  const isShifted = sending.url === 0 && second !== undefined && methodsIn(flow, first).length > 0;
  const given = keyword("path") ?? keyword("url") ?? keyword("uri") ?? call.positional[sending.url];
  const url = isShifted ? second : (flow.entry(given, "url") ?? flow.entry(given, "path") ?? given);
  if (!url || registers(flow, call) || keyword("fetch_redirect_response")) return undefined;
  const described = { client: client.name, bases: [], url };
  if (isShifted && first) return { ...described, method: first };
  if (typeof sending.method === "number")
    return { ...described, method: keyword("method") ?? call.positional[sending.method] ?? "GET" };
  if (sending.method === IN_CHAIN) return { ...described, method: methodInChain(flow, call) };
  if (!/^(request|inject|fetch|open)$/.test(call.name)) return { ...described, method: sending.method };
  const options = url === given ? second : given;
  // What is neither a text nor an object may be a whole request, which has a method of its own.
  const isPlain = options ? flow.origins(options).every((it) => flow.objectAt(it)) : textOf(flow, url);
  const method = keyword("method") ?? flow.entry(options, "method") ?? (isPlain ? "GET" : ANY);
  return { ...described, method, options };
}

/** `get "/x", to: "a#b"` and `app.get("/x", () => {})` add a route. In Kotlin, a block sets a request's options. */
function registers(flow: Flow, call: Call): boolean {
  const isHandler = (value: Origin) => flow.functionAt(value) !== undefined;
  const takesBlock = call.file.language === "kotlin" || call.name === "inject" || call.name === "uri";
  return (!takesBlock && call.positional.some(isHandler)) || !!flow.code(call.file).entry(call.items, "to");
}

/** A form cannot send PUT, so Laravel and Rails read the method from its field `_method`. */
function overridden(flow: Flow, call: Call, method: string): string {
  if (method !== "POST") return method;
  const field = flow.option(call, "_method") ?? flow.entry(flow.option(call, "params"), "_method");
  return field ? (methodsIn(flow, field)[0] ?? ANY) : method;
}
