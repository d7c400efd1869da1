/** Macros that stand for a keyword, an attribute or nothing derail the grammar. They are known by their capitals and place. */

import { words } from "../../../base/word-lists.ts";
import { blank } from "../../walk/rules.ts";

interface Token {
  text: string;
  from: number;
  to: number;
  /** For `(`, the index of its `)`. */
  closing?: number;
}

/** Comments and directives, which yield no token, then literals, words and signs. */
const TOKEN =
  /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|#(?:\\\r?\n|"[^"\n]*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|.)*)|R"\([\s\S]*?(?:\)"|$)|"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\.\w{0,8}|.)'|\w+|::|->|\S/g;
const COMMENT = /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const MACRO = /^(?:_*[A-Z][A-Z0-9_]{2,}|__[a-z][a-z_]*)$/;
/** The grammar knows these. */
const BUILT_IN = /^__(?:attribute|asm|declspec|typeof|extension|int|try|except|finally)/;
const HAS_CLASS_MACRO = /\b(?:class|struct)\s{1,40}[A-Z_]{2}/;

const TAGS = words("class struct union enum");
const SPECIFIERS = words("static inline extern explicit friend virtual constexpr typedef");
const QUALIFIERS = words("const volatile noexcept override final");
const PRIMITIVES = words("void bool char short int long float double signed unsigned");
const CONTROL = words("if for while switch catch return else do __except");
const ENDS_STATEMENT = words("; { } :");
const FOLLOWS_SIGNATURE = words("{ ; = : -> const override final noexcept");
const MAX_LOOKAHEAD = 40;

const isWord = (text: string) => /^[A-Za-z_]/.test(text) && !text.includes('"');
const isMacro = (text: string) => MACRO.test(text) && !BUILT_IN.test(text);
const isKeyword = (text: string) => TAGS.has(text) || SPECIFIERS.has(text) || QUALIFIERS.has(text);

class MacroEraser {
  readonly #source: string;
  readonly #tokens: Token[] = [];
  readonly #edits: { from: number; text: string }[] = [];
  /** The tokens that are kept, since the statement began. */
  #statement: string[] = [];
  /** The last token of the latest macro that was a whole statement. */
  #statementEnd = -1;
  /** For each open brace, "namespace", "code" or "type" with its name. */
  readonly #braces: string[] = [];

  constructor(source: string) {
    this.#source = source;
    const open: Token[] = [];
    for (const { 0: text, 1: skipped, index } of source.matchAll(TOKEN)) {
      // The grammar ends a macro's body at its first comment.
      if (skipped?.startsWith("#") && skipped.includes("/*"))
        this.#edits.push({
          from: index,
          text: skipped.replace(COMMENT, (it) => (it.startsWith("/*") ? it.replace(/[^\\\r\n]/g, " ") : it)),
        });
      if (skipped !== undefined) continue;
      const token: Token = { text, from: index, to: index + text.length };
      const opening = text === ")" ? open.pop() : undefined;
      if (opening) opening.closing = this.#tokens.length;
      if (text === "(") open.push(token);
      this.#tokens.push(token);
    }
  }

  erase(everywhere: boolean): string {
    for (let at = 0; at < this.#tokens.length; at++) {
      const text = this.#text(at);
      const end = this.#endOf(at);
      if (isMacro(text) && (this.#isInClassHead(at) || (everywhere && this.#isNoise(at, end)))) {
        this.#replace(at, end);
        at = end;
        continue;
      }
      if (everywhere) this.#mend(at, end);
      if (text === "{") this.#braces.push(this.#opened());
      if (text === "}") this.#braces.pop();
      const isLabel = text === ":" && /^(?:public|private|protected|slots|signals)$/.test(this.#before(1));
      if (isLabel || (text !== ":" && ENDS_STATEMENT.has(text))) this.#statement = [];
      else this.#statement.push(text);
    }
    let result = "";
    for (const { from, text } of this.#edits.sort((a, b) => a.from - b.from))
      if (from >= result.length) result += this.#source.slice(result.length, from) + text;
    return result + this.#source.slice(result.length);
  }

  #text(at: number): string {
    return this.#tokens[at]?.text ?? "";
  }

  #before(count: number): string {
    return this.#statement.at(-count) ?? "";
  }

  /** The last token of a macro with its arguments. */
  #endOf(at: number): number {
    return this.#tokens[at + 1]?.closing ?? at;
  }

  #gapAfter(at: number): string {
    return this.#source.slice(this.#tokens[at]?.to, this.#tokens[at + 1]?.from);
  }

  #replace(first: number, last: number, start = ""): void {
    const from = this.#tokens[first]?.from ?? 0;
    const text = blank(this.#source.slice(from, this.#tokens[last]?.to));
    this.#edits.push({ from, text: start + text.slice(start.length) });
  }

  #opened(): string {
    const head = this.#statement;
    if (head.includes("namespace") || head.at(-1) === '"C"') return "namespace";
    const tag = head.findLastIndex((text) => TAGS.has(text));
    return tag >= 0 && !/[)=]/.test(head.slice(tag).join("")) ? `type ${head[tag + 1]}` : "code";
  }

  /** As in `class EXPORT Cart {`, which otherwise parses as a function. */
  #isInClassHead(at: number): boolean {
    if (!TAGS.has(this.#before(1))) return false;
    let name = this.#endOf(at) + 1;
    while (name < at + MAX_LOOKAHEAD && isMacro(this.#text(name)) && this.#isName(this.#endOf(name) + 1))
      name = this.#endOf(name) + 1;
    const after = this.#text(this.#afterName(name));
    return (
      this.#isName(name) && (/^(?:[{:]|final)$/.test(after) || (after === ";" && this.#before(1) === "class"))
    );
  }

  #isName(at: number): boolean {
    return isWord(this.#text(at)) && !isKeyword(this.#text(at));
  }

  /** The token after a name such as `a::B<T>::c`. */
  #afterName(start: number): number {
    let depth = 0;
    let at = start + 1;
    for (; at < start + MAX_LOOKAHEAD; at++) {
      const text = this.#text(at);
      if (text === "<") depth++;
      else if (depth > 0) depth -= Number(text === ">");
      else if (text !== "::" && this.#text(at - 1) !== "::") break;
    }
    return at;
  }

  #isNoise(at: number, end: number): boolean {
    const [previous, next] = [this.#before(1), this.#text(end + 1)];
    const place = this.#braces.at(-1);
    const isCall = end > at;
    if (previous.endsWith('"') && !/^"C(?:\+\+)?"$/.test(previous)) return true;
    // Without an underscore, it may well be the name of a function or a constructor.
    if (isCall && !this.#text(at).includes("_")) return false;
    if (place === "code") return !isCall && previous === "" && this.#precedesDeclaration(end);
    const isLeading =
      previous === "" || previous === ">" || previous.endsWith('"') || SPECIFIERS.has(previous);
    if (isLeading && isCall && next === ";") return previous === "" && this.#holdsNoExpression(at + 1, end);
    if (isLeading && isCall && previous !== ">") return !/^[{:=,]$/.test(next) && !QUALIFIERS.has(next);
    if (isLeading && this.#precedesDeclaration(end)) return true;
    if (FOLLOWS_SIGNATURE.has(next) || isMacro(next)) {
      const qualified = QUALIFIERS.has(previous) ? this.#before(2) : previous;
      if (qualified === ")" || (QUALIFIERS.has(previous) && QUALIFIERS.has(qualified))) return true;
      // As in `int count GUARDED_BY(lock);`.
      const isVariable =
        previous === "]" || (isWord(previous) && !isKeyword(previous) && !PRIMITIVES.has(previous));
      if (isCall && isVariable && /^[\w*&>]/.test(this.#before(2)) && !isKeyword(this.#before(2)))
        return true;
    }
    // As in `int WINAPI main(`.
    const followsType =
      /^[\w*&]/.test(previous) && !isKeyword(previous) && this.#statement.length < MAX_LOOKAHEAD;
    return followsType && this.#isName(end + 1) && this.#text(this.#afterName(end + 1)) === "(";
  }

  /** Whether what follows needs no type before it. */
  #precedesDeclaration(end: number): boolean {
    let at = end + 1;
    if (/^(?:const|volatile)$/.test(this.#text(at))) at++;
    const next = this.#text(at);
    if (/^(?:[}~]|public|private|protected|namespace|template|using|return|if|for|while|)$/.test(next))
      return true;
    if (isKeyword(next) || PRIMITIVES.has(next)) return true;
    if (next === "operator")
      return isWord(this.#text(at + 1)) && !/^(?:new|delete)$/.test(this.#text(at + 1));
    if (!isWord(next)) return false;
    if (
      isMacro(next) &&
      this.#text(at + 1) !== "(" &&
      this.#text(end).includes("_") &&
      this.#gapAfter(end).includes("\n")
    )
      return true;
    const after = this.#afterName(at);
    if (this.#text(after) !== "(")
      return /^[\w*&]/.test(this.#text(after)) && this.#text(after - 1) !== "operator";
    if (isMacro(next)) return this.#gapAfter(end).includes("\n");
    // A constructor has initialisers, or the name of its class.
    const isConstructor =
      after - at === 3 ? this.#text(after - 1) === next : this.#braces.at(-1) === `type ${next}`;
    return isConstructor || this.#text((this.#tokens[after]?.closing ?? at) + 1) === ":";
  }

  #holdsNoExpression(opening: number, closing: number): boolean {
    const held = this.#tokens.slice(opening, Math.min(closing, opening + MAX_LOOKAHEAD));
    return held.some(
      ({ text }, at) => PRIMITIVES.has(text) || (text === "," && /^[(,]$/.test(held[at - 1]?.text ?? "")),
    );
  }

  /** Makes a macro's arguments into expressions, and ends the statement that a macro is. */
  #mend(at: number, end: number): void {
    const [text, previous, next] = [this.#text(at), this.#before(1), this.#text(end + 1)];
    // The grammar reads the default of a nameless pointer as `*=`.
    if (text === "*" && next === "=" && this.#gapAfter(at) !== "") this.#replace(at, at);
    if (this.#braces.at(-1) !== "code") return;
    // As in `if CONSTEXPR (`, and in `container_of(p, struct item, link)`.
    const isTag = text === "struct" && /^(?:,[,)]|\(,)$/.test(previous + this.#text(at + 2));
    if (isTag || (previous === "if" && isMacro(text))) this.#replace(at, at);
    if (end === at || !isWord(text) || CONTROL.has(text)) return;
    const isType = PRIMITIVES.has(this.#text(end - 1)) && /^[(,]$/.test(this.#text(end - 2));
    if (isType && (isMacro(text) || text === "va_arg")) this.#replace(end - 1, end - 1, "0");
    if (previous !== "" && at !== this.#statementEnd + 1) return;
    // `for_each(item, list) {` is a loop. As a call and a block it parses.
    const gap = this.#gapAfter(end);
    if (next !== "{" && !(isMacro(text) && /^[\w}]/.test(next) && gap.includes("\n"))) return;
    this.#statementEnd = end;
    const held = this.#tokens.slice(at + 2, Math.min(end, at + MAX_LOOKAHEAD));
    const isExpression = !held.some(
      (token, place) => isWord(token.text) && isWord(held[place + 1]?.text ?? ""),
    );
    if (isExpression && /[ \t]$/.test(gap))
      this.#edits.push({ from: (this.#tokens[end + 1]?.from ?? 0) - 1, text: ";" });
    else if (end < at + MAX_LOOKAHEAD) this.#replace(at, end);
  }
}

/** Erases the macros between `class` and a name, which the grammar misreads without reporting an error. */
export function eraseClassMacros(text: string): string {
  return HAS_CLASS_MACRO.test(text) ? new MacroEraser(text).erase(false) : text;
}

export function eraseMacros(text: string): string {
  return new MacroEraser(text).erase(true);
}
