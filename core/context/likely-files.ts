import { saturate } from "../search/bm25.ts";
import type { Scope } from "../search/scope.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import type { ContextRequest } from "./context.ts";
import { readPointers } from "./rank/pointers.ts";
import { shortlist } from "./rank/shortlist.ts";
import { foundGuesses, lookUpTerms, type Term } from "./rank/terms.ts";
import { readRequest } from "./request/request.ts";

/** The files that the ranking is likeliest to weigh, by text and path alone: its shortlist, then all other matches. */
export function contextCandidates(
  snapshot: Snapshot,
  { query, terms: guesses }: Pick<ContextRequest, "query" | "terms">,
  scope: Scope,
): IndexedFile[] {
  const request = readRequest(query, foundGuesses(snapshot, guesses));
  const terms = lookUpTerms(snapshot, request.terms);
  const pointers = readPointers(snapshot, request, scope);
  const listed = shortlist(snapshot, request, terms, pointers, scope);
  const named = new Set([...pointers.frames, ...pointers.paths].map(({ file }) => file));
  const scores = textScores(snapshot, terms);
  const standing = ({ id }: IndexedFile) => Number(listed.has(id)) + Number(named.has(id));
  return snapshot.files
    .filter(({ id }) => listed.has(id) || ((scores[id] ?? 0) > 0 && scope.has(id)))
    .sort((a, b) => standing(b) - standing(a) || (scores[b.id] ?? 0) - (scores[a.id] ?? 0));
}

function textScores({ files, text }: Snapshot, terms: readonly Term[]): Float64Array {
  const scores = new Float64Array(files.length);
  for (const { exact, weight, rarity } of terms) {
    exact.files.forEach((file, entry) => {
      const relativeLength = (text.lengths[file] ?? 0) / text.averageLength;
      scores[file] =
        (scores[file] ?? 0) + weight * rarity * saturate(exact.counts[entry] ?? 0, relativeLength);
    });
  }
  return scores;
}
