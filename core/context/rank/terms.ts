import { groupBy } from "../../base/groups.ts";
import { compareText } from "../../base/paths.ts";
import { cached } from "../../base/remember.ts";
import { termsOf } from "../../base/terms.ts";
import { inverseFrequency } from "../../search/bm25.ts";
import { inflections, stemOf } from "../../search/english.ts";
import type { PathMatch } from "../../search/path-index.ts";
import { pathStems } from "../../search/path-stems.ts";
import { nameTerm } from "../../store/name-terms.ts";
import type { Postings } from "../../store/postings.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { RequestTerm } from "../request/words.ts";

/** A request's term, and where the workspace has it. */
export interface Term extends RequestTerm {
  exact: Postings;
  rarity: number;
  stem: Stem;
}

/** What the inflections of a word have together. */
interface Stem {
  forms: Postings[];
  rarity: number;
  /** Occurrences in the names of declarations. */
  names: Postings[];
  nameRarity: number;
  paths: PathMatch[];
  pathRarity: number;
}

/** A request may be a whole log. Its most stressed terms are looked up, and the most telling of those kept. */
const MAX_LOOKED_UP = 200;
const MAX_TERMS = 72;
const MAX_GUESSES = 100;

export function lookUpTerms(snapshot: Snapshot, wanted: readonly RequestTerm[]): Term[] {
  const total = snapshot.files.length;
  const stems = new Map<string, Stem>();
  const stemFor = ({ text, exact }: Omit<Term, "stem">) =>
    cached(stems, stemOf(text), () => lookUpStem(snapshot, text, exact));
  const worth = (term: Omit<Term, "stem">) =>
    term.exact.files.length > 0 || term.inTitle || !term.isWritten ? term.weight * term.rarity : 0;
  const terms = wanted
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, MAX_LOOKED_UP)
    .map((term) => {
      const exact = snapshot.text.postings(term.text);
      return { ...term, exact, rarity: inverseFrequency(exact.files.length, total) };
    })
    .filter((term) => term.isWritten || isFound(stemFor(term)))
    .sort((a, b) => worth(b) - worth(a) || compareText(a.text, b.text))
    .slice(0, MAX_TERMS)
    .map((term) => ({ ...term, stem: stemFor(term) }));
  // Where the workspace uses the question's own word widely, a rare synonym must not outweigh it.
  for (const term of terms.filter(({ isSynonym }) => isSynonym)) {
    const own = terms.find(({ text }) => text === term.standsFor);
    if (own) term.weight *= Math.min(1, own.stem.rarity / term.stem.rarity);
  }
  return terms;
}

/** The caller's guesses, less those that the workspace has no part of. They are dropped before they can sway anything. */
export function foundGuesses(snapshot: Snapshot, guesses = ""): string {
  const has = (text: string) =>
    snapshot.text.postings(text).files.length > 0 ||
    isFound(lookUpStem(snapshot, text, snapshot.text.postings(text)));
  return guesses
    .split(/[\s,;]+/)
    .slice(0, MAX_GUESSES)
    .filter((guess) => termsOf(guess).some(has))
    .join(" ");
}

/** The indexes of the terms, with each written word beside those that stand for it. */
export function ideasOf(terms: readonly Term[]): number[][] {
  return [...groupBy(terms.keys(), (index) => terms[index]?.standsFor ?? terms[index]?.text).values()];
}

function isFound({ forms, paths }: Stem): boolean {
  return paths.length > 0 || forms.some(({ files }) => files.length > 0);
}

function lookUpStem(snapshot: Snapshot, text: string, exact: Postings): Stem {
  const total = snapshot.files.length;
  const words = inflections(snapshot.text, text);
  const forms = words.map((word) => (word === text ? exact : snapshot.text.postings(word)));
  const names = words.map((word) => snapshot.structure.postings(nameTerm(word)));
  const paths = snapshot.byPlaces(pathStems)(text);
  return {
    forms,
    rarity: inverseFrequency(holderCount(forms), total),
    names,
    nameRarity: inverseFrequency(holderCount(names), total),
    paths,
    pathRarity: inverseFrequency(paths.length, total),
  };
}

function holderCount(lists: readonly Postings[]): number {
  if (lists.length === 1) return lists[0]?.files.length ?? 0;
  const holders = new Set<number>();
  for (const { files } of lists) for (const file of files) holders.add(file);
  return holders.size;
}
