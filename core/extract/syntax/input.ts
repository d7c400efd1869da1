import type { Runtime } from "./runtime.ts";

// The words of `TSLexer`, which every grammar is compiled against, and then those of `wasm/lexer-input.mjs`.
const LOOKAHEAD = 0;
const SYMBOL = 1;
const FIRST_CALLBACK = 2;
const POSITION = 8;
const TOKEN_START = 9;
const TOKEN_END = 10;
const TEXT_START = 11;
const TEXT_END = 12;
const WORDS = 13;
const CALLBACKS = ["advance", "markEnd", "column", "isAtStart", "isAtEnd"];

const UNMARKED = 0;
const LINE_FEED = 10;
/** Ordinary code is read two or three times over. */
const READS_PER_CHARACTER = 50;
const READS_FOR_ANY_TEXT = 10_000;

/** The text as a grammar's lexer reads it: a word for each UTF-16 unit, which holds the code point that starts there. */
export class Input {
  /** What a lexer is called with. */
  readonly address: number;
  /** The token that `finish` found. */
  symbol = 0;
  start = 0;
  end = 0;
  /** Below zero once the text has been read too many times over. */
  readsLeft = 0;
  readonly #runtime: Runtime;
  #words: Int32Array;
  /** Indexes into the words. */
  readonly #fields: number;
  #text = 0;
  #from = 0;

  constructor(runtime: Runtime, callbacks: WebAssembly.Module) {
    const { memory, table } = runtime;
    const { exports } = new WebAssembly.Instance(callbacks, {
      env: { memory, column: () => this.#column() },
    });
    this.#runtime = runtime;
    this.address = runtime.malloc(4 * WORDS);
    this.#fields = this.address >> 2;
    this.#words = new Int32Array(memory.buffer).fill(0, this.#fields, this.#fields + WORDS);
    for (const [index, name] of CALLBACKS.entries()) {
      this.#words[this.#fields + FIRST_CALLBACK + index] = table.length;
      table.set(table.grow(1), exports[name]);
    }
  }

  open(text: string): void {
    const start = this.#runtime.malloc(4 * (text.length + 1)) >> 2;
    if (start === 0) throw new Error("The parser is out of memory");
    const words = this.#memory();
    for (let at = 0; at < text.length; at++) words[start + at] = text.codePointAt(at) ?? 0;
    words[start + text.length] = 0;
    words[this.#fields + TEXT_START] = start << 2;
    words[this.#fields + TEXT_END] = (start + text.length) << 2;
    this.#text = start;
    this.readsLeft = READS_FOR_ANY_TEXT + READS_PER_CHARACTER * text.length;
  }

  close(): void {
    this.#runtime.free(this.#text << 2);
  }

  /** Call before a lexer. */
  seek(offset: number): void {
    const words = this.#memory();
    const fields = this.#fields;
    const from = this.#text + offset;
    words[fields + LOOKAHEAD] = words[from] ?? 0;
    words[fields + SYMBOL] = 0;
    words[fields + POSITION] = words[fields + TOKEN_START] = from << 2;
    words[fields + TOKEN_END] = UNMARKED;
    this.#from = from;
  }

  /** Call after it. */
  finish(): void {
    const words = this.#memory();
    const fields = this.#fields;
    const position = (words[fields + POSITION] ?? 0) >> 2;
    const end = (words[fields + TOKEN_END] ?? 0) >> 2 || position;
    this.symbol = (words[fields + SYMBOL] ?? 0) & 0xffff;
    this.start = Math.min(end, (words[fields + TOKEN_START] ?? 0) >> 2) - this.#text;
    this.end = end - this.#text;
    this.readsLeft -= position - this.#from;
  }

  /** A scanner that allocates may grow the memory, which empties every view of it. */
  #memory(): Int32Array {
    if (this.#words.length === 0) this.#words = new Int32Array(this.#runtime.memory.buffer);
    return this.#words;
  }

  #column(): number {
    const words = this.#memory();
    let column = 0;
    let at = (words[this.#fields + POSITION] ?? 0) >> 2;
    while (--at >= this.#text && words[at] !== LINE_FEED && --this.readsLeft >= 0) {
      if ((words[at] ?? 0) <= 0xffff) column++;
    }
    return column;
  }
}
