import { addTo } from "../../base/groups.ts";
import { wordsOf } from "../../base/terms.ts";
import { STOP_WORDS } from "../../search/english.ts";
import { TERM_WEIGHTS } from "../weights.ts";
import { ABBREVIATIONS } from "./abbreviations.ts";
import { SYNONYMS } from "./synonyms.ts";

/** A word that code may have in place of one of the question's. */
export interface RelatedWord {
  text: string;
  /** The question's word, or the first that counts of its phrase. */
  standsFor: string;
  /** Whether that word brought it in by itself, and not in a phrase. */
  isAlone: boolean;
  kind: Relation["kind"];
}

interface Relation {
  words: string[];
  kind: "abbreviation" | "synonym";
}

const LONGEST_PHRASE = 4;
/** These may stand apart from their verb, as in "signs a user out". */
const PARTICLES = new Set(["in", "out", "up", "down", "on", "off", "back"]);
const MAX_OBJECT_WORDS = 2;

let relations: Map<string, Relation[]> | undefined;

/** Synonyms come first, so that the last of a word's entries is its strongest. */
export function relatedWords(question: string): RelatedWord[] {
  const words = wordsOf(question).map(({ whole }) => whole);
  return phrasesOf(words)
    .flatMap((phrase) => {
      const standsFor = phrase.find((word) => !STOP_WORDS.has(word)) ?? phrase.join(" ");
      return relationsOf(phrase).flatMap(({ words: others, kind }) =>
        others
          .flatMap((other) => [other, other.replaceAll("_", "")])
          .map((text) => ({ text, standsFor, isAlone: phrase.length === 1, kind })),
      );
    })
    .sort((a, b) => TERM_WEIGHTS[a.kind] - TERM_WEIGHTS[b.kind]);
}

function phrasesOf(words: readonly string[]): string[][] {
  return words.flatMap((word, at) => {
    const next = words.slice(at, at + LONGEST_PHRASE);
    const particle = next.slice(2, 2 + MAX_OBJECT_WORDS).find((other) => PARTICLES.has(other));
    return [...next.map((_, last) => next.slice(0, last + 1)), ...(particle ? [[word, particle]] : [])];
  });
}

function relationsOf(phrase: readonly string[]): Relation[] {
  relations ??= readRelations();
  const spellings = phrase.reduce(
    (starts, word) =>
      starts.flatMap((start) => baseForms(word).map((form) => (start ? `${start}_${form}` : form))),
    [""],
  );
  const listed = spellings.flatMap((spelling) => relations?.get(spelling) ?? []);
  // Code writes "time zone" and "check out" as one word.
  const [first = "", second = ""] = phrase;
  const mayJoin =
    phrase.length === 2 && !STOP_WORDS.has(first) && (PARTICLES.has(second) || !STOP_WORDS.has(second));
  return mayJoin ? [...listed, { words: [first + second], kind: "abbreviation" }] : listed;
}

/** The word, and what it may be an inflection of. A stemmer would also take "page" for "paging". */
function baseForms(word: string): string[] {
  const bare = word.replace(/(?<=...)(?:s|ed|ing)$|(?<=.{5})(?:y|ly|al|ion|ation|ment)$/, "");
  if (bare === word) return [word];
  return [...new Set([word, bare, `${bare}e`, bare.replace(/ie?$/, "y"), bare.replace(/(.)\1$|e$/, "$1")])];
}

function readRelations(): Map<string, Relation[]> {
  const bySpelling = new Map<string, Relation[]>();
  for (const [list, kind] of [
    [ABBREVIATIONS, "abbreviation"],
    [SYNONYMS, "synonym"],
  ] as const) {
    for (const line of list.trim().split("\n")) {
      const spellings = line.split(" ");
      const words = spellings.slice(spellings.indexOf(">") + 1);
      for (const spelling of spellings) addTo(bySpelling, spelling, { words, kind });
    }
  }
  return bySpelling;
}
