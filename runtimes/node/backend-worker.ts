// The thread on which a server keeps its index and answers its queries.
import { parentPort, workerData } from "node:worker_threads";
import type { Answer } from "../../core/api/common.ts";
import { asRepociteError } from "../../core/base/errors.ts";
import { namedWording } from "../../core/base/wording.ts";
import { backendOf, servedOperations } from "../../core/operations/served.ts";
import { chosenModel } from "../../core/operations/session/model-choice.ts";
import { Session } from "../../core/operations/session/session.ts";
import type { Call, Reply, Request, ThreadOptions } from "./backend-thread.ts";
import { nodeHost } from "./host.ts";
import { nodeWatch } from "./watch.ts";

const { root, discovery } = workerData as ThreadOptions;
const session = new Session(nodeHost(root, undefined, { watch: nodeWatch(root) }), discovery);
const backend = backendOf(session);
const operations = servedOperations(backend);
const running = new Map<number, AbortController>();

/** A message cannot reach code that never gives way, so `aborted` also reads a flag that both threads share. */
function signalFor(id: number, cancellation: Int32Array): AbortSignal {
  const controller = new AbortController();
  running.set(id, controller);
  return Object.defineProperty(controller.signal, "aborted", {
    get: () => Atomics.load(cancellation, 0) !== 0,
  });
}

const reply = (message: Reply) => parentPort?.postMessage(message);

async function perform(id: number, { name, input, commands, offered, cancellation }: Call): Promise<Answer> {
  const operation = operations.find((it) => it.name === name);
  if (!operation) throw new Error(`${name} is not served`);
  return backend.perform(operation, input, {
    words: namedWording((command) => commands[command] ?? command, offered),
    signal: signalFor(id, cancellation),
    onProgress: (progress) => reply({ id, progress }),
  });
}

async function replyWith(id: number, answering: Promise<Answer | string>): Promise<void> {
  try {
    reply({ id, answer: await answering });
  } catch (error) {
    const { code, message } = asRepociteError(error);
    reply({ id, failure: { code, message } });
  } finally {
    running.delete(id);
  }
}

/** A failure is left for the first query to report. */
async function prepare(): Promise<void> {
  await session.prepare();
  const choice = await chosenModel(session);
  if (!choice) return;
  const { embedInBackground, openModel } = await import("../../core/operations/session/meaning.ts");
  const model = await openModel(choice, { session, warn() {} });
  if (model) await embedInBackground(session, model).catch(() => undefined);
}

parentPort?.on("message", (request: Request) => {
  if (request === "prepare") void prepare();
  else if ("call" in request) void replyWith(request.id, perform(request.id, request.call));
  else if ("asksVersion" in request) void replyWith(request.id, session.version());
  else running.get(request.id)?.abort();
});
