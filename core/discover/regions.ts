import { partitionPoint } from "../base/binary-search.ts";
import type { Language } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import { type Rule, SYNTAX } from "./lexical-rules.ts";

/** Offsets count UTF-16 units, and take in the delimiters. */
export interface Region {
  start: number;
  end: number;
  kind: "string" | "comment";
}

/** Interpolations that nest deeper are read as text. */
const MAX_DEPTH = 16;
const PARTNERS: Record<string, string> = { "{": "}", "(": ")" };

/**
 * The strings and comments of a text, in order. All else is code, or plain text in a language that has no
 * code. An interpolation is code, and so divides its string.
 */
export function regionsOf(text: string, language: Language): Region[] {
  const rules = SYNTAX[language]?.rules;
  if (!rules) return [];
  const lexer = new Lexer(text, rules);
  lexer.readCode(0, 0);
  return lexer.regions;
}

/** The region that holds an offset. */
export function regionAt(regions: readonly Region[], offset: number): Region | undefined {
  const region = regions[partitionPoint(regions, ({ end }) => end <= offset)];
  return region && region.start <= offset ? region : undefined;
}

class Lexer {
  readonly regions: Region[] = [];
  private readonly text: string;
  private readonly rules: readonly Rule[];

  constructor(text: string, rules: readonly Rule[]) {
    this.text = text;
    this.rules = rules;
  }

  /** Reads to the end of the text, or up to the partner of `bracket`. Returns where it stopped. */
  readCode(from: number, depth: number, bracket?: string): number {
    const heredocs: [Rule, string][] = [];
    let unclosed = 1;
    for (let at = from; ; ) {
      const match = find(openingsOf(this.rules, depth > 0 || heredocs.length > 0), this.text, at);
      if (!match) return this.text.length;
      const [opening] = match;
      const rule = this.rules[match.indexOf(opening, 1) - 1];
      at = match.index + opening.length;
      if (rule?.heredoc) heredocs.push([rule, opening]);
      else if (rule) at = this.readRegion(rule, opening, match.index, at, depth);
      else if (opening === "\n") {
        for (const [rule, opening] of heredocs.splice(0)) at = this.readRegion(rule, opening, at, at, depth);
      } else if (opening === bracket) unclosed++;
      else if (bracket && opening === PARTNERS[bracket] && --unclosed === 0) return match.index;
    }
  }

  private readRegion(rule: Rule, opening: string, first: number, from: number, depth: number): number {
    const stops = stopsOf(rule, opening);
    let [start, at, unclosed] = [first, from, 1];
    while (stops && unclosed > 0) {
      const match = find(stops, this.text, at);
      at = match ? match.index + match[0].length : this.text.length;
      if (!match) break;
      const [, skipped, code, closing, nested] = match;
      if (skipped) continue;
      if (code) {
        if (depth >= MAX_DEPTH) continue;
        this.add(rule, start, at);
        start = this.readCode(at, depth + 1, code.at(-1));
        at = start + 1;
      } else if (closing !== undefined) unclosed--;
      else if (nested) unclosed++;
      else [at, unclosed] = [match.index, 0];
    }
    this.add(rule, start, at);
    return at;
  }

  private add({ kind }: Rule, start: number, end: number): void {
    if (start >= end) return;
    if (kind !== "script") {
      this.regions.push({ start, end, kind });
      return;
    }
    const from = start + this.text.slice(start, end).indexOf(">") + 1;
    for (const region of regionsOf(this.text.slice(from, end), "javascript")) {
      this.regions.push({ ...region, start: from + region.start, end: from + region.end });
    }
  }
}

function find(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

const openings = new Map<readonly Rule[], [RegExp, RegExp]>();

/** One group for each rule. Brackets and line ends matter only in an interpolation and before a heredoc. */
function openingsOf(rules: readonly Rule[], withBrackets: boolean): RegExp {
  const patterns = cached(openings, rules, (): [RegExp, RegExp] => {
    const source = rules.map((rule) => `(${rule.open.source})`).join("|");
    return [new RegExp(source, "g"), new RegExp(`${source}|[{}()\\n]`, "g")];
  });
  return patterns[withBrackets ? 1 : 0];
}

const fixedStops = new Map<Rule, RegExp>();

/** Finds what is skipped, an interpolation, the closing, a nested opening, or the end of the line. */
function stopsOf(rule: Rule, opening: string): RegExp | undefined {
  const known = fixedStops.get(rule);
  if (known || !rule.close) return known;
  const close = typeof rule.close === "function" ? rule.close(opening) : rule.close.source;
  const nested = rule.kind === "comment" ? rule.open.source : `\\${opening.at(-1)}`;
  const parts = [rule.skip?.source, rule.code?.source, close, rule.nests ? nested : undefined];
  const source = parts.map((part) => `(${part ?? "(?!)"})`).join("|");
  const stops = new RegExp(rule.oneLine ? `${source}|\\r?\\n` : source, "g");
  if (typeof rule.close !== "function") fixedStops.set(rule, stops);
  return stops;
}
