// The conventions by which React Router and Remix make routes of the files in a folder.

import type { IndexedFile } from "../../../../store/snapshot.ts";
import { below } from "./projects.ts";

/** A module and its place among the routes. */
export interface RouteModule {
  file: IndexedFile;
  /** From the top of its folder or its list. An optional segment ends in `?`. */
  path: string;
  /** It only wraps other routes. */
  isPathless: boolean;
  /** The routes that wrap it, outermost first. */
  parents: IndexedFile[];
}

/** Gives the name of the route that a file is, from its path without the extension. */
type Convention = (stem: string) => string | undefined;

export const CONVENTIONS = {
  /** The built-in one: a file, or a folder with a `route` file. */
  flat: (stem) => /^([^/]+)(?:\/(?:route|index))?$/.exec(stem)?.[1],
  /** remix-flat-routes, where a folder that ends in `+` holds routes. */
  hybrid(stem) {
    const name = stem.replaceAll("+/_.", "_+/").replaceAll("+/", ".");
    if (!name.includes("/") || name.endsWith(".route")) return name.replace(/\.route$/, "");
    return /^(.+)\/(?:index|route|layout|page|_[^/]*)$/.exec(name)?.[1];
  },
  /** react-router-auto-routes and Remix 1, where every folder holds routes. */
  folders: (stem) => (/(^|\/)\+/.test(stem) ? undefined : stem.replace(/\/route$/, "")),
} satisfies Record<string, Convention>;

const NO_ROUTE = /\.(server|client|test|spec|d)$|(^|\/)(\.|__\w+__\/)/;
const SEGMENT = /(?:\[[^\][]*\]|[^./])+/g;

export function modulesIn(
  folder: string,
  files: readonly IndexedFile[],
  convention: Convention,
): RouteModule[] {
  const named = files.flatMap((file) => {
    const stem = file.path.startsWith(`${folder}/`) && below(folder, file.path).replace(/\.\w+$/, "");
    const name = stem && !NO_ROUTE.test(stem) && convention(stem);
    if (!name) return [];
    const segments: string[] = name.match(SEGMENT) ?? [];
    const last = segments.at(-1) ?? "";
    const isIndex = last === "_index" || (last === "index" && convention !== CONVENTIONS.flat);
    if (last === "_layout" && convention !== CONVENTIONS.flat) segments.pop();
    return { file, segments: isIndex ? segments.with(-1, "_index") : segments, isIndex };
  });
  const byName = new Map(named.map(({ file, segments }) => [segments.join("/"), file]));
  return named.map(({ file, segments, isIndex }) => ({
    file,
    path: segments
      .filter((it) => !it.startsWith("_"))
      .map(spell)
      .join("/"),
    isPathless: !isIndex && (segments.at(-1) ?? "_").startsWith("_"),
    parents: segments.flatMap((_, end) => byName.get(segments.slice(0, end).join("/")) ?? []),
  }));
}

/** `$id` is a parameter, `$` the rest, `(en)` optional and `[.]` literal. A last `_` only leaves a layout. */
function spell(written: string): string {
  const segment = written.replace(/_$/, "");
  if (segment === "$") return "*";
  const optional = /^\((.*)\)$/.exec(segment)?.[1];
  const plain = (optional ?? segment).replace(/^\$/, ":").replace(/\[([^\][]*)\]/g, "$1");
  return optional ? `${plain}?` : plain;
}
