import { expect, test } from "vitest";
import { VectorStore } from "../../core/context/meaning/store.ts";
import { loadHasher } from "../../core/store/hash.ts";
import { TableCache } from "../../core/store/table-cache.ts";
import { memoryCache, memoryFiles } from "../../runtimes/memory/index.ts";
import { ollama } from "../../runtimes/node/models/ollama.ts";
import { createApp } from "../../runtimes/server/index.ts";
import { lines, onPorts } from "../support/workspace.ts";
import { standIn } from "./stand-in.ts";

const functionOf = (name: string, word: string) =>
  lines(`function ${name}() {`, ...Array(40).fill(`  ${word}(everything);`), "}");
const FILES = {
  "a.js": functionOf("first", "paint") + functionOf("second", "invoice"),
  "b.js": 'retry("postgres://app:zebrafish@db/main");\n',
  "empty.js": "\n",
  "a.test.js": "checkBill();\n",
  "fixtures/sample.test.js": "sampleBill();\n",
};

/** What a new process has the model read. */
async function embeddedFor(server, files, cache, query = "money", options = {}) {
  const workspace = await onPorts({ files: memoryFiles(files), cache, embeddings: ollama(server.host) });
  server.requests.length = 0;
  await workspace.context(query, { semanticModel: "meaning", ...options });
  return server.embedded().sort();
}

test("a chunk is embedded once, in words and with secrets masked, until it or the model changes", async () => {
  const [server, cache] = [await standIn(), memoryCache()];
  const everything = await embeddedFor(server, FILES, cache);
  expect(everything).toEqual([
    "first paint everything",
    "money",
    "retry postgres app redacted db main",
    "second invoice everything",
  ]);
  expect(await embeddedFor(server, FILES, cache)).toEqual(["money"]);
  const edited = { "moved.js": functionOf("first", "colour") + functionOf("second", "invoice") };
  expect(await embeddedFor(server, edited, cache)).toEqual(["first colour everything", "money"]);

  server.models.meaning.modelfile = "FROM sha256-2";
  expect(await embeddedFor(server, FILES, cache)).toEqual(everything);
  expect(await embeddedFor(server, FILES, cache, "tests for money")).toEqual([
    "check bill",
    "tests for money",
  ]);
});

test("a cancelled run keeps what it embedded", async () => {
  const [server, cache, controller] = [await standIn(), memoryCache(), new AbortController()];
  const onProgress = ({ step }) => step && server.embedded().length > 1 && controller.abort();
  await expect(
    embeddedFor(server, FILES, cache, "money", { signal: controller.signal, onProgress }),
  ).rejects.toMatchObject({ code: "cancelled" });
  const before = server.embedded();
  const after = await embeddedFor(server, FILES, cache);
  expect([before.length + after.length, after.length > 1]).toEqual([5, true]);
});

test("a server answers by words and says so, while it builds the vectors", async () => {
  const server = await standIn();
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  server.intercept = ({ input }) => (input?.join().includes("invoice") ? held : undefined);
  const app = createApp(await onPorts({ files: memoryFiles(FILES), embeddings: ollama(server.host) }));
  const ask = async () => (await app.request("/api/context?query=money&semanticModel=meaning")).json();
  expect(await ask()).toMatchObject({
    files: [],
    warnings: [expect.stringMatching(/in the background.*this answer is ranked by words/)],
  });
  release();
  await expect.poll(async () => (await ask()).files[0]?.path).toBe("a.js");
  expect((await ask()).warnings).toBeUndefined();
});

test("the store keeps what is in use, and of the rest the latest that fit", async () => {
  const tables = new TableCache(memoryCache(), await loadHasher());
  const keys = ["1", "2", "3"].map((digit) => digit.padStart(16, "a"));
  const chunks = [
    { start: 1, end: 9, square: 4900, key: new Uint8Array(16), vector: new Int8Array(100).fill(-7) },
  ];
  const store = await VectorStore.open(tables);
  for (const key of keys) store.set(key, chunks);
  await store.save(new Set([keys[0]]), 16 * 200);
  const reopened = await VectorStore.open(tables);
  expect(keys.map((key) => reopened.get(key))).toEqual([chunks, [], chunks]);
});
