import { expect, test } from "vitest";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { ollama, ollamaAddress } from "../../runtimes/node/models/ollama.ts";
import { onPorts } from "../support/workspace.ts";
import { standIn } from "./stand-in.ts";

// Addresses are only parsed here. Every connection goes to a server that the test started.
test.each([
  [undefined, "127.0.0.1", 11434],
  [":8080", "127.0.0.1", 8080],
  ["localhost:80", "127.0.0.1", 80],
  ["0.0.0.0", "127.0.0.1", 11434],
  ["http://127.0.0.2:99/", "127.0.0.2", 99],
  ["[::1]:7", "::1", 7],
  ["::1", "::1", 11434],
])("OLLAMA_HOST=%s", (setting, host, port) => {
  expect(ollamaAddress(setting)).toEqual({ host, port, prefix: "" });
});

test.each([
  "gpu.invalid",
  "192.0.2.1:11434",
  "127.0.0.1.invalid",
  "http://localhost@gpu.invalid",
  "https://localhost",
  "a b",
])("OLLAMA_HOST=%s is refused", (setting) =>
  expect(() => ollamaAddress(setting)).toThrow(/not an http address on this machine/),
);

test.each([
  ["absent", /ollama pull absent/],
  ["chat", /not an embedding model/],
  ["renamed", /cloud model/],
])("the model %s is refused before any text is sent", async (model, message) => {
  const server = await standIn();
  await expect(ollama(server.host).open(model)).rejects.toThrow(message);
  expect(server.embedded()).toEqual([]);
});

test.each(["big:cloud", "big:120b-CLOUD"])("%s is refused unasked", async (model) => {
  const server = await standIn();
  await expect(ollama(server.host).open(model)).rejects.toThrow(/cloud model/);
  expect(server.requests).toEqual([]);
});

test("without Ollama, the error says how to get it", async () => {
  const server = await standIn();
  await server.stop();
  await expect(ollama(server.host).open("meaning")).rejects.toMatchObject({
    code: "model-unavailable",
    message: expect.stringMatching(/ollama\.com\/download.*ollama serve.*ollama pull meaning/),
  });
});

test("a busy server is asked again, a redirect is not followed, and a bad reply is named", async () => {
  const [server, other] = [await standIn(), await standIn()];
  const model = await ollama(server.host).open("meaning");
  const replies = [[503, { error: "server busy" }]];
  server.intercept = () => replies.shift();
  expect(await model.embed(["a", "b"])).toHaveLength(2);

  for (const [reply, message] of [
    [
      [307, {}, { location: `http://${other.host}/api/embed` }],
      /does not answer as Ollama does \(status 307/,
    ],
    [[200, { embeddings: [[1]] }], /one vector for each/],
    [[200, { embeddings: [[1], [null]] }], /one vector for each/],
    [[500, { error: "out of memory" }], /out of memory/],
  ]) {
    replies.push(reply);
    await expect(model.embed(["a", "b"])).rejects.toThrow(message);
  }
  expect(other.requests).toEqual([]);
});

test("a text that Ollama finds too long is cut and sent again, and the others stay whole", async () => {
  const server = await standIn();
  const model = await ollama(server.host).open("meaning");
  const accepted = [];
  server.intercept = ({ input }) => {
    if (input.some((text) => text.length > 20))
      return [400, { error: "the input length exceeds the context length" }];
    accepted.push(...input);
  };
  const vectors = await model.embed(["paint", `bill ${"x".repeat(59)}`, "retry"]);
  expect(accepted).toEqual(["paint", `bill ${"x".repeat(11)}`, "retry"]);
  expect(vectors.map((vector) => vector.indexOf(Math.max(...vector)))).toEqual([2, 0, 1]);
});

test("queries and passages get the prefixes that the model was trained with", async () => {
  const server = await standIn();
  server.models["nomic-embed-text:v1.5"] = server.models.meaning;
  const workspace = await onPorts({
    files: memoryFiles({ "a.js": "paint();\n" }),
    embeddings: ollama(server.host),
  });
  await workspace.context("colour", { semanticModel: "nomic-embed-text:v1.5" });
  expect(server.embedded()).toEqual(["search_query: colour", "search_document: paint"]);
});
