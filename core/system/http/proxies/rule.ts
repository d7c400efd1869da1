import { HOLE } from "../../../link/flow/strings.ts";
import { ANY_REST, joinPath } from "../paths.ts";

/** What a gateway, a reverse proxy or a development server does with the paths that it takes. */
export interface ProxyRule {
  /** Where it is set up. */
  file: string;
  /** A path with parameters, which may end in a catch-all. */
  from: string;
  /** The path that is sent on. It may have the parameters of `from`, and a catch-all gets what the other took. */
  to: string;
  /** The URL of the server that it sends to. Only its host counts, which may be a parameter of `from`. */
  target: string;
  /** It serves only the pages of its own project, as a development server does. */
  isLocal?: true;
  /** It holds only where `target` names a project of the workspace. */
  needsHost?: true;
}

export type Rewrite = Omit<ProxyRule, "file">;

const ORIGIN = /^(?:[\w+]+:\/\/[^/]*|[^/]+)/;

/** Sends what is under one prefix to the same under another, after the target's own path. */
export function underPrefix(from: string, to: string, target: string): Rewrite {
  return { from: joinPath(from, ANY_REST), to: joinPath(pathOf(target), to, ANY_REST), target };
}

/** Empty for a URL that has none, or that is a hole. */
export const pathOf = (url: string) => url.replace(ORIGIN, "");

/** A pattern for a path's start, then perhaps a slash that may be missing, then perhaps a group for the rest. */
const LITERAL_START = /^\^?((?:[\w~/-]|\\[/.-])*)/;
const REST_OF_PATTERN =
  /^(?:\?|\((?:\?:)?\/\|\$\)|\\b)?(?:\((?:\?P?<\w+>)?(?:\\?\/\??)?\.[*+]\)\??|\.\*)?\$?$/;
const GROUP_AT_END = /\$\\?(?:\d|\{\w+\})$/;

/**
 * The prefixes that a regular expression and its replacement exchange, as in `^/api/(.*)` and `/v1/$1`. Undefined
 * if it does anything else. No pattern of a repository is run.
 */
export function exchangedBy(pattern: string, replacement: string): { from: string; to: string } | undefined {
  const [start = "", literal = ""] = LITERAL_START.exec(pattern) ?? [];
  const to = replacement.replace(GROUP_AT_END, "");
  if (!REST_OF_PATTERN.test(pattern.slice(start.length)) || to.includes("$") || to.includes(HOLE))
    return undefined;
  return { from: joinPath(literal.replaceAll("\\", "")), to: joinPath(to) };
}

/** A path with one prefix exchanged for another, if it starts with that. */
export function exchange(path: string, exchanged: { from: string; to: string } | undefined): string {
  if (!exchanged) return path;
  const from = joinPath(exchanged.from).replace(/\/$/, "");
  const own = joinPath(path);
  return `${own}/`.startsWith(`${from}/`) ? joinPath(exchanged.to, own.slice(from.length)) : own;
}
