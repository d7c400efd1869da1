import { Worker } from "node:worker_threads";
import type { Answer } from "../../core/api/common.ts";
import { type ErrorCode, RepociteError } from "../../core/base/errors.ts";
import type { DiscoveryMode } from "../../core/discover/inventory.ts";
import type { Backend } from "../../core/operations/served.ts";
import { OPERATIONS } from "../../core/operations/table.ts";
import type { Progress } from "../../core/store/scan.ts";
import { PACKAGE_FOLDER } from "./package-folder.ts";

const PROGRAM = new URL("dist/js/backend.js", PACKAGE_FOLDER);

export interface ThreadOptions {
  root: string;
  discovery: DiscoveryMode | undefined;
}

export interface Call {
  name: string;
  input: object;
  /** How the front end spells each command, and which it offers. */
  commands: Record<string, string>;
  offered: string[];
  /** Not zero once the call is cancelled. */
  cancellation: Int32Array;
}

type Question = { call: Call } | { asksVersion: true };
export type Request = ({ id: number } & (Question | { cancels: true })) | "prepare";
type Outcome = { answer: Answer | string } | { failure: { code: ErrorCode; message: string } };
export type Reply = { id: number } & (Outcome | { progress: Progress });

/**
 * Answers queries on a thread of their own. Much of a heavy query cannot give way, and the server must still answer
 * pings and hear of cancellations. A thread that dies fails its calls, and the next call starts another.
 */
export class BackendThread implements Backend {
  readonly root: string;
  readonly #options: ThreadOptions;
  readonly #listeners = new Map<number, (reply: Reply) => void>();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(options: ThreadOptions) {
    this.root = options.root;
    this.#options = options;
  }

  /** Starts to bring the index up to date. */
  prepare(): void {
    this.#send("prepare");
  }

  perform(
    ...[{ name }, input, { words, signal, onProgress }]: Parameters<Backend["perform"]>
  ): Promise<Answer> {
    const id = ++this.#lastId;
    const names = Object.keys(OPERATIONS);
    const commands = Object.fromEntries(names.map((command) => [command, words.command(command)]));
    const cancellation = new Int32Array(new SharedArrayBuffer(4)).fill(Number(signal?.aborted ?? false));
    const cancel = () => {
      Atomics.store(cancellation, 0, 1);
      this.#send({ id, cancels: true });
    };
    signal?.addEventListener("abort", cancel);
    const call = { name, input, commands, offered: names.filter(words.offers), cancellation };
    return this.#ask<Answer>(id, { call }, onProgress).finally(() =>
      signal?.removeEventListener("abort", cancel),
    );
  }

  version(): Promise<string> {
    return this.#ask(++this.#lastId, { asksVersion: true });
  }

  #ask<T extends Answer | string>(id: number, question: Question, onProgress?: (progress: Progress) => void) {
    return new Promise<T>((resolve, reject) => {
      this.#listeners.set(id, (reply) => {
        if ("progress" in reply) onProgress?.(reply.progress);
        else if ("answer" in reply) resolve(reply.answer as T);
        else reject(new RepociteError(reply.failure.code, reply.failure.message));
      });
      this.#send({ id, ...question });
    }).finally(() => this.#listeners.delete(id));
  }

  #send(request: Request): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
  }

  #start(): Worker {
    return new Worker(PROGRAM, { workerData: this.#options })
      .on("message", (reply: Reply) => this.#listeners.get(reply.id)?.(reply))
      .on("error", (error) => {
        this.#worker = undefined;
        const failure = { code: "internal", message: `The query's thread ended: ${error.message}` } as const;
        for (const [id, listener] of this.#listeners) listener({ id, failure });
      });
  }
}
