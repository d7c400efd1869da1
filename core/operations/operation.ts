import type * as z from "zod/mini";
import { commandLineWording, type Wording } from "../base/wording.ts";
import type { QueryOptions, Session } from "./session/session.ts";

/** One run of an operation. */
export interface Invocation extends QueryOptions {
  session: Session;
  /** The folder that paths are relative to. */
  from: string;
  words: Wording;
}

/** How a front end wants text to look. */
export interface View {
  /** The folder that citations are relative to. */
  from: string;
  words: Wording;
  paint(role: "citation" | "match" | "heading" | "faint" | "alert", text: string): string;
}

export function plainView(from = ".", words = commandLineWording()): View {
  return { from, words, paint: (_role, text) => text };
}

/** A command, defined once. Every front end derives its arguments, help and output from this. */
export interface Operation<Schema extends z.ZodMiniObject = z.ZodMiniObject, Result extends object = object> {
  name: string;
  summary: string;
  /** What follows `repocite NAME` on a typical command line. */
  example: string;
  /** Tells an agent when to choose this command. Without it, the summary does. */
  advice?: string;
  input: Schema;
  /** What no server offers, because it writes or names a file: the whole command, or these optional arguments. */
  localOnly?: true | readonly string[];
  /** Whether its purpose is to change the index, so that it is no query. */
  writes?: boolean;
  /** The argument that may be given without its name. */
  positional?: {
    name: string;
    /** How help shows it. */
    usage: string;
    /** Whether a comma in its flag's value is part of the value, although it takes a list. */
    keepsCommas?: boolean;
    /** Whether `-` means standard input. */
    stdin?: boolean;
    /** Whether the command line names a file and reads the argument from it. No other front end does. */
    file?: boolean;
  };
  /** An argument that the command line reads from the file that its flag names. No other front end does. */
  fileFlag?: string;
  run(input: z.output<Schema>, invocation: Invocation): Promise<Result>;
  render(result: Result, view: View): string;
  /** What a reader must also see, where the rendered text is meant for a program. The CLI prints it on stderr. */
  aside?(result: Result, view: View): string;
  /** Whether the text is just the result as JSON, which a front end may then write in pieces. */
  rendersAsJson?(result: Result): boolean;
}

export function defineOperation<Schema extends z.ZodMiniObject, Result extends object>(
  operation: Operation<Schema, Result>,
): Operation<Schema, Result> {
  return operation;
}
