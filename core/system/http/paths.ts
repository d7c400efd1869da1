import { HOLE } from "../../link/flow/strings.ts";

/** `:id`, `{id}`, `<int:id>`, `[id]`, `*rest`, or a segment with one of them in it. */
const PARAMETER = /^[:*[]|[{<]/;
/** The ways to take the rest of a path. */
const REST = new RegExp(
  [
    /^\*|^\{\*|^\+$/, // `*`, `*rest`, `{*rest}`, and Fiber's `+`
    /^\[+\.\.\.|\.\.\.\}$|^<\w+\.\.>$/, // `[...rest]`, `{rest...}`, `<rest..>`
    /^<path:|:path\}$/, // `<path:rest>`, `{rest:path}`
    /^:\w+[*+]$|^\{\w+\}\*$/, // `:rest*`, `{rest}*`
    /: ?\.[*+]\}$|^(:\w+)?[({]\.?[*+][)}][*+?]?$/, // `{rest:.*}`, `:rest(.*)`, `:rest{.+}`, `(.*)`
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** A slash in a parameter's pattern, as in `{id:[^/]+}`, ends no segment. */
const SEGMENT = /(?:\{\w+ ?:(?:[^{}]|\{[^{}]*\})*\}|[^/])+/g;
export const ANY_REST = "**";
/** Marks a path with a part that the source does not prove. No endpoint keeps it. */
export const ASSUMED = "\u0001";
/** Marks the place in a prefix where each route's own version goes. */
export const VERSION_SLOT = "\u0002";

/** One leading slash, and no trailing or doubled one. */
export function joinPath(...parts: string[]): string {
  return `/${parts.join("/").split("/").filter(Boolean).join("/")}`;
}

export function unmarked(path: string): string {
  return path.replaceAll(ASSUMED, "").replaceAll(VERSION_SLOT, "");
}

/** `:id(\d+)` as `:id`. A pattern that takes the rest of the path stays. */
export function withoutPatterns(path: string): string {
  return path.replace(/(\/:\w+)(?:\((?!\.?[*+])[^()]*\)|\{\[[^{}]*\})(?=\/|$)/g, "$1");
}

export function keyOf(method: string, path: string): string {
  return `endpoint:${method} ${path}`;
}

export function segmentsOf(path: string): string[] {
  return path.match(SEGMENT) ?? [];
}

/**
 * The path of a pattern of Go's `ServeMux`, without its host. A last slash takes all below it, unless `{$}`
 * follows. A lone slash stays the root, since a route that takes every path says nothing of any.
 */
export function fromServeMux(pattern: string): string {
  const path = pattern.replace(/^[\w.:-]+(?=\/)/, "");
  if (path.endsWith("/{$}")) return path.slice(0, -"{$}".length);
  return /[^/]\/$/.test(unmarked(path)) ? `${path}*` : path;
}

/** A path's segments, the same however its parameters are spelt. */
export function shapeOf(path: string): string[] {
  return segmentsOf(path).map((it) => (REST.test(it) ? ANY_REST : PARAMETER.test(it) ? HOLE : it));
}

/** A path with a hole for each parameter, as a request's URL has. */
export function patternOf(path: string): string {
  return joinPath(...shapeOf(path).map((it) => (it === ANY_REST ? HOLE : it)));
}

/** `^bills/(?P<id>\d+)/?$` as `bills/{id}/`. */
export function fromRegExp(pattern: string): string {
  let path = "";
  let depth = 0;
  let inClass = false;
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern.charAt(at);
    if (character === "\\") {
      const escaped = pattern.charAt(++at);
      if (depth === 0 && !inClass) path += /[dwS]/.test(escaped) ? "{value}" : escaped.replace(/[AZ]/, "");
    } else if (inClass) inClass = character !== "]";
    else if (character === "[") {
      inClass = true;
      if (depth === 0) path += "{value}";
    } else if (character === "(") {
      if (depth++ === 0) path += `{${/^\(\?P?<(\w+)>/.exec(pattern.slice(at))?.[1] ?? "value"}}`;
    } else if (character === ")") depth--;
    else if (depth === 0 && character === "." && /[*+]/.test(pattern.charAt(at + 1))) path += "{*rest}";
    else if (depth === 0 && !"^$?+*".includes(character)) path += character;
  }
  return path;
}
