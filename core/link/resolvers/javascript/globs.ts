import { follow } from "../../../base/folders.ts";
import { globMatcher } from "../../../base/glob.ts";
import { isWithin, relativeTo } from "../../../base/paths.ts";
import type { GlobForm } from "../../../extract/facts.ts";
import type { ResolutionContext } from "../../context.ts";
import type { Resolution } from "../../resolver.ts";

/** A template that fits more files than this says no more than a name that is computed altogether. */
const MAX_TEMPLATE_FILES = 2000;
const WILDCARD = /[*?{[|]|[@+!]\(/;
const ASSET = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|s?css|less|woff2?|mp[34])$/;
const MODULE = "{ts,tsx,js,jsx,mts,cts,mjs,cjs,vue,svelte,astro,json}";

/** Where the fixed start of a pattern leads: each folder that it may mean, and the manifests that say so. */
export type Locate = (folder: string) => { folders: string[]; decidedBy: readonly string[] };

type Test = (path: string) => boolean;

/** The files that a `glob` import takes. Undefined if it starts nowhere in the workspace. */
export function resolveGlob(
  context: ResolutionContext,
  pattern: string,
  form: GlobForm,
  locate: Locate,
): Resolution | undefined {
  const { start, rest } = split(pattern, form.filter === undefined ? WILDCARD : /\*/);
  const { folders, decidedBy } = locate(start);
  const folder = folders.find((one) => context.filesBelow(one).length > 0) ?? folders[0];
  if (folder === undefined) return undefined;

  let isLoose = form.isLoose ?? false;
  const matcher = (glob: string): Test | undefined => {
    const plain = withoutExtendedSyntax(glob);
    const test =
      plain === undefined ? undefined : globMatcher(form.ignoresCase ? plain.toLowerCase() : plain);
    isLoose ||= !test;
    return test && ((path) => test(form.ignoresCase ? path.toLowerCase() : path));
  };
  const fits = matcher(rest);
  const flat = (path: string) => path.replaceAll("/", "\0");
  const filters = filtersOf(form).map((filter) => matcher(flat(filter)));
  const exclusions = (form.without ?? []).flatMap((excluded): Test[] => {
    const { start: from, rest: below } = split(excluded, WILDCARD);
    const test = matcher(below);
    const roots = excluded.startsWith("**") ? ["."] : locate(from).folders;
    return roots.map((root) => (path) => isWithin(path, root) && !!test?.(relativeTo(root, path)));
  });
  const hidesDots = !form.matchesHidden && !/(?:^|\/)\./.test(rest);

  const matches = (path: string) => {
    if (!isWithin(path, folder)) return false;
    const below = relativeTo(folder, path);
    if (fits?.(below) === false || (hidesDots && /(?:^|\/)\./.test(below))) return false;
    if (form.isTemplate && /\.d\.[cm]?ts$/.test(path)) return false;
    const passes = filters.length === 0 || filters.some((test) => test?.(flat(`./${below}`)) ?? true);
    return passes && !exclusions.some((excludes) => excludes(path));
  };
  const files = context.filesBelow(folder).filter(({ path }) => matches(path));
  const doubt = { reason: "computed-specifier", decidedBy, matches } as const;
  // A template for images matches no indexed file, but cannot load code either.
  const mayLoadCode = form.isTemplate && !ASSET.test(form.filter ?? "");
  if (mayLoadCode && (files.length === 0 || files.length > MAX_TEMPLATE_FILES))
    return { status: "unresolved", modules: [], ...doubt };
  const modules = files.length > 0 ? [{ id: `${folder}/${rest}`, files }] : [];
  return isLoose
    ? { status: "ambiguous", modules, ...doubt }
    : { status: "resolved", modules, decidedBy, matches };
}

/** The folders before the first wildcard, with a final slash, and what follows them. */
function split(pattern: string, wildcards: RegExp): { start: string; rest: string } {
  const wildcard = pattern.search(wildcards);
  const end = pattern.lastIndexOf("/", wildcard < 0 ? pattern.length : wildcard) + 1;
  const rest = pattern.slice(end);
  return { start: pattern.slice(0, end) || "/", rest: follow(".", rest) ?? rest };
}

/** Rewrites `(a|b)`, `@(a|b)` and `?(a)` as braces. Undefined if the glob negates or repeats a group. */
function withoutExtendedSyntax(glob: string): string | undefined {
  if (/[!+]\(/.test(glob)) return undefined;
  return glob.replace(/([@?]?)\(([^()/]{1,200})\)/g, (whole, mark: string, inner: string) => {
    const options = [...inner.split("|"), ...(mark === "?" ? [""] : [])];
    return options.length > 1 ? `{${options.join(",")}}` : mark ? inner : whole;
  });
}

/** A filter is for specifiers, which may leave out an extension or an index file. A template may name compiled code. */
function filtersOf({ filter, isTemplate }: GlobForm): string[] {
  if (filter === undefined) return [];
  const completed = [`${filter}.${MODULE}`, `${filter}/index.${MODULE}`];
  if (!isTemplate) return [filter, ...completed];
  if (filter.endsWith("*")) return completed;
  return [filter, filter.replace(/\.([cm]?)jsx?$/, ".$1ts{x,}"), ...completed];
}
