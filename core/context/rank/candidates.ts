import type { FileRole } from "../../base/file-role.ts";
import type { Declaration } from "../../extract/facts.ts";
import { saturate } from "../../search/bm25.ts";
import type { Postings } from "../../store/postings.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { TERM_WEIGHTS } from "../weights.ts";
import { cutPassages, type Passage } from "./passages.ts";
import { fileRoles } from "./roles.ts";
import { ideasOf, type Term } from "./terms.ts";

/** What one term is worth in one file, before a view weighs it. */
export interface TermMatch {
  /** The line of each occurrence of any inflection, ascending. */
  lines: number[];
  exact: number;
  stemmed: number;
  inNames: number;
  inFileName: number;
  inFolders: number;
}

export interface ScoredPassage extends Passage {
  /** Term indexes, and at the same position each one's worth here. */
  terms: number[];
  worths: number[];
}

/** A shortlisted file, with all that the index says of the request's terms in it. */
export interface Candidate {
  file: IndexedFile;
  role: FileRole;
  declarations: readonly Declaration[];
  /** By term index. */
  matches: (TermMatch | undefined)[];
  /** The share of its name's parts that the request has. */
  nameCoverage: number;
  passages: ScoredPassage[];
}

const TYPICAL_PASSAGE_LINES = 25;
/** The index does not know where a file ends, so its last passage is taken to run on this far. */
const LINES_PAST_LAST_MATCH = 12;

export function gatherCandidates(
  snapshot: Snapshot,
  terms: readonly Term[],
  files: Iterable<number>,
): Candidate[] {
  const role = snapshot.byPlaces(fileRoles);
  const byFile = new Map<number, Candidate>();
  for (const id of files) {
    const file = snapshot.file(id);
    const declarations = snapshot.declarations(file);
    const matches = new Array(terms.length).fill(undefined);
    byFile.set(id, { file, role: role(id), declarations, matches, nameCoverage: 0, passages: [] });
  }
  terms.forEach((term, index) => void addTerm(snapshot, byFile, term, index));
  for (const candidate of byFile.values()) candidate.passages = scorePassages(candidate, terms);
  discountAlternatives([...byFile.values()], terms);
  return [...byFile.values()];
}

/** A word and those that stand for it are one idea. Where several of them match, all but the best count for little. */
function discountAlternatives(candidates: readonly Candidate[], terms: readonly Term[]): void {
  const ideas = ideasOf(terms).filter((members) => members.length > 1);
  const lesser = (members: readonly number[], worthOf: (term: number) => number) =>
    members
      .filter((term) => worthOf(term) > 0)
      .sort((a, b) => worthOf(b) * (terms[b]?.weight ?? 0) - worthOf(a) * (terms[a]?.weight ?? 0))
      .slice(1);
  for (const members of ideas) {
    for (const { matches, passages } of candidates) {
      for (const field of ["exact", "stemmed", "inNames"] as const) {
        for (const term of lesser(members, (member) => matches[member]?.[field] ?? 0)) {
          const match = matches[term];
          if (match) match[field] *= TERM_WEIGHTS.alternative;
        }
      }
      for (const { terms: present, worths } of passages) {
        if (present.length < 2) continue;
        for (const term of lesser(members, (member) => worths[present.indexOf(member)] ?? 0)) {
          const at = present.indexOf(term);
          worths[at] = (worths[at] ?? 0) * TERM_WEIGHTS.alternative;
        }
      }
    }
  }
}

function addTerm(
  snapshot: Snapshot,
  byFile: Map<number, Candidate>,
  { exact, rarity, stem }: Term,
  index: number,
) {
  const { text, structure } = snapshot;
  const matchIn = ({ matches }: Candidate) => {
    matches[index] ??= { lines: [], exact: 0, stemmed: 0, inNames: 0, inFileName: 0, inFolders: 0 };
    return matches[index];
  };
  const eachEntry = (list: Postings, visit: (match: TermMatch, entry: number, file: number) => void) => {
    list.files.forEach((file, entry) => {
      const candidate = byFile.get(file);
      if (candidate) visit(matchIn(candidate), entry, file);
    });
  };

  eachEntry(exact, (match, entry, file) => {
    match.exact = rarity * saturate(exact.counts[entry] ?? 0, (text.lengths[file] ?? 0) / text.averageLength);
  });
  for (const form of stem.forms) {
    eachEntry(form, (match, entry) => {
      const lines = form.linesAt(entry);
      match.lines = match.lines.length > 0 ? match.lines.concat(lines).sort((a, b) => a - b) : lines;
    });
  }
  for (const form of stem.names) {
    eachEntry(form, (match, entry) => {
      match.inNames += form.counts[entry] ?? 0;
    });
  }
  for (const { file, nameShare, inFolder } of stem.paths) {
    const candidate = byFile.get(file);
    if (!candidate) continue;
    candidate.nameCoverage += nameShare;
    if (nameShare > 0) matchIn(candidate).inFileName = stem.pathRarity;
    if (inFolder) matchIn(candidate).inFolders = stem.pathRarity;
  }
  for (const [file, { matches }] of byFile) {
    const match = matches[index];
    if (!match) continue;
    const nameLength = (structure.lengths[file] ?? 0) / structure.averageLength;
    match.stemmed =
      stem.rarity * saturate(match.lines.length, (text.lengths[file] ?? 0) / text.averageLength);
    match.inNames = stem.nameRarity * saturate(match.inNames, nameLength, 0.5);
  }
}

function scorePassages({ declarations, matches }: Candidate, terms: readonly Term[]): ScoredPassage[] {
  const lastMatch = matches.reduce((last, match) => Math.max(last, match?.lines.at(-1) ?? 0), 0);
  const passages = cutPassages(declarations, lastMatch + LINES_PAST_LAST_MATCH).map(
    ({ start, end, declaration }): ScoredPassage => ({ start, end, declaration, terms: [], worths: [] }),
  );
  matches.forEach((match, term) => {
    const lines = match?.lines ?? [];
    const rarity = terms[term]?.stem.rarity ?? 0;
    let at = 0;
    for (const passage of passages) {
      if (at === lines.length) break;
      const first = at;
      while (at < lines.length && (lines[at] ?? 0) <= passage.end) at++;
      if (at === first) continue;
      const relativeLength = (passage.end - passage.start + 1) / TYPICAL_PASSAGE_LINES;
      passage.terms.push(term);
      passage.worths.push(rarity * saturate(at - first, relativeLength, 0.3));
    }
  });
  return passages;
}

export function passageScore({ terms, worths }: ScoredPassage, weights: readonly number[]): number {
  let score = 0;
  for (let at = 0; at < terms.length; at++) score += (weights[terms[at] ?? 0] ?? 0) * (worths[at] ?? 0);
  return score;
}
