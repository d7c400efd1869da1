import { expect, test } from "vitest";
import { semanticScores } from "../../core/context/semantic.ts";
import { VectorStore } from "../../core/context/vectors/store.ts";
import { Session } from "../../core/operations/session/session.ts";
import { loadHasher } from "../../core/store/hash.ts";
import { TableCache } from "../../core/store/table-cache.ts";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";
import { ollama } from "../../runtimes/node/ollama.ts";
import { standIn } from "./stand-in.ts";

const FILES = {
  "a.txt": `${"paint the wall\n".repeat(200)}\n${"send the invoice\n".repeat(200)}`,
  "b.txt": "retry at postgres://app:zebra42@db/main\n",
  "empty.txt": "\n",
};

/** Scores by path, as a new process would find them. */
async function score(server, files, { cache = undefined, candidates = [], ...options } = {}) {
  const ports = { files: memoryFiles(files), wasm: packagedWasm, cache, embeddings: ollama(server.host) };
  const session = new Session({ connect: () => ({ ports }) });
  server.requests.length = 0;
  return session
    .query({ session, from: ".", warn() {} }, true, async (snapshot) => {
      const shortlist = candidates.map((path) => snapshot.fileAt(path));
      const scores = await semanticScores(snapshot, "meaning", "money", shortlist, options);
      return Object.fromEntries(Array.from(scores, ([id, value]) => [snapshot.file(id).path, value]));
    })
    .finally(() => session.close());
}

test("a small workspace is searched whole, by each file's best chunk, with secrets masked", async () => {
  const server = await standIn();
  expect(await score(server, FILES)).toEqual({
    "a.txt": expect.closeTo(0.98, 1),
    "b.txt": expect.closeTo(0.04, 1),
  });
  expect(server.embedded().join()).toContain("app:REDACTED@db");
});

test("a large one is searched among the candidates", async () => {
  const files = { ...FILES, "big.txt": "some more text\n".repeat(120_000) };
  expect(Object.keys(await score(await standIn(), files, { candidates: ["b.txt"] }))).toEqual(["b.txt"]);
});

test("text is embedded once, until it or the model changes", async () => {
  const [server, cache] = [await standIn(), memoryCache()];
  const first = await score(server, FILES, { cache });
  const everything = server.embedded();
  expect(await score(server, FILES, { cache })).toEqual(first);
  expect(server.embedded()).toEqual(["money"]);

  await score(server, { "moved.txt": FILES["a.txt"], "b.txt": "again\n" }, { cache });
  expect(server.embedded()).toEqual(["money", "again\n"]);

  server.models.meaning.modelfile = "FROM sha256-2";
  await score(server, FILES, { cache });
  expect(server.embedded()).toEqual(everything);
});

test("a cancelled run keeps what it embedded", async () => {
  const [server, cache, controller] = [await standIn(), memoryCache(), new AbortController()];
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`${n}.txt`, `bill ${n}`]));
  const options = { cache, signal: controller.signal, onProgress: () => controller.abort() };
  await expect(score(server, files, options)).rejects.toMatchObject({ code: "cancelled" });
  expect(Object.keys(await score(server, files, { cache }))).toHaveLength(40);
  expect(server.embedded()).toHaveLength(1 + 40 - 32);
});

test("a full store forgets what was used least recently", async () => {
  const derived = new TableCache(memoryCache(), await loadHasher());
  const open = () => VectorStore.open(derived, 16 * 250);
  const keys = ["1", "2", "3"].map((digit) => digit.padStart(16, "a"));
  const vector = new Int8Array(100).fill(-7);
  const store = await open();
  store.set(keys[0], vector);
  store.set(keys[1], vector);
  store.get(keys[0]);
  store.set(keys[2], vector);
  await store.save();
  const reopened = await open();
  expect(keys.map((key) => reopened.get(key))).toEqual([vector, undefined, vector]);
});
