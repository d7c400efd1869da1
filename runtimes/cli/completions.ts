import type { Operation } from "../../core/operations/operation.ts";
import { type Flag, flagsOf, GLOBAL_OPTIONS } from "./flags.ts";

// Each script is made from the table of commands. Where nothing else applies, it completes file names.

type Command = Pick<Operation, "name" | "summary" | "input" | "positional">;

const SCRIPTS = { bash, zsh, fish };

export function completionScript(shell: keyof typeof SCRIPTS, commands: readonly Command[]): string {
  return `${SCRIPTS[shell](commands).join("\n")}\n`;
}

function flagsFor({ input }: Command): Flag[] {
  return [...flagsOf(input), ...flagsOf(GLOBAL_OPTIONS)];
}

function bash(commands: readonly Command[]): string[] {
  const choices = commands.flatMap((command) =>
    flagsFor(command).flatMap(({ key, spelling, choices }) => {
      const before = key === command.positional?.name ? [spelling, command.name] : [spelling];
      return choices
        ? before.map((word) => `    "${command.name} ${word}") words="${choices.join(" ")}" ;;`)
        : [];
    }),
  );
  const flags = commands.map((command) => {
    const spellings = flagsFor(command).map((flag) => flag.spelling);
    return `    "${command.name} "*) [[ $2 == -* ]] && words="${spellings.join(" ")}" ;;`;
  });
  return [
    "_repocite() {",
    "  local words=",
    `  case "\${COMP_WORDS[1]} $3" in`,
    ...choices,
    ...flags,
    "  esac",
    `  ((COMP_CWORD == 1)) && words="${commands.map(({ name }) => name).join(" ")}"`,
    '  COMPREPLY=($(compgen -W "$words" -- "$2"))',
    "}",
    "complete -o default -F _repocite repocite",
  ];
}

function zsh(commands: readonly Command[]): string[] {
  const specOf = ({ spelling, type, description, choices }: Flag) => {
    const value = type === "switch" ? "" : `:value:${choices ? `(${choices.join(" ")})` : "_files"}`;
    return quoted(
      `${type === "list" ? "*" : ""}${spelling}[${description.replace(/[[\]:\\]/g, "\\$&")}]${value}`,
    );
  };
  return [
    "#compdef repocite",
    "_repocite() {",
    `  local -a names=(${commands.map(({ name, summary }) => quoted(`${name}:${summary}`)).join(" ")})`,
    "  ((CURRENT == 2)) && { _describe command names; return }",
    "  shift words; ((CURRENT--))",
    "  case $words[1] in",
    ...commands.map(
      (command) =>
        `    ${command.name}) _arguments ${flagsFor(command).map(specOf).join(" ")} '*:file:_files' ;;`,
    ),
    "  esac",
    "}",
    "compdef _repocite repocite",
  ];
}

function fish(commands: readonly Command[]): string[] {
  return commands.flatMap((command) => [
    `complete -c repocite -n __fish_use_subcommand -f -a ${command.name} -d ${quoted(command.summary)}`,
    ...flagsFor(command).map(({ spelling, type, description, choices }) => {
      const value = choices ? ` -x -a ${quoted(choices.join(" "))}` : " -r";
      const flag = `-l ${spelling.slice(2)}${type === "switch" ? "" : value} -d ${quoted(description)}`;
      return `complete -c repocite -n '__fish_seen_subcommand_from ${command.name}' ${flag}`;
    }),
  ]);
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
