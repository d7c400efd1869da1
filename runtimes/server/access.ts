import type { MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { RepociteError } from "../../core/base/errors.ts";
import { failure } from "./failures.ts";
import type { AppOptions } from "./types.ts";

/** `name` is a host as a URL spells it. */
export function isLoopback(name: string): boolean {
  return name === "localhost" || name === "[::1]" || /^127(\.\d{1,3}){3}$/.test(name);
}

/** Refuses what a page of another site sends, also after it has pointed its own name at this machine. */
export function ownSiteOnly({ hosts = [], token }: AppOptions): MiddlewareHandler {
  const names = hosts === "any" ? [] : hosts.map(hostnameOf);
  if (token === undefined && (hosts === "any" || !names.every(isLoopback))) {
    throw new RepociteError("usage", "A server that other machines can reach needs a token.");
  }
  return async ({ req }, next) => {
    const target = parseUrl(`http://${req.header("host") ?? new URL(req.url).host}`);
    if (!target || !(hosts === "any" || isLoopback(target.hostname) || names.includes(target.hostname))) {
      return failure(
        "forbidden",
        "This server does not answer to that Host. Use localhost, or --allow-host.",
      );
    }
    const origin = req.header("origin");
    if (origin !== undefined && !isOwnOrigin(parseUrl(origin), target, names)) {
      return failure("forbidden", "Requests from another Origin are refused.");
    }
    return next();
  };
}

/** Guards what tells of the workspace. The web app's own files hold nothing of it, and load without a token. */
export function authorisedOnly({ token }: AppOptions): MiddlewareHandler {
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    throw new RepociteError("usage", "A token must be printable ASCII, with no spaces.");
  }
  return async ({ req }, next) => {
    // An image or a script tag of another site sends no Origin, but browsers do say where it came from.
    if (req.header("sec-fetch-site") === "cross-site") {
      return failure("forbidden", "Requests from another site are refused.");
    }
    const [, given = ""] = /^Bearer +(\S+)$/i.exec(req.header("authorization") ?? "") ?? [];
    if (token === undefined || (await timingSafeEqual(token, given))) return next();
    const message = given
      ? "The token is wrong."
      : "Send the token in the header `Authorization: Bearer TOKEN`.";
    return failure("unauthorized", message, { "www-authenticate": 'Bearer realm="repocite"' });
  };
}

function isOwnOrigin(origin: URL | undefined, target: URL, names: readonly string[]): boolean {
  if (!origin) return false;
  if (isLoopback(origin.hostname)) return isLoopback(target.hostname) && origin.port === target.port;
  return origin.host === target.host || names.includes(origin.hostname);
}

/** Takes a name or an address, with or without a port or brackets. */
export function hostnameOf(host: string): string {
  const url = parseUrl(`http://${host}`) ?? parseUrl(`http://[${host}]`);
  if (url?.pathname !== "/") throw new RepociteError("usage", `${host} is no host name or address.`);
  return url.hostname;
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}
