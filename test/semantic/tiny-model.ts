// A BERT model of a few kilobytes, and a plain rendering of its arithmetic to compare the fast one with.
import { makeFolder } from "../support/folder.ts";

const [HIDDEN, INNER, HEADS, LAYERS, POSITIONS] = [16, 24, 2, 2, 12];
/** The words of a group get nearly the same vector. */
const MEANINGS = [
  ["invoice", "bill", "money", "collect"],
  ["retry", "again", "task"],
  ["paint", "wall", "colour"],
];
export const WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ...MEANINGS.flat()];

const CONFIG = {
  model_type: "bert",
  vocab_size: WORDS.length,
  hidden_size: HIDDEN,
  intermediate_size: INNER,
  num_attention_heads: HEADS,
  num_hidden_layers: LAYERS,
  max_position_embeddings: POSITIONS,
  type_vocab_size: 1,
};

const TOKENIZER = {
  added_tokens: [],
  normalizer: { type: "BertNormalizer", lowercase: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: { type: "BertProcessing", cls: ["[CLS]", 2], sep: ["[SEP]", 3] },
  decoder: null,
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
  },
};

/** With a small `noise`, the layers hardly change what the words bring. */
export function tinyWeights(noise = 0.02, seed = 1): Record<string, number[][] | number[]> {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
  const vector = (length: number, around = 0) => Array.from({ length }, () => around + noise * random());
  const matrix = (rows: number, columns: number) => Array.from({ length: rows }, () => vector(columns));
  const linear = (name, rows, columns) => ({
    [`${name}.weight`]: matrix(rows, columns),
    [`${name}.bias`]: vector(rows),
  });
  const norm = (name) => ({
    [`${name}.LayerNorm.weight`]: vector(HIDDEN, 1),
    [`${name}.LayerNorm.bias`]: vector(HIDDEN),
  });
  const words = WORDS.map((word) =>
    vector(HIDDEN).with(1 + MEANINGS.findIndex((group) => group.includes(word)), 1),
  );
  return Object.assign(
    {
      "embeddings.word_embeddings.weight": words,
      "embeddings.position_embeddings.weight": matrix(POSITIONS, HIDDEN),
      "embeddings.token_type_embeddings.weight": matrix(1, HIDDEN),
    },
    norm("embeddings"),
    ...Array.from({ length: LAYERS }, (_, index) => `encoder.layer.${index}`).flatMap((layer) => [
      ...["self.query", "self.key", "self.value", "output.dense"].map((name) =>
        linear(`${layer}.attention.${name}`, HIDDEN, HIDDEN),
      ),
      linear(`${layer}.intermediate.dense`, INNER, HIDDEN),
      linear(`${layer}.output.dense`, HIDDEN, INNER),
      norm(`${layer}.attention.output`),
      norm(`${layer}.output`),
    ]),
  );
}

export function tinyFiles(weights = tinyWeights(), config = {}) {
  const header = {};
  let end = 0;
  for (const [name, numbers] of Object.entries(weights)) {
    const shape = Array.isArray(numbers[0]) ? [numbers.length, numbers[0].length] : [numbers.length];
    header[name] = { dtype: "F32", shape, data_offsets: [end, end + 4 * numbers.flat().length] };
    end = header[name].data_offsets[1];
  }
  const json = Buffer.from(JSON.stringify(header));
  const parts = [
    BigUint64Array.of(BigInt(json.length)),
    json,
    Float32Array.from(Object.values(weights).flat(2)),
  ];
  return {
    "config.json": JSON.stringify({ ...CONFIG, ...config }),
    "tokenizer.json": JSON.stringify(TOKENIZER),
    "model.safetensors": Buffer.concat(
      parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
    ),
  };
}

/** A folder for `REPOCITE_MODELS`, with the model `tiny` installed. */
export const installedTiny = () =>
  makeFolder(
    Object.fromEntries(Object.entries(tinyFiles()).map(([name, content]) => [`tiny/${name}`, content])),
  );

const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);
export const cosine = (a: number[], b: number[]) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

export function plainEncoding(weights, ids: number[]): number[] {
  const add = (a: number[], b: number[]) => a.map((value, at) => value + b[at]);
  const linear = (name) => (x) =>
    add(
      weights[`${name}.weight`].map((row) => dot(row, x)),
      weights[`${name}.bias`],
    );
  const norm = (name) => (x) => {
    const centred = x.map((value) => value - x.reduce((sum, it) => sum + it) / HIDDEN);
    const spread = Math.sqrt(dot(centred, centred) / HIDDEN);
    return add(
      centred.map((value, at) => (value / spread) * weights[`${name}.LayerNorm.weight`][at]),
      weights[`${name}.LayerNorm.bias`],
    );
  };
  const gelu = (x) => 0.5 * x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));
  const row = (table, at) => weights[`embeddings.${table}_embeddings.weight`][at];
  const width = HIDDEN / HEADS;

  let states = ids
    .map((id, at) => add(add(row("word", id), row("position", at)), row("token_type", 0)))
    .map(norm("embeddings"));
  for (let index = 0; index < LAYERS; index++) {
    const layer = `encoder.layer.${index}`;
    const [queries, keys, values] = ["query", "key", "value"].map((name) =>
      states.map(linear(`${layer}.attention.self.${name}`)),
    );
    const attended = queries.map((query) =>
      query.map((_, column) => {
        const head = (x) => x.slice(column - (column % width), column - (column % width) + width);
        const odds = keys.map((key) => Math.exp(dot(head(query), head(key)) / Math.sqrt(width)));
        return (
          dot(
            odds,
            values.map((value) => value[column]),
          ) / odds.reduce((sum, it) => sum + it)
        );
      }),
    );
    states = attended
      .map((x, at) => add(linear(`${layer}.attention.output.dense`)(x), states[at]))
      .map(norm(`${layer}.attention.output`))
      .map((x) => add(linear(`${layer}.output.dense`)(linear(`${layer}.intermediate.dense`)(x).map(gelu)), x))
      .map(norm(`${layer}.output`));
  }
  return states.reduce(add);
}
