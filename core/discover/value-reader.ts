import { cached } from "../base/remember.ts";
import { Places, type Span } from "./places.ts";
import { type Expected, isSecret } from "./secret-values.ts";

const OPENING = /(?:[bBrRuUNEL@]|r#)?(\\?(?:"""|'''|["'`]))/y;
/** A string, or an expression that begins with one. */
const NO_BARE_VALUE = /\\?["'`]|(?:[a-z_][\w.]{2,40})?[([]["'][\w-]{2}/y;
const ANCHOR_OR_TAG = /(?:&[\w-]{1,80}|!!(?:str|binary)) +(?!#)/y;
const SCHEME = /(?:Bearer|Basic|Token|Bot|ApiKey) |base64:/iy;
/** `${NAME:-value}` of a shell, and `${name:value}` of Spring. */
const DEFAULTING = /(?:\\?\$\{[\w.-]{1,80}:[-=]?){1,4}/y;

/** What ends a value without quotes, by what precedes it on its line. */
const ENDS = {
  line: /\s|;[A-Z][a-z]{2,20}[\w ]{0,20}=/,
  query: /[\s&#"'`<>)\\]/,
  connection: /[\s;]/,
  list: /[\s,}\]]/,
  call: /[\s,)]/,
  element: /[\s<]/,
  /** Oracle takes a password in the form of a name. */
  statement: /[^\w$#]/,
  default: /[\s}]/,
  user: /\s|@(?=[^\s@]{0,200}(?:\s|$))/,
  word: /[;,.:]?\s|[;,.:]$|,\\?"\w\w|[;&,](?:[A-Z]?[a-z_]{3,30}|[A-Z_]{3,30})=|<\/[a-z]|&quot;/,
};
export type Ending = keyof typeof ENDS;

const SHORTEST = 6;
const LONGEST_WORD = 256;
const TOKEN = /[\w+/=.~%-]*/y;
/** A string with more is a sentence. */
const MOST_SPACES = 4;

/** Reads values where a secret may stand, and collects those that are one. */
export class ValueReader extends Places {
  readonly found: Span[] = [];
  /** The strings of expressions that are judged already, since one expression may hold another. */
  readonly judged = new Set<string>();
  /** Where to search on from. */
  resumeAt = 0;
  /** Tests repeat the same few values. */
  readonly #verdicts = new Map<string, boolean>();

  /** Takes a value with or without quotes. Every `take` method returns whether it found a secret. */
  take(from: number, expected: Expected, ending: Ending): boolean {
    const at = (this.language === "yaml" && this.after(ANCHOR_OR_TAG, from)) || from;
    return (
      this.takeQuoted(at, expected, ending === "default") ||
      (!this.after(NO_BARE_VALUE, at) && this.takeBare(at, expected, ending))
    );
  }

  takeQuoted(at: number, expected: Expected, isDefault = false): boolean {
    const { text } = this;
    OPENING.lastIndex = at;
    const quote = OPENING.exec(text)?.[1];
    if (!quote) return false;
    const start = this.after(SCHEME, OPENING.lastIndex) ?? OPENING.lastIndex;
    if (!isDefault && this.#takeDefault(start, expected)) return true;
    const hasEscapes = quote === '"' || (this.isCode && !this.syntax.rawSingleQuotes);
    let end = start;
    for (let spaces = 0; text.charCodeAt(end) >= 32 && spaces <= MOST_SPACES; ) {
      if (text[end] === " ") spaces++;
      if (quote === "'" && end > start && text.startsWith("''", end)) end += 2;
      else if (text.startsWith(quote, end)) break;
      else end += hasEscapes && text[end] === "\\" && text.charCodeAt(end + 1) > 32 ? 2 : 1;
    }
    const span = { start, end };
    if (!text.startsWith(quote, end) || !this.#isSecret(span, expected, quote !== "'")) return false;
    // In a language without interpolation, backticks in code quote a name.
    if (quote === "`" && this.language === "sql") return false;
    const isWhole = this.isLiteral({ start, end: end + 1 });
    return (isWhole || (this.isOutside(span) && !this.#isBound(at))) && this.#add(span);
  }

  takeBare(at: number, expected: Expected, ending: Ending): boolean {
    const start = this.after(SCHEME, at) ?? at;
    if (ending !== "default" && this.#takeDefault(start, expected)) return true;
    let value = this.#bareValue(start, ending);
    if (value.length < SHORTEST) return false;
    const quote = openQuoteOf(this.lineBefore(start));
    if (quote) value = value.split(quote, 1)[0]?.replace(/\\$/, "") ?? "";
    // Escapes and the ends of strings and comments belong to the code.
    if (this.isCode) value = value.split(/\\|["'`]{1,3}[);,]{0,3}$|\*\//, 1)[0] ?? "";
    const span = { start, end: start + value.length };
    const isLiteral = () => ending === "statement" || this.isLiteral(span);
    return this.#isSecret(span, expected, true) && isLiteral() && this.#add(span);
  }

  #takeDefault(at: number, expected: Expected): boolean {
    const start = this.after(DEFAULTING, at);
    return start !== undefined && this.take(start, expected, "default");
  }

  #isSecret({ start, end }: Span, expected: Expected, mayInterpolate: boolean): boolean {
    if (end - start < SHORTEST) return false;
    const value = this.text.slice(start, end);
    if (mayInterpolate && this.syntax.dollarNames && /^\$\w+(?:->\w+)?$/.test(value)) return false;
    return cached(this.#verdicts, `${expected} ${value}`, () => isSecret(value, expected));
  }

  /** In Vue's `:token="expression"`, the quotes hold code. */
  #isBound(at: number): boolean {
    return /\s(?:[:@#]|v-)[\w.:-]+=$/.test(this.lineBefore(at));
  }

  /** Only a token may be longer than `LONGEST_WORD`. It is not searched again, which keeps the work linear. */
  #bareValue(start: number, ending: Ending): string {
    const ahead = this.text.slice(start, start + LONGEST_WORD);
    const length = ahead.search(ENDS[ending]);
    if (length >= 0 || ahead.length < LONGEST_WORD) return length < 0 ? ahead : ahead.slice(0, length);
    const end = this.after(TOKEN, start) ?? start;
    if (end - start >= LONGEST_WORD) this.resumeAt = Math.max(this.resumeAt, end);
    return this.text.slice(start, end);
  }

  #add(span: Span): true {
    this.found.push(span);
    return true;
  }
}

/** The innermost quote that the start of a line leaves open. */
function openQuoteOf(line: string): string | undefined {
  const open: string[] = [];
  for (const { 0: quote, index } of line.matchAll(/["'`]/g)) {
    const level = open.indexOf(quote);
    if (level >= 0) open.length = level;
    else if (quote !== "'" || !/\w\w/.test(line.slice(Math.max(0, index - 2), index))) open.push(quote);
  }
  return open.at(-1);
}
