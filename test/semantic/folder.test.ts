import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openFolder } from "../../runtimes/node/models/folder.ts";
import { makeFolder } from "../support/folder.ts";
import { post, serve, start } from "../support/servers.ts";
import { lines, onDisk } from "../support/workspace.ts";
import { standIn } from "./stand-in.ts";
import { cosine, installedTiny, plainEncoding, tinyFiles, tinyWeights, WORDS } from "./tiny-model.ts";

const filler = Array.from({ length: 30 }, (_, at) => `  console.log("step number ${at}");`);
const SHOP = {
  "src/a.ts": lines(
    "export function paint(wall) {",
    ...filler,
    "}",
    "",
    "export function invoice(bill) {",
    ...filler,
    "}",
  ),
  "src/b.ts": "export function retry(task) {\n  return task();\n}\n",
  "ui/c.ts": "export function paint(wall) {\n  return wall;\n}\n",
};
const withSetting = (semanticModel: unknown) =>
  makeFolder({ ...SHOP, "repocite.json": JSON.stringify({ semanticModel }) });

afterEach(() => void vi.unstubAllEnvs());

test.each([1, 2, 3])(
  "the encoder agrees with plain arithmetic, for any number of tokens (seed %i)",
  async (seed) => {
    const weights = tinyWeights(0.6, seed);
    const model = await openFolder(makeFolder(tinyFiles(weights)));
    for (const count of [10, 0, 1, 2, 3, 5]) {
      const words = WORDS.slice(4, 4 + count);
      const [vector] = await model.embed([words.join(" ")]);
      expect(
        cosine(vector, plainEncoding(weights, [2, ...words.map((word) => WORDS.indexOf(word)), 3])),
      ).toBeGreaterThan(0.9999);
    }
    const [long, cut] = await model.embed(["bill ".repeat(500), "bill ".repeat(10)]);
    expect(long).toEqual(cut);
  },
);

test("a model in a folder finds the file, and the function in it, that share no word with the question", async () => {
  const workspace = await onDisk(makeFolder(SHOP));
  const steps = new Set();
  const onProgress = ({ step }) => steps.add(step);
  const { files, excerpts } = await workspace.context("collect money?", {
    semanticModel: makeFolder(tinyFiles()),
    budget: 400,
    onProgress,
  });
  expect(files[0].path).toBe("src/a.ts");
  expect(excerpts[0].text).toMatch(/^export function invoice/);
  expect(steps).toContain("embedding");
});

test.each(["node", "bun", "deno"])("the command line runs the model on %s", async (runtime) => {
  const args = ["context", "collect money", "--semantic-model", makeFolder(tinyFiles()), "--json"];
  const { value } = await start(makeFolder(SHOP), args, { runtime }).lines.next();
  expect(JSON.parse(value).files[0].path).toBe("src/a.ts");
});

const whole = tinyFiles();
test.each([
  [{ "model.safetensors": undefined }, /model\.safetensors is missing\. Download/],
  [{ "tokenizer.json": undefined }, /tokenizer\.json is missing\. Download/],
  [
    { "model.safetensors": whole["model.safetensors"].subarray(0, -9) },
    /model\.safetensors is truncated.*again/,
  ],
  [
    { "model.safetensors": whole["model.safetensors"].subarray(0, 3) },
    /model\.safetensors is truncated.*again/,
  ],
  [
    { "model.safetensors": "version https://git-lfs.invalid/spec/v1\n" },
    /model\.safetensors is only a Git LFS pointer/,
  ],
  [{ "model.safetensors": "<html>Not found</html>" }, /model\.safetensors is not a safetensors file/],
  [{ "tokenizer.json": whole["tokenizer.json"].slice(0, 50) }, /tokenizer\.json is truncated/],
  [{ "tokenizer.json": "{}" }, /tokenizer\.json is no tokenizer for BERT/],
  [
    tinyFiles(undefined, { model_type: "gpt2" }),
    /config\.json describes a model of the type gpt2\. Use a BERT/,
  ],
  [tinyFiles(undefined, { architectures: ["BertForSequenceClassification"] }), /config\.json.*cross-encoder/],
  [tinyFiles(undefined, { hidden_size: 32 }), /model\.safetensors does not match the config\.json/],
  [tinyFiles(undefined, { hidden_size: 1e9 }), /config\.json has no hidden_size/],
  [tinyFiles(tinyWeights(Number.NaN)), /model\.safetensors holds weights that are not numbers/],
])("a faulty model is refused with its file and the cure: %#", async (changes, message) => {
  const files = Object.entries({ ...whole, ...changes }).filter(([, content]) => content !== undefined);
  const semanticModel = makeFolder(Object.fromEntries(files));
  await expect((await onDisk(makeFolder(SHOP))).context("money", { semanticModel })).rejects.toMatchObject({
    code: "model-unavailable",
    message: expect.stringMatching(message),
  });
});

test("the settings name an installed model, which `index` runs and a caller can turn off", async () => {
  vi.stubEnv("REPOCITE_MODELS", installedTiny());
  const workspace = await onDisk(withSetting("tiny"));
  const onProgress = vi.fn();
  await workspace.index({ onProgress });
  expect(onProgress).toHaveBeenLastCalledWith({ done: 4, total: 4, step: "embedding" });
  expect((await workspace.context("collect money")).files[0].path).toBe("src/a.ts");
  expect((await workspace.context("collect money", { semanticModel: "none" })).files).toEqual([]);
});

test("the settings cannot name a path, and a model that is not installed leaves a warning", async () => {
  const models = installedTiny();
  for (const path of [join(models, "tiny"), "../tiny", "tiny/..", 7])
    await expect((await onDisk(withSetting(path))).context("money")).rejects.toThrow(
      "name of an installed model",
    );

  vi.stubEnv("REPOCITE_MODELS", models);
  vi.stubEnv("OLLAMA_HOST", "");
  const { files, warnings } = await (await onDisk(withSetting("meaning"))).context("retry");
  expect(files[0].path).toBe("src/b.ts");
  expect(warnings).toEqual([expect.stringContaining(`Download it into ${join(models, "meaning")}`)]);
});

test("a server uses the settings' model, and a remote caller can name an installed one but no folder", async () => {
  const [models, ollama] = [installedTiny(), await standIn()];
  const { url } = await serve(withSetting("tiny"), [], {
    env: { REPOCITE_MODELS: models, OLLAMA_HOST: ollama.host },
  });
  const ask = (semanticModel?: string) => post(url, "context", { query: "collect money", semanticModel });
  for (const name of [undefined, "tiny"])
    await expect.poll(async () => (await ask(name)).body.files[0]?.path).toBe("src/a.ts");
  for (const name of [join(models, "tiny"), "../tiny"])
    expect((await ask(name)).body.error.message).toContain("is a path");
  expect((await ask("src")).body.error.message).toContain("Ollama has no model src");
});
