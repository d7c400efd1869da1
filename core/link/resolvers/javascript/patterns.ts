import { isTable } from "../../../manifests/data.ts";

/** Conditions nest two or three deep in practice. */
const MAX_DEPTH = 16;

export interface PatternMatch {
  pattern: string;
  /** Puts what the pattern's `*` stood for into a target. */
  fill(target: string): string;
}

/** The key of `paths`, `exports` or `imports` that fits best: an exact one, else the longest before its `*`. */
export function bestPattern(patterns: Iterable<string>, specifier: string): PatternMatch | undefined {
  let best: PatternMatch | undefined;
  let bestStar = -1;
  for (const pattern of patterns) {
    if (pattern === specifier) return { pattern, fill: (target) => target };
    const star = pattern.indexOf("*");
    if (star < 0 || star < bestStar || specifier.length < pattern.length - 1) continue;
    if (star === bestStar && pattern.length <= (best?.pattern.length ?? 0)) continue;
    const suffix = pattern.slice(star + 1);
    if (!specifier.startsWith(pattern.slice(0, star)) || !specifier.endsWith(suffix)) continue;
    const matched = specifier.slice(star, specifier.length - suffix.length);
    best = { pattern, fill: (target) => target.split("*").join(matched) };
    bestStar = star;
  }
  return best;
}

/**
 * The targets that `exports` or `imports` give a subpath under any condition but `ruledOut`. Which conditions
 * hold depends on the tool that runs the code, so all are kept. Each is a list of fallbacks.
 */
export function conditionalTargets(
  field: unknown,
  subpath: string,
  ruledOut: string | undefined,
): string[][] {
  const hasSubpaths = isTable(field) && Object.keys(field).some((key) => /^[.#]/.test(key));
  const bySubpath = hasSubpaths ? field : { ".": field };
  const match = bestPattern(Object.keys(bySubpath), subpath);
  if (!match) return [];
  return leaves(bySubpath[match.pattern], ruledOut, 0).map((fallbacks) => fallbacks.map(match.fill));
}

function leaves(value: unknown, ruledOut: string | undefined, depth: number): string[][] {
  if (typeof value === "string") return [[value]];
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item === "string")) return [value];
    return value.flatMap((item) => leaves(item, ruledOut, depth + 1));
  }
  const found: string[][] = [];
  for (const [condition, target] of Object.entries(isTable(value) ? value : {})) {
    if (condition === ruledOut) continue;
    for (const leaf of leaves(target, ruledOut, depth + 1)) found.push(leaf);
    // One that is sure to hold hides those after it.
    const isSure =
      condition === "default" || (ruledOut && (condition === "import" || condition === "require"));
    if (isSure) break;
  }
  return found;
}
