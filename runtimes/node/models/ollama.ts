import { messageOf, RepociteError } from "../../../core/base/errors.ts";
import type { EmbeddingsPort } from "../../../core/ports.ts";
import { unavailable } from "./failure.ts";
import { type Address, postJson, type Reply } from "./loopback.ts";
import { prefixesOf } from "./prefixes.ts";

const DEFAULT_PORT = 11434;
/** `0.0.0.0` and `::` are what a server is told to listen on. It then answers on loopback too. */
const LOCAL_HOSTS = new Map([
  ["localhost", "127.0.0.1"],
  ["0.0.0.0", "127.0.0.1"],
  ["[::]", "::1"],
  ["[::1]", "::1"],
]);
const CLOUD_NAME = /:(?:[^:]*-)?cloud$/i;
const TOO_LONG = /exceeds (?:the |maximum )?context length/;
const BUSY = 503;
const RETRY_DELAYS_MS = [200, 1000];

/** Embeddings from an Ollama on this machine. `host` is the value of OLLAMA_HOST. */
export function ollama(host: string | undefined): EmbeddingsPort {
  return {
    async open(model, signal) {
      if (CLOUD_NAME.test(model.trim())) throw cloudModel(model);
      const address = ollamaAddress(host);
      const about = await ask(address, "/api/show", { model }, signal);
      // A cloud model can be copied to any name.
      if (about.remote_host || about.remote_model) throw cloudModel(model);
      if (Array.isArray(about.capabilities) && !about.capabilities.includes("embedding")) {
        throw unavailable(
          `${model} is not an embedding model. Try \`ollama pull nomic-embed-text\` and name that.`,
        );
      }
      return {
        // This line of the model file names the weights by their digest.
        version: JSON.stringify([model, /^FROM .*/m.exec(String(about.modelfile))?.[0], about.modified_at]),
        prefixes: prefixesOf(model),
        embed: (input, signal) => embed(address, model, input, signal),
      };
    },
  };
}

/** Ollama may refuse a text that exceeds the model's context, though it is asked to truncate, and does not say which. */
async function embed(
  address: Address,
  model: string,
  input: readonly string[],
  signal?: AbortSignal,
): Promise<number[][]> {
  const [first = ""] = input;
  try {
    const { embeddings } = await ask(address, "/api/embed", { model, input }, signal);
    if (areVectors(embeddings) && embeddings.length === input.length) return embeddings;
    throw unavailable(`Ollama did not return one vector for each text with ${model}.`);
  } catch (error) {
    if (!TOO_LONG.test(messageOf(error)) || (input.length === 1 && first.length < 2)) throw error;
    if (input.length === 1)
      return embed(address, model, [first.slice(0, first.length >> 1).toWellFormed()], signal);
    const half = input.length >> 1;
    return [
      ...(await embed(address, model, input.slice(0, half), signal)),
      ...(await embed(address, model, input.slice(half), signal)),
    ];
  }
}

/** Reads OLLAMA_HOST as Ollama does. No name is ever looked up, so nothing can point it off this machine. */
export function ollamaAddress(setting = ""): Address {
  const written = setting.trim().replace(/^["']|["']$/g, "");
  const hasScheme = written.includes("://");
  const authority = /^::1?$/.test(written) ? `[${written}]` : written.replace(/^(?=:|$)/, "localhost");
  const text = hasScheme ? written : `http://${authority}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const name = url?.hostname ?? "";
  const host = /^127(?:\.\d+){3}$/.test(name) ? name : LOCAL_HOSTS.get(name);
  if (url?.protocol !== "http:" || !host || url.username || url.password) {
    throw new RepociteError(
      "usage",
      "OLLAMA_HOST is not an http address on this machine, and source code is sent nowhere else. " +
        `Unset it, or set it to a loopback address such as 127.0.0.1:${DEFAULT_PORT}.`,
    );
  }
  const implied = hasScheme || /:80(?:\/|$)/.test(written) ? 80 : DEFAULT_PORT;
  return { host, port: Number(url.port || implied), prefix: url.pathname.replace(/\/$/, "") };
}

async function ask(
  address: Address,
  path: string,
  body: { model: string; input?: readonly string[] },
  signal: AbortSignal | undefined,
): Promise<Record<string, unknown>> {
  const where = `${address.host}, port ${address.port}`;
  const send = () =>
    postJson(address, path, body, signal).catch((error: NodeJS.ErrnoException): Reply => {
      if (signal?.aborted) throw new RepociteError("cancelled", "Cancelled while waiting for Ollama.");
      if (error.code !== "ECONNREFUSED") throw unavailable(`Ollama at ${where} failed: ${messageOf(error)}.`);
      throw unavailable(
        ({ argument }) =>
          `Ollama is not running at ${where}. Install it from https://ollama.com/download, start it with ` +
          `\`ollama serve\` and run \`ollama pull ${body.model}\`, or leave out ${argument("semanticModel")}.`,
      );
    });

  let reply = await send();
  for (const delay of RETRY_DELAYS_MS) {
    if (reply.status !== BUSY) break;
    await new Promise((resume) => setTimeout(resume, delay));
    reply = await send();
  }

  const { status, json } = reply;
  if (status === 200 && json) return json;
  if (typeof json?.error !== "string") {
    throw unavailable(
      `The server at ${where} does not answer as Ollama does (status ${status}). Check OLLAMA_HOST.`,
    );
  }
  if (status === 404)
    throw unavailable(`Ollama has no model ${body.model}. Get it with \`ollama pull ${body.model}\`.`);
  throw unavailable(`Ollama could not use ${body.model}: ${json.error.slice(0, 300)}`);
}

function areVectors(value: unknown): value is number[][] {
  if (!Array.isArray(value)) return false;
  return value.every(
    (vector) =>
      Array.isArray(vector) &&
      vector.length > 0 &&
      vector.length === value[0].length &&
      vector.every(Number.isFinite),
  );
}

function cloudModel(model: string): RepociteError {
  const message = `${model} is a cloud model, to which Ollama would send your source code. Name a local one.`;
  return new RepociteError("usage", message);
}
