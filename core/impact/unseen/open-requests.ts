// The requests of tests that may reach other routes than the ones that they were matched to.

import { roleOf } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { HOLE } from "../../link/flow/strings.ts";
import type { ClientRequest, Endpoint, EndpointMap } from "../../system/http/index.ts";
import { ANY, words } from "../../system/http/names.ts";
import { ANY_REST, shapeOf } from "../../system/http/paths.ts";
import { type Analysis, type Place, remembered } from "../analysis.ts";
import { hasWord } from "../named/tokens.ts";
import { type CallPatterns, isNear, linesOfCalls } from "./drivers.ts";

/** It may reach any route that takes its method and, if the last segment of its path is known, may end in that. */
type OpenRequest = Place & { method: string; ending?: string | undefined };

const VERBS = "get post put patch delete head options";
const VERB = /(?:\b|Method)(get|post|put|patch|delete|head|options)(?:_?json|\w{0,12}async|for\w+)?\b/i;

/** What looks like a request whose URL is not written out as a path. It finds those that no reader knows. */
const REQUESTS: CallPatterns = {
  javascript: {
    words: `${VERBS} request fetch inject`,
    call: /(?:(?:request|supertest|agent)\([\w.()]{0,40}\)|\b(?:request|agent|api|client|axios)|^\s{0,40})\.(?:get|post|put|patch|delete)\((?!["'`]\/)|(?:\bapp\.(?:request|inject)|\bfetch)\((?!["'`](?:\/|http))/,
  },
  python: {
    words: VERBS,
    call: /client\.(?:get|post|put|patch|delete|head|options)\((?!f?["']\/)/,
  },
  ruby: {
    words: `${VERBS} visit`,
    call: /^\s{0,40}(?:get|post|put|patch|delete|head|visit)[( ](?!["']\/|=)/,
  },
  php: {
    words: `${VERBS} call json request visit`,
    call: /(?:\$this|\$client|\)|^\s{0,40})->(?:(?:get|post|put|patch|delete|visit)(?:Json)?\(|(?:call|json|request)\(['"]\w+['"], ?)(?!["'][\w/]|\))/,
  },
  go: {
    words: "request get post",
    call: /NewRequest\w{0,20}\((?:ctx, )?[\w."]+, (?!"\/)|http\.(?:Get|Post)\(/,
  },
  jvm: { words: `${VERBS} uri entity`, call: /perform\(\w+\((?!"\/)|\.(?:uri|\w+ForEntity)\((?!"\/)/ },
  csharp: { words: `${VERBS} send`, call: /[cC]lient\.\w+Async(?:<\w+>)?\((?!\$?"\/)/ },
};

const BY_NAME: CallPatterns = {
  python: { words: "reverse url_for url_path_for", call: /\b(?:reverse|url_for|url_path_for)\(["'][^"']*/ },
};

/** An app among the tests builds URLs for its links and redirects, as the product does. */
const APP_MODULE = /(?:^|\/)(?:models|views|admin|urls|forms|feeds|sitemaps?)\.py$/;

const REDIRECTS: CallPatterns = {
  javascript: { words: "redirects", call: /\.redirects\((?!0)/ },
  python: {
    words: "follow redirects",
    call: /\b(?:follow|allow)(?:_redirects)?=True|follow\(\)/,
  },
  ruby: { words: "follow", call: /\bfollow_redirect!/ },
  php: { words: "follow following", call: /follow(?:ing)?Redirect/ },
};

/** A link or a form may lead anywhere. */
const CLICKS: CallPatterns = {
  python: { words: "click submit", call: /\.(?:click(?:button)?|submit)\(/ },
  ruby: { words: "click", call: /\bclick_(?:on|link|button)|\.click\b/ },
  php: { words: "click submit press", call: /->(?:click|submit|press)(?:Link|Form)?\(/ },
};

/** The test code that may request one of some routes of a file's project, though it was not matched to it. */
export async function openRequests(
  analysis: Analysis,
  path: string,
  routes: readonly Pick<Endpoint, "method" | "path">[] = [{ method: ANY, path: ANY_REST }],
): Promise<Place[]> {
  const methods = new Set(routes.flatMap(({ method }) => (method === "GET" ? ["GET", "HEAD"] : method)));
  const endings = new Set(routes.map((route) => endingOf(shapeOf(route.path).at(-1) ?? "")));
  const fits = ({ method, ending }: OpenRequest) =>
    (method === ANY || methods.has(ANY) || methods.has(method)) &&
    (ending === undefined || endings.has(undefined) || endings.has(ending));
  const all = await allOpen(analysis, analysis.routes());
  return all.filter((request) => fits(request) && isNear(analysis, request, path));
}

/** A segment without its format, if it is a plain word. */
function endingOf(segment: string): string | undefined {
  return /^([\w-]+)(?:\.\w+)?$/.exec(segment)?.[1]?.toLowerCase();
}

const allOpen = remembered(async (analysis, map: EndpointMap): Promise<OpenRequest[]> => {
  const requests = map.requests.filter(({ file }) => roleOf(file) === "test");
  const byLine = groupBy(requests, ({ file, line }) => `${line} ${file}`);
  const on = ({ file, line }: Place) => byLine.get(`${line} ${file.path}`) ?? [];
  const at = ({ file: path, line }: ClientRequest, method: string, url = "") => {
    const file = analysis.snapshot.fileAt(path);
    return file ? [{ file, line, method, ending: endingOf(url.split("/").findLast(Boolean) ?? "") }] : [];
  };
  const answersWith = wordFinder(analysis, map);
  /** A redirect is followed with GET, unless its status keeps the method. */
  const afterRedirect = (request: ClientRequest) => [
    ...at(request, "GET"),
    ...(answersWith(request, "307 308 redirectresponse") ? at(request, request.method) : []),
  ];

  const unknown = (await linesOfCalls(analysis, REQUESTS)).flatMap((place) => {
    const method = VERB.exec(place.text)?.[1]?.toUpperCase() ?? ANY;
    const read = on(place).filter((it) => method === ANY || it.method === method || it.method === ANY);
    return read.length > 0 && read.every((it) => it.testOf || isSettled(it)) ? [] : { ...place, method };
  });
  const named = new Set(requests.filter(isSettled).map(({ file, routeName }) => `${routeName} ${file}`));
  const isRead = ({ file, text }: Place & { text: string }) =>
    named.has(`${text.replace(/^[^"']*./, "")} ${file.path}`);
  return [
    ...requests.flatMap((it) => (it.testOf && !isSettled(it) ? at(it, it.method, it.url) : [])),
    ...requests.flatMap((it) =>
      it.followsRedirects && (!isSettled(it) || answersWith(it, "redirect")) ? afterRedirect(it) : [],
    ),
    ...unknown,
    ...(await linesOfCalls(analysis, BY_NAME)).flatMap((it) =>
      isRead(it) || APP_MODULE.test(it.file.path) ? [] : { ...it, method: ANY },
    ),
    ...(await linesOfCalls(analysis, REDIRECTS)).flatMap((place) => [
      { ...place, method: "GET" },
      ...on(place).flatMap(afterRedirect),
    ]),
    ...(await linesOfCalls(analysis, CLICKS)).map((place) => ({ ...place, method: ANY })),
  ];
});

/** Whether it goes to the routes that it was matched to, and to no other. */
export function isSettled({ url, routeName, matches }: ClientRequest): boolean {
  if (routeName) return matches.length > 0;
  // A hole at either end may stand for several segments, and a route that takes any path fits whatever was misread.
  if (url.startsWith(HOLE) || /[^/]\{\}$/.test(url)) return false;
  return matches.some(({ key, basis }) => basis === "proven" && shapeOf(key)[1] !== ANY_REST);
}

/** Tells whether a file of the code that answers a request has one of some words. */
function wordFinder(analysis: Analysis, { endpoints }: EndpointMap) {
  const byKey = groupBy(endpoints, ({ key }) => key);
  return ({ matches }: ClientRequest, sought: string): boolean =>
    matches
      .flatMap(({ key }) => byKey.get(key) ?? [])
      .flatMap((it) => [...(it.handlers.length > 0 ? it.handlers : [it]), ...it.middleware])
      .flatMap(({ file }) => analysis.snapshot.fileAt(file) ?? [])
      .some((file) => words(sought).some((word) => hasWord(analysis, file, word)));
}
