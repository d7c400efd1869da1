// Razor has no closing delimiter: where code ends follows from C#'s brackets and HTML's tags. So the two are scanned
// together, each handing over to the other. `rules.ts` explains the marks that stand for tags and members.
import { LiftedCode } from "../lifted.ts";
import { DIRECTIVES, type Value, valueKind } from "./syntax.ts";

export interface Tag {
  name: string;
  offset: number;
  /** The values as they are written. */
  attributes: Map<string, string>;
}

/** Where code ends: with the bracket that it starts with, with a statement, or before a quote. */
type End = "bracket" | "statement" | '"' | "'";

/** Of markup and code in each other. What lies deeper is taken for text. */
const MAX_DEPTH = 200;
const VOID = /^(?:doctype|area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i;
const CONTROL = /(?:if|for|foreach|while|switch|lock|using|await foreach|await using)\s*\(|(?:try|do)\s*\{/y;
const CONTINUATION = /(?:else\s*\{|else\s+if\b|catch\s*[({]|catch when\b|finally\s*\{)/y;
const NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
const MEMBER = /[?!]?\.[\p{L}_][\p{L}\p{N}_]*/uy;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const RAZOR_COMMENT = /@\*[\s\S]*?(?:\*@|$)/y;
const LITERAL =
  /\${0,8}"""[\s\S]*?(?:"""+|$)|@"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/y;
const VALUES = { '"': /[^"]{0,400}/y, "'": /[^']{0,400}/y };
const VALUE_ENDS = { '"': /[@"]/g, "'": /[@']/g };
const BEFORE_BLOCK = /^(?:[)>;{}:]|else|try|finally|do|catch|get|set)$/;

/** Reads a view or component once, for its C# and its tags. */
export class RazorLifter {
  readonly tags: Tag[] = [];
  readonly code: string;
  readonly #text: string;
  readonly #isComponent: boolean;
  readonly #lifted: LiftedCode;
  #at = 0;
  #depth = 0;
  /** A parameter's name has been written, and its value comes next. */
  #awaitsValue = false;

  constructor(text: string, isComponent: boolean) {
    this.#text = text;
    this.#isComponent = isComponent;
    this.#lifted = new LiftedCode(text);
    while (this.#textUntil(/[@<]/g)) this.#tag();
    // The grammar fails on an empty collection, and on one way to open a string.
    this.code = this.#lifted
      .finish()
      .replace(/(?<=[=?(,:>] |\(|return )\[\]/g, "0 ")
      .replaceAll('@$"', '$@"');
  }

  #peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text)?.[0];
  }

  #skip(pattern: RegExp): string | undefined {
    const found = this.#peek(pattern);
    this.#at += found?.length ?? 0;
    return found;
  }

  #copy(pattern: RegExp): string | undefined {
    const found = this.#skip(pattern);
    if (found) this.#lifted.copy(this.#at - found.length, this.#at);
    return found;
  }

  #write(code: string, back = 0): void {
    this.#lifted.write(Math.max(0, this.#at - back), code);
  }

  /** Lifts the code in text, up to a match other than `@`. False at the end of the file. */
  #textUntil(stop: RegExp): boolean {
    for (;;) {
      stop.lastIndex = this.#at;
      const found = stop.exec(this.#text);
      this.#at = found?.index ?? this.#text.length;
      if (found?.[0] !== "@") return found !== null;
      this.#transition();
    }
  }

  /** At a `<`. Returns a tag's name, and by how much it changes the number of open elements. */
  #tag(): [name: string, opens: number] {
    if (this.#skip(/<!--/y)) {
      // A view runs the code in a comment, and a component does not.
      this.#textUntil(this.#isComponent ? /-->/g : /@|-->/g);
      this.#skip(/-->/y);
      return ["", 0];
    }
    const closing = this.#skip(/<\/!?[\w:.-]*\s*>?/y);
    if (closing) return [closing.replace(/[<>/!\s]/g, ""), -1];
    const offset = this.#at++;
    const name = this.#skip(/!?[A-Za-z][\w:.-]*/y)?.replace("!", "");
    if (!name) return ["", 0];
    const isComponent = this.#isComponent && /^(?:\w+\.)*[A-Z]\w*$/.test(name);
    if (isComponent) {
      this.#write("_^=", name.length + 3);
      this.#write(`${name};`, name.length);
    }
    const tag: Tag = { name, offset, attributes: new Map() };
    this.tags.push(tag);
    while (this.#at < this.#text.length && !this.#peek(/\/?>|</y)) this.#attribute(tag, isComponent);
    if (this.#skip(/\/?>/y) === "/>" || (VOID.test(name) && !isComponent)) return [name, 0];
    if (name === "script" || name === "style") this.#textUntil(/@|<\/(?:script|style)/g);
    return [name, 1];
  }

  #attribute(tag: Tag, isOfComponent: boolean): void {
    if (this.#skip(/\s+|@@/y)) return;
    const isDirective = this.#isComponent && this.#peek(/@[a-z][\w:-]*(?=\s*=)|@on\w+:\w+/y);
    if (this.#peek(/@/y) && !isDirective) {
      this.#transition();
      return;
    }
    const name = this.#skip(/@?[^\s=<>/@"']+|[\s\S]/y) ?? "";
    const parameter = isOfComponent && name !== "Context" && /^(?:@bind-)?([A-Z]\w*)$/.exec(name)?.[1];
    if (parameter) this.#write(`${parameter}^=`, parameter.length);
    const quote = this.#skip(/\s*=\s*["']?/y)?.at(-1);
    const isQuoted = quote === '"' || quote === "'";
    const from = this.#at;
    const written = quote ? (this.#peek(isQuoted ? VALUES[quote] : /[^\s>]{0,400}/y) ?? "") : "";
    const kind = valueKind(tag.name, name, written, this.#isComponent, isOfComponent);
    this.#awaitsValue = !!parameter && (kind === "code" || /^@[A-Za-z_(]/.test(written));
    if (parameter && !this.#awaitsValue) this.#write("0;");
    if (kind === "code" && isQuoted) {
      this.#beginValue();
      this.#skip(/@/y);
      this.#code(quote);
      this.#write(";");
    } else if (kind !== "text") this.#plainValue(kind, written.replace(/\/$/, ""));
    if (quote) this.#textUntil(isQuoted ? VALUE_ENDS[quote] : /@|\s|\/?>/g);
    tag.attributes.set(name, this.#text.slice(from, this.#at));
    if (isQuoted) this.#skip(/["']/y);
  }

  #plainValue(kind: Exclude<Value, "text">, value: string): void {
    if (kind === "code") this.#beginValue();
    else this.#write(kind === "model" ? "_=Model." : "var     ", 8);
    this.#lifted.copy(this.#at, this.#at + value.length);
    this.#at += value.length;
    this.#write(";");
  }

  /** An expression is no statement unless it is assigned. */
  #beginValue(): void {
    if (!this.#awaitsValue) this.#write("_=", 2);
    this.#awaitsValue = false;
  }

  /** Markup inside code lasts to the end of its first element. */
  #element(): void {
    const [name, opens] = this.#tag();
    for (let open = opens; open > 0 && this.#textUntil(/[@<]/g); ) {
      const [other, change] = this.#tag();
      if (other.toLowerCase() === name.toLowerCase()) open += change;
    }
  }

  /** At an `@` in markup. */
  #transition(): void {
    if (this.#skip(RAZOR_COMMENT) || this.#skip(/@@|(?<=[\p{L}\p{N}])@(?=[\p{L}\p{N}])/uy)) return;
    const startsLine = this.#peek(/(?<=(?:^|\n)[ \t\uFEFF]{0,80})@/y);
    this.#at++;
    if (this.#depth > MAX_DEPTH) return;
    if (this.#peek(/\{/y)) {
      // Its variables outlive it.
      this.#code("bracket", true);
    } else if (this.#peek(CONTROL)) this.#statement();
    else if (this.#peek(/(?:code|functions)\s*\{/y)) {
      this.#write("class _", 1);
      this.#skip(/\w+\s*/y);
      this.#code("bracket");
    } else if (!this.#isComponent && this.#peek(/helper \w+\s*\(/y)) {
      this.#write("void");
      this.#skip(/\w+/y);
      this.#code("statement");
    } else if (!(startsLine && this.#directive())) this.#expression();
  }

  #directive(): boolean {
    const [, word = "", rest = ""] =
      /^(\w+)(.*)/.exec(this.#peek(/[a-zA-Z]+(?:[ \t].*|(?=\r?\n|$))/y) ?? "") ?? [];
    const directive = DIRECTIVES.get(word);
    if (!directive || (directive.isOfViews && this.#isComponent)) return false;
    if (this.#depth > 0) return word === "section" && this.#section();
    const { before, after } = directive;
    const argument = rest.split(/;|@\*|\/\//, 1)[0]?.trimEnd() ?? "";
    const start = this.#at + word.length;
    if (after !== undefined && argument) {
      this.#write(before ?? "", 1);
      this.#lifted.copy(start + 1, start + argument.length);
      this.#lifted.write(start + argument.length, after);
    }
    // A section's markup may start on its line.
    this.#at = start + (word === "section" ? 0 : argument.length);
    return true;
  }

  /** A section inside code is markup up to its brace. */
  #section(): true {
    this.#depth++;
    for (let open = 0; this.#textUntil(/[@<{}]/g); ) {
      if (this.#skip(/\{/y)) open++;
      else if (!this.#skip(/\}/y)) this.#tag();
      else if (--open <= 0) break;
    }
    this.#depth--;
    return true;
  }

  #statement(): void {
    const isLoop = this.#peek(/do\b/y);
    this.#code("statement");
    for (;;) {
      const end = this.#at;
      while (this.#skip(/\s+/y) || this.#skip(RAZOR_COMMENT) || this.#skip(/\/\/[^@\n]*/y));
      if (!this.#peek(isLoop ? /while\s*\(/y : CONTINUATION)) {
        this.#at = end;
        return;
      }
      this.#code("statement");
      if (isLoop) return;
    }
  }

  #expression(): void {
    if (!this.#peek(/\(/y) && !this.#peek(NAME)) return;
    this.#beginValue();
    if (this.#peek(/\(/y)) this.#code("bracket");
    else {
      this.#copy(/await[ \t]+(?=[\p{L}_])/uy);
      this.#copy(NAME);
      while (this.#copy(MEMBER) || this.#brackets());
    }
    this.#write(";");
  }

  #brackets(): boolean {
    if (!this.#peek(/[?!]?\[|\(/y)) return false;
    this.#copy(/[?!]/y);
    this.#code("bracket");
    return true;
  }

  /** Copies C#, and lifts the markup in it. */
  #code(end: End, dropsBrackets = false): void {
    const text = this.#text;
    /** For each open bracket, whether it holds statements. */
    const open: boolean[] = [];
    let last = ";";
    let from = this.#at + Number(dropsBrackets);
    let tokenEnd = from;
    const interrupt = (read: () => unknown) => {
      // The space before markup is room for its marks.
      if (tokenEnd > from) this.#lifted.copy(from, tokenEnd);
      read();
      from = this.#at;
    };
    this.#depth++;
    let isClosed = false;
    while (this.#at < text.length && !isClosed) {
      const character = text.charAt(this.#at);
      if (character === end && open.length === 0) break;
      if (this.#skip(/\s+/y) || (character === "/" && this.#skip(COMMENT))) continue;
      const startsStatement = open.length > 0 && ";{}:".includes(last) && this.#depth <= MAX_DEPTH;
      if (character === "<" && startsStatement && this.#peek(/<[A-Za-z!/]/y))
        interrupt(() => this.#element());
      else if (character === "@" && !this.#peek(/@\$?"/y)) {
        const isTemplate = this.#peek(/@</y) && !startsStatement;
        interrupt(() => this.#inCode(startsStatement && open.at(-1) === true));
        if (isTemplate) last = ")";
      } else if (this.#literal()) last = '"';
      else {
        const token = this.#skip(/\w+/y) ?? text.charAt(this.#at++);
        if ("([{".includes(token)) open.push(token === "{" && BEFORE_BLOCK.test(last));
        else if (")]}".includes(token)) open.pop();
        last = token;
        isClosed = open.length === 0 && (end === "bracket" || (end === "statement" && ";}".includes(token)));
      }
      tokenEnd = this.#at;
    }
    this.#depth--;
    this.#lifted.copy(from, Math.max(from, this.#at - Number(dropsBrackets && isClosed)));
    if (dropsBrackets) this.#write(";", Number(isClosed));
  }

  /** At an `@` in code. */
  #inCode(startsStatement: boolean): void {
    if (this.#skip(RAZOR_COMMENT)) return;
    if (this.#depth > MAX_DEPTH) this.#at++;
    else if (this.#skip(/@:/y)) {
      while (this.#textUntil(/[@<\n]/g) && !this.#peek(/\n/y)) this.#tag();
    } else if (this.#skip(/@(?=<)/y)) {
      this.#write("_=>{", 1);
      this.#element();
      this.#write(startsStatement ? "};" : "}", 1);
    } else if (startsStatement && !this.#peek(/@\w+\s*=(?!=)/y)) this.#transition();
    // It escapes a keyword, or is needless.
    else if (!this.#copy(/@(?=[a-z]+\b(?![.(]))|@(?=event|base|class|params|object)/y)) this.#at++;
  }

  /** Skips a string or character. The holes of an interpolated string may hold strings themselves. */
  #literal(nesting = 0): boolean {
    const opening = nesting < 8 && this.#skip(/(?:\$@?|@\$)"(?!"")/y);
    if (!opening) return this.#skip(LITERAL) !== undefined;
    const plain = opening.includes("@") ? /(?:[^"{]|""|\{\{)*/y : /(?:[^"{\\\n]|\\.|\{\{)*/y;
    while (this.#skip(plain) !== undefined && this.#skip(/\{/y)) {
      let open = 1;
      while (open > 0 && this.#at < this.#text.length) {
        if (this.#literal(nesting + 1)) continue;
        const character = this.#text.charAt(this.#at++);
        open += Number(character === "{") - Number(character === "}");
      }
    }
    this.#skip(/"/y);
    return true;
  }
}
