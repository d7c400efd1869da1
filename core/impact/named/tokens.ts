// Finds the names and paths that are written in strings. The index says which lines to look at, so few files are read.

import { wordsOf } from "../../base/terms.ts";
import { Contexts } from "../../graph/refs/contexts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { linesWithAll } from "../../store/term-lookups.ts";
import { type Analysis, type Place, remembered, siteAtLine } from "../analysis.ts";
import { isCode } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";

/** What a program fills in: `${name}`, `#{name}`, `{name}`, `$name` or `%s`. */
const HOLE = /[$#]\{[^{}]{0,80}\}|\{[^{},]{0,80}\}|\$\w+|%[sdv]/g;
const QUOTED = /"([^"\n]{1,300})"|'([^'\n]{1,300})'|`([^`\n]{1,300})`/g;
const BARE = /[\p{L}\p{N}_*][\p{L}\p{N}_*./\\:#@-]{0,300}/gu;
const COMMAND_LINE = /^(?:\*|node|tsx|deno|bun|python3?|ruby|php|bash|sh|go|cat) /;
const LONGEST_LINE = 2000;

const postingsOf = remembered(({ snapshot }, term: string) => snapshot.text.postings(term));

/** The lines that have all the words of a text, in any case, and maybe as parts of longer names. */
export function linesWith(analysis: Analysis, text: string, isWanted = (_: IndexedFile) => true): Place[] {
  const { snapshot } = analysis;
  const postings = wordsOf(text).map(({ whole, parts }) => postingsOf(analysis, whole || (parts[0] ?? "")));
  const found = linesWithAll(postings, (id) => isWanted(snapshot.file(id)));
  const places = [...found].flatMap(([id, lines]) =>
    lines.map((line) => ({ file: snapshot.file(id), line })),
  );
  return places.sort((a, b) => a.file.id - b.file.id);
}

export function hasWord(analysis: Analysis, file: IndexedFile, word: string): boolean {
  return postingsOf(analysis, word).has(file.id);
}

export function hasWordOn(analysis: Analysis, { file, line }: Place, word: string): boolean {
  return postingsOf(analysis, word).linesIn(file.id).includes(line);
}

/** The strings of a line of code, with `*` for what is filled in. */
export function stringsOn(text: string): string[] {
  return Array.from(text.matchAll(QUOTED), ([, a, b, c]) => (a ?? b ?? c ?? "").replace(HOLE, "*"));
}

/** By line, the strings of a source file. Configuration and templates need no quotes, so there every word counts. */
export const tokensIn = remembered(async ({ snapshot }, file: IndexedFile) => {
  const tokens = new Map<number, string[]>();
  const needsQuotes = isCode(file);
  const { hasDocstrings } = rulesOf(file.language);
  const source = (await snapshot.read(file)) ?? "";
  const contexts = new Contexts(file, source);
  let next = 0;
  for (const [index, whole] of source.split("\n").entries()) {
    const start = next;
    next += whole.length + 1;
    const text = (hasDocstrings ? whole.replaceAll("`", " ") : whole).slice(0, LONGEST_LINE);
    const first = text.search(needsQuotes ? /["'`]/ : /\S/);
    if (first < 0 || contexts.at(start + first) === "comment") continue;
    // A string with spaces may be a command line.
    const found = needsQuotes
      ? stringsOn(text).flatMap((string) => (string.includes(" ") ? argumentsIn(string) : string))
      : [...stringsOn(text).filter((string) => !string.includes(" ")), ...pathsIn(text)];
    if (found.length > 0) tokens.set(index + 1, found);
  }
  return tokens;
});

function argumentsIn(string: string): string[] {
  return pathsIn(string).filter((word) => word.includes("/") || COMMAND_LINE.test(string));
}

function pathsIn(text: string): string[] {
  return (text.match(BARE) ?? []).filter((word) => /\w[./\\:]+[\w*]/.test(word));
}

/** The places, of those given, that have a token which passes a test. */
export async function withToken(
  analysis: Analysis,
  places: readonly Place[],
  passes: (token: string, place: Place) => boolean,
): Promise<Place[]> {
  const found: Place[] = [];
  for (const place of places) {
    const tokens = (await tokensIn(analysis, place.file)).get(place.line);
    if (tokens?.some((token) => passes(token, place))) found.push(place);
  }
  return found;
}

/** The code at a place, as a user of what it only spells. */
export function usesAt(analysis: Analysis, { file, line }: Place, detail: Partial<Use> = {}): Use[] {
  const user = siteAtLine(analysis, file, line);
  return attributeUse(analysis, {
    user,
    line,
    relation: "mentions",
    doubt: "name-only",
    chance: CHANCE.otherDoubt,
    ...detail,
  });
}
