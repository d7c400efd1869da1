import type { Language } from "../base/languages.ts";
import { SYNTAX, type Syntax } from "./lexical-rules.ts";
import { type Region, regionAt, regionsOf } from "./regions.ts";

export interface Span {
  start: number;
  end: number;
}

/** Tells a file's literal text from its code. It reads the file only when asked, which is seldom. */
export class Places {
  readonly text: string;
  readonly language: Language;
  readonly syntax: Syntax;
  readonly isCode: boolean;
  #regions: Region[] | undefined;

  constructor(text: string, language: Language) {
    this.text = text;
    this.language = language;
    this.syntax = SYNTAX[language] ?? {};
    this.isCode = this.syntax.rules !== undefined && !this.syntax.bareValues;
  }

  /** Whether a span can be replaced by a word without any change to the code. */
  isLiteral({ start, end }: Span): boolean {
    if (!this.isCode) return true;
    const region = this.#regionAt(start);
    return region !== undefined && region.start < start && end <= region.end;
  }

  /** Whether all of it lies outside strings and comments. That may also be markup, as in JSX. */
  isOutside({ start, end }: Span): boolean {
    return !this.#regionAt(start - 1) && !this.#regionAt(end);
  }

  /** The line of an offset up to there, or the end of that if it is long. */
  lineBefore(offset: number): string {
    const before = this.text.slice(Math.max(0, offset - 160), offset);
    return before.slice(before.lastIndexOf("\n") + 1);
  }

  /** The end of a sticky pattern's match at an offset. */
  after(pattern: RegExp, offset: number): number | undefined {
    pattern.lastIndex = offset;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  #regionAt(offset: number): Region | undefined {
    this.#regions ??= regionsOf(this.text, this.language);
    return regionAt(this.#regions, offset);
  }
}
