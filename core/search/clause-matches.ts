import { commonLines } from "../base/ranges.ts";
import type { Postings } from "../store/postings.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { inverseFrequency } from "./bm25.ts";
import { inflections } from "./english.ts";
import { pathIndex } from "./path-index.ts";
import { type Clause, isSimple, partsOf } from "./query.ts";
import { ASK_WEIGHTS } from "./weights.ts";

/** Where one clause may occur, as far as the index can tell. */
export class ClauseMatches {
  readonly clause: Clause;
  /** By file id: about how often the text holds it. */
  readonly counts = new Map<number, number>();
  /** By file id: how well the path holds it, from 0 to 1. */
  readonly inPath: Map<number, number>;
  readonly rarity: number;
  /** Any of these will do for a simple clause, and all must share a line for any other. */
  readonly #postings: Postings[];
  /** By file id: the lines that hold all the parts. */
  readonly #shared = new Map<number, number[]>();
  /** The clause as one term, which finds `getuser` for `getUser` although it has no parts. */
  #whole: Postings | undefined;

  constructor(snapshot: Snapshot, clause: Clause) {
    this.clause = clause;
    const parts = partsOf(clause);
    const terms = isSimple(clause) ? inflections(snapshot.text, parts[0] ?? "") : parts;
    this.#postings = terms.map((term) => snapshot.text.postings(term));
    if (isSimple(clause)) this.#countAny();
    else this.#countAll(snapshot);
    this.inPath = clause.quoted ? new Map() : pathsWithAll(snapshot, parts);
    this.rarity = inverseFrequency(this.counts.size, snapshot.files.length);
  }

  /** The lines of a file that may hold the clause, each with how closely. */
  linesIn(file: number): Map<number, number> {
    if (!this.counts.has(file)) return new Map();
    const lines = new Map<number, number>();
    if (!isSimple(this.clause)) {
      for (const line of this.#shared.get(file) ?? []) lines.set(line, 1);
      for (const line of this.#whole?.linesIn(file) ?? []) lines.set(line, 1);
      return lines;
    }
    this.#postings.forEach((postings, index) => {
      for (const line of postings.linesIn(file)) {
        if (!lines.has(line)) lines.set(line, index === 0 ? 1 : ASK_WEIGHTS.inflection);
      }
    });
    return lines;
  }

  #countAny(): void {
    this.#postings.forEach(({ files, counts }, index) => {
      const worth = index === 0 ? 1 : ASK_WEIGHTS.inflection;
      files.forEach((file, entry) => {
        this.counts.set(file, (this.counts.get(file) ?? 0) + worth * (counts[entry] ?? 0));
      });
    });
  }

  #countAll(snapshot: Snapshot): void {
    this.#postings.sort((a, b) => a.files.length - b.files.length);
    for (const file of this.#postings[0]?.files ?? []) {
      if (!this.#postings.every((postings) => postings.has(file))) continue;
      const shared = this.#sharedLines(file);
      if (shared.length === 0) continue;
      this.#shared.set(file, shared);
      this.counts.set(file, shared.length * ASK_WEIGHTS.partsOnly);
    }
    const [word, ...others] = this.clause.words;
    if (!word?.whole || others.length > 0) return;
    this.#whole = snapshot.text.postings(word.whole);
    const { files, counts } = this.#whole;
    files.forEach((file, entry) => {
      this.counts.set(file, (this.counts.get(file) ?? 0) + (counts[entry] ?? 0));
    });
  }

  #sharedLines(file: number): number[] {
    let shared: number[] | undefined;
    for (const postings of this.#postings) {
      const lines = postings.linesIn(file);
      shared = commonLines(shared ?? lines, lines);
      if (shared.length === 0) break;
    }
    return shared ?? [];
  }
}

function pathsWithAll(snapshot: Snapshot, parts: readonly string[]): Map<number, number> {
  const paths = snapshot.byPlaces(pathIndex);
  let strengths = new Map(paths.holdingAll(parts).map((file) => [file, 0]));
  for (const part of parts) {
    const next = new Map<number, number>();
    for (const { file, nameShare, inFolder } of paths.matches(part, strengths.keys())) {
      const gained = nameShare || (inFolder ? ASK_WEIGHTS.folder / parts.length : 0);
      next.set(file, Math.min(1, (strengths.get(file) ?? 0) + gained));
    }
    strengths = next;
  }
  return strengths;
}
