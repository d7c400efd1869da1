// Django, Jinja, Twig and Go templates build a URL with a function or tag that is given a route's name or a path.

import { HOLE } from "../../../../link/flow/strings.ts";
import { METHODS } from "../../names.ts";
import { afterBrackets } from "./holes.ts";
import type { Code, Destination, PageContext, PageReader, Sending } from "./types.ts";

/** `url "bills:list"`, `url_for("bills.list")`, `path("bills")` and `routePath "/bills/%d"`. */
const BUILDER =
  /\b(\w{0,20}(?:[uU]rl|URL|[pP]ath|[rR]oute)(?:_?[fF]or)?|reverse|printf)(?: |\(\s{0,80})["']([^"'\n]{1,200})["']( ?[~+])?/g;
const OF_FILES = /static|asset|media|image/i;
/** `set url = …`, Go's `$url := …`, and Django's `url "…" as url`. */
const ASSIGNED = /^(?:set |with )?(\$?\w{1,80}) ?:?=(?!=)| as (\w{1,80})$/;
/** A route that is only compared, as a menu does to mark the current page. */
const CONDITION = /^(?:if|elif|elseif|else if)\b/;

/** One among the arguments of another only says where to go afterwards. */
function outermostBuilders(code: string): RegExpExecArray[] {
  let end = 0;
  return [...code.matchAll(BUILDER)].filter(({ 1: builder = "", index }) => {
    if (index < end) return false;
    if (code[index + builder.length] === "(") end = afterBrackets(code, index + builder.length);
    return true;
  });
}

export function bracesReader({ page, file, named }: PageContext): PageReader {
  const built = (code: string): Destination[] =>
    outermostBuilders(code).flatMap(([, builder = "", text = "", more]): Destination[] => {
      if (OF_FILES.test(builder)) return [];
      if (text.startsWith("/")) return [{ url: text.replace(/%[sdv]/g, HOLE) + (more ? HOLE : "") }];
      if (more || builder === "printf") return [];
      if (!text.startsWith(".")) return [{ name: text }];
      // In Flask, `.index` is a route of the blueprint that serves the page, which its folder is usually named after.
      const names = file.path.split("/").map((folder) => folder + text);
      return names.filter((name) => named(name).length > 0).map((name) => ({ name, isGuess: true }));
    });
  const variables = new Map<string, Code[]>();
  for (const other of page.others) {
    const [, before, after] = ASSIGNED.exec(other.code) ?? [];
    const name = before ?? after;
    if (name) variables.set(name, [...(variables.get(name) ?? []).slice(-3), other]);
  }
  const used = new Set<Code>();
  return {
    read({ code }) {
      const assignments = variables.get(code) ?? [];
      for (const it of assignments) used.add(it);
      const isChosen = assignments.length > 1;
      return [
        ...built(code),
        ...assignments
          .flatMap((it) => built(it.code))
          .map((it) => (isChosen ? { ...it, isGuess: true } : it)),
      ];
    },
    rest: () =>
      page.others.flatMap((other): Sending[] => {
        const { code, line } = other;
        if (used.has(other) || CONDITION.test(code)) return [];
        const to = built(code);
        if (!code.startsWith("form_start")) return to.map((it) => ({ line, methods: [], to: [it] }));
        // Symfony's form is posted to its own page, unless it is given an action.
        const given = /method["']?: ?["'](\w+)/.exec(code)?.[1]?.toUpperCase();
        const methods = [METHODS.find((it) => it === given) ?? "POST"];
        return [{ line, methods, to: /action["']?:/.test(code) ? to : undefined }];
      }),
  };
}
