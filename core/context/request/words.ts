import { STOP_WORDS } from "../../search/english.ts";
import { termsOfWord, wordsOf } from "../../terms.ts";
import { TERM_WEIGHTS } from "../weights.ts";
import type { RequestLine } from "./lines.ts";
import { isCodeShaped } from "./mentions.ts";

export interface RequestTerm {
  text: string;
  /** How much the request stresses it, by repetition and by place. */
  weight: number;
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

const NUMBER = /^\d+$/;

export function readWords(lines: readonly RequestLine[], isShort: boolean) {
  const terms = new Map<string, RequestTerm>();
  const phrases: Phrase[] = [];
  for (const line of lines) {
    const words = wordsOf(line.text);
    phrases.push({
      line,
      terms: words.flatMap((word) => word.parts).filter((part) => !STOP_WORDS.has(part)),
    });
    for (const word of words) {
      for (const text of termsOfWord(word)) {
        const term = terms.get(text) ?? {
          text,
          weight: 0,
          inTitle: false,
          inDiagnostic: false,
          inIdentifier: false,
        };
        terms.set(text, term);
        const isWhole = text === word.whole || word.whole === "";
        term.weight += TERM_WEIGHTS.zones[line.zone];
        term.inTitle ||= line.zone === "title";
        term.inDiagnostic ||= line.zone === "diagnostic";
        term.inIdentifier ||= isCodeShaped(word.text) || line.text.includes(`\`${word.text}`);
        if (isWhole) term.word ??= word.whole ? word.text : text;
      }
    }
  }
  for (const term of terms.values()) term.weight = stress(term, isShort);
  const meaningful = [...terms.values()].filter((term) => !STOP_WORDS.has(term.text));
  return { terms: meaningful.length > 0 ? meaningful : [...terms.values()], phrases };
}

export function isReportWord({ text, inIdentifier }: RequestTerm): boolean {
  return REPORT_WORDS.has(text) && !inIdentifier;
}

function stress(term: RequestTerm, isShort: boolean): number {
  const { text, weight: count, inTitle } = term;
  const { saturation, title, filler } = TERM_WEIGHTS;
  const isFiller = !isShort && (isReportWord(term) || NUMBER.test(text));
  return (
    (((saturation + 1) * count) / (count + saturation)) * (inTitle ? title : 1) * (isFiller ? filler : 1)
  );
}
