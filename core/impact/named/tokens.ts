// Finds the names and paths that are written in strings. The index says which lines to look at, so few files are read.

import { lineStarts } from "../../base/lines.ts";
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

/** The strings of a source file. Configuration and templates need no quotes, so there every word counts. */
class Tokens {
  readonly #file: IndexedFile;
  readonly #source: string;
  readonly #contexts: Contexts;
  /** Where each line starts, and where one more would. */
  readonly #starts: number[];
  readonly #byLine = new Map<number, string[]>();

  constructor(file: IndexedFile, source: string) {
    this.#file = file;
    this.#source = source;
    this.#contexts = new Contexts(file, source);
    this.#starts = [...lineStarts(source), source.length + 1];
  }

  /** Each line that has a token which passes a test. */
  *lines(passes: (token: string) => boolean): Generator<[line: number, tokens: string[]]> {
    for (let line = 1; line < this.#starts.length; line++) {
      const tokens = this.#read(line).filter(passes);
      if (tokens.length > 0 && !this.#isComment(line)) yield [line, tokens];
    }
  }

  has(line: number, passes: (token: string) => boolean): boolean {
    const tokens = this.#byLine.get(line) ?? this.#read(line);
    this.#byLine.set(line, tokens);
    // Telling a comment takes a scan of the whole file, so it comes last.
    return tokens.some(passes) && !this.#isComment(line);
  }

  #textOf(line: number): string {
    const [start = 0, next = 1] = this.#starts.slice(line - 1, line + 1);
    const text = this.#source.slice(start, Math.min(next - 1, start + LONGEST_LINE));
    return rulesOf(this.#file.language).hasDocstrings ? text.replaceAll("`", " ") : text;
  }

  #read(line: number): string[] {
    const text = this.#textOf(line);
    // A string with spaces may be a command line.
    return isCode(this.#file)
      ? stringsOn(text).flatMap((string) => (string.includes(" ") ? argumentsIn(string) : string))
      : [...stringsOn(text).filter((string) => !string.includes(" ")), ...pathsIn(text)];
  }

  #isComment(line: number): boolean {
    const first = this.#textOf(line).search(isCode(this.#file) ? /["'`]/ : /\S/);
    return this.#contexts.at((this.#starts[line - 1] ?? 0) + first) === "comment";
  }
}

export const tokensIn = remembered(
  async ({ snapshot }, file: IndexedFile) => new Tokens(file, (await snapshot.read(file)) ?? ""),
);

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
    const tokens = await tokensIn(analysis, place.file);
    if (tokens.has(place.line, (token) => passes(token, place))) found.push(place);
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
