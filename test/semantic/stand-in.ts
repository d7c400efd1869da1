import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Each dimension is one meaning, however it is worded. */
const MEANINGS = [/invoice|bill|money/gi, /retry|again/gi, /colou?r|paint/gi];

function vectorOf(text: string): number[] {
  const vector = [...MEANINGS.map((meaning) => text.match(meaning)?.length ?? 0), 0.2];
  return vector.map((value) => value / Math.hypot(...vector));
}

/** A server on a free loopback port that replies as Ollama 0.24 does. It lasts until the test ends. */
export async function standIn() {
  const models = {
    meaning: { capabilities: ["embedding"], modelfile: "FROM sha256-1" },
    chat: { capabilities: ["completion"] },
    renamed: { capabilities: ["embedding"], remote_host: "https://cloud.invalid", remote_model: "big" },
  };
  const state = {
    models,
    requests: [] as { path: string; model: string; input?: string[] }[],
    /** Replies in the server's place by returning a status, a body and headers. */
    intercept: (_request): unknown => undefined,
    embedded: () => state.requests.flatMap(({ input }) => input ?? []),
    host: "",
    stop: () => new Promise((stopped) => server.close(stopped).closeAllConnections()),
  };
  const reply = ({ path, model, input }) => {
    if (!models[model]) return [404, { error: `model '${model}' not found` }];
    return [200, path === "/api/show" ? models[model] : { model, embeddings: input.map(vectorOf) }];
  };
  const server = createServer(async (incoming, response) => {
    const request = { path: incoming.url, ...(await json(incoming)) };
    state.requests.push(request);
    const [status, body, headers] = (await state.intercept(request)) ?? reply(request);
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  state.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(async () => void (await state.stop()));
  return state;
}
