// An embedding model in a folder, as sentence-transformers saves it.
import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { messageOf } from "../../../core/base/errors.ts";
import { Pauses } from "../../../core/base/pause.ts";
import { printableName } from "../../../core/base/printable.ts";
import { compileWasm } from "../../../core/base/wasm.ts";
import type { EmbeddingModel } from "../../../core/ports.ts";
import { packagedWasm } from "../wasm.ts";
import { Encoder, type Shape } from "./encoder.ts";
import { damaged, SUGGESTED, unavailable, unsuitable } from "./failure.ts";
import { prefixesOf } from "./prefixes.ts";
import { Tensors } from "./tensors.ts";

const FILES = ["config.json", "tokenizer.json", "model.safetensors"];
const MAX_BYTES = 2 ** 30;
/** Time grows with each token, and a chunk's first words say the most. */
const MOST_TOKENS = 64;

type Json = Record<string, unknown>;

let latest: { stamp: string; model: EmbeddingModel } | undefined;

/** A server keeps the last model that it opened, until its files change. */
export async function openFolder(folder: string): Promise<EmbeddingModel> {
  const stamp = JSON.stringify([folder, FILES.map((name) => stampOf(join(folder, name)))]);
  if (latest?.stamp !== stamp) latest = { stamp, model: await load(folder) };
  return latest.model;
}

function stampOf(path: string): number[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw unavailable(
      `${printableName(path)} is missing. Download ${FILES.join(", ")} of a model such as ${SUGGESTED} into its folder.`,
    );
  if (stats.size > MAX_BYTES) throw unsuitable(path, "is larger than 1 GiB");
  return [stats.size, stats.ctimeMs];
}

async function load(folder: string): Promise<EmbeddingModel> {
  const [configPath = "", tokenizerPath = "", weightsPath = ""] = FILES.map((name) => join(folder, name));
  const config = readJson(configPath);
  const shape = shapeOf(config, configPath);
  const tokenise = tokeniserAt(tokenizerPath, shape);
  const poolingPath = join(folder, "1_Pooling/config.json");
  const pooling = existsSync(poolingPath) && readJson(poolingPath).pooling_mode_cls_token ? "first" : "mean";
  const module = await compileWasm(packagedWasm, "encoder.wasm");
  const descriptor = reading(weightsPath, () => openSync(weightsPath, "r"));
  try {
    const tensors = new Tensors(weightsPath, descriptor);
    const encoder = new Encoder(module, tensors, shape);
    const words = createHash("sha256").update(readFileSync(tokenizerPath)).digest("hex");
    return {
      version: JSON.stringify([tensors.digest(), words, shape, pooling, MOST_TOKENS]),
      prefixes: prefixesOf(`${basename(folder)} ${config._name_or_path}`),
      async embed(texts, signal) {
        const pauses = new Pauses(signal);
        const vectors: number[][] = [];
        for (const text of texts) {
          if (pauses.isDue) await pauses.take();
          vectors.push(encoder.encode(tokenise(text), pooling));
        }
        if (vectors.some((vector) => !vector.every(Number.isFinite)))
          throw damaged(weightsPath, "holds weights that are not numbers");
        return vectors;
      },
    };
  } finally {
    closeSync(descriptor);
  }
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged(path, "is truncated, or is not JSON");
    throw unavailable(`${printableName(path)} cannot be read (${messageOf(error)}). Check its permissions.`);
  }
}

const readJson = (path: string): Json => reading(path, () => ({ ...JSON.parse(readFileSync(path, "utf8")) }));

function shapeOf(config: Json, path: string): Shape {
  const {
    model_type: type,
    hidden_act: activation = "gelu",
    position_embedding_type: positions = "absolute",
  } = config;
  if (type !== "bert")
    throw unsuitable(path, `describes a model of the type ${printableName(String(type).slice(0, 40))}`);
  if (/For\w*(?:Classification|Answering)/.test(String(config.architectures)))
    throw unsuitable(path, "describes a classifier or a cross-encoder, which gives no vectors");
  if (!String(activation).startsWith("gelu") || positions !== "absolute")
    throw unsuitable(path, "describes a variant of BERT with another activation or other positions");
  const count = (key: string, most: number) => {
    const value = config[key];
    if (typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw unsuitable(path, `has no ${key} from 1 to ${most}`);
  };
  const shape = {
    vocabulary: count("vocab_size", 1_000_000),
    positions: count("max_position_embeddings", 8192),
    types: count("type_vocab_size", 16),
    hidden: count("hidden_size", 1024),
    intermediate: count("intermediate_size", 4096),
    heads: count("num_attention_heads", 128),
    layers: count("num_hidden_layers", 24),
    epsilon: Number(config.layer_norm_eps ?? 1e-12),
  };
  if ((shape.hidden / shape.heads) % 8 !== 0 || shape.intermediate % 8 !== 0)
    throw unsuitable(path, "gives heads or layers whose width is no multiple of 8");
  return shape;
}

function tokeniserAt(path: string, { vocabulary, positions }: Shape): (text: string) => number[] {
  const description = readJson(path);
  const most = Math.min(MOST_TOKENS, positions);
  try {
    const tokenizer = new Tokenizer(description, {});
    if (tokenizer.encode("").ids.length === 0) throw new Error("it adds no token at the start");
    return (text) => {
      const { ids }: { ids: number[] } = tokenizer.encode(text);
      if (!ids.every((id) => id < vocabulary))
        throw damaged(path, "has words that the model beside it lacks");
      // The last marks the end.
      return ids.length > most ? [...ids.slice(0, most - 1), ...ids.slice(-1)] : ids;
    };
  } catch (error) {
    throw unsuitable(path, `is no tokenizer for BERT (${printableName(messageOf(error))})`);
  }
}
