import { roleOf } from "../../../../base/file-role.ts";
import { groupBy } from "../../../../base/groups.ts";
import { familyOf } from "../../../../base/languages.ts";
import { cached } from "../../../../base/remember.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import type { Snapshot } from "../../../../store/snapshot.ts";
import type { ClientRequest, Endpoint } from "../../types.ts";
import { matcher } from "../match.ts";
import type { Request } from "../wrappers.ts";

type Matches = ClientRequest["matches"];
type Match = ReturnType<typeof matcher>;

/** Rails takes the format of the response from the end of any path. */
const FORMAT = /\.(json|xml|js|csv|rss|atom|html|txt|ics|pdf|turbo_stream)$/;

/** Finds the endpoints of a request that never leaves the test's process, and so cannot reach another service. */
export function inProcessMatcher(
  snapshot: Snapshot,
  endpoints: readonly Endpoint[],
): (request: Request) => Matches {
  const programOf = (path: string) => {
    const file = snapshot.fileAt(path);
    return file ? `${familyOf(file.language)} ${file.repo}` : "";
  };
  const served = groupBy(endpoints, ({ file, inTest }) => (inTest ? file : programOf(file)));
  const matchers = new Map<string, Match>();
  const matcherOf = (key: string) => cached(matchers, key, () => matcher(served.get(key) ?? [], snapshot));

  return (request) => {
    const { file, method, url } = request;
    const own = matcherOf(file)(request);
    if (own.length > 0) return own;
    const match = matcherOf(programOf(file));
    const isRuby = file.endsWith(".rb");
    const readings = [
      request,
      ...(isRuby && FORMAT.test(url) ? [{ ...request, url: url.replace(FORMAT, "") }] : []),
      ...(method === "HEAD" ? [{ ...request, method: "GET" }] : []),
    ];
    const found = readings.map((it) => match(it)).find((matches) => matches.length > 0);
    // A test that registers routes may ask an application of its own, and a leading hole may hold a part of the path.
    if (found) return served.has(file) || url.startsWith(HOLE) ? doubted(found) : found;
    // The client may have a base path, or the test may mount a router without its prefix.
    return url.startsWith("/") && !isRuby ? doubted(match({ ...request, url: HOLE + url })) : [];
  };
}

const doubted = (matches: Matches): Matches => matches.map(({ key }) => ({ key, basis: "possible" }));

/**
 * A test's call may be read both as a library's and as a test client's. The reading that knows more of the path is
 * kept. A line that registers a route sends nothing.
 */
export function withoutRivals(requests: readonly Request[], endpoints: readonly Endpoint[]): Request[] {
  const registering = new Set(endpoints.map(({ file, line }) => `${line} ${file}`));
  const alike = groupBy(requests, ({ file, line, method }) => `${method} ${line} ${file}`);
  return [...alike.values()].flatMap((readings) => {
    const others = readings.filter(({ testOf }) => !testOf);
    const own = readings.filter(({ testOf, file, line }) => testOf && !registering.has(`${line} ${file}`));
    if (own.length === 0) {
      // A test that builds a route's URL and is not seen to send it may only expect it, as the target of a redirect.
      return others.map((it) =>
        it.routeName && roleOf(it.file) === "test" ? { ...it, isUncertain: true } : it,
      );
    }
    if (mostKnown(own) >= mostKnown(others)) return own;
    return own.some((it) => it.followsRedirects)
      ? others.map((it) => ({ ...it, followsRedirects: true as const }))
      : others;
  });
}

function mostKnown(requests: readonly Request[]): number {
  const known = ({ url, routeName }: Request) =>
    routeName ? Infinity : url.replace(/^\w+:\/\/[^/]*|\{\}|\//g, "").length;
  return requests.reduce((most, request) => Math.max(most, known(request)), 0);
}
