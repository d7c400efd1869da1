import { O200K_TOKEN_SPLIT_REGEX } from "gpt-tokenizer/encodingParams/constants";
import { compileWasm } from "../base/wasm.ts";
import type { WasmPort } from "../ports.ts";
import { Vocabulary } from "./vocabulary.ts";

export type CountTokens = (text: string) => number;
/** The lower, the more often people write the word. */
export type WordRank = (word: string) => number;

/** Anything but ASCII and the punctuation and arrows that answers are laid out with. */
const NOT_PLAIN = /[\u0080-\u00b6\u00b8-\u200f\u2028-\u218f\u2200-\uffff]/;
/** What the o200k_base pattern comes to on plain text. Its Unicode classes are slow to compile and to match. */
const PLAIN_PIECE =
  /[^\r\nA-Za-z\d]?(?:[A-Z]*[a-z]+|[A-Z]+)(?:'(?:[sSdDmMtT]|[lL][lL]|[vVrR][eE]))?|\d{1,3}| ?[^\sA-Za-z\d]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+/g;

const REMEMBERED_PIECES = 50_000;
/** Engines keep a longer piece as a view of its text, which remembering it would keep alive. */
const LONGEST_REMEMBERED = 12;

let loading: Promise<{ countTokens: CountTokens; rankOf: WordRank }> | undefined;

/** Counts with o200k_base. Text such as `<|endoftext|>` in a source file is ordinary text. */
export async function loadTokenCounter(wasm: WasmPort): Promise<CountTokens> {
  return (await load(wasm)).countTokens;
}

/** The tokenizer's vocabulary is in order of frequency, so it serves as a word list. */
export async function loadWordRanks(wasm: WasmPort): Promise<WordRank> {
  return (await load(wasm)).rankOf;
}

function load(wasm: WasmPort) {
  loading ??= compileWasm(wasm, "o200k.wasm").then(
    (module) => {
      const memory = new WebAssembly.Instance(module).exports.memory as WebAssembly.Memory;
      const vocabulary = new Vocabulary(memory.buffer);
      const rankOf = (word: string) => vocabulary.rank(new TextEncoder().encode(` ${word}`)) ?? Infinity;
      return { countTokens: counterOn(vocabulary), rankOf };
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

function counterOn(vocabulary: Vocabulary): CountTokens {
  const encoder = new TextEncoder();
  const scratch = new Uint8Array(1024);
  const counts = new Map<string, number>();

  function countNew(piece: string): number {
    const fits = piece.length * 3 <= scratch.length;
    const count = vocabulary.count(
      fits ? scratch.subarray(0, encoder.encodeInto(piece, scratch).written) : encoder.encode(piece),
    );
    if (counts.size === REMEMBERED_PIECES) counts.clear();
    if (piece.length <= LONGEST_REMEMBERED) counts.set(piece, count);
    return count;
  }

  return (text) => {
    const pieces = text.match(NOT_PLAIN.test(text) ? O200K_TOKEN_SPLIT_REGEX : PLAIN_PIECE) ?? [];
    let tokens = 0;
    for (const piece of pieces) tokens += counts.get(piece) ?? countNew(piece);
    return tokens;
  };
}

/** No sensible text has more characters per token, so longer text is rejected without being counted. */
const MAX_CHARACTERS_PER_TOKEN = 24;

/** The text's tokens, unless there are more than the budget. */
export function tokensWithin(budget: number, text: string, countTokens: CountTokens): number | undefined {
  const tokens = text.length <= budget * MAX_CHARACTERS_PER_TOKEN ? countTokens(text) : Infinity;
  return tokens <= budget ? tokens : undefined;
}

export function fitsIn(budget: number, text: string, countTokens: CountTokens): boolean {
  return tokensWithin(budget, text, countTokens) !== undefined;
}

/** The largest count from 0 to `most` that `fits`, given that fewer fit whenever more do. */
export function mostThatFit(most: number, fits: (count: number) => boolean): number {
  let low = 0;
  let high = most;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
