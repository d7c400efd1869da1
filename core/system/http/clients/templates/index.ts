import { groupBy } from "../../../../base/groups.ts";
import { LANGUAGE_FILES } from "../../../../base/languages.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import { filled, HOLE } from "../../../../link/flow/strings.ts";
import { ANY, orElse } from "../../names.ts";
import { joinPath, patternOf } from "../../paths.ts";
import type { ClientContext, ClientReader } from "../reader.ts";
import { bareUrl } from "../urls.ts";
import type { Request } from "../wrappers.ts";
import { aspnetReader } from "./aspnet.ts";
import { bracesReader } from "./braces.ts";
import type { Engine } from "./holes.ts";
import { laravelReader } from "./laravel.ts";
import { addressFinder } from "./own-page.ts";
import { engineOf, PAGE_PATH, PAGES } from "./pages.ts";
import { railsReader } from "./rails.ts";
import type { Destination, Page, PageContext, PageReader, Parts, Sending } from "./types.ts";

const READERS: Record<Engine, (context: PageContext) => PageReader> = {
  erb: railsReader,
  blade: laravelReader,
  razor: aspnetReader,
  braces: bracesReader,
  ejs: () => ({ read: () => [], rest: () => [] }),
};

/** Code that prints where the application itself is served. */
const BASE =
  /(?:base|root|site|app|context|script|sub)_?(?:ur[li]|path|root|name|prefix)\W{0,4}$|(?:url|path)_?(?:prefix|base)$/i;
const STATIC_FILE = /\.(?:css|m?js|map|png|jpe?g|gif|svg|ico|webp|woff2?|ttf|mp[34])$/i;
/** Another host, another scheme, or a path that depends on the page's own. */
const ELSEWHERE = /^(?:[a-z][\w+.-]{0,40}:|\/\/|\.\.)/i;

/** The forms, links and inline scripts of templates and pages. */
export const templateRequests: ClientReader = {
  filters: [{ languages: LANGUAGE_FILES.map(([language]) => language), path: PAGE_PATH }],

  async load(snapshot) {
    const pages = await PAGES.of(snapshot);
    const addressesAmong = pages.some(mayNeedAddress) ? await addressFinder(snapshot) : undefined;
    return (context) => {
      const { flow, endpoints } = context;
      const served = endpoints.filter(({ inTest }) => !inTest);
      const byName = groupBy(
        served.flatMap((endpoint) => endpoint.names.map((name) => ({ name, endpoint }))),
        ({ name, endpoint }) => `${snapshot.fileAt(endpoint.file)?.repo}\0${name}`,
      );
      const addressesOf = addressesAmong?.(flow, served);
      return (served.length > 0 ? pages : []).flatMap((page) => {
        const file = snapshot.fileAt(page.path);
        if (!file) return [];
        const named = (name: string) => (byName.get(`${file.repo}\0${name}`) ?? []).map((it) => it.endpoint);
        const own = { flow, file, page, named, endpoints: served };
        const addresses = () => addressesOf?.(page.path) ?? [];
        return sendingsOf(own, addresses).flatMap((sending) => requestsOf(sending, own, context));
      });
    };
  },
};

const mayNeedAddress = ({ uses, others }: Page) =>
  uses.some(({ urls, helpers }) => urls.length === 0 && !helpers) ||
  others.some(({ code }) => code.startsWith("form_start"));

function sendingsOf(context: PageContext, addresses: () => Destination[]): Sending[] {
  const reader = READERS[engineOf(context.file.path)](context);
  const inMarkup = context.page.uses.map(({ line, methods, urls, helpers }) => {
    const to = urls.length > 0 ? urls.flatMap((it) => destinationsOf(it, reader, context)) : undefined;
    return { line, methods, to: to ?? (helpers && reader.helped?.(helpers)) };
  });
  const own = () => orElse(addresses(), reader.helped?.({}) ?? []);
  return [...inMarkup, ...reader.rest()].map((it) => ({ ...it, to: it.to ?? own() }));
}

function destinationsOf(parts: Parts, reader: PageReader, context: PageContext): Destination[] {
  const [first = "", second] = parts;
  const isBase = typeof first !== "string" && typeof second === "string" && BASE.test(first.code);
  if (isBase) return destinationsOf([joinBase(second), ...parts.slice(2)], reader, context);
  const read = parts.map((part) => (typeof part === "string" ? [{ url: part }] : reader.read(part)));
  const [starts = [], ...others] = read;
  const rests = filled(
    HOLE.repeat(others.length),
    others.map((it) => it.map(({ url = HOLE }) => url)),
  );
  return (starts.length > 0 ? starts : [{ url: HOLE }]).flatMap((start: Destination) =>
    rests.flatMap((rest): Destination[] => {
      if (!start.name) return [{ ...start, url: start.url + rest }];
      if (/^(?:$|[?#]|\{\}$|\{\}[?#&])/.test(rest)) return [start];
      // A path is added to that of the route.
      const [route] = context.named(start.name);
      return route ? [{ url: joinPath(patternOf(route.path), rest), isGuess: !!start.isGuess }] : [];
    }),
  );
}

const joinBase = (path: string) => (path.startsWith("/") ? path : `/${path}`);

/** Of the methods that may be sent, those count that a route takes. */
function requestsOf({ line, methods, to = [] }: Sending, { file }: PageContext, { match }: ClientContext) {
  const place = { file: file.path, line, owner: TOP_LEVEL, client: "template", inPage: true } as const;
  return to.flatMap((destination) => {
    const target = targetOf(destination, file.path);
    if (!target) return [];
    const sent = (method: string): Request => ({ ...place, ...target, method });
    if (methods.length === 0) {
      // The root alone is the base of other URLs.
      if (target.url === "/") return [];
      // A URL that is only built is taken for a link, which is a guess if its route takes other methods too.
      const taken = new Set(
        match(sent(ANY)).map(({ key }) => key.slice(key.indexOf(":") + 1, key.indexOf(" "))),
      );
      const [only = ANY] = taken;
      if (taken.size < 2) return taken.size === 0 ? [] : sent(only === ANY ? "GET" : only);
      return { ...sent(taken.has("GET") ? "GET" : ANY), isUncertain: true };
    }
    const all = methods.map(sent);
    const fitting = orElse(
      all.filter((it) => match(it).some(({ basis }) => basis === "proven")),
      all.filter((it) => match(it).length > 0),
    );
    return fitting.length > 1 ? fitting.map((it) => ({ ...it, isUncertain: true })) : fitting;
  });
}

function targetOf({ name, url: written = "", isGuess }: Destination, path: string) {
  const doubt = isGuess ? { isUncertain: true } : {};
  if (name) return { url: "", routeName: name, ...doubt };
  const url = bareUrl(written).replace(/^~\//, "/");
  if (ELSEWHERE.test(url) || STATIC_FILE.test(url)) return undefined;
  // Blazor's links start at the application's base.
  if (url.startsWith("/") || (url && !url.startsWith(HOLE) && path.endsWith(".razor")))
    return { url: joinPath(url), ...doubt };
  if (!/[a-z]/i.test(url)) return undefined;
  return { url: url.startsWith(HOLE) ? url : `${HOLE}/${url}`, isUncertain: true };
}
