import { type IncomingMessage, request } from "node:http";
import { connect } from "node:net";

/** The first request also waits for the model to load. */
const TIMEOUT_SECONDS = 300;
const MAX_REPLY_BYTES = 32 * 2 ** 20;

export interface Address {
  /** A numeric loopback address. */
  host: string;
  port: number;
  prefix: string;
}

export interface Reply {
  status: number;
  /** Undefined unless the body is a JSON object. */
  json?: Record<string, unknown>;
}

/** Opens the socket itself, because `fetch` and HTTP agents may follow HTTP_PROXY. No redirect is followed. */
export async function postJson(
  { host, port, prefix }: Address,
  path: string,
  body: object,
  signal?: AbortSignal,
): Promise<Reply> {
  signal?.throwIfAborted();
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = { "content-type": "application/json" };
    const createConnection = () => connect({ host, port });
    const options = { host, port, path: prefix + path, method: "POST", headers, signal, createConnection };
    const outgoing = request(options, resolve).on("error", reject);
    outgoing.setTimeout(TIMEOUT_SECONDS * 1000, () => {
      outgoing.destroy(new Error(`no answer came in ${TIMEOUT_SECONDS} s`));
    });
    outgoing.end(JSON.stringify(body));
  });

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error("its reply is too large");
    chunks.push(chunk);
  }
  return { status: response.statusCode ?? 0, json: parseObject(Buffer.concat(chunks).toString()) };
}

function parseObject(text: string): Reply["json"] {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
