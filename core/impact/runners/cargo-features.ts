// Without the features that a test's `cfg` attributes ask for, Cargo leaves it out in silence.

import { cached } from "../../base/remember.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { RunnerContext } from "./context.ts";

const MAX_DEPTH = 64;
const CONDITION = /#!?\[cfg\(([^\]]{0,500})\](\s{0,20}compile_error!)?/g;

/** The features of each condition in a text: those that forbid a build, or all others. */
function conditionsIn(text: string, isForbidden: boolean): { needs: string[]; text: string }[] {
  return Array.from(text.matchAll(CONDITION)).flatMap(([, condition = "", error]) => {
    const positive = condition.replace(/not\((?:[^()]|\([^()]*\))*\)/g, "");
    const needs = Array.from(positive.matchAll(/feature ?= ?"([^"]+)"/g), ([, name = ""]) => name);
    return (error !== undefined) === isForbidden ? { needs, text: condition } : [];
  });
}

export function featuresIn(text: string): string[] {
  return conditionsIn(text, false).flatMap(({ needs }) => needs);
}

/** Those of the wanted features that the package has, less any that its library refuses to be compiled with. */
export function usableFeatures(
  wanted: Iterable<string>,
  declared: ReadonlySet<string>,
  library: string,
): string[] {
  // Macros may hide the conditions, and `full` is the usual name for all that a crate can do.
  const usable = new Set([...wanted, "full"].filter((name) => declared.has(name)));
  for (const { needs, text } of conditionsIn(library, true)) {
    const isMet = needs.every((name) => usable.has(name)) && !/not\((?:any\()?feature|target_/.test(text);
    if (isMet) usable.delete(needs.at(-1) ?? "");
  }
  return [...usable].sort();
}

/** The features on the `mod` items that lead to a file, and on the modules that hold these. */
export async function featuresAbove(
  context: RunnerContext,
  file: IndexedFile,
  texts: Map<IndexedFile, Promise<string[]>>,
) {
  const features: string[] = [];
  let child = file;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const [parent] = context.resolve(child, "super");
    if (!parent) break;
    const lines = await cached(texts, parent, async () => (await context.text(parent)).split("\n"));
    const { modules } = context.linked;
    const item = modules
      .factsOf(parent)
      .imports.find(
        ({ form }, index) =>
          form !== "" &&
          modules.resolutionOf(parent, index).modules.some(({ files }) => files.includes(child)),
      );
    const end = item?.line ?? 0;
    let start = Math.max(end - 1, 0);
    while (start > 0 && !/[;{}]\s*$|^\s*$/.test(lines[start - 1] ?? "")) start--;
    const attributes = [...lines.slice(start, end), ...lines.filter((line) => line.startsWith("#!["))];
    features.push(...featuresIn(attributes.join("\n")));
    child = parent;
  }
  return features;
}
