import { parseArgs } from "node:util";
import type * as z from "zod/mini";
import { RepociteError } from "../../core/base/errors.ts";
import { didYouMean } from "../../core/base/suggest.ts";
import { validate } from "../../core/operations/fields.ts";
import { COMMANDS, type Command } from "./commands.ts";
import { type Flag, flagsOf, GLOBAL_OPTIONS } from "./flags.ts";

export interface CommandLine {
  /** Undefined when no command was named. */
  operation?: Command;
  input: Record<string, unknown>;
  /** The file that holds the main argument, if the command reads one. `-` is standard input. */
  file?: string;
  options: z.output<typeof GLOBAL_OPTIONS>;
  /** Spells an argument as it is typed, for error messages. */
  label(key: string): string;
}

const GLOBAL_FLAGS = flagsOf(GLOBAL_OPTIONS);

export function parseCommandLine(args: readonly string[]): CommandLine {
  const first = tokenize(args, GLOBAL_FLAGS).find((token) => token.kind === "positional");
  if (first?.value === "help") return parseCommandLine(["--help", ...args.toSpliced(first.index, 1)]);
  const operation = first && findOperation(first.value);
  const ownFlags = operation ? flagsOf(operation.input) : [];
  const flags = [...ownFlags, ...GLOBAL_FLAGS];

  const input: Record<string, unknown> = {};
  const options: Record<string, unknown> = {};
  const positionals: string[] = [];
  for (const token of tokenize(args, flags)) {
    if (token.kind === "positional" && token.index !== first?.index) positionals.push(token.value);
    if (token.kind !== "option") continue;
    const flag = findFlag(token.rawName === "-h" ? "--help" : token.rawName, flags);
    const values = ownFlags.includes(flag) ? input : options;
    const keepsCommas = flag.key === operation?.positional?.name && operation.positional.keepsCommas;
    values[flag.key] = valueFor(flag, token, values[flag.key], keepsCommas);
  }
  const file = operation && fileArgument(operation, positionals, input);
  if (operation && file === undefined && positionals.length > 0)
    addPositionals(operation, ownFlags, positionals, input);

  const label = (key: string) => {
    if (key === operation?.positional?.name) return key.toUpperCase();
    return flags.find((flag) => flag.key === key)?.spelling ?? key;
  };
  return { operation, input, file, options: validate(GLOBAL_OPTIONS, options, label), label };
}

/** Not strict, because our own messages say more than the parser's. */
function tokenize(args: readonly string[], flags: readonly Flag[]) {
  const options = Object.fromEntries(
    flags.map(({ spelling, type }) => [
      spelling.slice(2),
      { type: type === "switch" ? "boolean" : "string" } as const,
    ]),
  );
  return parseArgs({ args: [...args], options, strict: false, tokens: true }).tokens;
}

function findOperation(name: string): Command {
  const operation = COMMANDS.find((candidate) => candidate.name === name);
  if (operation) return operation;
  const hint =
    didYouMean(
      name,
      COMMANDS.map((command) => command.name),
    ) || " `repocite --help` lists them.";
  throw new RepociteError("usage", `Unknown command ${name}.${hint}`);
}

function findFlag(spelling: string, flags: readonly Flag[]): Flag {
  const flag = flags.find((candidate) => candidate.spelling === spelling);
  if (flag) return flag;
  const known = flags.map((candidate) => candidate.spelling);
  const hint = didYouMean(spelling, known) || " See --help, or put -- before text that starts with a dash.";
  throw new RepociteError("usage", `Unknown flag ${spelling}.${hint}`);
}

function valueFor(
  flag: Flag,
  token: { value?: string; inlineValue?: boolean },
  earlier: unknown,
  keepsCommas = false,
): unknown {
  const { value } = token;
  if (flag.type === "switch") {
    if (value !== undefined) throw new RepociteError("usage", `${flag.spelling} takes no value.`);
    return flag.byDefault !== true;
  }
  if (value === undefined || (!token.inlineValue && /^--[a-z-]+$/.test(value))) {
    throw new RepociteError("usage", `${flag.spelling} needs a value.`);
  }
  if (flag.type === "list")
    return [
      ...(Array.isArray(earlier) ? earlier : []),
      ...(keepsCommas ? [value] : value.split(",").filter(Boolean)),
    ];
  return flag.type === "number" ? Number(value) : value;
}

function fileArgument({ name, positional }: Command, words: string[], input: object): string | undefined {
  if (!positional?.file || positional.name in input) return undefined;
  if (words.length > 1) throw new RepociteError("usage", `${name} reads one file, but got ${words.length}.`);
  return words[0] ?? (process.stdin.isTTY ? undefined : "-");
}

function addPositionals(
  operation: Command,
  flags: Flag[],
  words: string[],
  input: Record<string, unknown>,
): void {
  const flag = flags.find(({ key }) => key === operation.positional?.name);
  if (!flag)
    throw new RepociteError(
      "usage",
      `${operation.name} takes no argument, but got ${words[0]}. The workspace is named with --root.`,
    );
  if (flag.key in input) {
    throw new RepociteError(
      "usage",
      `Give ${flag.key.toUpperCase()} either as ${flag.spelling} or on its own, not both.`,
    );
  }
  input[flag.key] = flag.type === "list" ? words : words.join(" ");
}
