import { cached } from "../../base/remember.ts";
import { termsOfWord, wordsOf } from "../../base/terms.ts";
import { STOP_WORDS, stemOf } from "../../search/english.ts";
import { TERM_WEIGHTS } from "../weights.ts";
import { guessedWords } from "./guesses.ts";
import type { RequestLine } from "./lines.ts";
import { isCodeShaped } from "./mentions.ts";
import { relatedWords } from "./related.ts";

export interface RequestTerm {
  text: string;
  /** How much the request stresses it, by repetition and by place. */
  weight: number;
  /** The part of that which comes from the caller's `terms`. */
  guessed: number;
  /** Whether the query itself has it. If not, it is a guess or a related word, and counts only where it matches. */
  isWritten: boolean;
  /** For an abbreviation or a synonym, the word of the question that brought it in. */
  standsFor?: string | undefined;
  isSynonym?: boolean;
  inTitle: boolean;
  inDiagnostic: boolean;
  /** It is, or is part of, something written like code. */
  inIdentifier: boolean;
  /** The word as written, if the term is a whole word. */
  word?: string;
}

/** A line of the request as its terms in order, each identifier as its parts. */
export interface Phrase {
  line: RequestLine;
  terms: string[];
}

/** What reports say whatever they are about. Source code seldom does, so they would pass for rare. */
const REPORT_WORDS: ReadonlySet<string> = new Set(
  `actual actually anyone appreciate behavior behaviour believe bug cannot correct correctly currently describe didn
  doesn don e example expect expected fine fix following g happen happens happy hello hi however idea incorrect
  incorrectly instead isn issue issues know like ll looks m maybe minimal mcve nice perhaps please possible pr probably
  problem propose re really repro reproduce reproducible reproduction see seem seems something steps sure thank thanks
  think traceback tried try trying unexpected use used using ve want work working works wrong`.split(/\s+/),
);

/** What questions about code say whatever they are about. */
const QUESTION_WORDS: ReadonlySet<string> = new Set(
  `across actually again against along already always among another anybody anyone anything anywhere aren around
  away behind beside between beyond code codebase come comes d decide decided decides defined didn does doesn don
  during either else enough even ever every everyone everything exactly except explain few get gets getting give
  given go goes going gone got handled happen happened happens implemented isn like ll located logic m made make
  makes many may mechanism might much must need needs neither never nobody none nothing often one ones onto others
  people please purpose put rather re really responsible say says see several since somebody somehow someone
  something sometimes somewhere still take takes tell therefore thing things though throughout toward towards
  unless upon usually ve versus via want wasn way whatever whenever whereas wherever whether whichever whoever
  whose within without won work worked works yet`.split(/\s+/),
);

/** A long question uses these to describe the code that it means, which does not call itself so. */
const DESCRIBING_WORDS: ReadonlySet<string> = new Set(
  `approach architectural architecture attribute class classes compared design ensure ensures ensuring function
  functions impact implement implementation instead method methods module object objects overhead performance property
  rather relationship role specific use used uses using`.split(/\s+/),
);
const MIN_DESCRIBING_WORDS = 13;

const NUMBER = /^\d+$/;

export function readWords(lines: readonly RequestLine[], guesses: RequestLine, isShort: boolean) {
  const terms = new Map<string, RequestTerm>();
  for (const line of lines) {
    for (const word of wordsOf(line.text)) {
      for (const text of termsOfWord(word)) {
        const term = cached(terms, text, () => ({ ...unwritten(text), isWritten: true }));
        const isWhole = text === word.whole || word.whole === "";
        term.weight += TERM_WEIGHTS.zones[line.zone];
        term.inTitle ||= line.zone === "title";
        term.inDiagnostic ||= line.zone === "diagnostic";
        term.inIdentifier ||= isCodeShaped(word.text) || line.text.includes(`\`${word.text}`);
        if (isWhole) term.word ??= word.whole ? word.text : text;
      }
    }
  }
  const question = isShort ? (lines[0]?.text ?? "") : "";
  const describes = question.split(/\s+/).length >= MIN_DESCRIBING_WORDS;
  const isFiller = (term: RequestTerm) =>
    isShort
      ? isQuestionWord(term) || (describes && DESCRIBING_WORDS.has(term.text) && !term.inIdentifier)
      : isReportWord(term) || NUMBER.test(term.text);
  for (const term of terms.values()) term.weight = stress(term, isFiller(term));
  const meaningful = [...terms.values()].filter((term) => !STOP_WORDS.has(term.text));
  const kept = new Map(
    (meaningful.length > 0 ? meaningful : [...terms.values()]).map((term) => [term.text, term]),
  );

  const stems = new Set([...kept.keys()].map(stemOf));
  for (const { text, kind, standsFor, isAlone } of relatedWords(question)) {
    const source = terms.get(standsFor);
    if (isAlone && source && isFiller(source)) continue;
    if (!stems.has(stemOf(text)) && !STOP_WORDS.has(text))
      kept.set(text, {
        ...unwritten(text),
        weight: TERM_WEIGHTS[kind],
        standsFor,
        isSynonym: kind === "synonym",
      });
  }
  for (const [text, share] of guessedWords(guesses)) {
    const term = cached(kept, text, () => unwritten(text));
    term.standsFor = undefined;
    term.isSynonym = false;
    term.guessed = share * TERM_WEIGHTS.guess;
    term.weight = term.guessed + term.weight * TERM_WEIGHTS.both;
  }
  return { terms: [...kept.values()], phrases: [...lines, guesses].map(phraseOf) };
}

function unwritten(text: string): RequestTerm {
  return {
    text,
    weight: 0,
    guessed: 0,
    isWritten: false,
    inTitle: false,
    inDiagnostic: false,
    inIdentifier: false,
  };
}

function phraseOf(line: RequestLine): Phrase {
  const parts = wordsOf(line.text).flatMap((word) => word.parts);
  return { line, terms: parts.filter((part) => !STOP_WORDS.has(part)) };
}

export function isReportWord({ text, inIdentifier }: RequestTerm): boolean {
  return REPORT_WORDS.has(text) && !inIdentifier;
}

export function isQuestionWord({ text, inIdentifier }: RequestTerm): boolean {
  return QUESTION_WORDS.has(text) && !inIdentifier;
}

function stress({ weight: count, inTitle }: RequestTerm, isFiller: boolean): number {
  const { saturation, title, filler } = TERM_WEIGHTS;
  return (
    (((saturation + 1) * count) / (count + saturation)) * (inTitle ? title : 1) * (isFiller ? filler : 1)
  );
}
