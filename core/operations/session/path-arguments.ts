import { RepociteError } from "../../base/errors.ts";
import { GLOB_SYNTAX } from "../../base/glob.ts";
import { isAbsolute, join, normalize } from "../../base/paths.ts";
import type { Target } from "../../context/expand.ts";
import { type Filters, findRepo, type Scope, scopeOf } from "../../search/scope.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Invocation } from "../operation.ts";

/** A path argument, made relative to the root. */
export function resolvePath({ session, from }: Invocation, argument: string): string {
  if (session.host.resolvePath) return session.host.resolvePath(argument, from);
  const path = join(from, argument).replace(/\/$/, "") || ".";
  if (isAbsolute(normalize(argument)) || path === ".." || path.startsWith("../")) {
    throw new RepociteError(
      "usage",
      `${argument} is outside the workspace. Give a path relative to its root.`,
    );
  }
  return path;
}

export function resolveScope(
  invocation: Invocation,
  snapshot: Snapshot,
  { repo, path, lang }: Filters,
): Promise<Scope> {
  return scopeOf(snapshot, {
    repo: repo === undefined ? undefined : resolveRepo(invocation, snapshot, repo),
    path: path === undefined ? undefined : resolvePattern(invocation, path),
    isLoose: invocation.from === "." && snapshot.catalog.repos.some((it) => it.path !== "."),
    lang,
  });
}

/** A glob with no folder in it, such as `*.ts`, means any depth. */
function resolvePattern(invocation: Invocation, pattern: string): string {
  const isBareGlob = GLOB_SYNTAX.test(pattern) && !/[\\/]/.test(pattern);
  return resolvePath(invocation, isBareGlob && invocation.from !== "." ? `**/${pattern}` : pattern);
}

function resolveRepo(invocation: Invocation, snapshot: Snapshot, name: string): string {
  return findRepo(snapshot, name, [resolvePath(invocation, name), name], invocation.session.host.name);
}

/** Reads `PATH`, `PATH:LINE`, `PATH:START-END` or `PATH#symbol`. */
export function parseTarget(snapshot: Snapshot, typed: string, resolve: (path: string) => string): Target {
  // A file's own name may hold a colon or a hash.
  if (snapshot.fileAt(resolve(typed))) return { path: resolve(typed) };

  const range = /(?::|#L)(\d{1,9})(?:-L?(\d{1,9})|:\d+)?$/.exec(typed);
  if (range) {
    const start = Number(range[1]);
    if (start === 0) throw new RepociteError("usage", "Lines are numbered from 1.");
    return { path: resolve(typed.slice(0, range.index)), start, end: Number(range[2] ?? start) };
  }
  const hashes = Array.from(typed.matchAll(/#/g), (match) => match.index).slice(0, 8);
  const at = hashes.find((index) => snapshot.fileAt(resolve(typed.slice(0, index)))) ?? hashes[0];
  if (at === undefined) return { path: resolve(typed) };
  return { path: resolve(typed.slice(0, at)), symbol: typed.slice(at + 1) };
}

/** `PATH:3,10-20`, as answers cite several lines of one file, stands for each of them. */
export function splitCitation(typed: string): string[] {
  const colon = typed.lastIndexOf(":");
  const ranges = typed.slice(colon + 1).split(",");
  const isList = colon > 0 && ranges.every((range) => /^\d+(?:-\d+)?$/.test(range));
  return isList ? ranges.map((range) => `${typed.slice(0, colon)}:${range}`) : [typed];
}

/** A key may also be a path from where the user stands. That reading comes first. */
export function spellingsOf(invocation: Invocation, key: string): string[] {
  const typed = key.trim();
  if (!/[./\\]/.test(typed) || /^(#|[a-z]{2,}:)/.test(typed)) return [typed];
  try {
    return [...new Set([resolvePath(invocation, typed), typed])];
  } catch (error) {
    if (error instanceof RepociteError) return [typed];
    throw error;
  }
}
