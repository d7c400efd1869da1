import type { LineRange } from "../../api/index.ts";
import type { EmbeddingModel } from "../../ports.ts";
import type { Meaning } from "../rank/evidence.ts";
import type { Wanted } from "./embedded.ts";
import type { VectorStore } from "./store.ts";
import { dot, quantise } from "./vector.ts";

const QUERY_CHARACTERS = 1000;
/** A file further down than this gains nothing from its place. */
const RANKED = 200;

export async function embedQuery(
  model: EmbeddingModel,
  query: string,
  signal?: AbortSignal,
): Promise<Int8Array> {
  const text = (model.prefixes?.query ?? "") + query.slice(0, QUERY_CHARACTERS).toWellFormed();
  const [vector = []] = await model.embed([text], signal);
  return quantise(vector);
}

/** A file is as near as its nearest chunk. Each model has its own range of cosines, so only their order and gaps count. */
export function meaningOf(query: Int8Array, files: readonly Wanted[], store: VectorStore): Meaning {
  const keys = new Map(files.map(({ file, key }) => [file.id, key]));
  const nearnessOf = (id: number): (LineRange & { nearness: number })[] =>
    store.get(keys.get(id) ?? "").map(({ start, end, vector, square }) => {
      return { start, end, nearness: dot(query, vector) / (Math.sqrt(square) || 1) };
    });
  const ranked = [...keys.keys()]
    .map((id) => ({ id, nearness: Math.max(...nearnessOf(id).map(({ nearness }) => nearness)) }))
    .filter(({ nearness }) => nearness > -Infinity)
    .sort((a, b) => b.nearness - a.nearness || a.id - b.id);
  const median = ranked.length > 1 ? (ranked[ranked.length >> 1]?.nearness ?? 0) : 0;
  const range = (ranked[0]?.nearness ?? 0) - median || 1;
  const above = ranked.filter(({ nearness }) => nearness > median);
  return {
    files: new Map(above.map(({ id, nearness }) => [id, (nearness - median) / range])),
    places: new Map(
      above
        .slice(0, RANKED)
        .map(({ id }, place) => [id, Math.log((RANKED + 2) / (place + 2)) / Math.log(RANKED / 2 + 1)]),
    ),
    chunksOf: (id) =>
      nearnessOf(id).map((chunk) => ({ ...chunk, nearness: (chunk.nearness - median) / range })),
  };
}
