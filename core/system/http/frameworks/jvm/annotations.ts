import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { orElse } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { annotationsOn } from "../annotations.ts";

const MAX_COMPOSITION = 3;

/** An annotation that a declaration has, itself or through annotations of the workspace that carry it. */
export interface Annotation {
  name: string;
  /** What is written on the declaration, then on that annotation's own declaration, and so on. */
  calls: [Call, ...Call[]];
}

export function annotationsNamed(flow: Flow, site: Site, names: readonly string[], depth = 0): Annotation[] {
  return annotationsOn(flow, site).flatMap((call): Annotation[] => {
    const declared = depth < MAX_COMPOSITION ? flow.binder.named(call.file, call.callee.expr) : [];
    const carried = declared.flatMap((it) => annotationsNamed(flow, it, names, depth + 1));
    if (carried.length > 0) return carried.map(({ name, calls }) => ({ name, calls: [call, ...calls] }));
    return names.includes(call.name) ? [{ name: call.name, calls: [call] }] : [];
  });
}

/** An element by one of its names. What is nearest to the declaration wins. */
export function elementOf(flow: Flow, { calls }: Annotation, ...names: string[]): Origin[] {
  for (const call of calls) {
    const named = names.flatMap((name) => flow.code(call.file).entry(call.items, name) ?? []);
    const values = orElse(named, names.includes("value") ? call.positional : []);
    // Kotlin's `arrayOf("/a", "/b")`.
    const spread = (it: Origin) =>
      flow.callAt(it)?.name === "arrayOf" ? flow.callAt(it)?.positional : undefined;
    if (values.length > 0) return values.flatMap((it) => spread(it) ?? flow.items(it));
  }
  return [];
}

/** The paths that an annotation gives, or the empty one. */
export function pathsIn(flow: Flow, annotation: Annotation): string[] {
  // A comma at the end of a Kotlin list leaves an item that is nothing.
  const values = elementOf(flow, annotation, "value", "path", "url", "uri", "uris").filter(
    ({ expr }, at) => at === 0 || expr !== UNKNOWN,
  );
  return orElse(
    values.flatMap((value) => orElse(pathsOf(flow, value), [HOLE])),
    [""],
  );
}

/** `{id: [0-9]+}` as `{id}`. A pattern that takes the rest of the path stays. */
export function withoutRegexes(path: string): string {
  return path.replace(
    /(?<!\$)\{ ?([\w.-]+) ?(?::((?:[^{}]|\{[^{}]*\}){0,200}))?\}/g,
    (_, name, pattern = "") =>
      /^\(?\.[*+]\)?$/.test(pattern.trim())
        ? `{${name}:${pattern.trim().replace(/[()]/g, "")}}`
        : `{${name}}`,
  );
}

export function imports(flow: Flow, file: IndexedFile, packages: RegExp): boolean {
  return flow.binder.module(file).imports.some(({ specifier }) => packages.test(specifier));
}
