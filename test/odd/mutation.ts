import fc from "fast-check";
import type { Texts } from "./corpus.ts";

/** What parsers trip over: brackets, quotes, escapes, line ends, half a character, and the members of every object. */
const SIGNS = [
  ...`()[]{}<>"'\`\\/*#@$%&|!?:;,.=+-~ \t\n\r\0`,
  ..."\r\n /* */ // <!-- --> ${ ::  ... ../ ** \ufeff \u2028 \ud83d \u001b[ 字 é 😀 -1 1e99 99999999999".split(
    " ",
  ),
];
const WORDS =
  "constructor __proto__ toString valueOf hasOwnProperty prototype length null self default".split(" ");

/** Where in a text, as a share of its length, so that an edit suits any text. */
const place = fc
  .noBias(fc.nat(9999))
  .map((share) => (length: number) => Math.floor((share / 10_000) * length));
const span = fc.integer({ min: 1, max: 60 });

type Edit = (text: string) => string;

function spliced(text: string, at: number, removed: number, added = ""): string {
  return text.slice(0, at) + added + text.slice(at + removed);
}

/** Changes the matches of a pattern, such as the words or the lines, as a list. */
function amongMatches(pattern: RegExp, change: (matches: string[]) => string[]): Edit {
  return (text) => {
    const changed = change(text.match(pattern) ?? []).values();
    return text.replace(pattern, () => changed.next().value ?? "");
  };
}

const WORD = /\w+/g;
const LINE = /.*\n/g;

const edit: fc.Arbitrary<Edit> = fc.oneof(
  fc.tuple(place, span).map(
    ([at, count]) =>
      (text) =>
        spliced(text, at(text.length), count),
  ),
  fc.tuple(place, fc.constantFrom(...SIGNS), fc.constantFrom(1, 1, 1, 2, 50)).map(
    ([at, sign, count]) =>
      (text) =>
        spliced(text, at(text.length), 0, sign.repeat(count)),
  ),
  fc.tuple(place, place, span).map(([from, to, count]) => (text) => {
    const start = from(text.length);
    return spliced(text, to(text.length), 0, text.slice(start, start + count));
  }),
  place.map((at) => (text) => text.slice(0, at(text.length))),
  // These three mostly leave the syntax sound, and so reach what lies behind the parser.
  fc
    .tuple(place, fc.constantFrom(...WORDS))
    .map(([at, other]) =>
      amongMatches(WORD, (words) => words.map((word) => (word === words[at(words.length)] ? other : word))),
    ),
  fc
    .tuple(place, place)
    .map(([from, to]) =>
      amongMatches(WORD, (words) =>
        words.map((word, at) => (at === to(words.length) ? words[from(words.length)] : word)),
      ),
    ),
  fc
    .tuple(place, place)
    .map(([from, to]) =>
      amongMatches(LINE, (lines) =>
        lines.map((line, at) => (at === to(lines.length) ? lines[from(lines.length)] : line)),
      ),
    ),
);

export function mutated(text: string): fc.Arbitrary<string> {
  return fc
    .array(edit, { minLength: 1, maxLength: 6 })
    .map((edits) => edits.reduce((result, apply) => apply(result), text));
}

export function mutatedAmong(texts: readonly string[]): fc.Arbitrary<string> {
  return fc.noBias(fc.constantFrom(...texts)).chain(mutated);
}

/** A workspace, and new texts for a few of its files. */
export function mutatedFiles(workspaces: readonly Texts[]): fc.Arbitrary<{ before: Texts; changed: Texts }> {
  return fc.noBias(fc.constantFrom(...workspaces)).chain((before) => {
    const file = fc
      .noBias(fc.constantFrom(...Object.keys(before)))
      .chain((path) => mutated(before[path]).map((text) => [path, text]));
    return fc.array(file, { minLength: 1, maxLength: 4 }).map((files) => {
      const texts = { before, changed: Object.fromEntries(files) };
      // A report of a failure shows only what changed.
      return Object.assign(texts, { [fc.toStringMethod]: () => fc.stringify(texts.changed) });
    });
  });
}
