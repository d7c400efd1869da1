import type { Language } from "web-tree-sitter";
import { addressOf, type Runtime } from "./runtime.ts";

/** Byte offsets in `TSLanguage`, which every grammar is compiled against. */
const LANGUAGE = {
  symbolCount: 4,
  externalCount: 16,
  largeStateCount: 24,
  maxAliases: 36,
  largeStates: 40,
  smallStates: 44,
  smallStateStarts: 48,
  actions: 52,
  fieldSlices: 64,
  fieldEntries: 68,
  symbolFlags: 72,
  aliases: 84,
  lexModes: 88,
  lex: 92,
  lexKeyword: 96,
  word: 100,
  externalStates: 104,
  externalSymbols: 108,
  create: 112,
  destroy: 116,
  scan: 120,
  serialize: 124,
  deserialize: 128,
  reservedWords: 140,
  maxReservedWords: 144,
};
const FIRST_WITH_RESERVED_WORDS = 15;
const ACTION_BYTES = 8;
const ACTION_KINDS = ["shift", "reduce", "accept", "recover"] as const;

const PUNCTUATION: ReadonlySet<string> = new Set("()[]{},.;:\"'`\n");

export interface State {
  /** By symbol: for a token the id of its actions, and for a rule the next state. */
  next: Uint16Array;
  lexState: number;
  /** The address of the flags that tell the scanner which of its tokens may come, or 0 if none may. */
  externals: number;
  reservedWords: number;
}

export interface Action {
  /** An extra is a token that may stand anywhere, such as a comment. */
  kind: (typeof ACTION_KINDS)[number] | "extra";
  /** The state that a shift leads to, or the rule that a reduction completes. */
  target: number;
  childCount: number;
  precedence: number;
  production: number;
  /** Where the grammar has a conflict, the next action to try as well. */
  other: Action | undefined;
}

/** What one alternative of a rule says of its children, by position. */
export interface Production {
  aliases: number[];
  roles: string[];
}

/** Decodes a grammar's tables from WebAssembly memory, each row when it is first needed. */
export class Tables {
  /** By symbol. */
  readonly types: string[];
  readonly uses: ("hidden" | "node" | "token" | "punctuation")[];
  /** The token that keywords are first read as, or 0. */
  readonly word: number;
  readonly #runtime: Runtime;
  readonly #address: number;
  readonly #hasReservedWords: boolean;
  readonly #fieldNames: string[];
  readonly #states: (State | undefined)[];
  readonly #actions: (Action | undefined)[] = new Array(1 << 16);
  readonly #productions: (Production | undefined)[] = [];
  #view: DataView;

  constructor(runtime: Runtime, language: Language) {
    this.#runtime = runtime;
    this.#view = new DataView(runtime.memory.buffer);
    this.#address = addressOf(language);
    this.#hasReservedWords = language.abiVersion >= FIRST_WITH_RESERVED_WORDS;
    this.#fieldNames = language.fields.map((name) => internalize(name ?? ""));
    this.#states = new Array(language.stateCount);
    this.word = this.#short(this.#address + LANGUAGE.word);
    this.types = Array.from(language.types, (type) => internalize(type ?? ""));
    this.uses = this.types.map((type, symbol) => {
      const flags = this.#short(this.#field("symbolFlags") + 3 * symbol);
      if ((flags & 0xff) === 0) return "hidden";
      return flags >> 8 ? "node" : PUNCTUATION.has(type) ? "punctuation" : "token";
    });
  }

  /** One of the grammar's functions, if it has it. */
  callable(name: keyof typeof LANGUAGE): ((...values: number[]) => number) | undefined {
    const index = this.#field(name);
    return index === 0 ? undefined : this.#runtime.table.get(index);
  }

  /** The symbol of each of the scanner's tokens. */
  externalSymbols(): number[] {
    return this.#shorts(this.#field("externalSymbols"), this.#field("externalCount"));
  }

  state(id: number): State {
    return this.#states[id] ?? this.#readState(id);
  }

  /** Undefined if the token cannot come in this state. */
  action(state: State, token: number): Action | undefined {
    const id = state.next[token] ?? 0;
    return id === 0 ? undefined : (this.#actions[id] ?? this.#readActions(id));
  }

  isExtra(state: State, token: number): boolean {
    let action = this.action(state, token);
    while (action?.other) action = action.other;
    return action?.kind === "extra" || (action?.kind === "shift" && this.state(action.target) === state);
  }

  production(id: number): Production {
    return this.#productions[id] ?? this.#readProduction(id);
  }

  isReserved({ reservedWords }: State, token: number): boolean {
    if (reservedWords === 0) return false;
    const most = this.#short(this.#address + LANGUAGE.maxReservedWords);
    return this.#shorts(this.#field("reservedWords") + 2 * most * reservedWords, most).includes(token);
  }

  #readState(id: number): State {
    const mode = this.#field("lexModes") + id * (this.#hasReservedWords ? 6 : 4);
    const external = this.#short(mode + 2);
    const state = {
      next: this.#readRow(id),
      lexState: this.#short(mode),
      externals: external && this.#field("externalStates") + external * this.#field("externalCount"),
      reservedWords: this.#hasReservedWords ? this.#short(mode + 4) : 0,
    };
    this.#states[id] = state;
    return state;
  }

  /** A large state has a whole row. A small one has groups, each a value and then the symbols that have it. */
  #readRow(id: number): Uint16Array {
    const symbols = this.#field("symbolCount");
    const small = id - this.#field("largeStateCount");
    const { buffer } = this.#runtime.memory;
    if (small < 0)
      return new Uint16Array(buffer, this.#field("largeStates") + 2 * id * symbols, symbols).slice();
    const row = new Uint16Array(symbols);
    const start = this.#memory().getUint32(this.#field("smallStateStarts") + 4 * small, true);
    const groups = new Uint16Array(buffer, this.#field("smallStates") + 2 * start);
    for (let at = 1, left = groups[0] ?? 0; left > 0; left--) {
      const value = groups[at++] ?? 0;
      for (let count = groups[at++] ?? 0; count > 0; count--) row[groups[at++] ?? 0] = value;
    }
    return row;
  }

  #readActions(id: number): Action | undefined {
    const view = this.#memory();
    const list = this.#field("actions") + id * ACTION_BYTES;
    let other: Action | undefined;
    for (let at = list + view.getUint8(list) * ACTION_BYTES; at > list; at -= ACTION_BYTES) {
      const kind = ACTION_KINDS[view.getUint8(at)] ?? "recover";
      // Such a shift only serves to reuse the parts of an earlier tree.
      if (kind === "shift" && view.getUint8(at + 5)) continue;
      other = {
        kind: kind === "shift" && view.getUint8(at + 4) ? "extra" : kind,
        target: view.getUint16(at + 2, true),
        childCount: view.getUint8(at + 1),
        precedence: view.getInt16(at + 4, true),
        production: view.getUint16(at + 6, true),
        other,
      };
    }
    this.#actions[id] = other;
    return other;
  }

  #readProduction(id: number): Production {
    const most = this.#short(this.#address + LANGUAGE.maxAliases);
    const aliases = this.#shorts(this.#field("aliases") + 2 * id * most, id === 0 ? 0 : most);
    const roles = aliases.map(() => "");
    const slices = this.#field("fieldSlices");
    const [first = 0, count = 0] = this.#shorts(slices + 4 * id, slices === 0 ? 0 : 2);
    for (let entry = first; entry < first + count; entry++) {
      const [field = 0, place = 0] = this.#shorts(this.#field("fieldEntries") + 4 * entry, 2);
      const isInherited = place > 0xff;
      if (!isInherited) roles[place] ||= this.#fieldNames[field] ?? "";
    }
    this.#productions[id] = { aliases, roles };
    return { aliases, roles };
  }

  #field(name: keyof typeof LANGUAGE): number {
    return this.#memory().getUint32(this.#address + LANGUAGE[name], true);
  }

  #short(address: number): number {
    return this.#memory().getUint16(address, true);
  }

  #shorts(address: number, count: number): number[] {
    const values: number[] = [];
    while (values.length < count) values.push(this.#short(address + 2 * values.length));
    return values;
  }

  #memory(): DataView {
    const { buffer } = this.#runtime.memory;
    if (this.#view.buffer !== buffer) this.#view = new DataView(buffer);
    return this.#view;
  }
}

/** Engines keep one copy of a property key, so comparing it with a literal is comparing two pointers. */
function internalize(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}
