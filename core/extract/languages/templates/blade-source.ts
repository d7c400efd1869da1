import { blank } from "../../walk/rules.ts";

/** More brackets that never close are not searched for, since each search reads to the end of the text. */
const MAX_UNCLOSED = 8;
const INERT_ENDS: Record<string, string> = { "{{--": "--}}", "@verbatim": "@endverbatim" };

/** Blanks comments and `@verbatim` blocks, which Blade takes out before it reads anything else. */
function withoutInert(text: string): string {
  const opening = /\{\{--|(?<!@)@verbatim\b/g;
  let kept = "";
  let read = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closer = INERT_ENDS[match[0]] ?? "";
    const found = text.indexOf(closer, opening.lastIndex);
    const end = found < 0 ? text.length : found + closer.length;
    kept += text.slice(read, match.index) + blank(text.slice(match.index, end));
    read = opening.lastIndex = end;
  }
  return kept + text.slice(read);
}

/** A Blade template's text, and where the pieces of PHP in it end. */
export class BladeSource {
  readonly text: string;
  readonly #absent = new Set<string>();
  #unclosed = 0;

  constructor(template: string) {
    this.text = withoutInert(template);
  }

  /** The offset of the next `closer`, if one follows. Offsets must not decrease. */
  find(closer: string, from: number): number | undefined {
    const at = this.#absent.has(closer) ? -1 : this.text.indexOf(closer, from);
    if (at >= 0) return at;
    this.#absent.add(closer);
    return undefined;
  }

  /** The offset after the bracket that closes the one at `from`. */
  afterBrackets(from: number): number | undefined {
    if (this.#unclosed >= MAX_UNCLOSED) return undefined;
    let depth = 0;
    for (let at = from; at < this.text.length; at = this.#afterToken(at)) {
      if (this.text[at] === "(") depth++;
      else if (this.text[at] === ")" && --depth === 0) return at + 1;
    }
    this.#unclosed++;
    return undefined;
  }

  /** The offset of the `?>` that ends a block of PHP, or the end of the text. */
  endOfBlock(from: number): number {
    let at = from;
    while (at < this.text.length && !this.text.startsWith("?>", at)) at = this.#afterToken(at);
    return at;
  }

  /** Steps over a string, a comment or one character. */
  #afterToken(start: number): number {
    const { text } = this;
    const first = text[start];
    let at = start + 1;
    if (first === "'" || first === '"') {
      while (at < text.length && text[at] !== first) at += text[at] === "\\" ? 2 : 1;
      return Math.min(at + 1, text.length);
    }
    if (text.startsWith("/*", start)) return Math.min((this.find("*/", start) ?? Infinity) + 2, text.length);
    if (text.startsWith("//", start))
      while (at < text.length && text[at] !== "\n" && !text.startsWith("?>", at)) at++;
    return at;
  }
}
