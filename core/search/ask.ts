import type { Ask, AskInput } from "../api/ask.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { rounded } from "./bm25.ts";
import { type Candidate, findCandidates } from "./candidates.ts";
import { ClauseMatches } from "./clause-matches.ts";
import { type FoundLine, toHit } from "./hit.ts";
import { LineScorer, type ScoredLine } from "./line-scores.ts";
import { parseQuery, partsOf } from "./query.ts";
import type { Scope } from "./scope.ts";
import { countLines } from "./total.ts";
import { ASK_WEIGHTS } from "./weights.ts";

/** Files are weighed from the index this many at a time, and further ones only while hits are lacking. */
const FILES_PER_ROUND = 200;
/** The index knows lines but not word order, so candidates have to be read. This bounds how many. */
export const MAX_FILES_READ = 1000;
/** With three or more words, hits that have this share of them follow those that have all. */
const NEAR_MISS_SHARE = 2 / 3;
/** In a file, lines that score this far below a full match, when it has one, are only that match's surroundings. */
const SURROUNDINGS_MARGIN = ASK_WEIGHTS.coverage / 8;

export interface SearchRequest {
  query: string;
  scope: Scope;
  kind?: AskInput["kind"];
  limit: number;
}

export type SearchResult = Omit<Ask, "complete" | "searchedFiles">;

export function search(snapshot: Snapshot, request: SearchRequest): Promise<SearchResult> {
  return new Search(snapshot, request).run();
}

/** The files that a search would examine, the most promising first. It needs none of them parsed. */
export function candidateFiles(snapshot: Snapshot, request: SearchRequest): IndexedFile[] {
  return new Search(snapshot, request).candidates().map(({ file }) => file);
}

class Search {
  readonly #snapshot: Snapshot;
  readonly #request: SearchRequest;
  readonly #matches: ClauseMatches[];
  readonly #scorer: LineScorer;
  /** In order, and one more than the limit, to know whether there are more. */
  #best: FoundLine[] = [];
  #filesRead = 0;
  #capped = false;

  constructor(snapshot: Snapshot, request: SearchRequest) {
    this.#snapshot = snapshot;
    this.#request = request;
    this.#matches = parseQuery(request.query).map((clause) => new ClauseMatches(snapshot, clause));
    this.#scorer = new LineScorer(request.query, this.#matches);
  }

  candidates(): Candidate[] {
    const { query, scope } = this.#request;
    const asked = { name: this.#scorer.name, path: query.trim().replaceAll("\\", "/") };
    return this.#matches.length > 0 ? findCandidates(this.#snapshot, scope, this.#matches, asked) : [];
  }

  async run(): Promise<SearchResult> {
    const { limit } = this.#request;
    const candidates = this.candidates();
    for (let start = 0; start < candidates.length && !this.#capped; start += FILES_PER_ROUND) {
      if (start > 0 && this.#hasEnoughFor(candidates[start])) break;
      await this.#examine(candidates.slice(start, start + FILES_PER_ROUND));
    }

    const hasAll = this.#best.some((found) => this.#isFull(found));
    const found = hasAll ? this.#best.filter((line) => this.#isNearlyFull(line)) : this.#best;
    const clauses = this.#matches.toSorted((a, b) => b.rarity - a.rarity).map(({ clause }) => clause);
    const needles = [...clauses.map((clause) => clause.text), ...clauses.flatMap(partsOf)];
    const match = hasAll ? "all" : "any";
    const total = found.length > limit ? await this.#count(candidates, match) : 0;
    return {
      match,
      total: Math.max(total, found.length),
      hits: found.slice(0, limit).map((line) => toHit(line, this.#snapshot.declarations(line.file), needles)),
      terms: this.#matches.map(({ clause }) => clause.text),
      truncated: found.length > limit,
      capped: this.#capped,
    };
  }

  async #count(candidates: readonly Candidate[], match: Ask["match"]): Promise<number> {
    if (this.#request.kind === undefined) {
      const { count, isExact } = await countLines(
        this.#snapshot,
        this.#matches,
        candidates,
        match,
        MAX_FILES_READ,
      );
      this.#capped ||= !isExact;
      return count;
    }
    const counts = (line: { held: number }) => match === "any" || this.#isFull(line);
    return candidates.reduce(
      (sum, one) => sum + (counts(one) ? this.#linesOf(one).filter(counts).length : 0),
      0,
    );
  }

  #hasEnoughFor(next: Candidate | undefined): boolean {
    const last = this.#best[this.#request.limit];
    if (!next || (last && (this.#isFull(last) || !this.#isFull(next)))) return true;
    return !this.#isNearlyFull(next) && this.#best.some((found) => this.#isFull(found));
  }

  /**
   * Reads files in order of the best score that each could have, until none could enter the answer. Working out
   * that score takes a file's lines and declarations, so it waits until a rougher bound no longer rules the file out.
   */
  async #examine(candidates: readonly Candidate[]): Promise<void> {
    const waiting = candidates.toSorted((a, b) => ceilingOf(a) - ceilingOf(b));
    /** Each file with the best line that it could have. The highest comes last. */
    const bounds: { candidate: Candidate; bound: FoundLine }[] = [];
    for (;;) {
      const last = this.#best[this.#request.limit];
      const next = waiting.at(-1);
      const mayBeat = (line: FoundLine | undefined) =>
        next && (!line || !this.#isFull(line) || rounded(ceilingOf(next)) >= rounded(line.score));
      if (next && mayBeat(bounds.at(-1)?.bound) && mayBeat(last)) {
        waiting.pop();
        const bound = this.#boundOf(next);
        if (!bound) continue;
        const place = bounds.findLastIndex((other) => this.#order(other.bound, bound) > 0) + 1;
        bounds.splice(place, 0, { candidate: next, bound });
        continue;
      }
      const best = bounds.pop();
      if (!best || (last && this.#order(best.bound, last) > 0)) return;
      this.#capped = ++this.#filesRead > MAX_FILES_READ;
      if (this.#capped) return;
      await this.#read(best.candidate);
    }
  }

  #boundOf(candidate: Candidate): FoundLine | undefined {
    let bound: FoundLine | undefined;
    for (const line of this.#linesOf(candidate)) if (!bound || this.#order(line, bound) < 0) bound = line;
    return bound;
  }

  async #read(candidate: Candidate): Promise<void> {
    const text = await this.#snapshot.lines(candidate.file);
    if (!text) return;
    const kept = this.#request.limit + 1;
    const lines = this.#withoutSurroundings(this.#linesOf(candidate, text).sort(this.#order)).slice(0, kept);
    const spread = lines.map((line, rank) => ({ ...line, score: line.score - repeatPenalty(rank) }));
    this.#best = [...this.#best, ...spread].sort(this.#order).slice(0, kept);
  }

  #linesOf(candidate: Candidate, text?: readonly string[]): FoundLine[] {
    const { file, isNamed, heldByPath } = candidate;
    const locate = ({ line, score, held, declaration }: ScoredLine): FoundLine => {
      return { line, held, declaration, file, score: score + candidate.score, text: text?.[line - 1] ?? "" };
    };
    const lines = this.#scorer.score(file.id, this.#snapshot.declarations(file), text).map(locate);
    const wordCount = this.#matches.length;
    const standsForFile = this.#request.kind === "file" || !lines.some((line) => this.#isFull(line));
    if (isNamed || (heldByPath === wordCount && (standsForFile || !text))) {
      const score = isNamed ? ASK_WEIGHTS.namesFile + ASK_WEIGHTS.coverage : ASK_WEIGHTS.coverage;
      lines.push({ ...locate({ line: 1, score, held: wordCount }), byPathOnly: true });
    }
    return lines.filter((line) => isOfKind(line, this.#request.kind));
  }

  #withoutSurroundings(lines: FoundLine[]): FoundLine[] {
    const [best] = lines;
    if (!best) return lines;
    const distinct = lines.filter((line) => line.byPathOnly || line.line !== 1 || !best.byPathOnly);
    if (this.#matches.length === 1) return distinct;
    const floor = Math.min(
      best.score,
      ...lines
        .filter((line) => !line.declaration)
        .slice(0, 1)
        .map((line) => line.score),
    );
    return distinct.filter((line) => line.score >= floor - SURROUNDINGS_MARGIN);
  }

  #isFull({ held }: { held: number }): boolean {
    return held === this.#matches.length;
  }

  #isNearlyFull({ held }: { held: number }): boolean {
    return held >= this.#matches.length * NEAR_MISS_SHARE;
  }

  readonly #order = (a: FoundLine, b: FoundLine): number =>
    Number(this.#isFull(b)) - Number(this.#isFull(a)) ||
    rounded(b.score) - rounded(a.score) ||
    a.file.id - b.file.id ||
    a.line - b.line;
}

/** No hit in the file can score more. */
function ceilingOf({ score, isNamed, declaresName }: Candidate): number {
  const { coverage, verbatim, definition, declaresWords, namesFile } = ASK_WEIGHTS;
  const ofLine = verbatim + (declaresName ? definition : declaresWords);
  return score + coverage + Math.max(ofLine, isNamed ? namesFile : 0);
}

/** It levels off, so that a file's tenth exact match still beats another file's loose one. */
function repeatPenalty(rank: number): number {
  return ASK_WEIGHTS.repeat * Math.log2(1 + rank);
}

export function isOfKind({ declaration, byPathOnly }: FoundLine, kind: AskInput["kind"]): boolean {
  if (kind === undefined) return true;
  if (byPathOnly) return kind === "file";
  return declaration ? kind === "symbol" || kind === declaration.kind : kind === "text";
}
