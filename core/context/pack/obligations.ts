import { termsOf } from "../../base/terms.ts";
import { stemOf } from "../../search/english.ts";
import type { Term } from "../rank/terms.ts";
import { isCodeShaped } from "../request/mentions.ts";
import type { Request } from "../request/request.ts";
import { isQuestionWord, isReportWord } from "../request/words.ts";

/** A rare word of the request, which a pack should show if it can. */
export interface Obligation {
  /** As the request writes it. */
  word: string;
  /** Its index among the looked-up terms, or -1. */
  term: number;
  /** The word itself, and its abbreviations. */
  spellings: string[];
}

const MAX_OBLIGATIONS = 8;
const MAX_ABSENT = 3;
/** A word is rare if at most this share of the files has it, or only this many. */
const RARE_SHARE = 0.05;
const RARE_FILES = 2;

export function obligationsOf(request: Request, terms: readonly Term[], fileCount: number): Obligation[] {
  const isRare = ({ exact }: Term) => exact.files.length <= Math.max(RARE_FILES, RARE_SHARE * fileCount);
  // A long request is full of rare words that are only its author's prose.
  const isPointed = (term: Term) =>
    request.kind === "question"
      ? !isQuestionWord(term)
      : term.weight >= 1 && (term.inIdentifier || isCodeShaped(term.word ?? "") || term.inTitle);
  let absent = 0;
  return terms
    .flatMap((term, index) => {
      if (!term.word || /^\d+$/.test(term.word) || isReportWord(term) || !isRare(term) || !isPointed(term))
        return [];
      if (term.stem.forms.every(({ files }) => files.length === 0) && ++absent > MAX_ABSENT) return [];
      const short = terms.filter(({ standsFor, isSynonym }) => standsFor === term.text && !isSynonym);
      return [{ word: term.word, term: index, spellings: [term, ...short].map(({ text }) => text) }];
    })
    .slice(0, MAX_OBLIGATIONS);
}

/** Sorts obligations by whether the shown text has them, in any inflection. */
export function settle(obligations: readonly Obligation[], shown: string) {
  const initials = new Set(obligations.flatMap(({ spellings }) => spellings.map((text) => text.slice(0, 2))));
  const stems = new Set(
    [...new Set(termsOf(shown))].filter((term) => initials.has(term.slice(0, 2))).map(stemOf),
  );
  const isCovered = ({ spellings }: Obligation) => spellings.some((text) => stems.has(stemOf(text)));
  return {
    covered: obligations.filter(isCovered).map(({ word }) => word),
    missing: obligations.filter((obligation) => !isCovered(obligation)).map(({ word }) => word),
  };
}
