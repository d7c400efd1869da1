import type { CallOptions } from "../api/common.ts";
import { RepociteError } from "../base/errors.ts";
import type { EmbeddingModel } from "../ports.ts";
import type { Scope } from "../search/scope.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { chunksOf, likeliestChunks } from "./vectors/chunks.ts";
import { VectorStore } from "./vectors/store.ts";
import { cosine, quantise } from "./vectors/vector.ts";

/** Up to this much text, every file is considered, so that meaning can find what words miss. */
const SMALL = { bytes: 1.5 * 2 ** 20, files: 1000 };
/** In more text than that, how much of the candidates is embedded. */
const LARGE = { files: 60, chunksPerFile: 12 };
const QUERY_CHARACTERS = 2000;
const BATCH = 32;
/** A process that is killed loses no more than this many batches. */
const BATCHES_PER_SAVE = 16;

export interface SemanticOptions extends Pick<CallOptions, "signal" | "onProgress"> {
  /** The files that may be considered beside the candidates. By default, all. */
  scope?: Scope;
}

/** For each file considered, the cosine between the query and its nearest chunk. Candidates come best first. */
export async function semanticScores(
  snapshot: Snapshot,
  model: string,
  query: string,
  candidates: readonly IndexedFile[],
  options: SemanticOptions = {},
): Promise<Map<number, number>> {
  const { ports, hasher, tables } = snapshot.services;
  if (!ports.embeddings) throw new RepociteError("usage", "No embedding model can be used in this runtime.");
  const embedder = await ports.embeddings.open(model, options.signal);
  const [embedded = []] = await embedder.embed(
    [query.slice(0, QUERY_CHARACTERS).toWellFormed()],
    options.signal,
  );
  const target = quantise(embedded);

  const modelKey = hasher.hex(`${embedder.version} ${target.length}`);
  const keysByFile = new Map<number, string[]>();
  const texts = new Map<string, string>();
  for (const [file, chunks] of await chunksToScore(snapshot, query, candidates, options.scope)) {
    const keyed = chunks.map((chunk) => [hasher.hex(modelKey + chunk), chunk] as const);
    for (const [key, chunk] of keyed) texts.set(key, chunk);
    keysByFile.set(
      file,
      keyed.map(([key]) => key),
    );
  }
  const vectors = await vectorsOf(texts, embedder, await VectorStore.open(tables), options);

  const scores = new Map<number, number>();
  for (const [file, keys] of keysByFile) {
    scores.set(file, Math.max(...keys.map((key) => cosine(target, vectors.get(key) ?? new Int8Array()))));
  }
  return scores;
}

/** Each model has its own range of cosines. This keeps the files above the median, and scales the best to 1. */
export function aboveTypical(cosines: ReadonlyMap<number, number>): Map<number, number> {
  const sorted = [...cosines.values()].sort((a, b) => a - b);
  const median = sorted.length > 1 ? (sorted[(sorted.length - 1) >> 1] ?? 0) : 0;
  const range = (sorted.at(-1) ?? 0) - median;
  const above = [...cosines].filter(([, value]) => value > median);
  return new Map(above.map(([file, value]) => [file, (value - median) / range]));
}

async function chunksToScore(
  snapshot: Snapshot,
  query: string,
  candidates: readonly IndexedFile[],
  scope: Scope | undefined,
): Promise<Map<number, string[]>> {
  const all = snapshot.files.filter((file) => scope?.has(file.id) ?? true);
  const isSmall =
    all.length <= SMALL.files &&
    all.reduce((sum, file) => sum + snapshot.contentOf(file).size, 0) <= SMALL.bytes;
  const chunksByFile = new Map<number, string[]>();
  for (const file of isSmall ? all : candidates.slice(0, LARGE.files)) {
    const chunks = chunksOf((await snapshot.lines(file)) ?? [], snapshot.declarations(file));
    if (chunks.length === 0) continue;
    chunksByFile.set(file.id, isSmall ? chunks : likeliestChunks(chunks, query, LARGE.chunksPerFile));
  }
  return chunksByFile;
}

/** Embeds the texts that the store lacks. What was embedded is kept even if the rest fails. */
async function vectorsOf(
  texts: ReadonlyMap<string, string>,
  embedder: EmbeddingModel,
  store: VectorStore,
  { signal, onProgress }: SemanticOptions,
): Promise<Map<string, Int8Array>> {
  const vectors = new Map<string, Int8Array>();
  const missing: string[] = [];
  for (const key of texts.keys()) {
    const vector = store.get(key);
    if (vector) vectors.set(key, vector);
    else missing.push(key);
  }

  try {
    for (let done = 0; done < missing.length; ) {
      if (signal?.aborted) throw new RepociteError("cancelled", "Cancelled while embedding.");
      const keys = missing.slice(done, done + BATCH);
      const embedded = await embedder.embed(
        keys.map((key) => texts.get(key) ?? ""),
        signal,
      );
      for (const [index, key] of keys.entries()) {
        const vector = quantise(embedded[index] ?? []);
        vectors.set(key, vector);
        store.set(key, vector);
      }
      done += keys.length;
      onProgress?.({ done, total: missing.length });
      if (done % (BATCH * BATCHES_PER_SAVE) === 0) await store.save();
    }
  } finally {
    await store.save();
  }
  return vectors;
}
