import { roleOf } from "../base/file-role.ts";
import { declaresTerm } from "../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { rounded, saturate } from "./bm25.ts";
import type { ClauseMatches } from "./clause-matches.ts";
import { pathIndex } from "./path-index.ts";
import type { Scope } from "./scope.ts";
import { ASK_WEIGHTS } from "./weights.ts";

export interface Candidate {
  file: IndexedFile;
  /** What the file adds to the score of each of its hits. */
  score: number;
  /** How many clauses its text or path may hold. */
  held: number;
  /** How many clauses its path holds. */
  heldByPath: number;
  /** The query is the end of its path. */
  isNamed: boolean;
  declaresName: boolean;
}

/** The files that may have a hit, the most promising first. */
export function findCandidates(
  snapshot: Snapshot,
  scope: Scope,
  matches: readonly ClauseMatches[],
  asked: { name: string; path: string },
): Candidate[] {
  const { lengths, averageLength } = snapshot.text;
  const declarers = new Set(
    [asked.name, asked.name.slice(asked.name.lastIndexOf(".") + 1)].flatMap(
      (name) => snapshot.structure.postings(declaresTerm(name)).files,
    ),
  );
  const named = new Set(snapshot.byPlaces(pathIndex).endingWith(asked.path));
  const ids = new Set([...declarers, ...named]);
  for (const { counts, inPath } of matches)
    for (const id of [...counts.keys(), ...inPath.keys()]) ids.add(id);

  const totalRarity = matches.reduce((sum, { rarity }) => sum + rarity, 0);
  const candidates: Candidate[] = [];
  for (const id of ids) {
    if (!scope.has(id) || matches.some(({ clause, counts }) => clause.quoted && !counts.has(id))) continue;
    const file = snapshot.file(id);
    const relativeLength = (lengths[id] ?? 0) / averageLength;
    let score = 0;
    let held = 0;
    let heldByPath = 0;
    for (const { counts, inPath, rarity } of matches) {
      const inText = saturate(counts.get(id) ?? 0, relativeLength) / saturate(Number.MAX_SAFE_INTEGER);
      score +=
        ((ASK_WEIGHTS.file * inText + ASK_WEIGHTS.path * (inPath.get(id) ?? 0)) * rarity) / totalRarity;
      if (counts.has(id) || inPath.has(id)) held++;
      if (inPath.has(id)) heldByPath++;
    }
    candidates.push({
      file,
      score: rounded(score + ASK_WEIGHTS.role[roleOf(file.path)]),
      held,
      heldByPath,
      isNamed: named.has(id),
      declaresName: declarers.has(id),
    });
  }
  const promise = ({ isNamed, declaresName, held }: Candidate) => (isNamed || declaresName ? Infinity : held);
  return candidates.sort((a, b) => promise(b) - promise(a) || b.score - a.score || a.file.id - b.file.id);
}
