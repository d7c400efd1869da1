// An inline script is not parsed, since it is no program until its holes are filled. Only a URL that is written in
// the call is read.

import { HOLE } from "../../../../link/flow/strings.ts";
import { ANY, METHODS } from "../../names.ts";
import { afterBrackets } from "./holes.ts";
import type { Markup, Span } from "./markup.ts";
import type { Parts, Use } from "./types.ts";

const SENDER =
  /(?:\bfetch|(?:\$|\bjQuery|\baxios)\.(ajax|getJSON|get|post|put|patch|delete)|\baxios|\.(sendBeacon))\(/g;
const VERBS: Record<string, string> = { getJSON: "GET", sendBeacon: "POST" };
const URL_OPTION = /\burl["']? ?:/;
const METHOD_OPTION = /[{,\s]["']?(?:method|type)["']? ?(?:: ?(?:["'](\w+)["'])?|[,}])/;
const OPERAND =
  /\s{0,80}("[^"\n]{0,400}"|'[^'\n]{0,400}'|`[^`]{0,400}`|[\w$.]{1,400}(?:\([^()]{0,200}\))?)\s{0,80}(\+?)/y;

export function scriptUses(markup: Markup, body: Span): Use[] {
  const script = markup.covered.slice(body.start, body.end);
  return [...script.matchAll(SENDER)].flatMap(({ 0: opening, 1: verb, 2: beacon, index }) => {
    const before = script.slice(Math.max(0, index - 200), index);
    if (/^\s*(\/\/|\*)/.test(before.slice(before.lastIndexOf("\n") + 1))) return [];
    const open = index + opening.length - 1;
    const given = script.slice(open, afterBrackets(script, open));
    const option = given.slice(1).trimStart().startsWith("{") ? URL_OPTION.exec(given) : undefined;
    const start = body.start + open + (option ? option.index + option[0].length : 1);
    const { parts, end } = sumAt(markup, start);
    if (parts.length === 0) return [];
    const named = verb === "ajax" ? undefined : (verb ?? beacon);
    const method = named
      ? (VERBS[named] ?? named.toUpperCase())
      : methodAmong(given, markup.covered.slice(end, body.start + open + given.length), !option);
    return { line: markup.lineAt(option ? start : body.start + index), methods: [method], urls: [parts] };
  });
}

/** `rest` is what follows the URL. Options that a variable holds may have any method. */
function methodAmong(given: string, rest: string, isUrlFirst: boolean): string {
  const option = METHOD_OPTION.exec(given);
  if (!option) return isUrlFirst && /^,\s{0,80}\w/.test(rest) ? ANY : "GET";
  return METHODS.find((it) => it === option[1]?.toUpperCase()) ?? ANY;
}

/** `"/bills/" + id + "/pay"` */
function sumAt(markup: Markup, from: number): { parts: Parts; end: number } {
  const parts: Parts = [];
  let end = from;
  for (let goesOn = true; goesOn; ) {
    OPERAND.lastIndex = end;
    const [all, operand, plus] = OPERAND.exec(markup.covered) ?? [];
    if (!all || !operand) break;
    const start = end + all.indexOf(operand);
    const isString = /^["'`]/.test(operand);
    const span = { start: start + Number(isString), end: start + operand.length - Number(isString) };
    const [own = []] = isString || /^_+$/.test(operand) ? markup.partsOf(span) : [[HOLE]];
    parts.push(...own.map((it) => (typeof it === "string" ? it.replace(/\$\{[^{}]*\}/g, HOLE) : it)));
    end += all.length;
    goesOn = plus === "+";
  }
  return { parts, end };
}
