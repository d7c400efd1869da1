import type { Input } from "./input.ts";
import type { Runtime } from "./runtime.ts";
import type { State, Tables } from "./tables.ts";

/** The most that a scanner may write of its state. */
const SAVED_BYTES = 1024;
/** Its lexer knows every token. */
const ERROR_STATE = 0;

type Callable = (...values: number[]) => number;
const absent: Callable = () => 0;

/**
 * Reads tokens with a grammar's own code: its generated lexer, the one for its keywords, and the scanner that its
 * authors wrote for what needs a memory, such as indentation.
 */
export class Lexer {
  /** The token that was read last. */
  symbol = 0;
  start = 0;
  end = 0;
  /** Whether it is spelt like a keyword. */
  isKeyword = false;
  /** What the scanner remembers after it, a character for each byte. */
  memory = "";
  readonly input: Input;
  readonly #runtime: Runtime;
  readonly #tables: Tables;
  readonly #externalSymbols: number[];
  readonly #lex: Callable;
  readonly #lexKeyword: Callable;
  readonly #scan: Callable;
  readonly #serialize: Callable;
  readonly #deserialize: Callable;
  readonly #savedAt: number;
  #saved = new Uint8Array(0);
  #savedText = "";
  #scanner = 0;

  constructor(runtime: Runtime, tables: Tables, input: Input) {
    this.input = input;
    this.#runtime = runtime;
    this.#tables = tables;
    this.#externalSymbols = tables.externalSymbols();
    this.#lex = tables.callable("lex") ?? absent;
    this.#lexKeyword = tables.callable("lexKeyword") ?? absent;
    this.#scan = tables.callable("scan") ?? absent;
    this.#serialize = tables.callable("serialize") ?? absent;
    this.#deserialize = tables.callable("deserialize") ?? absent;
    this.#savedAt = runtime.malloc(SAVED_BYTES);
  }

  open(text: string): void {
    this.input.open(text);
    this.#scanner = this.#tables.callable("create")?.() ?? 0;
  }

  close(): void {
    if (this.#scanner !== 0) this.#tables.callable("destroy")?.(this.#scanner);
    this.input.close();
  }

  /** Reads the token at an offset. Returns false if there is none. */
  read(state: State, offset: number, memory: string): boolean {
    const tables = this.#tables;
    const { input } = this;
    for (let mode = state, isRetry = false; ; mode = tables.state(ERROR_STATE), isRetry = true) {
      if (mode.externals !== 0 && this.#readExternal(mode, offset, memory)) {
        // An empty token that changes nothing would be read for ever.
        const isIdle = this.end <= offset && this.memory === memory;
        if (!isIdle || !(isRetry || tables.isExtra(state, this.symbol))) return true;
      }
      input.seek(offset);
      const isFound = this.#lex(input.address, mode.lexState);
      input.finish();
      if (isFound) break;
      if (isRetry) return false;
    }
    this.#take(input.symbol, memory);
    if (this.symbol === tables.word && this.symbol !== 0) this.#readKeyword(state);
    return true;
  }

  #take(symbol: number, memory: string): void {
    this.symbol = symbol;
    this.start = this.input.start;
    this.end = this.input.end;
    this.isKeyword = false;
    this.memory = memory;
  }

  #readKeyword(state: State): void {
    const { input } = this;
    input.seek(this.start);
    this.isKeyword = this.#lexKeyword(input.address, 0) !== 0;
    if (!this.isKeyword) return;
    input.finish();
    if (input.end !== this.end) return;
    if (state.next[input.symbol] || this.#tables.isReserved(state, input.symbol)) this.symbol = input.symbol;
  }

  #readExternal(mode: State, offset: number, memory: string): boolean {
    const { input } = this;
    if (memory !== this.#savedText) this.#restore(memory);
    input.seek(offset);
    this.#deserialize(this.#scanner, this.#savedAt, memory.length);
    const isFound = this.#scan(this.#scanner, input.address, mode.externals);
    input.finish();
    if (isFound) this.#take(this.#externalSymbols[input.symbol] ?? 0, this.#save());
    return isFound !== 0;
  }

  #restore(memory: string): void {
    const saved = this.#savedBytes();
    for (let at = 0; at < memory.length; at++) saved[at] = memory.charCodeAt(at);
    this.#savedText = memory;
  }

  #save(): string {
    const length = this.#serialize(this.#scanner, this.#savedAt);
    if (length > SAVED_BYTES) throw new Error("A scanner wrote past its buffer");
    const saved = this.#savedBytes();
    let same = 0;
    while (same < length && same < this.#savedText.length && saved[same] === this.#savedText.charCodeAt(same))
      same++;
    let text = this.#savedText.slice(0, same);
    while (text.length < length) text += String.fromCharCode(saved[text.length] ?? 0);
    this.#savedText = text;
    return text;
  }

  #savedBytes(): Uint8Array {
    if (this.#saved.length === 0)
      this.#saved = new Uint8Array(this.#runtime.memory.buffer, this.#savedAt, SAVED_BYTES);
    return this.#saved;
  }
}
