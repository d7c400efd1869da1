import { cached } from "../base/remember.ts";
import { fold, wordsOf } from "../base/terms.ts";
import { type Declaration, qualifiedName } from "../extract/facts.ts";
import type { ClauseMatches } from "./clause-matches.ts";
import { stemOf } from "./english.ts";
import { type Clause, isSimple, partsOf, squeeze, withPlainSpaces } from "./query.ts";
import { ASK_WEIGHTS } from "./weights.ts";

const NEARBY_LINES = 3;
/** Words this far apart still belong to one hit. */
const STRETCH_LINES = 40;

export interface ScoredLine {
  line: number;
  score: number;
  /** How many clauses the line, its surroundings or the path hold. */
  held: number;
  declaration?: Declaration;
}

/** Scores the lines of one file after another against a query. */
export class LineScorer {
  readonly #matches: readonly ClauseMatches[];
  readonly #totalRarity: number;
  readonly #verbatim: string;
  /** The query read as a name, with `::` and the like turned to dots. */
  readonly name: string;
  readonly #stems: Set<string>;
  readonly #overlaps = new Map<string, number>();

  constructor(query: string, matches: readonly ClauseMatches[]) {
    this.#matches = matches;
    this.#totalRarity = matches.reduce((sum, { rarity }) => sum + rarity, 0);
    const unquoted = query.trim().replace(/^"(.*)"$/s, "$1");
    this.#verbatim = withPlainSpaces(unquoted);
    this.name = unquoted.replace(/\(\)$/, "").replace(/::|->|\\|(?<=.)#/g, ".");
    this.#stems = new Set(matches.flatMap(({ clause }) => partsOf(clause).map(stemOf)));
  }

  /** Without the file's `text`, whatever only the text could tell is assumed to match, which gives an upper bound. */
  score(file: number, declarations: readonly Declaration[], text?: readonly string[]): ScoredLine[] {
    const found = this.#matches.map((matches) => {
      const lines = matches.linesIn(file);
      return text && !isSimple(matches.clause) ? confirm(matches.clause, lines, text) : lines;
    });
    const distinct = new Set<number>();
    for (const lines of found) for (const line of lines.keys()) distinct.add(line);
    const declared = new Map<number, { declaration: Declaration; worth: number }>();
    for (const declaration of declarations) {
      const { line } = declaration;
      if (!distinct.has(line) && !this.#isAskedFor(declaration)) continue;
      const worth = this.#worthOf(declaration);
      if (worth > (declared.get(line)?.worth ?? 0)) declared.set(line, { declaration, worth });
    }

    for (const line of declared.keys()) distinct.add(line);
    const lines = [...distinct].sort((a, b) => a - b);
    const scored = lines.map((line): ScoredLine => ({ line, score: 0, held: 0 }));
    this.#matches.forEach((matches, index) => {
      this.#addCoverage(scored, matches, found[index] ?? new Map(), matches.inPath.has(file));
    });
    for (const entry of scored) {
      const { declaration, worth = 0 } = declared.get(entry.line) ?? {};
      const isAskedFor = declaration !== undefined && this.#isAskedFor(declaration);
      if (isAskedFor) Object.assign(entry, { score: ASK_WEIGHTS.coverage, held: this.#matches.length });
      const isVerbatim = !text || withPlainSpaces(text[entry.line - 1] ?? "").includes(this.#verbatim);
      entry.score += worth + (isVerbatim || isAskedFor ? ASK_WEIGHTS.verbatim : 0);
      entry.declaration = declaration;
    }
    return scored.filter((entry) => entry.held >= 0);
  }

  /** `scored` is in line order. A line that lacks a quoted phrase in its stretch is marked with a negative `held`. */
  #addCoverage(
    scored: ScoredLine[],
    matches: ClauseMatches,
    found: Map<number, number>,
    inPath: boolean,
  ): void {
    const firm: number[] = [];
    for (const [line, worth] of found) if (worth > ASK_WEIGHTS.scatteredParts) firm.push(line);
    firm.sort((a, b) => a - b);
    let next = 0;
    for (const entry of scored) {
      while ((firm[next] ?? Infinity) < entry.line) next++;
      const distance = Math.min(
        (firm[next] ?? Infinity) - entry.line,
        entry.line - (firm[next - 1] ?? -Infinity),
      );
      let around = 0;
      if (distance <= STRETCH_LINES) around = ASK_WEIGHTS.inSameStretch;
      if (distance <= NEARBY_LINES || inPath) around = ASK_WEIGHTS.nearby;
      const worth = Math.max(found.get(entry.line) ?? 0, around);
      entry.score += (ASK_WEIGHTS.coverage * worth * matches.rarity) / this.#totalRarity;
      if (around > 0) entry.held++;
      else if (matches.clause.quoted) entry.held = -Infinity;
    }
  }

  #isAskedFor(declaration: Declaration): boolean {
    const asked = this.name;
    if (asked.length < declaration.name.length) return false;
    if (asked.length === declaration.name.length) return fold(asked) === fold(declaration.name);
    return asked.includes(".") && `.${fold(qualifiedName(declaration))}`.endsWith(`.${fold(asked)}`);
  }

  #worthOf(declaration: Declaration): number {
    const kindWorth = ASK_WEIGHTS.kind[declaration.kind] ?? 1;
    if (this.#isAskedFor(declaration)) {
      const caseWorth = this.name.endsWith(declaration.name) ? 1 : ASK_WEIGHTS.otherCase;
      return ASK_WEIGHTS.definition * kindWorth * caseWorth;
    }
    return ASK_WEIGHTS.declaresWords * kindWorth * this.#overlapWith(declaration.name);
  }

  /** How far a name and the query have the same stems, from 0 to 1. */
  #overlapWith(name: string): number {
    return cached(this.#overlaps, name, () => {
      const stems = new Set<string>();
      for (const { parts } of wordsOf(name)) for (const part of parts) stems.add(stemOf(part));
      const shared = [...stems].filter((stem) => this.#stems.has(stem)).length;
      return shared === 0 ? 0 : Math.sqrt((shared / stems.size) * (shared / this.#stems.size));
    });
  }
}

/** Reads the lines that have all of a clause's parts, to see whether the parts stand together. */
function confirm(clause: Clause, lines: Map<number, number>, text: readonly string[]): Map<number, number> {
  const typed = withPlainSpaces(clause.text);
  const squeezed = squeeze(clause.text);
  const confirmed = new Map<number, number>();
  for (const line of lines.keys()) {
    const content = text[line - 1] ?? "";
    if (withPlainSpaces(content).includes(typed)) confirmed.set(line, 1);
    else if (clause.quoted) continue;
    else if (squeeze(content).includes(squeezed)) confirmed.set(line, ASK_WEIGHTS.inflection);
    else confirmed.set(line, ASK_WEIGHTS.scatteredParts);
  }
  return confirmed;
}
