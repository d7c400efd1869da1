import { HOLE } from "../../../link/flow/strings.ts";

const ORIGIN = /^\w+:\/\/[^/]*/;
/** What a wrapper puts before every path: a host, a base that is not known, `api` and a version. */
const isCommon = (segment: string) =>
  segment.replaceAll(HOLE, "") === "" || /^(\{\})?(api|v\d+)$/.test(segment);

export const isAbsolute = (url: string) => ORIGIN.test(url);

/** A hole that ends a segment, as in `/bills${query}`, may be a query. */
export const withoutQueryHole = (url: string) => url.replace(/([^/}])\{\}$/, "$1");

/** Whether a URL names a resource, so that its holes are only ids. */
export function namesResource(url: string): boolean {
  const segments = url.replace(ORIGIN, "").split("/");
  const isGlued = /[^/]\{\}$/.test(url);
  return !isGlued && segments.some((segment) => /[a-z]/i.test(segment) && !isCommon(segment));
}

/** Without its query, and with a hole for each placeholder such as `{id}`. */
export function bareUrl(url: string): string {
  return url.replace(/[?#].*/s, "").replace(/\{[\w-]+\}/g, HOLE);
}

export function underBase(base: string, url: string): string {
  const hasBase = isAbsolute(url) || (base === HOLE && url.startsWith(HOLE));
  return (hasBase ? url : `${base}/${url}`).replace(/([^:/])\/{2,}/g, "$1/");
}

/**
 * `url.startsWith("http") ? url : base + url` gives two readings of one URL, and conditions are not followed. An
 * absolute URL is sent as it is, and any other with the base.
 */
export function likeliest(urls: readonly string[]): string[] {
  const path = (url: string) => url.replace(/^(\{\})+/, "");
  const adds = (longer: string, url: string) => {
    const prefix = longer.slice(0, longer.length - path(url).length);
    return longer.endsWith(path(url)) && prefix.replace(ORIGIN, "").split("/").every(isCommon);
  };
  const isBlank = (url: string) => url !== "/" && /^[{}/]*$/.test(url);
  const isBetter = (other: string, url: string) => {
    if (isBlank(url)) return !isBlank(other);
    if (isAbsolute(other) && url.endsWith(other)) return true;
    if (isAbsolute(url)) return false;
    return path(other) === path(url) ? other.length < url.length : adds(other, url);
  };
  return urls.filter((url) => !urls.some((other) => other !== url && isBetter(other, url)));
}
