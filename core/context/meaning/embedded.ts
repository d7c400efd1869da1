// Which files a model reads, and the work of having it read them.
import type { CallOptions } from "../../api/common.ts";
import { isFixture } from "../../base/file-role.ts";
import { isParsedCode } from "../../base/languages.ts";
import { compareText } from "../../base/paths.ts";
import { Pauses } from "../../base/pause.ts";
import type { EmbeddingModel } from "../../ports.ts";
import type { Scope } from "../../search/scope.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { type FileCategory, fileCategories } from "../rank/roles.ts";
import type { Request } from "../request/request.ts";
import { chunksOf } from "./chunks.ts";
import { type EmbeddedChunk, VectorStore } from "./store.ts";
import { dot, quantise } from "./vector.ts";

/** How many chunks of a file are embedded. Tests and examples are read only for a request that is about them. */
const MOST_CHUNKS: Record<FileCategory, number> = {
  source: 120,
  test: 30,
  example: 6,
  template: 6,
  config: 6,
  docs: 6,
  strings: 6,
  translation: 0,
  data: 0,
  vendored: 0,
};
const BATCH = 32;
/** A process that is killed loses no more work than this. */
const SAVE_EVERY_MS = 2000;

export interface Wanted {
  file: IndexedFile;
  /** Of its vectors in the store. */
  key: string;
  mostChunks: number;
}

export interface Selection {
  scope?: Scope;
  request?: Request;
}

export class EmbeddedFiles {
  readonly #snapshot: Snapshot;
  readonly #model: EmbeddingModel;
  readonly #modelKey: string;
  readonly #all: (Wanted & { category: FileCategory })[];

  constructor(snapshot: Snapshot, model: EmbeddingModel) {
    const { hasher } = snapshot.services;
    const categoryOf = fileCategories(snapshot);
    this.#snapshot = snapshot;
    this.#model = model;
    this.#modelKey = hasher.hex(JSON.stringify([model.version, model.prefixes?.passage]));
    this.#all = snapshot.files.flatMap((file) => {
      const category = categoryOf(file.id);
      const mostChunks = MOST_CHUNKS[category];
      const isSampleData =
        (category === "test" || category === "example") &&
        (isFixture(file.path) || !isParsedCode(file.language));
      if (mostChunks === 0 || isSampleData) return [];
      const key = hasher.hex(
        `${this.#modelKey} ${snapshot.contentOf(file).hash} ${file.language} ${mostChunks}`,
      );
      return { file, key, mostChunks, category };
    });
  }

  wanted({ scope, request }: Selection): Wanted[] {
    const isAsked = (category: FileCategory) =>
      category === "test"
        ? request?.wantedRoles.has("test") || request?.hints.has("test")
        : category !== "example" || request?.wantedRoles.has("example");
    return this.#all.filter(({ file, category }) => isAsked(category) && (scope?.has(file.id) ?? true));
  }

  /** Embeds what the store lacks. What was embedded is kept even if the rest fails. */
  async embed(selection: Selection, { signal, onProgress }: CallOptions): Promise<VectorStore> {
    const store = await VectorStore.open(this.#snapshot.services.tables);
    // In the order of the keys, a save has only one or two tables to write.
    const missing = this.wanted(selection)
      .filter(({ key }) => !store.has(key))
      .sort((a, b) => compareText(a.key, b.key));
    if (missing.length === 0) return store;
    const decoder = new TextDecoder();
    const known = new Map(Array.from(store.chunks(), ({ key, vector }) => [decoder.decode(key), vector]));
    const inUse = new Set(this.#all.map(({ key }) => key));
    const pauses = new Pauses(signal);
    let savedAt = Date.now();
    try {
      for (const [done, wanted] of missing.entries()) {
        if (pauses.isDue) await pauses.take();
        pauses.checkCancelled();
        const chunks = await this.#chunksOf(wanted, known, signal);
        if (chunks) store.set(wanted.key, chunks);
        onProgress?.({ done: done + 1, total: missing.length, step: "embedding" });
        if (Date.now() - savedAt < SAVE_EVERY_MS) continue;
        await store.save(inUse);
        savedAt = Date.now();
      }
    } finally {
      await store.save(inUse);
    }
    return store;
  }

  /** Undefined if the file has changed since it was indexed. `known` holds vectors by the keys of their chunks. */
  async #chunksOf(
    { file, mostChunks }: Wanted,
    known: Map<string, Int8Array>,
    signal?: AbortSignal,
  ): Promise<EmbeddedChunk[] | undefined> {
    const snapshot = this.#snapshot;
    const lines = await snapshot.lines(file);
    if (!lines) return undefined;
    const chunks = chunksOf(lines, snapshot.declarations(file), mostChunks).map((chunk) => {
      return { ...chunk, key: snapshot.services.hasher.hex(this.#modelKey + chunk.text) };
    });
    const fresh = [
      ...new Map(chunks.filter(({ key }) => !known.has(key)).map(({ key, text }) => [key, text])),
    ];
    for (let from = 0; from < fresh.length; from += BATCH) {
      const batch = fresh.slice(from, from + BATCH);
      const vectors = await this.#model.embed(
        batch.map(([, text]) => (this.#model.prefixes?.passage ?? "") + text),
        signal,
      );
      for (const [at, [key]] of batch.entries()) known.set(key, quantise(vectors[at] ?? []));
    }
    return chunks.map(({ start, end, key }) => {
      const vector = known.get(key) ?? new Int8Array();
      return { start, end, key: new TextEncoder().encode(key), vector, square: dot(vector, vector) };
    });
  }
}
