import type { CommandName, InputOf, ResultOf } from "../client/client.ts";

const KEPT_ANSWERS = 80;

interface Kept {
  command: CommandName;
  answer: unknown;
  /** The action during which it was asked for. */
  turn: number;
}

/** One state of the files, with the answers that were given for it. No answer outlives its version. */
export class Version {
  readonly id: string;
  readonly underWay = new Map<string, Promise<unknown>>();
  readonly #answers = new Map<string, Kept>();

  constructor(receipt?: ResultOf<"index">) {
    // On a server, answers also depend on where each repository stands.
    this.id = JSON.stringify([receipt?.fingerprint, receipt?.repos]);
  }

  /** With `turn`, only an answer from that action. */
  known<Name extends CommandName>(command: Name, input: InputOf<Name>, turn?: number) {
    const kept = this.#answers.get(questionOf(command, input));
    return kept && (turn ?? kept.turn) === kept.turn ? (kept.answer as ResultOf<Name>) : undefined;
  }

  answersTo<Name extends CommandName>(command: Name): ResultOf<Name>[] {
    return [...this.#answers.values()].flatMap((kept) =>
      kept.command === command ? [kept.answer as ResultOf<Name>] : [],
    );
  }

  keep(command: CommandName, input: object, answer: unknown, turn: number): void {
    this.#answers.set(questionOf(command, input), { command, answer, turn });
    const [oldest = ""] = this.#answers.keys();
    if (this.#answers.size > KEPT_ANSWERS) this.#answers.delete(oldest);
  }
}

export const questionOf = (command: CommandName, input: object) => JSON.stringify([command, input]);
