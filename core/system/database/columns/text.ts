// The facts give no place to a key or a string, so this finds the words of a file and the brackets around each.

import type { Language } from "../../../base/languages.ts";
import { type Region, regionsOf } from "../../../discover/regions.ts";

export interface Bracket {
  sign: string;
  /** The word right before it, such as the name of a call. */
  head: Word | undefined;
  /** The key whose value it is. */
  key: string | undefined;
  parent: Bracket | undefined;
  /** The line on which its statement or argument starts. */
  since: number;
}

export interface Word extends Pick<Bracket, "key" | "parent" | "since"> {
  text: string;
  line: number;
  column: number;
  /** A few characters on each side, without spaces next to it. */
  before: string;
  after: string;
  /** How many commas precede it in its bracket. */
  position: number;
  isKey: boolean;
  inString: boolean;
}

const TOKEN = /[\p{L}\d_]+|[()[\]{},;\n]/gu;
const KEY_SIGN = /^["']?[ \t]*(?::(?![:=])|=>|=(?![=~]))/;
const NEARBY = 24;
/** So much code may stand between two strings of one statement. */
const MAX_GAP = 120;
const VERB = /^[\w@$%]{0,3}["'`({]{0,3}\s*(?:select|insert|update|delete|with|create|alter|merge|replace)\s/i;
const QUOTES = /^(?:<<<.*|[\w@$]{0,3}(?:"""|'''|["'`])|\})|(?:"""|'''|["'`]|[$#]?\{)$/g;

/** The words outside comments that are `wanted`. */
export function wordsIn(text: string, language: Language, wanted: (word: string, line: number) => boolean) {
  const regions = regionsOf(text, language);
  const found: Word[] = [];
  const fresh = (since: number) => ({ key: undefined as string | undefined, position: 0, since });
  const outer: ReturnType<typeof fresh>[] = [];
  let state = fresh(1);
  let parent: Bracket | undefined;
  let last: Word | undefined;
  let [line, lineStart, next] = [1, 0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    while ((regions[next]?.end ?? Infinity) <= index) next++;
    const region = (regions[next]?.start ?? Infinity) <= index ? regions[next]?.kind : undefined;
    const before = () => text.slice(Math.max(0, index - NEARBY), index).trimEnd();
    if (token === "\n") {
      [line, lineStart] = [line + 1, index + 1];
      const goesOn = region === "string" || parent?.sign === "(" || /[,:=>]$/.test(before());
      if (!goesOn) state = fresh(line);
    } else if (token.length > 1 || !"()[]{},;".includes(token)) {
      if (region === "comment") continue;
      const rest = text.slice(index + token.length, index + token.length + NEARBY);
      const isKey = KEY_SIGN.test(rest) && (!region || /^["']/.test(rest));
      const place = { line, column: index - lineStart + 1, before: before(), after: rest.trimStart() };
      last = { text: token, ...place, ...state, parent, isKey, inString: region === "string" };
      if (wanted(token, line)) found.push(last);
      if (isKey) state.key = token;
    } else if (region) {
      // Brackets and commas in a string or a comment are only text.
    } else if ("([{".includes(token)) {
      const head = last && !last.inString && /[\p{L}\d_][!?]?$/u.test(before()) ? last : undefined;
      parent = { sign: token, head, key: state.key, parent, since: state.since };
      outer.push(state);
      state = fresh(line);
    } else if (token === "," || token === ";") {
      state = { ...state, key: undefined, position: state.position + 1 };
    } else {
      parent = parent?.parent;
      state = outer.pop() ?? state;
    }
  }
  return found;
}

/** Each string with those that are joined to it, on their lines, with `{}` for the code between them. */
export function stringsIn(text: string, language: Language): { text: string; line: number }[] {
  if (language === "sql") return [{ text, line: 1 }];
  const runs: { text: string; line: number }[] = [];
  let previous: Region = { start: 0, end: 0, kind: "string" };
  let line = 1;
  for (const region of regionsOf(text, language).filter(({ kind }) => kind === "string")) {
    const [gap, written] = [text.slice(previous.end, region.start), text.slice(region.start, region.end)];
    const breaks = gap.replace(/[^\n]/g, "");
    line += breaks.length;
    const content = written.replace(QUOTES, "").replace(/\\([nrt"'`])/g, (_, it) => it.replace(/\w/, " "));
    const isHole = text[previous.end - 1] === "{" || written.startsWith("}");
    const isAdded = gap.length < MAX_GAP && /^\s*(?:$|[+\\]|\.\s|\.append)/i.test(gap) && !gap.includes(";");
    const run = runs.at(-1);
    if (run && (isHole || (isAdded && (!VERB.test(written) || !/\w/.test(gap)))))
      run.text += (isHole || /\w/.test(gap) ? "{}" : " ") + breaks + content;
    else runs.push({ text: content, line });
    line += written.split("\n").length - 1;
    previous = region;
  }
  return runs;
}
