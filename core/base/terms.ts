// Text becomes terms here, for files and queries alike.

const MAX_TERM_LENGTH = 80;

/** Scripts written without spaces, or that join particles to words. They are searched by character pairs. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;

/** Unicode classes take milliseconds to compile, which a command on ASCII text need not pay. */
let unicodePatterns: { word: RegExp; part: RegExp } | undefined;

function unicode() {
  unicodePatterns ??= {
    word: new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}_])+`, "gu"),
    part: /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}_]+|\p{N}+/gu,
  };
  return unicodePatterns;
}

const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
/** Most runs are one short word, which is its own only term. */
const ONE_PART = /^[A-Z]?[a-z]{1,40}$/;
const SNAKE_CASE = /^(?=.{3,80}$)[a-z]+(?:_[a-z]+)+$/;
const NON_ASCII = /[\u0080-\uffff]/;
/** The same in Latin, Cyrillic or Greek letters, once the accents are off. */
const ONE_EUROPEAN_PART = /^[A-ZЀ-ЯΑ-ΡΣ-Ω]?[a-zа-џα-ω]{1,40}$/;
const ACCENTS = /[\u0300-\u036f]/g;
/** Latin letters that Unicode does not take apart, as they are typed on a keyboard that lacks them. */
const PLAIN_SPELLINGS = new Map(
  "ł:l đ:d ð:d ø:o ħ:h ŧ:t ı:i ß:ss æ:ae œ:oe þ:th Ł:L Đ:D Ð:D Ø:O Ħ:H Ŧ:T ẞ:SS Æ:AE Œ:OE Þ:TH"
    .split(" ")
    .map((pair) => [pair.charAt(0), pair.slice(2)]),
);
const WHOLE_LETTERS = new RegExp(`[${[...PLAIN_SPELLINGS.keys()].join("")}](?=(.?))`, "g");
/** Letters and digits that alternate this often are a hash or an encoded blob, whose pieces mean nothing. */
const OPAQUE = /\d[a-z]+\d+[a-z]+\d/i;

export interface Word {
  /** As written. */
  text: string;
  /** The whole word, folded. Empty for a run of unspaced script, which has parts only. */
  whole: string;
  /** The camelCase and snake_case parts or the character pairs. A simple word is its own only part. */
  parts: string[];
}

const IS_WORD_CODE = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

/** A run is made of ASCII word characters and non-ASCII characters. */
export function isRunCode(code: number): boolean {
  return code > 127 || IS_WORD_CODE[code] === 1;
}

/**
 * The term of a file in which an ASCII word runs into other letters. To `grep -w` the `format` in `formaté` is a
 * word, and no other term of the file says that it is there.
 */
export const MIXED_WORDS = "\u0001";

export function hasMixedWords(text: string): boolean {
  return /\w[\u00a1-\u1fff\u2070-\uffff]|[\u00a1-\u1fff\u2070-\uffff]\w/.test(text);
}

/** Calls `visit` with each run and its line. The finer splitting is left to callers, who can cache it by run. */
export function scanRuns(text: string, visit: (run: string, line: number) => void): void {
  let line = 1;
  let start = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isRunCode(code)) {
      if (start < 0) start = at;
      continue;
    }
    if (start >= 0) visit(text.slice(start, at), line);
    start = -1;
    if (code === 10) line++;
  }
  if (start >= 0) visit(text.slice(start), line);
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  scanRuns(text, (run) => {
    for (const word of wordsOfRun(run)) words.push(word);
  });
  return words;
}

/** The terms under which a run is indexed. */
export function termsOfRun(run: string): string[] {
  if (ONE_PART.test(run)) return [run.toLowerCase()];
  if (SNAKE_CASE.test(run)) return [run, ...run.split("_")];
  const terms: string[] = [];
  for (const word of wordsOfRun(run)) {
    for (const term of termsOfWord(word)) terms.push(term);
    // Single characters too, so that a query of one character finds a longer run.
    if (word.whole === "" && word.parts[0] !== word.text) for (const char of word.text) terms.push(char);
  }
  return terms;
}

export function termsOf(text: string): string[] {
  if (ONE_PART.test(text) || SNAKE_CASE.test(text)) return termsOfRun(text);
  const terms: string[] = [];
  for (const word of wordsOf(text)) for (const term of termsOfWord(word)) terms.push(term);
  return terms;
}

export function termsOfWord({ whole, parts }: Word): string[] {
  return whole === "" || parts[0] === whole ? parts : [whole, ...parts];
}

/** Removes the differences of case, accent and width that searching ignores. */
export function fold(text: string): string {
  return (NON_ASCII.test(text) ? withoutAccents(text) : text).toLowerCase();
}

function withoutAccents(text: string): string {
  const bare = text.normalize("NFKD").replace(ACCENTS, "");
  if (!NON_ASCII.test(bare)) return bare;
  const composed = bare.normalize("NFC");
  return composed.search(WHOLE_LETTERS) < 0 ? composed : composed.replace(WHOLE_LETTERS, plainSpelling);
}

/** `Œuvre` becomes `Oeuvre`, since a second capital would start another part. */
function plainSpelling(letter: string, next: string): string {
  const spelling = PLAIN_SPELLINGS.get(letter) ?? letter;
  return next === next.toUpperCase() ? spelling : spelling.charAt(0) + spelling.slice(1).toLowerCase();
}

function wordsOfRun(run: string): Word[] {
  if (!NON_ASCII.test(run)) return [spacedWord(run, ASCII_PART)];
  const { word, part } = unicode();
  const folded = withoutAccents(run);
  if (ONE_EUROPEAN_PART.test(folded)) {
    const whole = folded.toLowerCase();
    return [{ text: folded, whole, parts: [whole] }];
  }
  const words: Word[] = [];
  // `matchAll` would copy the pattern for each run.
  for (let match = word.exec(folded); match; match = word.exec(folded)) {
    const text = match[0];
    words.push(match[1] ? { text, whole: "", parts: characterPairs(text) } : spacedWord(text, part));
  }
  return words;
}

function spacedWord(text: string, part: RegExp): Word {
  const whole = text.slice(0, MAX_TERM_LENGTH).toLowerCase().toWellFormed();
  if (text.length > MAX_TERM_LENGTH || OPAQUE.test(text)) return { text, whole, parts: [whole] };
  const parts = text.match(part)?.map((piece) => piece.toLowerCase());
  return { text, whole, parts: parts ?? [whole] };
}

function characterPairs(text: string): string[] {
  const characters = [...text];
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, index) => characters[index] + character);
}

/** `SoilMeter` for `soil-meter` and `soil_meter`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_.]+)(.?)/g, (_, first: string) => first.toUpperCase());
}
