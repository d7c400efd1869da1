import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Answer } from "../../core/api/index.ts";
import {
  asFailure,
  type Client,
  type CommandName,
  type Failure,
  type InputOf,
  type ResultOf,
} from "../client/client.ts";
import { inTurn } from "../folders/tabs.ts";
import { Cell } from "./cell.ts";

export const SERVER = "server";

const KEPT_ANSWERS = 80;
/** Looking for edits is costly in a large workspace, so it is done less often there. */
const REST_FACTOR = 20;
const MAX_REST_MS = 180_000;

export type Activity = { step: "listing" | "waiting" } | { step: "reading"; done: number; total: number };

/** An open workspace: its client, the state of its index, and what the views keep while they are not shown. */
export class Workspace {
  readonly id: string;
  readonly client: Client;
  name: string;
  /** Undefined until the first index is built. */
  readonly receipt = new Cell<ResultOf<"index"> | undefined>(undefined);
  readonly activity = new Cell<Activity | undefined>(undefined);
  /** Why the last update failed. */
  readonly problem = new Cell<Failure | undefined>(undefined);
  readonly isShared = new Cell(false);
  readonly kept = new Map<string, unknown>();
  readonly #life = new AbortController();
  readonly #answers = new Map<string, unknown>();
  readonly #underWay = new Map<string, Promise<unknown>>();
  #updating: Promise<void> | undefined;
  #restUntil = 0;

  constructor(id: string, name: string, client: Client) {
    this.id = id;
    this.name = name;
    this.client = client;
  }

  get life(): AbortSignal {
    return this.#life.signal;
  }

  /** Indexes what has changed. The outcome is in `receipt` or `problem`. */
  update(): Promise<void> {
    this.#updating ??= this.#update().finally(() => {
      this.#updating = undefined;
    });
    return this.#updating;
  }

  async #update(): Promise<void> {
    const startedAt = Date.now();
    const report = (activity: Activity) => {
      // Progress has a channel of its own, so the last of it can arrive after the answer.
      if (this.activity.value) this.activity.value = activity;
    };
    const index = () => {
      report({ step: "listing" });
      return this.client.run(
        "index",
        { quick: true },
        { onProgress: (progress) => report({ ...progress, step: "reading" }) },
      );
    };
    this.activity.value = { step: "listing" };
    try {
      const receipt = await (this.id === SERVER
        ? index()
        : inTurn(this.id, this.life, () => report({ step: "waiting" }), index));
      this.name = receipt.root?.split(/[\\/]/).at(-1) || this.name;
      if (versionOf(receipt) !== versionOf(this.receipt.value)) this.#answers.clear();
      this.problem.value = undefined;
      this.receipt.value = receipt;
    } catch (error) {
      this.problem.value = asFailure(error);
    }
    this.#restUntil = Date.now() + Math.min(MAX_REST_MS, REST_FACTOR * (Date.now() - startedAt));
    this.activity.value = undefined;
  }

  /** For when files may have changed, as after the user was in another window. */
  updateIfRested(): void {
    if (this.receipt.value && Date.now() >= this.#restUntil) void this.update();
  }

  /** The answer, if it was given before and the index has not changed since. */
  known<Name extends CommandName>(command: Name, input: InputOf<Name>): ResultOf<Name> | undefined {
    return this.#answers.get(JSON.stringify([command, input])) as ResultOf<Name> | undefined;
  }

  /** Asks the index as it stands, since looking for edits at every keystroke would be too slow. */
  async ask<Name extends CommandName>(
    command: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    const known = this.known(command, input);
    if (known) return known;
    // Many rows may want one file. If the first gives up, the next asks for itself.
    const key = JSON.stringify([command, input]);
    const earlier = this.#underWay.get(key) as Promise<ResultOf<Name>> | undefined;
    if (earlier) return earlier.catch(() => this.#fetch(command, input, signal));
    const answer = this.#fetch(command, input, signal).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, answer);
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
    const version = versionOf(this.receipt.value);
    const answer = await run().catch(async (error) => {
      if (!["source-changed", "no-index"].includes(asFailure(error).code)) throw error;
      await this.update();
      return run();
    });
    // Such a warning mostly says that files have changed under the index.
    if (this.ownWarnings(answer).length > 0) void this.update();
    else if (version === versionOf(this.receipt.value)) this.#keep(JSON.stringify([command, input]), answer);
    return answer;
  }

  #keep(key: string, answer: unknown): void {
    this.#answers.set(key, answer);
    const [oldest] = this.#answers.keys();
    if (oldest !== undefined && this.#answers.size > KEPT_ANSWERS) this.#answers.delete(oldest);
  }
}

/** Answers depend on the files and, on a server, on where each repository stands. */
export function versionOf(receipt: ResultOf<"index"> | undefined): string {
  return JSON.stringify([receipt?.fingerprint, receipt?.repos]);
}

export const CurrentWorkspace = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(CurrentWorkspace);
  if (!workspace) throw new Error("A view needs an open workspace");
  return workspace;
}
