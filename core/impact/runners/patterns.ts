import { follow } from "../../base/folders.ts";
import { globMatcher } from "../../base/glob.ts";
import { isWithin, relativeTo } from "../../base/paths.ts";
import type { Matcher } from "./runner.ts";

const GROUP = /([?*+@!]?)\(([^()]*)\)/g;

/** Extended globs such as `?(*.)+(spec|test)` as plain choices. A group that may repeat counts once. */
function plainGlob(glob: string): string {
  return glob.replace(GROUP, (whole, sign: string, inside: string) => {
    if (sign === "!") return "*";
    const options = [...(sign === "?" || sign === "*" ? [""] : []), ...inside.split("|")];
    if (options.length > 1) return `{${options.join(",")}}`;
    // In a plain glob, parentheses are part of a name such as `(app)`.
    return sign === "" ? `{${inside},${whole}}` : inside;
  });
}

/** Matches the workspace's paths against globs that start from a folder. One that starts with `!` takes paths away. */
export function globs(folder: string, patterns: readonly string[]): Matcher {
  const compile = (pattern: string): Matcher => {
    const [up = ""] = /^(?:\.\.?\/)*/.exec(pattern) ?? [];
    const base = follow(folder, up);
    const matches = globMatcher(plainGlob(pattern.slice(up.length).replace(/\/$/, "")));
    return (path) => base !== undefined && isWithin(path, base) && !!matches?.(relativeTo(base, path));
  };
  const isNegated = (pattern: string) => /^![^(]/.test(pattern);
  const taking = patterns.filter((pattern) => !isNegated(pattern)).map(compile);
  const leaving = patterns.filter(isNegated).map((pattern) => compile(pattern.slice(1)));
  return (path) => taking.some((matches) => matches(path)) && !leaving.some((matches) => matches(path));
}

/** Each pattern, and what lies below a folder that it matches. */
export function withContents(patterns: readonly string[]): string[] {
  return patterns.map((pattern) => `${pattern.replace(/\/$/, "")}/**`);
}

/** A pattern without a slash matches a name in any folder. */
export function atAnyDepth(pattern: string): string {
  return pattern.startsWith("**/") ? pattern : `**/${pattern}`;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
