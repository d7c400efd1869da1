import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Answer } from "../../core/api/index.ts";
import {
  asFailure,
  type Client,
  type CommandName,
  type Failure,
  type InputOf,
  pause,
  type ResultOf,
} from "../client/client.ts";
import { inTurn } from "../folders/tabs.ts";
import { Cell } from "./cell.ts";
import { questionOf, Version } from "./version.ts";

export const SERVER = "server";

/** An answer waits this long for the check of the files. Then it comes from the stored index, and is replaced later. */
const PATIENCE_MS = 1000;
/** A check that is over sooner is not announced. */
const QUIET_MS = 300;
/** Writes come in bursts, and a build may go on writing for minutes. */
const REST_MS = { least: 100, most: 5000 };
const RETRY_MS = 2000;
/** The commands that read the files which they show. */
const READING: CommandName[] = ["ask", "context", "outline", "refs", "impact"];

export type Activity = { step: "listing" | "waiting" } | { step: "reading"; done: number; total: number };

/** An open workspace: its client, the state of its index, and what the views keep while they are not shown. */
export class Workspace {
  readonly id: string;
  readonly client: Client;
  name: string;
  /** Its files are as they were when it was picked. Those that have changed since cannot be read. */
  readonly isFrozen: boolean;
  readonly openedAt = new Date();
  readonly kept: Map<string, unknown>;
  /** Undefined until the first index is built. */
  readonly receipt = new Cell<ResultOf<"index"> | undefined>(undefined);
  readonly version = new Cell(new Version());
  /** Counts the user's actions. Every view asks again after each, so no failure is kept. */
  readonly turn = new Cell(0);
  /** The latest action whose check of the files is done. */
  readonly checkedTurn = new Cell(0);
  readonly activity = new Cell<Activity | undefined>(undefined);
  /** Why the last update failed. */
  readonly problem = new Cell<Failure | undefined>(undefined);
  /** Whether a frozen folder was found to have changed. */
  readonly isOutdated = new Cell(false);
  readonly isShared = new Cell(false);
  readonly #life = new AbortController();
  #running: Promise<void> = Promise.resolve();
  #upcoming: Promise<void> | undefined;
  #ready: Promise<unknown> = Promise.resolve();
  #isResting = false;
  #checkMs = 0;
  #clientVersion: string | undefined;

  constructor(
    id: string,
    name: string,
    client: Client,
    options: { isFrozen?: boolean; kept?: Map<string, unknown> } = {},
  ) {
    this.id = id;
    this.name = name;
    this.client = client;
    this.isFrozen = options.isFrozen ?? false;
    this.kept = options.kept ?? new Map();
  }

  get life(): AbortSignal {
    return this.#life.signal;
  }

  /** Builds the first index. The outcome is in `receipt` or `problem`. */
  async open(): Promise<void> {
    this.activity.value = { step: "listing" };
    await this.#update();
    // The first check may have built a whole index, and says nothing of the next.
    this.#checkMs = 0;
    if (!this.problem.value) this.client.watch(() => this.#updateSoon());
  }

  /** The user has done something, so the next answers must hold for the files as they are now. */
  act(after?: Promise<unknown>): void {
    if (!this.receipt.value) return;
    const turn = this.turn.value + 1;
    const checking = Promise.resolve(after)
      .then(() => (this.isFrozen ? undefined : this.#update()))
      .then(() => {
        this.checkedTurn.value = Math.max(turn, this.checkedTurn.value);
      });
    this.#ready =
      this.#checkMs > PATIENCE_MS ? Promise.resolve(after) : Promise.race([checking, pause(PATIENCE_MS)]);
    this.turn.value = turn;
  }

  async ask<Name extends CommandName>(
    command: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    await this.#ready;
    if (this.problem.value?.code === "unreachable") throw this.problem.value;
    const version = this.version.value;
    // Uncommitted work also depends on git and on files that are not indexed. A frozen folder is checked by reading it.
    const isPassing = this.isFrozen
      ? READING.includes(command)
      : command === "impact" && !("paths" in input || "diff" in input);
    const turn = isPassing ? this.turn.value : undefined;
    const known = version.known(command, input, turn);
    if (known) return known;
    // Many rows may want one file. If the first gives up, the next asks for itself.
    const key = `${turn} ${questionOf(command, input)}`;
    const earlier = version.underWay.get(key) as Promise<ResultOf<Name>> | undefined;
    if (earlier) return earlier.catch(() => this.#fetch(command, input, signal));
    const answer = this.#fetch(command, input, signal).finally(() => version.underWay.delete(key));
    version.underWay.set(key, answer);
    return answer;
  }

  /** The warnings that belong to this answer, rather than to the whole index. */
  ownWarnings({ warnings = [] }: Answer): string[] {
    return warnings.filter((warning) => !this.receipt.value?.warnings?.includes(warning));
  }

  close(): void {
    this.client.close();
    this.#life.abort();
  }

  async #fetch<Name extends CommandName>(command: Name, input: InputOf<Name>, signal?: AbortSignal) {
    const run = () => this.client.run(command, { ...input, refresh: false }, { signal });
    const [version, turn] = [this.version.value, this.turn.value];
    const answer = await run().catch(async (error) => {
      const { code } = asFailure(error);
      if (code === "unreachable") this.#fail(error);
      if (code !== "source-changed" && code !== "no-index") throw error;
      await this.#catchUp();
      return run();
    });
    // Such a warning mostly says that files have changed under the index.
    if (this.ownWarnings(answer).length > 0) void this.#catchUp();
    else version.keep(command, input, answer, turn);
    return answer;
  }

  /** Indexing a frozen folder again would only drop the files that have changed. */
  async #catchUp(): Promise<void> {
    if (this.isFrozen) this.isOutdated.value = true;
    else await this.#update();
  }

  #updateSoon(restMs = Math.min(REST_MS.most, Math.max(REST_MS.least, this.#checkMs))): void {
    if (this.#isResting) return;
    this.#isResting = true;
    void pause(restMs).then(() => {
      this.#isResting = false;
      return this.#update();
    });
  }

  /** Calls share a check, but only one that has not begun, since that may have passed a file before it was saved. */
  #update(): Promise<void> {
    this.#upcoming ??= this.#running.then(() => {
      this.#upcoming = undefined;
      this.#running = this.#check();
      return this.#running;
    });
    return this.#upcoming;
  }

  async #check(): Promise<void> {
    if (this.life.aborted) return;
    const startedAt = Date.now();
    let isRunning = true;
    const report = (activity: Activity) => {
      // Progress has a channel of its own, so the last of it can arrive after the answer.
      if (isRunning && (this.activity.value || Date.now() - startedAt > QUIET_MS))
        this.activity.value = activity;
    };
    void pause(QUIET_MS + 1).then(() => report(this.activity.value ?? { step: "listing" }));
    try {
      const clientVersion = await this.client.version();
      if (!clientVersion || clientVersion !== this.#clientVersion || this.problem.value)
        this.#accept(await this.#index(report));
      this.#clientVersion = clientVersion;
    } catch (error) {
      this.#fail(error);
    }
    isRunning = false;
    this.#checkMs = Date.now() - startedAt;
    this.activity.value = undefined;
  }

  #index(report: (activity: Activity) => void): Promise<ResultOf<"index">> {
    const index = () => {
      report({ step: "listing" });
      const onProgress = (progress: { done: number; total: number }) =>
        report({ ...progress, step: "reading" });
      return this.client.run("index", { quick: true }, { onProgress });
    };
    return this.id === SERVER
      ? index()
      : inTurn(this.id, this.life, () => report({ step: "waiting" }), index);
  }

  #accept(receipt: ResultOf<"index">): void {
    this.name = receipt.root?.split(/[\\/]/).at(-1) || this.name;
    const version = new Version(receipt);
    // After a failure the views must ask again, also if the files are as they were.
    const isNew = version.id !== this.version.value.id || this.problem.value !== undefined;
    this.problem.value = undefined;
    if (isNew) this.version.value = version;
    if (isNew || JSON.stringify(receipt.warnings) !== JSON.stringify(this.receipt.value?.warnings))
      this.receipt.value = receipt;
  }

  #fail(error: unknown): void {
    this.problem.value = asFailure(error);
    if (this.problem.value.code === "unreachable") this.#updateSoon(RETRY_MS);
  }
}

export const CurrentWorkspace = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(CurrentWorkspace);
  if (!workspace) throw new Error("A view needs an open workspace");
  return workspace;
}
