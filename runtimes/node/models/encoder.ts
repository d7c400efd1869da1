// Runs a BERT model. Its matrices are multiplied as 16-bit integers, which WebAssembly does fastest.
import type { Tensors } from "./tensors.ts";

/** The largest weight and activation after rounding. Their products over a row of 1,536 always fit 32 bits. */
const PEAK = { weight: 511, activation: 2047, row: 1536 };
const FLOAT = 4;
const PAGE = 65_536;

export interface Shape {
  vocabulary: number;
  positions: number;
  types: number;
  hidden: number;
  intermediate: number;
  heads: number;
  layers: number;
  epsilon: number;
}

/** `wasm/encoder.mjs` describes each. */
type Kernels = { memory: WebAssembly.Memory } & Record<
  "quantise" | "linear" | "gelu" | "addAndNormalise" | "attend",
  (...parameters: number[]) => void
>;

/** Addresses in the module's memory, as are all numbers here that stand for arrays. */
interface Linear {
  weights: number;
  scales: number;
  bias: number;
  outputs: number;
}

interface Norm {
  gain: number;
  bias: number;
}

type Layer = Record<"query" | "key" | "value" | "mix" | "up" | "down", Linear> &
  Record<"afterMix" | "afterDown", Norm>;

export class Encoder {
  readonly #kernels: Kernels;
  readonly #shape: Shape;
  readonly #tables: Record<"word" | "position" | "type", Float32Array>;
  readonly #first: Norm;
  readonly #layers: Layer[];
  readonly #work: Record<
    "state" | "added" | "queries" | "keys" | "values" | "wide" | "rounded" | "scales" | "scores",
    number
  >;
  #used = 0;

  constructor(module: WebAssembly.Module, tensors: Tensors, shape: Shape) {
    const { vocabulary, positions, types, hidden, intermediate, layers } = shape;
    this.#kernels = new WebAssembly.Instance(module).exports as Kernels;
    this.#shape = shape;
    const table = (name: string, rows: number) => {
      const read = tensors.reader(`embeddings.${name}_embeddings.weight`, rows, hidden);
      const numbers = new Float32Array(rows * hidden);
      read(numbers);
      return numbers;
    };
    this.#tables = {
      word: table("word", vocabulary),
      position: table("position", positions),
      type: table("token_type", types),
    };

    const widest = Math.max(hidden, intermediate);
    // Tokens are multiplied in pairs, so there may be a row to spare.
    const rowsOf = (width: number) => this.#allocate((positions + 4) * width);
    const wide = this.#allocate(Math.max(positions + 4, hidden) * widest);
    const [state = 0, added = 0, queries = 0, keys = 0, values = 0] = Array.from({ length: 5 }, () =>
      rowsOf(hidden),
    );
    this.#work = {
      state,
      added,
      queries,
      keys,
      values,
      wide,
      rounded: rowsOf(widest / 2),
      scales: rowsOf(1),
      scores: rowsOf(1),
    };

    const vector = (name: string, length: number) => {
      const [read, address] = [tensors.reader(name, length), this.#allocate(length)];
      read(this.#floats(address, length));
      return address;
    };
    const norm = (name: string) => ({
      gain: vector(`${name}.LayerNorm.weight`, hidden),
      bias: vector(`${name}.LayerNorm.bias`, hidden),
    });
    const linear = (name: string, outputs: number, inputs: number): Linear => {
      tensors.reader(`${name}.weight`, outputs, inputs)(this.#floats(wide, outputs * inputs));
      const [weights, scales] = [this.#allocate((outputs * inputs) / 2), this.#allocate(outputs)];
      this.#kernels.quantise(wide, weights, scales, outputs, inputs * FLOAT, PEAK.weight);
      return { weights, scales, bias: vector(`${name}.bias`, outputs), outputs };
    };
    this.#first = norm("embeddings");
    this.#layers = Array.from({ length: layers }, (_, index) => {
      const layer = `encoder.layer.${index}`;
      return {
        query: linear(`${layer}.attention.self.query`, hidden, hidden),
        key: linear(`${layer}.attention.self.key`, hidden, hidden),
        value: linear(`${layer}.attention.self.value`, hidden, hidden),
        mix: linear(`${layer}.attention.output.dense`, hidden, hidden),
        afterMix: norm(`${layer}.attention.output`),
        up: linear(`${layer}.intermediate.dense`, intermediate, hidden),
        down: linear(`${layer}.output.dense`, hidden, intermediate),
        afterDown: norm(`${layer}.output`),
      };
    });
  }

  /** The sum of the last states of the tokens, or that of the first token alone. */
  encode(tokens: readonly number[], pooling: "mean" | "first"): number[] {
    const { hidden, intermediate, heads, epsilon } = this.#shape;
    const { state, added, queries, keys, values, wide, rounded, scales, scores } = this.#work;
    const kernels = this.#kernels;
    const [rows, width, headWidth] = [tokens.length, hidden * FLOAT, (hidden / heads) * FLOAT];
    const normalise = ({ gain, bias }: Norm) =>
      kernels.addAndNormalise(state, added, gain, bias, rows, width, epsilon);
    const multiply = (from: number, inputs: number, ...products: [by: Linear, to: number][]) => {
      kernels.quantise(
        from,
        rounded,
        scales,
        rows,
        inputs * FLOAT,
        Math.floor(PEAK.activation * Math.min(1, PEAK.row / inputs)),
      );
      for (const [by, to] of products)
        kernels.linear(
          rounded,
          scales,
          by.weights,
          by.scales,
          by.bias,
          to,
          rows,
          inputs * 2,
          by.outputs * FLOAT,
        );
    };

    this.#lookUp(tokens);
    normalise(this.#first);
    // The kernel raises 2 to a power, and not e.
    const scale = Math.LOG2E / Math.sqrt(hidden / heads);
    for (const layer of this.#layers) {
      multiply(state, hidden, [layer.query, queries], [layer.key, keys], [layer.value, values]);
      for (let at = 0; at < width; at += headWidth)
        kernels.attend(
          queries + at,
          keys + at,
          values + at,
          wide + at,
          scores,
          rows,
          width,
          headWidth,
          scale,
        );
      multiply(wide, hidden, [layer.mix, added]);
      normalise(layer.afterMix);
      multiply(state, hidden, [layer.up, wide]);
      kernels.gelu(wide, rows * intermediate * FLOAT);
      multiply(wide, intermediate, [layer.down, added]);
      normalise(layer.afterDown);
    }

    const states = this.#floats(state, (pooling === "first" ? 1 : rows) * hidden);
    return Array.from({ length: hidden }, (_, column) => {
      let sum = 0;
      for (let at = column; at < states.length; at += hidden) sum += states[at] ?? 0;
      return sum;
    });
  }

  #lookUp(tokens: readonly number[]): void {
    const { hidden } = this.#shape;
    const { word, position, type } = this.#tables;
    const state = this.#floats(this.#work.state, tokens.length * hidden);
    const added = this.#floats(this.#work.added, tokens.length * hidden);
    for (const [row, token] of tokens.entries())
      state.set(word.subarray(token * hidden, (token + 1) * hidden), row * hidden);
    for (let at = 0; at < added.length; at++) added[at] = (position[at] ?? 0) + (type[at % hidden] ?? 0);
  }

  #allocate(floats: number): number {
    const { memory } = this.#kernels;
    const address = this.#used;
    this.#used += Math.ceil((floats * FLOAT) / 64) * 64;
    // Growing takes the engine a while, so it is done in large steps.
    const lacking = this.#used - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(Math.max(lacking, this.#used) / PAGE));
    return address;
  }

  #floats(address: number, length: number): Float32Array {
    return new Float32Array(this.#kernels.memory.buffer, address, length);
  }
}
